/* The colour pickers of fill.h. */
#include "ops/fill.h"

#include "doc/camera.h"
#include "ops/fill-source.h"
#include "render/flatten.h"

gboolean
anim_doc_pick_pixel (AnimDoc *doc, AnimCursor at, AnimPoint point, AnimPixel *out_pixel, GError **error)
{
  g_auto (AnimFillSource) source = { 0 };

  return anim_fill_source_init (&source, doc, at,
                                (AnimRect){ (int) floor (point.x), (int) floor (point.y), 1, 1 },
                                ANIM_REFERENCES_ALL, error)
         && anim_surface_read_area (source.surface, source.area, out_pixel, error);
}

gboolean
anim_doc_pick_colour (AnimDoc *doc, AnimCursor at, AnimPoint point, AnimColour *out_colour, GError **error)
{
  AnimPixel pixel;

  if (!anim_doc_pick_pixel (doc, at, point, &pixel, error))
    return FALSE;
  *out_colour = anim_profile_colour_to_srgb (doc->profile, anim_pixel_to_colour (pixel));
  return TRUE;
}

gboolean
anim_doc_pick_through_camera (AnimDoc *doc, AnimCursor at, AnimPoint point, AnimColour *out_colour,
                              GError **error)
{
  AnimTime time = anim_doc_time_of (doc, at.frame);
  AnimLens lens = anim_doc_get_lens (doc, time);
  AnimMatrix view = ANIM_IDENTITY;

  anim_lens_get_view (&lens, anim_doc_get_layer_depth (doc, at.layer, time), &view);
  anim_matrix_map (&view, point, &point);

  AnimRect area = anim_rect_intersect (
      anim_rect_around ((AnimPoint[]){ point, { point.x + 1, point.y + 1 } }, 2), anim_doc_get_picture (doc));
  g_autoptr (AnimPlan) plan = anim_plan_new (
      doc, at.frame, &(AnimPlanOptions){ .solo = TRUE, .camera = TRUE, .references = ANIM_REFERENCES_ALL });
  g_autoptr (AnimSurface) surface = anim_rect_count (area) > 0 ? anim_plan_flatten (plan, area, error)
                                                               : anim_surface_new (ANIM_TRANSPARENT, NULL);
  AnimPixel pixel;

  if (!surface || !anim_surface_read_area (surface, (AnimRect){ 0, 0, 1, 1 }, &pixel, error))
    return FALSE;
  *out_colour = anim_profile_colour_to_srgb (doc->profile, anim_pixel_to_colour (pixel));
  return TRUE;
}

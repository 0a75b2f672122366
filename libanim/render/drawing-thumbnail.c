#include "render/drawing-thumbnail.h"

#include "pixel/surface-tools.h"
#include "render/flatten.h"
#include "render/planner.h"

#define MARGIN 2
#define MOST_DARKENING 4.0

AnimPlan *
anim_plan_new_of_drawing (AnimDoc *doc, AnimLayer *layer, AnimDrawing *drawing)
{
  g_autoptr (AnimLayerDraft) alone = anim_layer_draft_new_from (layer);
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  int frame = 0;

  for (int i = anim_sheet_count_keys (layer->sheet) - 1; i >= 0; i--)
    if (anim_sheet_get_key (layer->sheet, i)->drawing == drawing->id)
      frame = anim_doc_frame_of (doc, anim_sheet_get_key (layer->sheet, i)->head.time);
  anim_sheet_draft_take_drawing (sheet, anim_drawing_ref (drawing));
  g_array_append_vals (sheet->keys, &(AnimKey){ { ANIM_TIME_ZERO }, drawing->id }, 1);
  anim_layer_draft_take_sheet (alone, anim_sheet_draft_freeze (sheet));
  g_ptr_array_set_size (alone->children, 0);

  AnimPlanner planner = { doc, frame, anim_doc_time_of (doc, frame), .steps = anim_planner_steps_new () };

  anim_planner_add_picture (&planner, alone, &(AnimPlacing){ .blend = ANIM_BLEND_OPAQUE, .chosen = TRUE });
  return anim_plan_new_from_steps (planner.steps, doc->width, doc->height, NULL);
}

/* As pixels. The content of a mask is no picture, and stays empty. */
static AnimDrawing *
painted_new (AnimDoc *doc, AnimDrawing *drawing)
{
  g_autoptr (GPtrArray) layers = drawing->content ? anim_layer_list_tree (doc->root) : g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (!layer->sheet || layer->kind->is_mask || !anim_sheet_get_drawing (layer->sheet, drawing->id))
        continue;

      g_autoptr (AnimPlan) plan = anim_plan_new_of_drawing (doc, layer, drawing);
      g_autoptr (AnimSurface) surface =
          anim_plan_flatten (plan, (AnimRect){ 0, 0, doc->width, doc->height }, NULL);

      if (surface)
        return anim_drawing_new (drawing->id, drawing->name, surface, 0, 0);
    }
  return anim_drawing_ref (drawing);
}

guint32 *
anim_drawing_thumbnail_new (AnimDoc *doc, AnimDrawing *drawing, int width, int height)
{
  g_autoptr (AnimDrawing) painted = painted_new (doc, drawing);
  AnimRect drawn = anim_surface_find_bounds (painted->surface,
                                             (AnimRect){ -painted->x, -painted->y, doc->width, doc->height });
  int step = 1 + MAX ((drawn.width - 1) / (width - 2 * MARGIN), (drawn.height - 1) / (height - 2 * MARGIN));
  g_autofree AnimPixel *pixels =
      anim_surface_shrink (painted->surface, drawn.x + (drawn.width - width * step) / 2,
                           drawn.y + (drawn.height - height * step) / 2, step, width, height);
  guint32 *shown = g_new (guint32, (gsize) width * height);

  anim_conversion_apply (anim_profile_get_conversion_to_srgb (doc->profile), pixels, width * height);
  for (int i = 0; i < width * height; i++)
    {
      AnimColour colour = anim_pixel_to_colour (pixels[i]);

      colour.a = 1 - pow (1 - colour.a, MIN (sqrt (step), MOST_DARKENING));
      pixels[i] = anim_pixel_over (anim_pixel_from_colour (colour), ANIM_WHITE);
    }
  anim_kernels_get ()->to_display8 (shown, pixels, width * height);
  return shown;
}

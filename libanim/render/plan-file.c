/* Plans a file layer. Each drawing is an effect with no inputs, so that planning never waits for its file. */
#include "base/identity.h"
#include "doc/file-layer.h"
#include "effect/projection.h"
#include "pixel/surface-edit.h"
#include "render/planner.h"

/* A placeholder is a crossed box, through which the layers below can be seen. */
#define PLACEHOLDER_TINT ((AnimColour){ 0.85, 0.2, 0.25, 0.15 })
#define PLACEHOLDER_LINE ((AnimColour){ 0.85, 0.2, 0.25, 0.9 })
#define PLACEHOLDER_SIDE_PER_LINE 150

typedef struct
{
  AnimEffect effect;
  AnimLayer *layer;
  AnimLinkedFile *file;
  AnimProfile *profile;
  gboolean may_stand_in;

  AnimRect place;
  AnimEffect *stretch; /* NULL for a placeholder */
  gboolean stretched;  /* or moved */

  GMutex reading;
  AnimSurface *picture; /* read only if some tile is not in the cache */
} Showing;

static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  Showing *self = (Showing *) effect;
  AnimPictureSize size;

  if (!anim_linked_file_measure (self->file, self->profile, &size, self->may_stand_in ? NULL : error))
    {
      const double *box = self->layer->params[ANIM_FILE_PARAM_BOX].value.v;
      AnimRect corner = anim_file_layer_place (self->layer, (AnimPictureSize){ 1, 1 });

      self->place = *out_extent = (AnimRect){ corner.x + (int) (box[0] / 4), corner.y + (int) (box[1] / 4),
                                              (int) ceil (box[0] / 2), (int) ceil (box[1] / 2) };
      return self->may_stand_in;
    }
  self->place = anim_file_layer_place (self->layer, size);
  self->stretched = self->place.width != size.width || self->place.height != size.height;
  self->stretch = anim_projection_new_stretch (size.width, size.height, self->place,
                                               anim_layer_get_setting (self->layer, ANIM_FILE_PARAM_SAMPLING));
  return self->stretch->class->prepare (self->stretch, (AnimRect){ 0, 0, size.width, size.height }, out_extent,
                                        error);
}

static void
draw_placeholder (AnimRect box, AnimRect area, AnimPixel *out_pixels)
{
  double diagonal = hypot (box.width, box.height);
  double thickness = fmax (2, (double) MIN (box.width, box.height) / PLACEHOLDER_SIDE_PER_LINE);

  for (int y = area.y; y < area.y + area.height; y++)
    for (int x = area.x; x < area.x + area.width; x++)
      {
        AnimPoint from_middle = { fabs (x + 0.5 - box.x - box.width / 2.0),
                                  fabs (y + 0.5 - box.y - box.height / 2.0) };
        double to_edge = fmin (box.width / 2.0 - from_middle.x, box.height / 2.0 - from_middle.y);
        double to_cross = fabs (from_middle.x * box.height - from_middle.y * box.width) / diagonal;

        *out_pixels++ =
            to_edge < 0
                ? ANIM_TRANSPARENT
                : anim_pixel_mix (anim_pixel_from_colour (PLACEHOLDER_TINT),
                                  anim_pixel_from_colour (PLACEHOLDER_LINE),
                                  anim_fixed (thickness + 0.5 - fmin (to_edge, to_cross + thickness / 2)));
      }
}

static AnimSurface *
get_picture (Showing *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->reading);

  if (!self->picture)
    self->picture = anim_linked_file_read (self->file, self->profile, error);
  return self->picture;
}

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  Showing *self = (Showing *) effect;

  if (!self->stretch)
    {
      draw_placeholder (self->place, area, out_pixels);
      return TRUE;
    }

  AnimSurface *picture = get_picture (self, error);

  if (picture && !self->stretched)
    return anim_surface_read_area (picture, anim_rect_shift (area, -self->place.x, -self->place.y), out_pixels,
                                   error);
  return picture && self->stretch->class->draw (self->stretch, &picture, area, out_pixels, error);
}

static void
clear (AnimEffect *effect)
{
  Showing *self = (Showing *) effect;

  g_clear_pointer (&self->stretch, anim_effect_free);
  g_clear_pointer (&self->picture, anim_surface_unref);
  g_clear_pointer (&self->profile, anim_profile_unref);
  anim_linked_file_unref (self->file);
  anim_layer_unref (self->layer);
  g_mutex_clear (&self->reading);
}

static const AnimEffectClass showing_class = { .prepare = prepare, .draw = draw, .clear = clear };

static void
add_drawing (AnimPlanner *planner, AnimLayer *layer, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend)
{
  AnimLink *link = anim_drawing_get_link (drawing);

  if (!link)
    {
      anim_planner_add_surface (planner, NULL, origin, blend);
      return;
    }

  AnimProfile *profile = planner->doc->profile;
  guint64 key = anim_key_mix (anim_linked_file_get_version (link->file),
                              anim_conversion_get_serial (anim_profile_get_conversion_to_srgb (profile)));
  Showing *self = g_new0 (Showing, 1);

  for (int param = ANIM_N_COMMON_PARAMS; param < anim_kind_count_params (layer->kind); param++)
    key = anim_key_mix_numbers (key, layer->params[param].value.v, 2);
  *self = (Showing){ { &showing_class, key, 1 },
                     anim_layer_ref (layer),
                     anim_linked_file_ref (link->file),
                     anim_profile_ref (profile),
                     planner->options.placeholders };
  g_mutex_init (&self->reading);
  anim_planner_add_effect (planner, &self->effect, NULL, 0, origin, blend);
}

static void
add_file (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  anim_planner_add_exposed (planner, layer, add_drawing, placing->origin, placing->blend);
}

const AnimKindPlanner anim_plan_file = { .add = add_file };

const AnimKindPlanner anim_plan_reference = { .add = add_file };

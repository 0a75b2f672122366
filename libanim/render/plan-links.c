/* Plans file layers and references. Each picture is an effect with no inputs, so that planning never waits for
 * its file. */
#include "base/identity.h"
#include "doc/file-layer.h"
#include "doc/strip.h"
#include "effect/projection.h"
#include "media/footage.h"
#include "pixel/surface-edit.h"
#include "render/planner.h"

/* A placeholder is a crossed box, through which the layers below can be seen. */
#define PLACEHOLDER_TINT ((AnimColour){ 0.85, 0.2, 0.25, 0.15 })
#define PLACEHOLDER_LINE ((AnimColour){ 0.85, 0.2, 0.25, 0.9 })
#define PLACEHOLDER_SIDE_PER_LINE 150

/* Up to this many pixels, it is quicker to scale a video's whole picture than the tiles that show. */
#define MOST_SCALED_AT_ONCE ((gsize) 4096 * 2304)

typedef struct
{
  AnimEffect effect;
  AnimLayer *layer;
  AnimFootage footage; /* if that is forgiving, a placeholder stands in for what cannot be read */

  AnimRect place;
  AnimPictureSize size; /* all zeros for a placeholder */

  GMutex reading;             /* guards the rest, which are read only if some tile is not in the cache */
  AnimFootagePicture picture; /* all zeros if that failed */
  AnimEffect *stretch;        /* NULL if the picture is the size of its place */
  GError *failure;
} Showing;

static AnimRect
place_of_placeholder (const Showing *self)
{
  if (self->layer->kind->is_strip)
    return anim_reference_place (self->layer, self->footage.facts.width, self->footage.facts.height);

  const double *box = self->layer->params[ANIM_FILE_PARAM_BOX].value.v;
  AnimRect corner = anim_file_layer_place (self->layer, (AnimPictureSize){ 1, 1 });

  return (AnimRect){ corner.x + (int) (box[0] / 4), corner.y + (int) (box[1] / 4), (int) ceil (box[0] / 2),
                     (int) ceil (box[1] / 2) };
}

static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  Showing *self = (Showing *) effect;
  guint64 key = 0;

  if (!anim_footage_measure (&self->footage, &self->size, &key, self->footage.forgiving ? NULL : error))
    {
      self->size = (AnimPictureSize){ 0 };
      self->place = *out_extent = place_of_placeholder (self);
      effect->key = ~effect->key;
      return self->footage.forgiving;
    }
  effect->key = anim_key_mix (effect->key, key);
  self->place = *out_extent = self->layer->kind->is_strip
                                  ? anim_reference_place (self->layer, self->size.width, self->size.height)
                                  : anim_file_layer_place (self->layer, self->size);
  return TRUE;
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

static gboolean
read_picture (Showing *self, GError **error)
{
  AnimSampling sampling =
      anim_layer_get_setting (self->layer, anim_kind_find_param (self->layer->kind, "sampling"));
  gboolean at_once = sampling == ANIM_SAMPLING_SMOOTH && anim_rect_count (self->place) <= MOST_SCALED_AT_ONCE
                     && MIN (self->place.width, self->place.height) >= ANIM_TILE_SIZE;
  AnimRect wanted = { 0, 0, self->place.width, self->place.height };
  AnimFootagePicture *picture = &self->picture;

  if (!anim_footage_read (&self->footage, at_once ? wanted : (AnimRect){ 0 }, picture, error))
    return FALSE;

  AnimRect own = picture->pixels ? anim_frame_pixels_get_area (picture->pixels)
                                 : (AnimRect){ 0, 0, self->size.width, self->size.height };

  if (own.width == wanted.width && own.height == wanted.height)
    return TRUE;
  if (picture->pixels)
    picture->surface = anim_frame_pixels_to_surface (picture->pixels, error);
  g_clear_pointer (&picture->pixels, anim_frame_pixels_free);
  self->stretch = anim_projection_new_stretch (own.width, own.height, self->place, sampling);
  return picture->surface && self->stretch->class->prepare (self->stretch, own, &(AnimRect){ 0 }, error);
}

static gboolean
provide_picture (Showing *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->reading);

  if (!self->picture.surface && !self->picture.pixels && !self->failure)
    read_picture (self, &self->failure);
  if (self->failure)
    g_propagate_error (error, g_error_copy (self->failure));
  return !self->failure;
}

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  Showing *self = (Showing *) effect;
  AnimRect inside = anim_rect_shift (area, -self->place.x, -self->place.y);

  if (self->size.width == 0 || !provide_picture (self, self->footage.forgiving ? NULL : error))
    {
      draw_placeholder (self->place, area, out_pixels);
      return self->footage.forgiving;
    }
  if (self->stretch)
    return self->stretch->class->draw (self->stretch, &self->picture.surface, area, out_pixels, error);
  if (self->picture.surface)
    return anim_surface_read_area (self->picture.surface, inside, out_pixels, error);
  anim_frame_pixels_read (self->picture.pixels, inside, out_pixels);
  return TRUE;
}

static void
clear (AnimEffect *effect)
{
  Showing *self = (Showing *) effect;

  g_clear_pointer (&self->stretch, anim_effect_free);
  g_clear_pointer (&self->picture.surface, anim_surface_unref);
  g_clear_pointer (&self->picture.pixels, anim_frame_pixels_free);
  g_clear_pointer (&self->footage.profile, anim_profile_unref);
  g_clear_error (&self->failure);
  anim_linked_file_unref (self->footage.file);
  anim_layer_unref (self->layer);
  g_mutex_clear (&self->reading);
}

static const AnimEffectClass showing_class = { .prepare = prepare, .draw = draw, .clear = clear };

static void
add_picture (AnimPlanner *planner, AnimLayer *layer, AnimLink *link, double time, AnimPoint origin,
             AnimBlend blend)
{
  gboolean forgiving = planner->options.placeholders;
  AnimFootage footage = {
    anim_linked_file_ref (link->file),        link->facts, time, anim_key_mix (layer->id, forgiving),
    anim_profile_ref (planner->doc->profile), forgiving
  };
  guint64 key = anim_footage_get_key (&footage);
  Showing *self = g_new0 (Showing, 1);

  for (int param = layer->kind->is_strip ? ANIM_REFERENCE_PARAM_SCALE : ANIM_N_COMMON_PARAMS;
       param < anim_kind_count_params (layer->kind); param++)
    key = anim_key_mix_numbers (key, layer->params[param].value.v, 2);
  *self = (Showing){ { &showing_class, key, 1 }, anim_layer_ref (layer), footage };
  g_mutex_init (&self->reading);
  anim_planner_add_effect (planner, &self->effect, NULL, 0, origin, blend);
}

static void
add_drawing (AnimPlanner *planner, AnimLayer *layer, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend)
{
  if (anim_drawing_get_link (drawing))
    add_picture (planner, layer, anim_drawing_get_link (drawing), 0, origin, blend);
  else
    anim_planner_add_surface (planner, NULL, origin, blend);
}

static void
add_file (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  anim_planner_add_exposed (planner, layer, add_drawing, placing->origin, placing->blend);
}

static void
add_reference (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  AnimStrip strip = anim_layer_get_strip (layer, planner->doc->rate);
  double time = 0;

  if (anim_planner_shows_reference (planner, layer)
      && anim_strip_find_picture (&strip, planner->time, planner->doc->rate, &time))
    add_picture (planner, layer, anim_layer_get_link (layer), time, placing->origin, placing->blend);
  else
    anim_planner_add_surface (planner, NULL, placing->origin, placing->blend);
}

const AnimKindPlanner anim_plan_file = { .add = add_file };
const AnimKindPlanner anim_plan_reference = { .add = add_reference };

/* What one step of a plan looks like, and where it lies. */
#include "base/identity.h"
#include "render/plan.h"
#include "render/product.h"

AnimStep
anim_step_copy (const AnimStep *step)
{
  if (step->surface)
    anim_surface_ref (step->surface);
  if (step->product)
    anim_product_ref (step->product);
  return *step;
}

static AnimPoint
origin_of (const AnimStep *step)
{
  return (AnimPoint){ step->shift.x + (double) step->shift.x_fraction / ANIM_SUBPIXELS,
                      step->shift.y + (double) step->shift.y_fraction / ANIM_SUBPIXELS };
}

AnimPoint
anim_step_to_surface (const AnimStep *step, AnimPoint point)
{
  AnimPoint origin = origin_of (step);

  return anim_point_turn ((AnimPoint){ point.x - origin.x, point.y - origin.y }, -step->turn);
}

AnimPoint
anim_step_to_canvas (const AnimStep *step, AnimPoint point)
{
  AnimPoint origin = origin_of (step);
  AnimPoint turned = anim_point_turn (point, step->turn);

  return (AnimPoint){ turned.x + origin.x, turned.y + origin.y };
}

/* The whole pixels that an area can touch when it is mapped by one of those and filtered. */
static AnimRect
map_area (const AnimStep *step, AnimPoint (*map) (const AnimStep *, AnimPoint), AnimRect area)
{
  AnimRect touched = { 0 };

  for (int corner = 0; corner < 4; corner++)
    {
      AnimPoint point =
          map (step, (AnimPoint){ area.x + (corner & 1) * area.width, area.y + (corner >> 1) * area.height });

      touched =
          anim_rect_unite (touched, (AnimRect){ (int) floor (point.x) - 1, (int) floor (point.y) - 1, 3, 3 });
    }
  return touched;
}

AnimRect
anim_step_find_reach (const AnimStep *step, AnimRect area)
{
  if (step->turn != 0)
    return map_area (step, anim_step_to_canvas, area);
  return (AnimRect){ area.x + step->shift.x, area.y + step->shift.y, area.width + (step->shift.x_fraction != 0),
                     area.height + (step->shift.y_fraction != 0) };
}

/* A step that lies between pixels needs one more row and column, above and to the left. */
AnimRect
anim_step_find_source (const AnimStep *step, AnimRect area)
{
  int margin = step->shift.x_fraction != 0 || step->shift.y_fraction != 0;

  if (step->turn != 0)
    return map_area (step, anim_step_to_surface, area);
  return (AnimRect){ area.x - step->shift.x - margin, area.y - step->shift.y - margin, area.width + margin,
                     area.height + margin };
}

gboolean
anim_step_is_plain (const AnimStep *step)
{
  return step->blend.mode == ANIM_BLEND_NORMAL && step->blend.keep == 0 && step->blend.opacity == ANIM_ONE
         && step->blend.fade == 0 && step->fade == 0 && !step->stencil;
}

guint64
anim_step_get_style_key (const AnimStep *step)
{
  guint64 key =
      anim_key_mix_pair (step->stencil, step->blend.mode << 8 | step->blend.keep, step->blend.opacity);
  guint64 turn = 0;

  memcpy (&turn, &step->turn, sizeof turn);
  key = anim_key_mix_pair (key, step->blend.next_mode << 16 | step->blend.fade, step->fade);
  key = anim_key_mix_pair (anim_key_mix (key, turn), step->shift.x_fraction, step->shift.y_fraction);
  return anim_key_mix (anim_key_mix (key, anim_pixel_bits (step->fill)), anim_pixel_bits (step->tint));
}

/* An effect makes a picture from others, or from nothing: a transform, a filter, vector shapes. It is made for
 * one step of one plan, with every curve resolved, and the renderer asks it only for the blocks that show and
 * have changed. Every picture is an endless plane, flat beyond its extent. */
#pragma once

#include "base/geometry.h"
#include "base/limits.h"
#include "pixel/surface.h"

#define ANIM_MAX_EFFECT_INPUTS 2

/* As far as any picture reaches. */
#define ANIM_WHOLE_PLANE                                                                                       \
  ((AnimRect){ -ANIM_MAX_COORDINATE, -ANIM_MAX_COORDINATE, 2 * ANIM_MAX_COORDINATE, 2 * ANIM_MAX_COORDINATE })

typedef struct AnimEffect AnimEffect;

/* These run off the main thread: prepare once and first, and then the others from any number of threads. */
typedef struct
{
  /* Gives the result's extent from that of the inputs, which is empty if they are flat. If the pixels will
   * depend on that extent, it must mix what matters into the effect's key. */
  gboolean (*prepare) (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error);

  /* The pixels of the inputs that an area is made from. NULL if there are no inputs. */
  AnimRect (*find_needed) (AnimEffect *effect, AnimRect area);

  /* Row by row. Only the needed pixels of the inputs are right. */
  gboolean (*draw) (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels,
                    GError **error);

  /* Changes the first input's flat colour to the result's. NULL if they are the same. */
  gboolean (*change_fill) (AnimEffect *effect, const AnimPixel *input_fills, AnimPixel *out_fill,
                           GError **error);

  void (*clear) (AnimEffect *effect); /* may be NULL */

  /* A key for an area alone, so that a change elsewhere does not redraw it; 0 if nothing is drawn there. NULL
   * if the effect's own key serves. */
  guint64 (*find_area_key) (AnimEffect *effect, AnimRect area);
} AnimEffectClass;

/* The first member of each effect's own struct, which is from g_new. */
struct AnimEffect
{
  const AnimEffectClass *class;
  guint64 key; /* effects with equal keys make equal pictures of equal inputs */
  int block;   /* how many tiles a side it draws at a time */
};

static inline void
anim_effect_free (AnimEffect *effect)
{
  if (effect->class->clear)
    effect->class->clear (effect);
  g_free (effect);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimEffect, anim_effect_free)

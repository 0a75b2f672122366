/* Pixels lifted off a drawing: to copy, to clear, or to put down somewhere else. */
#pragma once

#include "ops/work.h"
#include "pixel/surface-transform.h"

/* A piece of picture and its place on the canvas. It never changes. */
typedef const struct AnimCutoutData
{
  AnimSurface *surface; /* transparent by default; it may be made only when it is first read */
  int x, y;             /* where its origin lies */
  AnimRect box;         /* around it, on the canvas */
  AnimProfile *profile;
} AnimCutout;

/* The selected part of what a layer's drawing, or with ANIM_ROOT_ID the whole frame, shows; with no selection,
 * what is on the canvas. It reads no pixels yet. */
AnimCutout *anim_cutout_new (AnimDoc *doc, AnimCursor at, GError **error);

/* From premultiplied 0xAARRGGBB in sRGB, which fills area. */
AnimCutout *anim_cutout_new_from_pixels (const guint32 *pixels, AnimRect area, GError **error);

AnimCutout *anim_cutout_ref (AnimCutout *cutout);
void anim_cutout_unref (AnimCutout *cutout);

/* Its box as the sRGB bytes R, G, B, A with straight alpha. May wait for the disk. */
GBytes *anim_cutout_read (AnimCutout *cutout, GError **error);

typedef enum
{
  ANIM_PART_LIFTED,  /* the selected pixels, on transparency */
  ANIM_PART_LEFT,    /* the drawing without them */
  ANIM_PART_BACKING, /* the same, but with as much under a smooth edge as shows no seam if they are laid back */
} AnimPart;

AnimSurface *anim_paint_target_part (const AnimPaintTarget *target, AnimPart part, AnimProgress *progress,
                                     GError **error);

/* Lays a surface that is transparent by default on a target, with its origin at x and y of the target's. */
AnimSurface *anim_paint_target_lay (const AnimPaintTarget *target, AnimSurface *top, int x, int y,
                                    AnimProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimCutout, anim_cutout_unref)

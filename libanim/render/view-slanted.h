/* Private to view-turned.c and view-slanted.c: how screen pixels lie on the picture. */
#pragma once

#include "render/view.h"

/* Places in the picture have 32 bits of fraction. They are whole-number sums of steps from the corner, so a
 * pixel does not depend on the block that it is drawn in. */
#define SHIFT 32
#define ONE ((gint64) 1 << SHIFT)

/* As in view.c. */
#define WHOLE 256

#define EVEN_LANES 0x0000ffff0000ffffU

/* One of the picture's axes. */
typedef struct
{
  gint64 start, across,
      down; /* the near side of the box of pixel 0, 0; and its steps along the screen's axes */
  gint64 box, end;
  gint64 gain; /* WHOLE / box, with 16 bits of fraction */
} Axis;

static inline Axis
axis_new (int length, double zoom, double across, double down)
{
  double box = (double) ONE * length / anim_view_scale_length (length, zoom);

  return (Axis){ llround (box * (across + down - 1) / 2),
                 llround (box * across),
                 llround (box * down),
                 llround (box),
                 length * ONE,
                 llround (WHOLE * 65536.0 * ONE / box) };
}

static inline void
find_axes (const AnimFrame *frame, AnimView view, Axis *out_u, Axis *out_v)
{
  AnimPoint across = anim_view_unorient (view, (AnimPoint){ 1, 0 });
  AnimPoint down = anim_view_unorient (view, (AnimPoint){ 0, 1 });

  *out_u = axis_new (frame->width, view.zoom, across.x, down.x);
  *out_v = axis_new (frame->height, view.zoom, across.y, down.y);
}

static inline gint64
place_of (const Axis *axis, int x, int y)
{
  return axis->start + x * axis->across + y * axis->down;
}

/* How much of WHOLE lies in the first `length` of a box. */
static inline int
share_of (const Axis *axis, gint64 length)
{
  return (int) ((CLAMP (length, 0, axis->box) * axis->gain + (ONE << 15)) >> (SHIFT + 16));
}

/* B, R, G and A in 16 bits each, so that one multiplication weighs all four. */
static inline guint64
spread (guint32 pixel)
{
  return (pixel & 0x00ff00ff) | (guint64) (pixel & 0xff00ff00) << 24;
}

/* From B and G, and R and A, in 32 bits each and WHOLE * WHOLE times too large. */
static inline guint32
gather (guint64 blue_green, guint64 red_alpha)
{
  const guint64 half = 0x0000800000008000U;

  blue_green = (blue_green + half) >> 16;
  red_alpha = (red_alpha + half) >> 16;
  return (guint32) ((blue_green & 0xff) | (blue_green >> 24 & 0xff00) | (red_alpha & 0xff) << 16
                    | (red_alpha >> 8 & 0xff000000));
}

/* The pixels of anim_turned_draw_block for a view that is not square. */
guint32 *anim_view_draw_slanted (const AnimFrame *frame, AnimView view, AnimRect area);

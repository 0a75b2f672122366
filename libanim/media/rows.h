/* A picture as encoders take it: rows of R, G, B, A with straight alpha. */
#pragma once

#include "base/geometry.h"

typedef struct
{
  guint8 *data;
  int width, height;
  gsize stride;  /* in bytes */
  gboolean deep; /* 16 bits a channel, and not 8 */
} AnimRows;

static inline gsize
anim_rows_pixel_size (const AnimRows *rows)
{
  return rows->deep ? 8 : 4;
}

static inline void *
anim_rows_at (const AnimRows *rows, int x, int y)
{
  return rows->data + y * rows->stride + x * anim_rows_pixel_size (rows);
}

/* Shares the pixels. */
static inline AnimRows
anim_rows_part (const AnimRows *rows, AnimRect area)
{
  return (AnimRows){ anim_rows_at (rows, area.x, area.y), area.width, area.height, rows->stride, rows->deep };
}

/* Transparent. Free its data with g_free. */
AnimRows anim_rows_new (int width, int height, gboolean deep);

/* To the top left corner of `to`. */
void anim_rows_copy (const AnimRows *to, const AnimRows *from);

/* The rectangle around the 8-bit pixels that differ between two pictures of one size, or from transparency if
 * other is NULL. */
AnimRect anim_rows_find_difference (const AnimRows *rows, const AnimRows *other);

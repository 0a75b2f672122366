/* The one renderer: blends a stack's steps, a tile at a time. */
#pragma once

#include "render/stack.h"

/* Receives one finished tile, lent for the call. index counts tiles row by row. If solid, pixels holds just
 * one, which fills the tile. Called from several threads at once. */
typedef void (*AnimTileSink) (int index, const AnimPixel *pixels, gboolean solid, gpointer data);

/* Composites the tiles listed in indices, an array of int. The result does not depend on threads. */
gboolean anim_composite (AnimStack *stack, GArray *indices, int threads, AnimTileSink sink, gpointer data,
                         GError **error);

/* An endless plane of pixels that never changes: a tile map, and a default pixel wherever it has no tile.
 *
 * A surface from a file is streamed: its tiles are read when first wanted, and may be dropped and read again,
 * until it is detached from that file. Any thread may call these functions. */
#pragma once

#include "base/damage.h"
#include "pixel/tile-map.h"

typedef struct AnimSurface AnimSurface;

/* Reads a streamed surface's tiles. Its errors name the file. */
typedef AnimTileMap *(*AnimSurfaceReadFunc) (gpointer data, GError **error);

/* tiles may be NULL. */
AnimSurface *anim_surface_new (AnimPixel default_pixel, AnimTileMap *tiles);

AnimSurface *anim_surface_new_streamed (AnimPixel default_pixel, AnimSurfaceReadFunc read, gpointer data,
                                        GDestroyNotify free_data);

AnimSurface *anim_surface_ref (AnimSurface *surface);
void anim_surface_unref (AnimSurface *surface);

guint64 anim_surface_get_serial (AnimSurface *surface);
AnimPixel anim_surface_get_default_pixel (AnimSurface *surface);

/* Gives a reference to the tiles, waiting for the disk if need be. */
AnimTileMap *anim_surface_read_tiles (AnimSurface *surface, GError **error);

/* Whether anim_surface_read_tiles would answer from memory. */
gboolean anim_surface_is_in_memory (AnimSurface *surface);

/* Takes a packed copy of all the tiles and lets go of the file. With damage, which may be NULL, a surface that
 * cannot be read is listed there and becomes empty. */
gboolean anim_surface_detach (AnimSurface *surface, AnimDamage *damage, GError **error);

/* How many bytes streamed surfaces may keep while nothing uses their tiles. */
void anim_surfaces_set_stream_budget (gsize bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSurface, anim_surface_unref)

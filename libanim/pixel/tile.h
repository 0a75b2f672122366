/* 64x64 pixels that never change, shared by every drawing and undo step that has them.
 *
 * A tile is expanded while it is in use or was used lately, and otherwise held compressed, as a parcel:
 * expanded tiles share one byte budget. Any thread may call these functions. */
#pragma once

#include "base/parcel.h"
#include "pixel/kernels.h"

typedef struct AnimTile AnimTile;

/* Turns bytes as some file stores them into valid pixels. Its errors name that file. */
typedef struct
{
  gboolean (*decode) (gpointer state, GBytes *encoded, AnimPixel *out_pixels, GError **error);
  GDestroyNotify clear_state; /* the state is a g_atomic_rc_box */
  gboolean packed;            /* the bytes are in the form of tile-codec.h already */
} AnimTileDecoder;

/* Copies the pixels. */
AnimTile *anim_tile_new (const AnimPixel *pixels);

/* The same, for one that is quicker to make again than to compress. It stays expanded, outside the budget,
 * unless there are too many such. */
AnimTile *anim_tile_new_passing (const AnimPixel *pixels);

/* A tile that is decoded when first needed. Keeps references to encoded and state. For bytes in the form of
 * tile-codec.h, decoder and state may be NULL. */
AnimTile *anim_tile_new_encoded (GBytes *encoded, const AnimTileDecoder *decoder, gpointer state);

AnimTile *anim_tile_ref (AnimTile *tile);
void anim_tile_unref (AnimTile *tile);

guint64 anim_tile_get_serial (AnimTile *tile);

/* The bytes held while the tile is cold, or 0 if it has not been compressed yet. */
gsize anim_tile_get_cold_size (AnimTile *tile);

/* Lends the pixels until the matching release. Fails only for a tile from a damaged file or a failing disk. */
const AnimPixel *anim_tile_acquire (AnimTile *tile, GError **error);
void anim_tile_release (AnimTile *tile);

/* Expands the tile only if it has never been expanded before. */
gboolean anim_tile_read_traits (AnimTile *tile, AnimTraits *out_traits, GError **error);

/* Gives the tile in the form of tile-codec.h, and keeps that as its cold form so the work is done once. */
AnimParcel *anim_tile_pack (AnimTile *tile, GError **error);

/* Only tiles that are acquired at this moment can take the total past the budget. */
void anim_tiles_set_budget (gsize bytes);
void anim_tiles_shrink (void); /* to a budget that was lowered in budget.h */
gsize anim_tiles_get_expanded_bytes (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimTile, anim_tile_unref)

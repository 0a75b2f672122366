/* The framing and compression of Krita's tile streams. */
#pragma once

#include "pixel/tile-map.h"

/* The tiles are left encoded, and share the stream's bytes. */
AnimTileMap *kra_stream_parse (GBytes *stream, int pixel_size, const AnimTileDecoder *decoder, gpointer state,
                               GError **error);

/* The tiles that can be found in a damaged one. */
AnimTileMap *kra_stream_salvage (GBytes *stream, const AnimTileDecoder *decoder, gpointer state);

/* Gives pixel_size planes, plane k holding byte k of every pixel. out_planes needs KRA_LZF_SLACK more. */
gboolean kra_tile_expand (GBytes *encoded, int pixel_size, guint8 *out_planes);

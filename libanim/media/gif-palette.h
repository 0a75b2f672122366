/* The colours of a GIF. They are exact if the whole animation, or else each frame, has few enough. Otherwise
 * one palette serves every frame, and a pixel's colour depends on nothing but its own and its place, so what
 * stands still never flickers. A pixel is transparent if less than half opaque. */
#pragma once

#include "media/rows.h"

typedef struct AnimGifPalette AnimGifPalette;

AnimGifPalette *anim_gif_palette_new (gboolean dither);
void anim_gif_palette_free (AnimGifPalette *palette);

/* Show it every frame, and then let it choose. */
void anim_gif_palette_study (AnimGifPalette *palette, const AnimRows *rows);
void anim_gif_palette_choose (AnimGifPalette *palette);

/* Lends the opaque colours that all frames share, or gives 0 if each has its own. With transparency, if that
 * is needed, they are at most 256. */
int anim_gif_palette_get_colours (const AnimGifPalette *palette, const guint32 **out_colours);

gboolean anim_gif_palette_has_transparency (const AnimGifPalette *palette);

/* Gives each pixel of an area its colour in the GIF: an opaque one, or 0. */
void anim_gif_palette_map (AnimGifPalette *palette, const AnimRows *from, const AnimRows *to, AnimRect area);

/* Up to 256 opaque colours, numbered as they come. Start from all zeros. */
typedef struct
{
  int count;
  guint32 colours[256];
  guint16 slots[1024]; /* an index plus one */
} AnimColourTable;

/* Its index, or -1 if it is new and there is no room. */
int anim_colour_table_add (AnimColourTable *table, guint32 colour);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimGifPalette, anim_gif_palette_free)

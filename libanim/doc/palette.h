/* A document's palette: a GArray of AnimSwatch, in the order shown. */
#pragma once

#include "doc/doc.h"
#include "pixel/colour.h"

typedef struct
{
  guint32 rgb; /* 0xRRGGBB in sRGB, whatever the document's colour space */
  char *name;  /* may be empty */
} AnimSwatch;

GArray *anim_palette_new (void);

/* name is copied, and made fit for a label. */
void anim_palette_append (GArray *palette, guint32 rgb, const char *name);

static inline const AnimSwatch *
anim_palette_get (const GArray *palette, guint index)
{
  return &g_array_index (palette, AnimSwatch, index);
}

/* The first swatch of that colour and, unless it is NULL, that name; or -1. */
int anim_palette_find (const GArray *palette, guint32 rgb, const char *name);

/* These return a new document, or NULL with error set. One that would change nothing gives doc itself. */
AnimDoc *anim_doc_add_swatches (AnimDoc *doc, const GArray *swatches, GError **error);
AnimDoc *anim_doc_remove_swatch (AnimDoc *doc, int index, GError **error);
AnimDoc *anim_doc_rename_swatch (AnimDoc *doc, int index, const char *name, GError **error);
AnimDoc *anim_doc_recolour_swatch (AnimDoc *doc, int index, guint32 rgb, GError **error);
AnimDoc *anim_doc_clear_palette (AnimDoc *doc);

/* `to` is its index afterwards. */
AnimDoc *anim_doc_move_swatch (AnimDoc *doc, int index, int to, GError **error);

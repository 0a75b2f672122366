/* Krita's pixel formats and tile streams. */
#pragma once

#include "io/zip-reader.h"
#include "pixel/profile.h"
#include "pixel/surface.h"

typedef enum
{
  KRA_U8,
  KRA_U16,
  KRA_F16,
  KRA_F32
} KraDepth;

typedef struct
{
  const char *name;
  KraDepth depth;
  int n_channels;
  int order[4]; /* the stored channel that gives each of R, G, B and A */
} KraSpace;

/* One byte of coverage, which is read as black as far as it is missing. */
extern const KraSpace kra_space_selection;

/* NULL for a colour model that Pegbar cannot read. */
const KraSpace *kra_space_find (const char *name);

/* Reads one layer's pixels. A g_atomic_rc_box, which the layer's surfaces and tiles keep alive. */
typedef struct KraPixels KraPixels;

/* The names are for faults that come up after the file is open. damage may be NULL. */
KraPixels *kra_pixels_new (const KraSpace *space, AnimConversion *conversion, const char *file_name,
                           const char *layer_name, AnimDamage *damage);
void kra_pixels_unref (KraPixels *pixels);

/* What a file name lacks to be that of a stream. */
const char *kra_pixels_get_suffix (const KraPixels *pixels, const char *file);

gboolean kra_pixels_convert_one (KraPixels *pixels, const guint8 *stored, gsize size, AnimPixel *out_pixel,
                                 GError **error);

/* Reads the default pixel now and the tiles when they are wanted. *out_empty tells a drawing with nothing on
 * it. */
AnimSurface *kra_pixels_open_surface (KraPixels *pixels, AnimZip *zip, const char *stream,
                                      const char *drawing_name, gboolean *out_empty, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KraPixels, kra_pixels_unref)

/* Builds a document from layers of picture files. */
#pragma once

#include "io/cels/cel-files.h"
#include "io/format.h"

typedef struct
{
  AnimOpened *opened;
  AnimDocDraft *doc;
  AnimLayerDraft *root;
  CelFiles *files;
  int n_layers;
  gsize n_keys;
  GError *error; /* the first, after which reading stops */
} CelReader;

/* What a layer shows from a frame on. */
typedef struct
{
  int frame;           /* if negative, it only counts as the opening value */
  const CelFile *file; /* NULL for a blank */
  const char *name;    /* of the drawing */
  const char *wanted;  /* the file's name, for a warning; may be NULL */
  AnimPoint corner;    /* of the picture, on the canvas */
  double opacity;      /* 0 to 1 */
} CelEntry;

/* path is the file that names the pictures, and zip may be NULL. The size and rate are the format's to set. */
CelReader cel_reader_begin (const char *path, AnimZip *zip, AnimOpened *opened);

/* Hands over the document or the error, and frees the rest. */
gboolean cel_reader_end (CelReader *reader, GError **error);

/* Lends a new layer on top of those in parent, or gives NULL past the limits. depth counts the groups around
 * it.
 */
AnimLayerDraft *cel_reader_add_layer (CelReader *reader, AnimLayerDraft *parent, const AnimKind *kind,
                                      const char *name, int depth);

/* Before a layer's entries are made. FALSE past the limit, or after any error. */
gboolean cel_reader_count_in_keys (CelReader *reader, guint count);

/* entries is an array of CelEntry in any order; of two on one frame the later counts. Entries of one file are
 * clones, and their places and opacities become held keys. The layer has its own opacity already. */
void cel_reader_fill_layer (CelReader *reader, AnimLayerDraft *layer, GArray *entries, gboolean animated);

/* Adds a vector layer that shows an SVG file, or with a warning an empty one
 * if that cannot be read. */
AnimLayerDraft *cel_reader_add_svg (CelReader *reader, AnimLayerDraft *parent, const char *name,
                                    const char *file, int depth);

/* Gives the normal mode, with a warning, unless name_blend has that name for some other. */
void cel_reader_set_blend (CelReader *reader, AnimLayerDraft *layer, const char *name,
                           const char *(*name_blend) (AnimBlendMode mode));

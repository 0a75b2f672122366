/* Private to io/kra/: the state of one import. Its functions set *error unless it is set already, as those of
 * io/xml.h do, so error must not be NULL. */
#pragma once

#include "io/format.h"
#include "io/kra/kra-pixels.h"
#include "io/xml.h"

typedef struct
{
  AnimZip *zip;
  char *file_name; /* for messages */
  char *folder;    /* the image's, in the zip */
  int krita_major; /* the version that saved the file */
  const char *space_name;
  AnimDocDraft *doc;
  AnimOpened *opened;
  GHashTable *conversions; /* a layer's ICC profile to its AnimConversion */
  int n_layers;
} KraReader;

/* Adds the layers listed in node to group. */
void kra_read_children (KraReader *reader, const xmlNode *node, AnimLayerDraft *group, int depth,
                        GError **error);

/* Gives the layer its drawings and curves. pixels is NULL for a layer without drawings. */
void kra_read_keys (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer, KraPixels *pixels,
                    GError **error);

/* Appends the document's own palettes to ours. Whatever goes wrong is a warning. */
void kra_read_palettes (KraReader *reader, const xmlNode *image, GError **error);

static inline char *
kra_layer_entry (const KraReader *reader, const char *file, const char *suffix)
{
  return g_strconcat (reader->folder, "/layers/", file, suffix, NULL);
}

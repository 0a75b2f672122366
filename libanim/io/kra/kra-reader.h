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
  const char *path;
  double pixels_per_inch;
  const char *folder; /* the image's, in the zip */
  AnimDamage *damage; /* may be NULL */
  int krita_major;    /* the version that saved the file */
  const char *space_name;
  AnimDocDraft *doc;
  AnimOpened *opened;
  GHashTable *conversions; /* a layer's ICC profile to its AnimConversion */
  GHashTable *ids;         /* an xmlNode to the id of its layer */
  GHashTable *sources;     /* see kra-fill-clone.c; NULL until it is needed */
  int n_layers;
  gsize n_keys, n_key_bytes; /* layers may share a file of keys, so its size does not bound these */
} KraReader;

/* Reads one type of layer or mask, with its keys but not its children or masks; gives NULL for one that is left
 * out. Each is listed in kra-layers.c. */
typedef AnimLayerDraft *(*KraReadFunc) (KraReader *reader, const xmlNode *node, GError **error);

AnimLayerDraft *kra_read_vector (KraReader *reader, const xmlNode *node, GError **error);

/* Has the name and the settings that all types share. */
AnimLayerDraft *kra_new_layer (KraReader *reader, const xmlNode *node, const AnimKind *kind, GError **error);

/* The same, for a kind whose drawings are Krita's selections, with its keys. */
AnimLayerDraft *kra_read_with_selection (KraReader *reader, const xmlNode *node, const AnimKind *kind,
                                         GError **error);

/* That of a node's layer, whether or not it has been read yet. */
AnimId kra_get_id (KraReader *reader, const xmlNode *node);

AnimLayerDraft *kra_read_fill (KraReader *reader, const xmlNode *node, GError **error);
AnimLayerDraft *kra_read_filter (KraReader *reader, const xmlNode *node, GError **error);
AnimLayerDraft *kra_read_clone (KraReader *reader, const xmlNode *node, GError **error);

/* Warns, and gives NULL. why is translated. */
AnimLayerDraft *kra_leave_out (KraReader *reader, const xmlNode *node, const char *why);

AnimLayerDraft *kra_read_file_layer (KraReader *reader, const xmlNode *node, GError **error);

/* Adds the layers and masks listed in node. */
void kra_read_children (KraReader *reader, const xmlNode *node, AnimLayerDraft *owner, int depth,
                        GError **error);

/* Gives the layer its drawings and curves. pixels is NULL for a layer without drawings. */
void kra_read_keys (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer, KraPixels *pixels,
                    GError **error);

/* A channel of numbers, which times scale are the keys of a parameter. */
typedef struct
{
  const char *name;
  int param;
  double scale;
} KraChannel;

/* kra_read_keys for a type with channels of its own. The list ends in a NULL name. */
void kra_read_channels (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer, KraPixels *pixels,
                        const KraChannel *channels, GError **error);

/* Appends the document's own palettes to ours. Whatever goes wrong is a warning. */
void kra_read_palettes (KraReader *reader, const xmlNode *image, GError **error);

/* Adds the linked sounds below the layers. A file that cannot be read is a warning. */
void kra_read_sounds (KraReader *reader, const xmlNode *image, GError **error);

/* kra-salvage.c makes up the descriptions that a damaged file has lost. */

/* Adds a paint layer for each whose pixels are in the zip but which *inout_xml, which may be NULL, lacks. Lends
 * the root. */
const xmlNode *kra_list_stray_layers (xmlDoc **inout_xml, AnimZip *zip, const char *folder, AnimDamage *damage);

/* The same for a layer's drawings, on frames after its last key. */
void kra_list_stray_drawings (KraReader *reader, xmlDoc **inout_xml, const xmlNode *layer);

void kra_guess_size (AnimZip *zip, double *out_width, double *out_height);

static inline char *
kra_layer_entry (const KraReader *reader, const char *file, const char *suffix)
{
  return g_strconcat (reader->folder, "/layers/", file, suffix, NULL);
}

/* The number in a child such as kra_add_value writes. */
static inline double
kra_read_value (const xmlNode *parent, const char *name, double fallback, GError **error)
{
  return anim_xml_number (anim_xml_child (parent, name), "value", fallback, error);
}

/* Private to io/kra/: the state of one export. Whatever fails sets the writer's error, after which nothing is
 * saved, so its functions need no checks between them. */
#pragma once

#include "io/format.h"
#include "io/xml.h"
#include "io/zip-writer.h"

/* The folder of the zip that holds the image. */
#define KRA_IMAGE_NAME "shot"

/* A unit of Krita's vector layers is then a pixel. */
#define KRA_PIXELS_PER_INCH 72

typedef struct
{
  AnimDoc *doc;
  AnimDoc *original; /* with its cameras and sounds */
  const char *path;
  AnimProgress *progress;
  GPtrArray *notes;
  GHashTable *noted; /* the lines among them */
  GError *error;

  int n_frames; /* for which what Krita lacks is spelt out */
  GBytes *icc;
  char *profile_name;
  AnimZipWriter *zip;
  AnimDocDraft *scratch; /* gives ids to what is made on the way */
  GPtrArray *nodes;      /* KraNode */
  GHashTable *written;   /* the ids of layers that a node stands for */
  GHashTable *buried;    /* and of those whose node is in a hidden group, perhaps from an earlier attempt */
  GHashTable *streams;   /* see kra-write-pixels.c */
  AnimId current;        /* the layer to select */
  int hiding;            /* above 0 while writing what has been baked, which stays only to be edited */
} KraWriter;

/* The image, or one of its layers or masks. The writer owns it. */
typedef struct
{
  xmlNode *xml;
  char *file;   /* how the names of its entries start */
  xmlDoc *keys; /* NULL until it has a channel */

  /* Krita has no nested offsets, and its masks work in the canvas's coordinates. So this is where the origin of
   * a layer, or of the layer that holds a mask, lies on the canvas, in whole pixels. */
  AnimPoint origin;

  gboolean transformed; /* by a mask of its own or of a group around it */
  gboolean buried;      /* in a hidden group */
} KraNode;

/* How one kind is written, without its children, its masks or the settings that all kinds share. Listed in
 * kra-write-layers.c. A kind that is not is baked. */
typedef struct
{
  const char *nodetype;

  /* NULL if Krita can show this one as it is. Otherwise it is baked, and this says why, translated, to follow a
   * colon. The function may be NULL. */
  const char *(*find_obstacle) (KraWriter *writer, AnimLayer *layer);

  void (*write) (KraWriter *writer, KraNode *node, AnimLayer *layer);

  gboolean fixed_opacity;  /* Krita drops the opacity keys of this type of layer */
  gboolean takes_strength; /* write sees to a mask's opacity and visibility keys, which Krita lacks */
} KraKindWriter;

extern const KraKindWriter kra_write_paint, kra_write_transparency_mask, kra_write_fill, kra_write_clone;
extern const KraKindWriter kra_write_filter_layer, kra_write_filter_mask;
extern const KraKindWriter kra_write_vector;

gboolean kra_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes, AnimProgress *progress,
                    GError **error);

/* kra-write-nodes.c */

/* Tells the user, once, of something that is not written as it is. */
void kra_note (KraWriter *writer, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Goes above the others in parent; a mask acts after them. id is that of the layer it stands for, if any. */
KraNode *kra_add_node (KraWriter *writer, KraNode *parent, const char *nodetype, const char *name, AnimId id);
void kra_node_free (KraNode *node);

/* That of the node that stands for a layer. */
char *kra_dup_uuid (AnimId id);

/* An XML document with a DOCTYPE, which Krita insists on. */
xmlDoc *kra_xml_new (const char *root);

/* <name type="value" value=…/> and <name type="pointf" x=… y=…/> */
xmlNode *kra_add_value (xmlNode *parent, const char *name, double value);
xmlNode *kra_add_point (xmlNode *parent, const char *name, AnimPoint point);

/* An entry of the zip, named after the node. */
void kra_add_entry (KraWriter *writer, const KraNode *node, const char *suffix, GBytes *bytes);
void kra_add_xml_entry (KraWriter *writer, const KraNode *node, const char *suffix, xmlDoc *xml);

/* kra-write-keys.c */

/* One component of a curve, which Krita is to have as value * scale + shift. */
typedef struct
{
  const char *name;
  AnimCurve *curve;
  int component;
  double scale, shift;
  double precision; /* in Krita's units: how far off its rough Bezier solution may be, on any frame */
} KraCurve;

/* Keeps the keys where Krita can follow them, and elsewhere keys every frame and says so. */
void kra_write_channel (KraWriter *writer, KraNode *node, const KraCurve *channel);

/* From a value for each of the writer's frames. */
void kra_write_samples (KraWriter *writer, KraNode *node, const char *name, const double *values);

typedef struct
{
  gboolean stencil; /* they are written as a selection, which is empty where they are dark */
  AnimPixel behind;
  AnimPoint origin; /* whole pixels */
} KraDrawings;

/* The layer's drawings of pixels, and their keys but not their fades. */
void kra_write_sheet (KraWriter *writer, KraNode *node, AnimLayer *layer, const KraDrawings *how);

/* kra-write-paint.c */

/* For a kind whose drawings are stencils. It sees to their fades, and to a mask's offset and strength. */
void kra_write_stencil (KraWriter *writer, KraNode *node, AnimLayer *layer);

/* kra-write-pixels.c */

GHashTable *kra_streams_new (void);

/* Adds the entry, and its default pixel. surface is NULL for a blank. The tiles follow in kra_pack_streams. */
void kra_add_stream (KraWriter *writer, const char *name, AnimSurface *surface, const KraDrawings *how);
void kra_pack_streams (KraWriter *writer);

/* One pixel in the image's colour model. */
GBytes *kra_pack_pixel (const KraWriter *writer, AnimPixel pixel);

static inline const char *
kra_get_space_name (const KraWriter *writer)
{
  return writer->doc->deep ? "RGBA16" : "RGBA";
}

/* kra-write-moves.c */

/* Whether the layer's offset is keyed or lies between pixels, and so cannot be part of an origin. */
gboolean kra_layer_moves (AnimLayer *layer);

/* Why no mask can move the layer at all, or NULL. */
const char *kra_find_endless_obstacle (KraWriter *writer, AnimLayer *layer);
void kra_write_move (KraWriter *writer, KraNode *node, AnimLayer *layer);

/* The whole offsets of a layer and the groups around it. */
AnimPoint kra_find_origin (AnimDoc *doc, AnimId layer);

/* kra-write-file.c */

extern const KraKindWriter kra_write_file;

/* kra-write-camera.c */

/* A document with no camera that looks as the writer's does through its own. Of the writer it needs only the
 * document, the progress, the notes and the number of frames. */
AnimDoc *kra_remove_cameras (KraWriter *writer);

/* kra-fill-clone.c */

/* Krita works out no picture for a layer in a hidden group, so a clone of it outside would show nothing. */
gboolean kra_clone_is_cut_from_source (const KraWriter *writer, AnimLayer *layer);

/* kra-write-reach.c */

/* Whether the layer looks right in Krita, where a transform that is its child at index is given only a part of
 * its picture. as_paint says that the picture is that of a paint layer. */
gboolean kra_sees_enough (KraWriter *writer, const KraNode *parent, AnimLayer *layer, int index,
                          gboolean as_paint);

/* kra-write-baking.c */

/* A paint layer with source's id, name and common settings, and a blank. */
AnimLayerDraft *kra_paint_layer_like (AnimLayer *source);

/* Gives to the drawings of what the layers of root show on a background. */
void kra_bake (KraWriter *writer, AnimLayer *root, AnimPixel background, AnimLayerDraft *to);

/* The same for one layer, which is shown without its blending. Of its common parameters only those in kept, by
 * ANIM_PARAM_BIT, take part. */
void kra_bake_layer (KraWriter *writer, AnimLayer *layer, guint32 kept, AnimLayerDraft *to);

gboolean kra_sheet_fades (AnimLayer *layer);

/* kra-write-layers.c */

/* Why Krita cannot show a layer or a mask itself, whatever it holds; or NULL. */
const char *kra_find_obstacle (KraWriter *writer, AnimLayer *layer);

/* For a layer that has none. Masks that have one are left out. */
void kra_write_layer (KraWriter *writer, KraNode *parent, AnimLayer *layer);

/* Whether its visibility or its blend mode has keys. */
gboolean kra_layer_switches (AnimLayer *layer);
gboolean kra_layer_uses_mode (AnimLayer *layer, int mode);
gboolean kra_layer_needs_move_mask (AnimLayer *layer);
gboolean kra_mask_transforms (AnimLayer *mask);

/* kra-write-sound.c */

void kra_write_sounds (KraWriter *writer, xmlNode *image);

/* kra-write-tree.c */

/* Gives TRUE if the background has become part of a layer. */
gboolean kra_write_children (KraWriter *writer, KraNode *node, AnimLayer *group, AnimPixel background);

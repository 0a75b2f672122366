/* Private to io/native/ and io/journal/. docs/file-format.md describes the format. */
#pragma once

#include "io/format.h"
#include "io/xml.h"
#include "io/zip-writer.h"

#define NATIVE_VERSION 7
#define NATIVE_MIME_TYPE "application/x-pegbar"
#define NATIVE_DOCUMENT "document.xml"
#define NATIVE_PROFILE "profile.icc"
#define NATIVE_TILE_INDEX "tiles/index"
#define NATIVE_PLACEMENTS "tiles/placements"
#define NATIVE_PACK "tiles/%u.pack"

/* The records of the two tables, little-endian. */
typedef struct
{
  guint64 checksum;
  guint32 pack, offset, size, uses;
} NativeTile;

typedef struct
{
  gint32 column, row;
  guint32 tile;
} NativePlacement;

G_STATIC_ASSERT (sizeof (NativeTile) == 24 && sizeof (NativePlacement) == 12);

/* A surface's tiles, as a run of placements. */
typedef struct
{
  guint32 first, count;
} NativeRun;

/* native-tiles-write.c: the tables and packs for all of a document's drawings. */
typedef struct NativeLayout NativeLayout;

NativeLayout *native_layout_new (AnimDoc *doc, AnimProgress *progress, GError **error);
void native_layout_free (NativeLayout *layout);
NativeRun native_layout_get_run (NativeLayout *layout, AnimSurface *surface);
void native_layout_add_to_zip (NativeLayout *layout, AnimZipWriter *zip);

/* native-tiles-read.c */
typedef struct NativeTiles NativeTiles;

NativeTiles *native_tiles_open (const AnimInput *input, GError **error);
void native_tiles_unref (NativeTiles *tiles);
gsize native_tiles_count_placements (NativeTiles *tiles);

/* A streamed surface, or NULL if the run lies outside the table. label names the drawing. */
AnimSurface *native_tiles_new_surface (NativeTiles *tiles, NativeRun run, AnimPixel default_pixel,
                                       const char *label);

/* The placements that are in none of the used runs, divided where one drawing seems to end. Sorts used. */
GArray *native_tiles_list_other_runs (NativeTiles *tiles, GArray *used);

void native_tell_of_lost_tiles (AnimDamage *damage, const char *label, guint lost, guint count);

/* A document's description is XML. Its pixels and other bytes are wherever these functions keep them: in a zip,
 * or in a journal. */
typedef struct NativeReader NativeReader;

struct NativeReader
{
  const char *path;   /* from which relative ones count */
  AnimDamage *damage; /* may be NULL */
  int version;
  GBytes *(*read_entry) (NativeReader *reader, const char *name, gsize limit, GError **error);

  /* Sets *error as the functions of io/xml.h do, and may then give NULL. */
  AnimSurface *(*read_surface) (NativeReader *reader, const xmlNode *drawing, AnimPixel default_pixel,
                                const char *label, GError **error);

  /* While it reads. */
  AnimDocDraft *doc;
  GHashTable *ids;
  GHashTable *images; /* AnimImage by the name of its entry */
  int n_layers;
};

typedef struct NativeWriter NativeWriter;

/* Elements that follow one another. A journal writes again only those whose identity is new, so that must
 * differ wherever what is written would. An address will do, since the journal holds on to the document before.
 */
typedef struct
{
  gconstpointer owner;
  int count;
  guint64 (*identify) (gconstpointer owner, int index);
  void (*write) (const NativeWriter *writer, xmlNode *parent, gconstpointer owner, int index);
} NativeList;

struct NativeWriter
{
  const char *path;
  void (*write_surface) (const NativeWriter *writer, xmlNode *drawing, AnimSurface *surface);

  /* Gives the name to find them by. name is the one wished for, or NULL for one that equal bytes share. */
  char *(*add_entry) (const NativeWriter *writer, const char *name, GBytes *bytes);

  void (*write_list) (const NativeWriter *writer, xmlNode *parent, const NativeList *list);
};

/* The identity of a list's item, for a list of a layer's children. */
guint64 native_identify_child (gconstpointer layer, int index);

/* How one type of content is stored, in an element of the type's name inside its drawing or layer. Each is
 * listed in native.c. read sets *error as the functions of io/xml.h do, and may then give NULL. */
typedef struct
{
  const AnimContentType *type;
  AnimContent *(*read) (NativeReader *reader, const xmlNode *node, GError **error);
  void (*write) (const NativeWriter *writer, xmlNode *node, AnimContent *content);
} NativeContent;

/* native-link.c. A path is read as an absolute one, or as NULL with *error set. */
extern const NativeContent native_link;
char *native_read_path (const NativeReader *reader, const xmlNode *node, const char *attribute, GError **error);
void native_write_path (xmlNode *node, const char *attribute, const char *path);

/* native-clips.c */
extern const NativeContent native_library, native_drive;

/* native-export.c */
AnimExportSettings *native_read_export (const NativeReader *reader, const xmlNode *node, GError **error);
void native_write_export (const NativeWriter *writer, xmlNode *node, const AnimExportSettings *settings);

const NativeContent *native_find_content (const AnimContentType *type);

/* native-shapes.c */
extern const NativeContent native_shapes;
void native_warn_of_fonts (AnimOpened *opened);

/* For content. These set *error as read does, and a missing choice is the first. */
int native_read_choice (const xmlNode *node, const char *attribute, const char *const *names, GError **error);
AnimId native_read_new_id (NativeReader *reader, const xmlNode *node, GError **error);
/* Stores bytes in an entry that is named by them, so that copies share it, and names that in the attribute. */
void native_write_entry (const NativeWriter *writer, xmlNode *node, const char *attribute, GBytes *bytes);
AnimTime native_read_time (const xmlNode *node, const char *attribute, GError **error);
void native_write_time (xmlNode *node, const char *attribute, AnimTime time);
void native_read_markers (const xmlNode *node, AnimDocDraft *doc, GError **error);
void native_write_markers (const NativeWriter *writer, xmlNode *node, AnimDoc *doc);

/* native-params.c. The first two take the element of a key, or of a layer's fade. */
AnimWay native_read_way (const xmlNode *node, gboolean may_be_bezier, GError **error);
void native_write_way (xmlNode *node, const AnimWay *way);
AnimKeyHead native_read_key (const xmlNode *node, gboolean may_be_bezier, GError **error);
xmlNode *native_write_key (xmlNode *parent, const AnimKeyHead *key);
void native_read_param (const xmlNode *node, AnimLayerDraft *layer, GError **error);
void native_write_param (const NativeWriter *writer, xmlNode *parent, AnimLayer *layer, int index);
void native_read_params (const xmlNode *node, AnimLayerDraft *layer, GError **error);
void native_write_params (const NativeWriter *writer, xmlNode *node, AnimLayer *layer);

/* native-deformations.c. Indexed by AnimDeformType. */
extern const NativeContent native_deformations[];

/* native-read.c. These set *error as the functions of io/xml.h do. root is NULL if it is lost. */
int native_read_version (const xmlNode *root, AnimDamage *damage, GError **error);
void native_read_document (NativeReader *reader, const xmlNode *root, AnimOpened *opened, GError **error);
gboolean native_check_keys (const xmlNode *root, GError **error);
char *native_dup_label (const char *layer, const char *drawing);

/* native-write.c */
xmlDoc *native_write_document (const NativeWriter *writer, AnimDoc *doc, AnimCursor cursor);

gboolean native_open (const AnimInput *input, AnimOpened *opened, GError **error);
gboolean native_save (AnimDoc *doc, AnimCursor cursor, const char *path, AnimProgress *progress,
                      GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NativeLayout, native_layout_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NativeTiles, native_tiles_unref)

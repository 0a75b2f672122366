/* Private to io/native/. docs/file-format.md describes the format. */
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

/* Adds the tables and packs for all of doc's drawings. Returns a table from each AnimSurface to its NativeRun.
 */
GHashTable *native_write_tiles (AnimDoc *doc, AnimZipWriter *zip, AnimProgress *progress, GError **error);

typedef struct NativeTiles NativeTiles;

NativeTiles *native_tiles_open (const AnimInput *input, GError **error);
void native_tiles_unref (NativeTiles *tiles);

/* A streamed surface, or NULL if the run lies outside the table.  */
AnimSurface *native_tiles_new_surface (NativeTiles *tiles, NativeRun run, AnimPixel default_pixel,
                                       const char *layer_name);

typedef struct
{
  const AnimInput *input;
  AnimDocDraft *doc;
  NativeTiles *tiles;
  GHashTable *ids;
  GHashTable *images; /* AnimImage by the name of its entry */
  int n_layers;
  int version;
} NativeReader;

typedef struct
{
  const char *path;
  GHashTable *runs;
  AnimZipWriter *zip;
  GHashTable *entries; /* the names of those that content has added */
} NativeWriter;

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
void native_read_params (const xmlNode *node, AnimLayerDraft *layer, GError **error);
/* Stores bytes in an entry that is named by them, so that copies share it, and names that in the attribute. */
void native_write_entry (const NativeWriter *writer, xmlNode *node, const char *attribute, GBytes *bytes);
void native_write_params (xmlNode *node, AnimLayer *layer);
void native_write_param (xmlNode *parent, AnimLayer *layer, int index);
AnimTime native_read_time (const xmlNode *node, const char *attribute, GError **error);
void native_write_time (xmlNode *node, const char *attribute, AnimTime time);
void native_read_markers (const xmlNode *node, AnimDocDraft *doc, GError **error);
void native_write_markers (xmlNode *node, AnimDoc *doc);

/* native-deformations.c. Indexed by AnimDeformType. */
extern const NativeContent native_deformations[];

gboolean native_read (const AnimInput *input, AnimOpened *opened, GError **error);
gboolean native_write (AnimDoc *doc, AnimCursor cursor, const char *path, AnimProgress *progress,
                       GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NativeTiles, native_tiles_unref)

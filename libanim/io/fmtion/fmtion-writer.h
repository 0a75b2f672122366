/* Private to io/fmtion/: saving back. The scene as it is now is compared with the one that was read, and only
 * what differs is patched into the file's text. Functions named dup give JSON. */
#pragma once

#include "io/clips/clip-writer.h"
#include "io/fmtion/fmtion-private.h"
#include "io/patch.h"

typedef struct
{
  AnimClipWriter *clips;
  AnimClipSource *source;
  const Fmtion *file;
  AnimPatch *patch;
  GArray *new_lists;      /* for members that the file lacks */
  GHashTable *ids;        /* every "id" in it, and those that were made */
  GHashTable *claims;     /* a shape's id to the FmtionObject that it stands for. A copy stands for none */
  AnimLiteralTree *blank; /* an empty object, which is patched into each new one */
} FmtionWriter;

/* The object that a shape stands for, or NULL. */
static inline const FmtionObject *
fmtion_get_claim (const FmtionWriter *writer, AnimLayer *shape)
{
  return g_hash_table_lookup (writer->claims, GUINT_TO_POINTER (shape->id));
}

#define fmtion_note(writer, ...) anim_clip_writer_note ((writer)->clips, __VA_ARGS__)

/* fmtion-write-text.c */

gboolean fmtion_values_match (AnimValue a, AnimValue b);

AnimValue fmtion_to_ms (AnimTime time);

/* old, which may be NULL, is the value that it replaces, whose unit or notation it keeps. */
char *fmtion_dup_value (AnimValue value, FmtionValues values, const AnimLiteral *old);
char *fmtion_dup_text (const char *text);
char *fmtion_dup_list (GPtrArray *items);

void fmtion_set_value (AnimPatch *patch, const AnimLiteral *table, const char *name, AnimValue value,
                       FmtionValues values);
void fmtion_set_text (AnimPatch *patch, const AnimLiteral *table, const char *name, const char *text);

/* Gives a list these items, and leaves alone those that it has in the same places. */
void fmtion_set_items (const FmtionWriter *writer, AnimPatch *patch, const AnimLiteral *list, GPtrArray *items);

/* Lends an id that nothing in the file has. */
const char *fmtion_make_id (FmtionWriter *writer, const char *stem);

/* Appends to a list, which is made if the table lacks it. For "nodes", table is the file's root, and the list
 * is the page's graph's. */
void fmtion_append (FmtionWriter *writer, const AnimLiteral *table, const char *name, const char *item);

FmtionWriter fmtion_writer_begin (AnimClipWriter *clips);
GBytes *fmtion_writer_finish (FmtionWriter *writer);

/* fmtion-write-keys.c */

/* A track as it is to be. */
typedef struct FmtionKeys
{
  FmtionValues values;
  AnimCurve *curve; /* in the file's units; NULL for no keys */
  GPtrArray *words; /* JSON, for FMTION_WORDS */
  const char *what; /* for notes */
  const struct FmtionKeys
      *before; /* for FMTION_WORDS, or NULL: as they were read, and spelled in the same way */
} FmtionKeys;

/* To within the noise of arithmetic. Either may be NULL. */
gboolean fmtion_curves_match (AnimCurve *a, AnimCurve *b);

/* With only the ways that the format has, or only straight lines. usual is that of keys that have none. */
AnimCurve *fmtion_fit_curve (FmtionWriter *writer, const FmtionKeys *keys, const AnimWay *usual,
                             gboolean as_lines);

/* These take keys that have been fitted. The first puts them where track's are and gives TRUE, or else removes
 * that, which may be NULL. The second gives them as a new list. */
gboolean fmtion_rewrite_track (FmtionWriter *writer, const FmtionTrack *track, const FmtionKeys *keys);
char *fmtion_dup_keys (FmtionWriter *writer, const FmtionKeys *keys, FmtionTiming timing, gboolean is_of_graph);

void fmtion_remove_track (FmtionWriter *writer, const FmtionTrack *track);

/* Rewrites track, or adds one to a list of a table. */
void fmtion_write_track (FmtionWriter *writer, const FmtionTrack *track, const FmtionKeys *keys,
                         const AnimLiteral *table, const char *list, FmtionTarget target);

/* fmtion-write-claims.c */

/* Lends those of a vector layer that are written, or gives NULL. */
AnimShapes *fmtion_get_shapes (const FmtionWriter *writer, AnimLayer *layer);
void fmtion_find_claims (FmtionWriter *writer, GPtrArray *layers);

/* fmtion-write-shapes.c: the scene's shapes in one group, and in a form that the file can say. It fills in the
 * claims. */
AnimLayer *fmtion_gather_shapes (FmtionWriter *writer);

/* fmtion-write-words.c. *out_curve is NULL if the word never changes, and is then the only one. */
GPtrArray *fmtion_list_words (const FmtionWriter *writer, AnimLayer *shape, FmtionWord word,
                              AnimCurve **out_curve);

/* fmtion-write-trims.c. ids has the id in the file of each shape, by its own. */
void fmtion_write_trims (FmtionWriter *writer, AnimLayer *root, GHashTable *ids);

/* fmtion-write-objects.c, fmtion-write-clips.c and fmtion-write-settings.c */

void fmtion_write_objects (FmtionWriter *writer);
void fmtion_write_clips (FmtionWriter *writer);
void fmtion_write_settings (FmtionWriter *writer);

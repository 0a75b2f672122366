/* The Squirrel Transfer Format: its node tree and its animations. */
#pragma once

#include "io/clips/clip-reader.h"
#include "io/clips/clip-writer.h"
#include "io/patch.h"

#define STF_MAGIC "STF0"

typedef enum
{
  STF_CONSTANT,
  STF_LINEAR,
  STF_QUADRATIC,
  STF_CUBIC,
  STF_BEZIER,
  STF_UNNAMED
} StfMode;

/* Indexed by StfMode, and ending in NULL. */
extern const char *const stf_mode_names[];

/* How exporters have laid out a track's keys, from the oldest. */
typedef enum
{
  STF_LAYOUT_ROWS,       /* a row of cells for each frame */
  STF_LAYOUT_FRAMED,     /* subtracks whose keys have their frames */
  STF_LAYOUT_TIMEPOINTS, /* subtracks that share a list of frames */
} StfLayout;

/* From a key to its handle, with y the right way up. */
typedef struct
{
  double frames, value;
} StfTangent;

typedef struct
{
  AnimTime time; /* the file's */
  double frame, value;
  StfMode mode;
  StfTangent in, out;
  const char *tangent_type;
  gboolean has_in, is_generated;
  const AnimLiteral *literal; /* NULL if it is new */
} StfKey;

typedef struct
{
  int channel;
  const AnimLiteral *literal; /* NULL in rows, or if it has no object */
  GArray *keys;               /* StfKey, in order of time */
  GArray *fillers;            /* the same, for those that stand beside a key of another subtrack */
  AnimCurve *curve;           /* of the keys, in the file's times; may be NULL */
  int buffer;                 /* of its baked samples, or -1 */
} StfSubtrack;

typedef struct
{
  const AnimLiteral *literal, *list;
  StfLayout layout;
  int node;
  const char *property; /* the rig's own text, so it can be compared by address */
  gboolean is_baked;    /* it is of tracks_baked */
  gboolean is_shown;
  gboolean has_rival; /* another track of the clip is for the same thing */
  GArray *subtracks;  /* StfSubtrack, one for each component */
} StfTrack;

typedef struct
{
  const AnimLiteral *literal;
  char *name;
  AnimRate rate;
  double range[2];
  GArray *tracks; /* StfTrack */
} StfClip;

typedef struct
{
  GBytes *bytes;
  GPtrArray *buffers; /* GBytes: those after the JSON. NULL if the file is only JSON */
  gsize end;          /* of the last buffer */
  AnimLiteralTree *tree;
  const AnimLiteral *resources, *buffer_entries; /* tables by ID; either may be NULL */
  int early_release;                             /* n, if it is from exporter 0.0.n; otherwise -1 */
  GArray *clips;                                 /* StfClip */
} StfFile;

/* stf-container.c */

StfFile *stf_file_new (AnimClipReader *reader, GBytes *bytes, GError **error);
void stf_file_free (StfFile *file);

/* buffers is NULL for a file that is only JSON. */
GBytes *stf_file_pack (const StfFile *file, GBytes *json, GPtrArray *buffers);

/* The resource that a reference in owner leads to, if it is of that type, which may be NULL for any. Its name
 * is its ID. */
const AnimLiteral *stf_follow (const StfFile *file, const AnimLiteral *owner, const AnimLiteral *reference,
                               const char *type);

/* The index in buffers, or -1. */
int stf_follow_buffer (const StfFile *file, const AnimLiteral *owner, const AnimLiteral *reference);

gboolean stf_is (const AnimLiteral *resource, const char *type);

/* Its name, or else its ID. */
const char *stf_get_label (const AnimLiteral *resource);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (StfFile, stf_file_free)

/* stf-scene.c */

typedef struct
{
  AnimClipReader *reader;
  StfFile *file;
  GHashTable *nodes; /* AnimNode, by a node's ID, or by that, "/instance/" and a bone's */
} StfScene;

gboolean stf_scene_read (StfScene *scene, GError **error);

/* Gives a node the order of angles of a bone or of a plain node, and its rest in them. */
void stf_node_set_angles (AnimNode *node, gboolean is_bone);

/* stf-targets.c */

/* Gives a track its node, its property, and its subtracks with only their channels. width is how many
 * components the file has. */
gboolean stf_track_bind (StfScene *scene, StfTrack *track, guint width, GError **error);

/* stf-keys.c */

StfLayout stf_track_find_layout (const AnimLiteral *track);
guint stf_track_count_components (const AnimLiteral *track);
StfMode stf_mode_parse (const AnimLiteral *word);

/* Puts StfKey in order of time. Of two at one time the later counts, and FALSE is given. */
gboolean stf_keys_settle (GArray *keys);

/* Fills a subtrack's keys and fillers. FALSE if some could not be read. */
gboolean stf_subtrack_read_keys (StfSubtrack *subtrack, const StfTrack *track, guint component, AnimRate rate);

/* A subtrack's baked values, one for each frame from the first. */
typedef struct
{
  const guint8 *bytes;
  gsize count;
  double first;
} StfSamples;

/* There are none if the subtrack has no buffer that can be trusted. */
StfSamples stf_subtrack_get_samples (const StfFile *file, const StfClip *clip, const StfSubtrack *subtrack);
double stf_samples_get (StfSamples samples, gsize index);

/* Adds a linear AnimCurveKey for each sample that lies strictly between two frames. */
void stf_samples_add_keys (StfSamples samples, double after, double before, AnimRate rate, GArray *keys);

/* Whether the way from key to key[1] has no name, and so follows the samples. */
gboolean stf_key_follows_samples (const StfKey *key, StfSamples samples);

/* From StfKey to a curve, or NULL if there are none. */
AnimCurve *stf_keys_translate (GArray *keys, StfSamples samples, StfMode usual, AnimRate rate);

/* stf-read.c */

gboolean stf_read (AnimClipReader *reader, GError **error);

/* stf-write.c */

gboolean stf_write (AnimClipWriter *writer, GError **error);

typedef struct
{
  AnimClipWriter *writer;
  const StfFile *file;
  AnimPatch *patch;
  GPtrArray *buffers; /* as the file's */
  guint *uses;        /* how many subtracks have each of the file's buffers */
  gsize n_baked;      /* bytes, which may pass the limit; nothing more is baked then */

  int index; /* these are of the clip at hand */
  const StfClip *clip;
  AnimDoc *doc;
  double range[2];
  GPtrArray *new_buffers; /* their IDs as JSON, for the clip's list */
} StfWriter;

/* Fills the buffer of a subtrack, which is NULL if it is new, for the range as it is now. With keeps, samples
 * that it has for a frame stay. Gives the JSON of a new reference, or NULL if it needs none. */
char *stf_writer_bake (StfWriter *self, const StfSubtrack *old, AnimCurve *curve, gboolean keeps);

/* Whether the range has other whole frames than it had. */
gboolean stf_writer_has_new_range (StfWriter *self);

/* stf-write-track.c */

/* changes has an AnimClipChange or NULL for each of the track's subtracks. The first brings the track up to
 * date with them and the range. The second gives the JSON of a new one for the same target as like. */
void stf_write_track (StfWriter *self, const StfTrack *track, const AnimClipChange *const *changes);
char *stf_dup_new_track (StfWriter *self, const StfTrack *like, const AnimClipChange *const *changes);

/* stf-write-keys.c */

/* curve, which is of doc, as the layout can say it and in the file's times. what names it in notes. */
AnimCurve *stf_curve_fit (AnimClipWriter *writer, AnimCurve *curve, AnimDoc *doc, StfLayout layout,
                          const char *what);

/* The StfKey of a fitted curve. Those that are as old had them are its own, with their literals. */
GArray *stf_keys_from_curve (AnimCurve *curve, const StfSubtrack *old, StfSamples samples, StfLayout layout,
                             AnimRate rate);

/* For a key without a literal. A generated one is a sample in rows, and otherwise a filler, which has its frame
 * if framed. */
void stf_append_key (GString *text, const StfKey *key, StfLayout layout, gboolean framed);

/* Without the noise that a change of units leaves, and with a point, as the exporter writes it. */
void stf_append_number (GString *text, double number);

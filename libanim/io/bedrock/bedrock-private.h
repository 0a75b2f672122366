#pragma once

#include "io/bedrock/bedrock.h"
#include "io/clips/clip-reader.h"
#include "io/clips/clip-writer.h"
#include "io/patch.h"

#define BEDROCK_UNITS 16.0 /* to a block */

/* GeckoLib's name for an easing of ours. */
typedef struct
{
  const char *name, *ours;
  double power; /* the argument that ours must have, or 0 if the file gives it */
  double unit;  /* our argument when the file's is 1 */
} BedrockEasing;

/* A key as the file has it. A part that is a Molang expression has its rest value. */
typedef struct
{
  AnimTime time;
  AnimValue pre, post;
  gboolean is_smooth;
  AnimWay arrival;             /* linear, or an easing */
  const AnimLiteral *literal;  /* NULL if it is new */
  const AnimLiteral *parts[6]; /* the expressions of pre and then of post; NULL for a number */
} BedrockKey;

typedef struct
{
  const AnimLiteral *bone, *literal;
  int node, channel;
  double rest;
  GArray *keys; /* BedrockKey, in order of time */
  gboolean is_constant, has_bad_keys;
  gboolean is_replaced; /* by a later one for the same bone and property */
} BedrockChannel;

typedef struct
{
  int kind; /* which member of the clip has it */
  AnimTime time;
  char *text;
  const AnimLiteral *member, *literal; /* the same, unless the member is a list */
} BedrockEvent;

typedef struct
{
  const AnimLiteral *literal;
  const char *name;
  gboolean loops;
  GHashTable *bones; /* a node's index to its last table */
  GArray *channels;  /* BedrockChannel */
  GArray *events;    /* BedrockEvent */
  GArray *faults;    /* AnimBedrockFault: those that no edit mends */
} BedrockClip;

struct AnimBedrock
{
  const char *name; /* lent by the source */
  AnimLiteralTree *tree;
  AnimRate rate;
  int first_clip;
  GArray *clips; /* BedrockClip */
};

/* bedrock-model.c */

/* Lends the name that the file is kept by. */
AnimLiteralTree *bedrock_load (AnimClipReader *reader, const char *name, const char **out_name, GError **error);

/* The same for names that differ only in letter case, or in how their accents are encoded. */
char *bedrock_fold_name (const char *name);

/* A bone has Bedrock's axes, and turns by angles. table gives its rest angles, and may be NULL. */
AnimNode *bedrock_add_bone (AnimRig *rig, const char *name, const AnimLiteral *table, GError **error);
void bedrock_node_make_bone (AnimNode *node);
gboolean bedrock_node_is_bone (const AnimNode *node);

/* Puts the rig's front where a Bedrock model has it. */
void bedrock_face_north (AnimRig *rig);

/* bedrock-binder.c */

/* Finds nodes for the bones of one file. */
typedef struct
{
  AnimRig *rig;
  GHashTable *by_name; /* in lower case, to AnimNode */
  GHashTable *shared;  /* AnimNode: those whose name another has too */
  gboolean has_model;
} BedrockBinder;

void bedrock_binder_init (BedrockBinder *binder, AnimRig *rig);
void bedrock_binder_clear (BedrockBinder *binder);
AnimNode *bedrock_binder_provide (BedrockBinder *binder, const char *name, GError **error);

/* Whether no model gave the node. */
gboolean bedrock_node_is_loose (const AnimNode *node);

/* Without a model, sets the bones side by side. */
void bedrock_binder_finish (BedrockBinder *binder);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (BedrockBinder, bedrock_binder_clear)

/* bedrock-keys.c */

/* Whether all of text is a number. */
gboolean bedrock_parse_number (const char *text, double *out_number);

/* Fills the channel's keys from its literal. out_unknown is lent the name of an easing or a mode that is taken
 * for linear, if there is one. */
void bedrock_channel_read_keys (BedrockChannel *channel, AnimRate rate, const char **out_unknown);

/* Lends the first BedrockKey that has an expression, or gives NULL. */
const BedrockKey *bedrock_find_molang (GArray *keys);

/* From BedrockKey to AnimCurveKey. */
GArray *bedrock_keys_translate (GArray *keys, AnimRate rate, gboolean loops);

/* NULL if GeckoLib lacks it. */
const BedrockEasing *bedrock_easing_for_way (const AnimWay *way);

static inline gboolean
bedrock_values_equal (AnimValue a, AnimValue b)
{
  return a.v[0] == b.v[0] && a.v[1] == b.v[1] && a.v[2] == b.v[2];
}

static inline gboolean
bedrock_key_has_molang (const BedrockKey *key)
{
  gboolean found = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (key->parts); i++)
    found |= key->parts[i] != NULL;
  return found;
}

/* bedrock-faults.c */

void bedrock_add_fault (GArray *faults, AnimBedrockFaultKind kind, AnimSpot spot);

/* bedrock-write.c */

typedef struct
{
  AnimClipWriter *writer;
  const AnimBedrock *file;
  AnimPatch *patch;
  gboolean in_pack;
  const char *indent; /* of one level */

  int index; /* these are of the clip at hand */
  const BedrockClip *clip;
  AnimDoc *doc;
} BedrockWriter;

/* What a table of times is to have at one time. */
typedef struct
{
  AnimTime time;             /* the file's */
  const AnimLiteral *member; /* that is there already, or NULL */
  char *text;                /* NULL if that stays as it is */
} BedrockEntry;

GArray *bedrock_entries_new (void);

/* entries are in order of time. Members that they do not name go, if their names are times. */
void bedrock_patch_times (BedrockWriter *self, const AnimLiteral *table, GArray *entries);

/* A new table of times, for a member that has lead before it. Each entry has a text. */
char *bedrock_dup_times (BedrockWriter *self, const char *lead, GArray *entries);

/* What comes before a member that is added to the table. */
char *bedrock_dup_inner_lead (BedrockWriter *self, const AnimLiteral *table);

/* Adds a name and a colon to the text of an object, after a comma unless it is the first. */
void bedrock_begin_member (GString *object, const char *name);

/* Adds the members of table, which may be NULL, but for those named in but, which ends in NULL. */
void bedrock_copy_members (BedrockWriter *self, GString *object, const AnimLiteral *table,
                           const char *const *but);

/* bedrock-write-keys.c */

/* The keys that say a curve of doc, each with the literal and the expressions of the key of old that it was.
 * old may be NULL. Ways that cannot be said become linear. */
GArray *bedrock_keys_from_curve (AnimCurve *curve, AnimDoc *doc, const BedrockChannel *old);

/* The BedrockEntry of a channel that has keys now. old may be NULL. */
GArray *bedrock_plan_channel (BedrockWriter *self, const AnimClipChange *change, const BedrockChannel *old);

/* bedrock-events.c */

gboolean bedrock_read_events (AnimClipReader *reader, BedrockClip *clip, AnimClipDraft *draft, GError **error);
void bedrock_write_events (BedrockWriter *self);

/* The time in the clip's document of the first of the file's events that is still there. */
gboolean bedrock_find_event (const BedrockClip *clip, AnimDoc *doc, AnimTime *out_time);

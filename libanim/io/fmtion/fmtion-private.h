/* Private to io/fmtion/: a file as it was read, with the place in its text of all that can be written back. */
#pragma once

#include "io/clips/clip-reader.h"
#include "io/fmtion/fmtion.h"
#include "io/literal.h"

#define FMTION_MS 0.001
#define FMTION_MAX_INPUTS 1000
#define FMTION_MAX_TRIANGLES (ANIM_MAX_KNOTS / 3) /* of one mesh, which can then be baked to a path */

/* Our blur radius is three standard deviations, and a glow's in the file is two. */
#define FMTION_BLUR_FACTOR 3
#define FMTION_GLOW_FACTOR 1.5

typedef enum
{
  FMTION_CIRCLE,
  FMTION_ELLIPSE,
  FMTION_RECTANGLE,
  FMTION_PATH,
  FMTION_IMAGE,
  FMTION_TEXT,
  FMTION_GROUP,
  FMTION_N_TYPES
} FmtionType;

typedef enum
{
  FMTION_NUMBERS,
  FMTION_COLOURS,
  FMTION_SWITCHES,
  FMTION_WORDS, /* a curve's values are indices into a list of texts */
  FMTION_TRIMS, /* start, end and offset */
} FmtionValues;

typedef struct
{
  const char *name;
  guint types; /* a bit for each FmtionType that has it */
  FmtionValues values;
  int param;     /* of the shape */
  double factor; /* from the file's unit to that parameter's */
  double usual;
  gboolean is_common; /* it lies beside the object's properties, and not among them */
} FmtionProperty;

/* The words come last, in the order of FmtionWord. */
#define FMTION_N_PROPERTIES 20
extern const FmtionProperty fmtion_properties[FMTION_N_PROPERTIES];
extern const char *const fmtion_type_names[], *const fmtion_trim_members[];

typedef enum
{
  FMTION_WORD_PATH = FMTION_N_PROPERTIES - 6,
  FMTION_WORD_SOURCE,
  FMTION_WORD_CONTENT,
  FMTION_WORD_FAMILY,
  FMTION_WORD_WEIGHT,
  FMTION_WORD_ALIGN,
} FmtionWord;

/* A value of a list or a table. Both are NULL for none. */
typedef struct
{
  const AnimLiteral *container, *item;
} FmtionPlace;

/* From the times of a list of keys to seconds. */
typedef struct
{
  double start, unit;
} FmtionTiming;

typedef struct FmtionTrack
{
  FmtionValues values;
  AnimCurve *curve;   /* in the file's units */
  GPtrArray *words;   /* lent; NULL for other values */
  const char *driver; /* the parameter that plays it, or NULL */

  const AnimLiteral *list; /* its keys, if they can be rewritten in place; otherwise NULL */
  GPtrArray *stored;       /* for each key of the curve, its item in that list, or NULL */
  FmtionTiming timing;
  gboolean is_of_graph;       /* its times are a progress from 0 to 1, and its easings arrive */
  const AnimLiteral *ends[2]; /* in place of a list, the two values that it goes between; may be NULL */

  FmtionPlace places[2];       /* removing these does away with it */
  struct FmtionTrack *earlier; /* that it overrides; may be NULL */
} FmtionTrack;

typedef struct FmtionObject
{
  const char *id; /* may be NULL */
  char *origin;
  FmtionType type;
  FmtionPlace place;
  const AnimLiteral *fields; /* the item, or its params if it is a node of a graph */
  struct FmtionObject *parent;
  GPtrArray *children;

  /* Only groups hold shapes, so any other parent is two objects with the same fields: a group that has its
   * common properties, and first in that its body. Its id finds the body. Each of these is NULL but in the
   * other. */
  struct FmtionObject *holder, *body;
  FmtionTrack *tracks[FMTION_N_PROPERTIES]; /* lent, as is the next; any may be NULL */
  FmtionTrack *trim;
  gboolean trim_is_shared; /* it is of a group around it */
  int trim_order;
  guint played;     /* a bit for each property that a clip has keys for */
  int node;         /* -1 unless there is one */
  AnimLayer *shape; /* lent by the scene */
} FmtionObject;

typedef struct
{
  const AnimLiteral *fields; /* NULL for the clips that gather tracks without artwork */
  AnimClipDraft *draft;      /* while the file is read */
  GHashTable *tracks;        /* anim_channel_key to FmtionTrack */
  GHashTable *bones;         /* a node's index to its item of boneTracks */
  int skeleton;              /* or -1 */
  gboolean is_of_page;
} FmtionClip;

/* Where the value of one of the scene's inputs is. */
typedef struct
{
  AnimParamSpec spec;
  AnimValue value;
  const AnimLiteral *table; /* may be NULL */
  const char *member;       /* NULL for a point, which is x and y */
  gboolean sweeps;          /* from 0 to 1 over the scene */
} FmtionInput;

typedef struct
{
  const char *id; /* may be NULL */
  int node;
  GHashTable *bones; /* a name to its AnimNode */
} FmtionSkeleton;

/* A source's own data. */
typedef struct
{
  AnimLiteralTree *tree;
  GPtrArray *inner_trees;   /* of JSON that the file has in strings */
  const AnimLiteral *scene; /* NULL if it has none */
  AnimRate rate;
  GPtrArray *objects, *tops; /* FmtionObject: all, and those in no group */
  GHashTable *by_id, *by_origin;
  GPtrArray *tracks;  /* it owns them all */
  GHashTable *n_uses; /* how many tracks are made from a list of keys or an end */
  GPtrArray *clips;   /* FmtionClip, by index */
  GArray *inputs;     /* FmtionInput, by index */
  GArray *effects;    /* FmtionPlace, for each of the scene's filters */
  GHashTable *images; /* a src to its AnimImage */
} Fmtion;

/* Functions that take this set error unless it is set already, and do little once it is. */
typedef struct
{
  Fmtion *file;
  AnimClipReader *clips;
  AnimSceneDraft *scene;
  AnimRig *rig;
  GError *error;
  double seconds; /* the scene's length, so far */
  double sweep;   /* how long a progress takes that comes from outside */
  gsize n_keys, n_pixels;
  GPtrArray *skeletons;    /* FmtionSkeleton */
  GHashTable *clip_ids;    /* an id to its index plus one, as for the next two */
  GHashTable *parameters;  /* by path */
  GHashTable *loose_nodes; /* by selector or id */
  GHashTable *input_names;
  int loose_clips[2]; /* those for the page and for the scene, or -1 */
} FmtionReader;

#define fmtion_warn(reader, ...) anim_clip_reader_warn ((reader)->clips, __VA_ARGS__)

/* fmtion-values.c. A member that is there but cannot be read is reported. */

void fmtion_refuse (FmtionReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);
void fmtion_report_value (FmtionReader *reader, const AnimLiteral *value);

/* Reports each member that holds anything and is not among names, which have spaces around each. */
void fmtion_report_others (FmtionReader *reader, const AnimLiteral *table, const char *names);

/* A number may be in a string, with a unit. */
gboolean fmtion_parse_value (const AnimLiteral *value, FmtionValues values, AnimValue *out_value);
gboolean fmtion_read_value (FmtionReader *reader, const AnimLiteral *value, FmtionValues values,
                            AnimValue *inout_value);
double fmtion_number (FmtionReader *reader, const AnimLiteral *table, const char *name, double fallback);
gboolean fmtion_switch (FmtionReader *reader, const AnimLiteral *table, const char *name, gboolean fallback);

/* These lend. A number serves as a text. */
const char *fmtion_as_text (FmtionReader *reader, const AnimLiteral *value, const char *fallback);
const char *fmtion_text (FmtionReader *reader, const AnimLiteral *table, const char *name,
                         const char *fallback);
const char *fmtion_name (FmtionReader *reader, const AnimLiteral *table, const char *fallback);

/* The index of the member's text among names, which end in NULL. */
int fmtion_choice (FmtionReader *reader, const AnimLiteral *table, const char *name, const char *const *names,
                   int fallback);

/* Goes through the tables in a member that is a list, until there is an error. */
typedef struct
{
  const AnimLiteral *list, *item;
  guint next;
} FmtionItems;

FmtionItems fmtion_items (FmtionReader *reader, const AnimLiteral *table, const char *name);
gboolean fmtion_next (FmtionReader *reader, FmtionItems *items);

/* fmtion-properties.c */

/* The index, or -1. name may start with "properties.". */
int fmtion_find_property (FmtionType type, const char *name);

/* Where an object has a property, or would get it. The container is NULL if it has no table of properties. */
FmtionPlace fmtion_locate_property (const AnimLiteral *fields, const FmtionProperty *property);

const AnimKind *fmtion_get_kind (FmtionType type);
FmtionType fmtion_get_type (AnimLayer *shape);

/* ANIM_SHAPE_ANCHOR, for a shape whose origin is where the file has it. */
AnimPoint fmtion_get_anchor (FmtionType type, const AnimClipOptions *options);

/* fmtion-easing.c */

/* FALSE, with a straight line, for one that is not known. */
gboolean fmtion_parse_easing (const AnimLiteral *easing, AnimWay *out_way);

/* The member that governs the way between two keys, given as their "easing" and "ease", or NULL. */
typedef struct
{
  const AnimLiteral *easing, *ease;
} FmtionEasings;

FmtionEasings fmtion_get_easings (const AnimLiteral *key);
const AnimLiteral *fmtion_choose_easing (FmtionEasings from, FmtionEasings to, gboolean is_first,
                                         gboolean is_last);

/* The easing that the Bezier from a key of one number to key[1] is, or else that Bezier. */
AnimWay fmtion_convert_handles (const AnimCurveKey *key);

/* The JSON for how a key of one number travels to key[1], or NULL if the format cannot say it. */
char *fmtion_dup_easing (const AnimCurveKey *key);

/* fmtion-keys.c. These lend a track, or give NULL if there are no keys to read. */

AnimTime fmtion_time (const Fmtion *file, double seconds);
void fmtion_track_free (FmtionTrack *track);
FmtionTrack *fmtion_read_keys (FmtionReader *reader, const AnimLiteral *list, FmtionValues values,
                               FmtionTiming timing);
FmtionTrack *fmtion_read_ends (FmtionReader *reader, const AnimLiteral *const *ends, const AnimValue *fallbacks,
                               const AnimLiteral *easing, FmtionValues values, FmtionTiming timing);

/* By its first key or end that can be read; FMTION_WORDS if none can. */
FmtionValues fmtion_guess_values (const AnimLiteral *value);

/* In the file's own unit, and 0 if there is none. */
double fmtion_find_last_key (const AnimLiteral *list);

/* Each component c becomes the curve's from[c] times factor. */
AnimCurve *fmtion_convert_curve (AnimCurve *curve, int n_components, const int *from, double factor);

/* fmtion-objects.c */

void fmtion_read_objects (FmtionReader *reader);
void fmtion_object_free (FmtionObject *object);
FmtionObject *fmtion_find_object (FmtionReader *reader, const char *id);

/* The one that has a property, which may be -1: the object, or its holder. */
static inline FmtionObject *
fmtion_get_owner (FmtionObject *object, int property)
{
  return property >= 0 && object->holder && fmtion_properties[property].is_common ? object->holder : object;
}

/* Its value without keys, in the file's unit. */
AnimValue fmtion_get_still_value (FmtionReader *reader, const FmtionObject *object, int property);

/* fmtion-shapes.c: gives the scene its objects and background, once all tracks are read. */
void fmtion_make_shapes (FmtionReader *reader);

/* fmtion-images.c: lends it, which is a placeholder if it cannot be had. */
AnimImage *fmtion_load_image (FmtionReader *reader, const char *source);

/* fmtion-tracks.c */

/* What a track moves. */
typedef struct
{
  const char *name; /* an object's id, or a selector */
  const char *property;
  gboolean is_of_page;
} FmtionTarget;

/* The values that it takes if it is an object's property, and otherwise those of sample. */
FmtionValues fmtion_find_values (FmtionReader *reader, FmtionTarget target, const AnimLiteral *sample);

/* track may be NULL. One without artwork goes into a clip. */
void fmtion_add_track (FmtionReader *reader, FmtionTarget target, FmtionTrack *track, FmtionPlace place);
void fmtion_read_tracks (FmtionReader *reader);
void fmtion_read_page (FmtionReader *reader);

/* fmtion-graph.c */

/* The params of a node that is of that type and is not switched off, or else NULL. */
const AnimLiteral *fmtion_get_node_params (const AnimLiteral *node, const char *type);
void fmtion_read_graph (FmtionReader *reader, const AnimLiteral *table);

/* fmtion-inputs.c */

/* Gives its index. Its spec's name and title are copied, and the name is made unique. */
int fmtion_add_input (FmtionReader *reader, FmtionInput input);
int fmtion_add_parameter (FmtionReader *reader, const char *name, const AnimLiteral *table, const char *member);
int fmtion_provide_sweep (FmtionReader *reader, const char *path);
void fmtion_read_parameters (FmtionReader *reader);
void fmtion_make_parameters (FmtionReader *reader);

/* fmtion-bones.c */

void fmtion_read_skeletons (FmtionReader *reader);
void fmtion_skeleton_free (FmtionSkeleton *skeleton);

/* The index of the skeleton that a table's skeletonId names, or -1. */
int fmtion_find_skeleton (FmtionReader *reader, const AnimLiteral *table);

/* In that skeleton, or for -1 in the first that has it. A bone that is missing is reported. */
AnimNode *fmtion_find_bone (FmtionReader *reader, int skeleton, const char *name);

/* The slot of a node's place that a property of that name sets, or ANIM_SLOT_NONE. */
int fmtion_find_slot (const char *property);

/* One that is not drawn, or NULL. */
AnimNode *fmtion_add_node (FmtionReader *reader, const char *name);

/* fmtion-clips.c */

void fmtion_read_clips (FmtionReader *reader);
void fmtion_clip_free (FmtionClip *clip);

/* Gives its index, or -1. */
int fmtion_add_clip (FmtionReader *reader, const char *name, const AnimLiteral *fields);

/* The property becomes a channel of the node, if it is not one. Gives its index, or -1. */
int fmtion_add_to_clip (FmtionReader *reader, int clip, AnimNode *node, const char *property,
                        FmtionTrack *track);

/* fmtion-meshes.c, fmtion-rules.c, fmtion-machines.c and fmtion-effects.c */

void fmtion_read_meshes (FmtionReader *reader);
void fmtion_read_rules (FmtionReader *reader);
void fmtion_read_machines (FmtionReader *reader);
void fmtion_read_effects (FmtionReader *reader);

/* fmtion-read.c */
gboolean fmtion_read (AnimClipReader *clips, GError **error);

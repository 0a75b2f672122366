/* A clip file as it was read: its bytes, its rig and its clips. It never changes.
 *
 * A clip is a document of its own, so that every edit to keys, markers and time works on it. It has the file's
 * frame rate, its events are its markers, and it has a layer for each node that it moves, whose parameters are
 * that node's channels. */
#pragma once

#include "doc/doc.h"
#include "rig/rig.h"

/* Between events that share a marker. */
#define ANIM_EVENT_SEPARATOR " | "

typedef struct AnimClipFormat AnimClipFormat; /* see io/clips/clip-format.h */

/* Choices about how a file is read. */
typedef enum
{
  ANIM_CLIP_AUTHORED,  /* STF: the author's tracks, and not those with constraints applied */
  ANIM_CLIP_SAMPLES,   /* STF: the baked samples, where they differ from the keys */
  ANIM_CLIP_GTE_SCALE, /* PSX */
  ANIM_CLIP_CENTRED,   /* .fmtion: rectangles, images and text lie around their origins */
  ANIM_N_CLIP_OPTIONS
} AnimClipOption;

extern const AnimParamSpec anim_clip_options[ANIM_N_CLIP_OPTIONS];

typedef struct
{
  double values[ANIM_N_CLIP_OPTIONS];
  int scene; /* which of the file's is read, if it has scenes */
} AnimClipOptions;

/* What a format can say of a clip's range. */
typedef enum
{
  ANIM_RANGE_OF_KEYS, /* nothing: it ends at its last key */
  ANIM_RANGE_END,
  ANIM_RANGE_BOTH,
} AnimRangeRule;

typedef struct
{
  char *name;
  const char *group; /* untranslated and static; may be NULL */
  AnimDoc *doc;      /* before any edit */
  int after;         /* AnimAfter: how it goes on when it is first placed */
  int reset;         /* the clip whose first frame is applied before this one, or -1 */
  AnimRangeRule range_rule;
  gboolean plays_last_frame; /* for a whole frame, so that a lap is that much longer than the clip */
  GHashTable *stored_keys;   /* see anim_clip_info_count_keys */
} AnimClipInfo;

typedef struct
{
  char *name; /* below the source's folder, with "/" */
  GBytes *bytes;
} AnimSourceFile;

AnimSourceFile *anim_source_file_new (const char *name, GBytes *bytes);
void anim_source_file_free (gpointer data);

typedef struct AnimClipSourceData
{
  const AnimClipFormat *format;
  char *folder;     /* absolute */
  char *main;       /* the name of the file that reading starts from */
  GPtrArray *files; /* AnimSourceFile */
  AnimClipOptions options;
  GPtrArray *unedited; /* the files before other scenes' edits were put into them, or NULL. It is not saved */
  AnimRig *rig;
  struct AnimSceneData *scene; /* NULL unless the file has artwork of its own; see scene.h */
  const AnimKind **kinds;      /* of each node's layer */
  GArray *clips;               /* AnimClipInfo */
  guint64 serial;

  gpointer own; /* the format's; may be NULL, as may the next */
  GDestroyNotify free_own;
} AnimClipSourceDraft;

typedef const struct AnimClipSourceData AnimClipSource;

AnimClipSourceDraft *anim_clip_source_draft_new (const AnimClipFormat *format, const char *folder,
                                                 const char *main);
void anim_clip_source_draft_add_file (AnimClipSourceDraft *source, const char *name, GBytes *bytes);

/* Finishes the rig, after which layers can be made. */
gboolean anim_clip_source_draft_finish_rig (AnimClipSourceDraft *source, GError **error);

AnimClipSource *anim_clip_source_ref (AnimClipSource *source);
void anim_clip_source_unref (AnimClipSource *source);

/* Lends it, or gives NULL. */
GBytes *anim_clip_source_get_file (AnimClipSource *source, const char *name);

static inline const AnimClipInfo *
anim_clip_source_get_info (AnimClipSource *source, int clip)
{
  return &g_array_index (source->clips, AnimClipInfo, clip);
}

/* With every channel at rest and without keys. */
AnimLayerDraft *anim_clip_source_new_layer (AnimClipSource *source, int node);

/* The family of the nodes' kinds. */
extern const AnimKind anim_kind_node;

static inline gboolean
anim_layer_is_node (AnimLayer *layer)
{
  return layer->kind->family == &anim_kind_node;
}

/* A node's layer has the same id in every clip. */
#define ANIM_NODE_ID(node) ((AnimId) (node) + ANIM_ROOT_ID + 1)
#define ANIM_NODE_OF(layer) ((int) ((layer)->id - ANIM_ROOT_ID - 1))
#define ANIM_CHANNEL_PARAM(channel) (ANIM_N_COMMON_PARAMS + (channel))

/* Lends it, or gives NULL. */
AnimCurve *anim_clip_get_curve (AnimDoc *clip, int node, int channel);

/* One keyed channel. */
typedef struct
{
  const AnimNode *node;
  int channel;
  AnimCurve *curve;
} AnimClipCurve;

/* Each AnimClipCurve, as the timeline lists them. */
GArray *anim_clip_list_curves (AnimClipSource *source, AnimDoc *clip);

/* The time of its last key, or earliest if none comes after that. */
AnimTime anim_clip_find_last_key (AnimClipSource *source, AnimDoc *clip, AnimTime earliest);

/* How many keys the file has for a curve that has not been edited, which may not be as many as the curve; and
 * otherwise the curve's. */
int anim_clip_info_count_keys (const AnimClipInfo *info, const AnimClipCurve *curve);

/* A clip's first pose is at its start, and its last one frame before its end. Where the file has keys before
 * its frame 0, all times are later by as many frames as first_number is below 0. */
AnimTime anim_clip_get_last_time (AnimDoc *clip);
void anim_clip_draft_set_last_time (AnimDocDraft *clip, AnimTime time);

static inline AnimTime
anim_clip_get_length (AnimDoc *clip)
{
  return anim_time_subtract (anim_clip_get_last_time (clip), clip->start);
}

/* Between a clip's times and the file's own. */
static inline AnimTime
anim_clip_time_to_file (AnimDoc *clip, AnimTime time)
{
  return anim_time_add_frames (time, clip->first_number, clip->rate);
}

static inline AnimTime
anim_clip_time_from_file (AnimDoc *clip, AnimTime time)
{
  return anim_time_add_frames (time, -clip->first_number, clip->rate);
}

/* Its markers taken apart into AnimMarker, one for each event, in order of time. */
GArray *anim_clip_list_events (AnimDoc *clip);

/* Sorts them, an array of AnimMarker in the file's times, and joins those that are at one time. */
void anim_clip_draft_add_events (AnimDocDraft *clip, GArray *events);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimClipSource, anim_clip_source_unref)

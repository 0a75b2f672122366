/* The clips of PSXSplash, as its Unity assets and its compiled scenes both hold them. Values are in the
 * editor's units and axes. */
#pragma once

#include "io/clips/clip-reader.h"
#include "io/clips/clip-writer.h"
#include "io/literal.h"

#define PSX_RATE ((AnimRate){ 30, 1 })

/* What the exporter keeps. */
#define PSX_MAX_NAME 24
#define PSX_MAX_FRAME 8191
#define PSX_MAX_TRACKS 8
#define PSX_MAX_KEYS 64
#define PSX_MAX_CLIPS 16

#define PSX_USUAL_VOLUME 100
#define PSX_USUAL_PAN 64

enum
{
  PSX_CAMERA_POSITION,
  PSX_CAMERA_ROTATION,
  PSX_OBJECT_POSITION,
  PSX_OBJECT_ROTATION,
  PSX_OBJECT_ACTIVE,
  PSX_CANVAS_VISIBLE,
  PSX_ELEMENT_VISIBLE,
  PSX_ELEMENT_PROGRESS,
  PSX_ELEMENT_POSITION,
  PSX_ELEMENT_COLOUR,
  PSX_CAMERA_H,
  PSX_RUMBLE_SMALL,
  PSX_RUMBLE_LARGE,
  PSX_OBJECT_UV,
  PSX_LIGHT_POSITION,
  PSX_LIGHT_COLOUR,
  PSX_LIGHT_INTENSITY,
  PSX_LIGHT_RADIUS,
  PSX_LIGHT_ENABLED,
  PSX_N_TYPES
};

enum
{
  PSX_LINEAR,
  PSX_STEP,
  PSX_EASE_IN,
  PSX_EASE_OUT,
  PSX_EASE_IN_OUT,
  PSX_N_MODES
};

typedef enum
{
  PSX_ON_CAMERA,
  PSX_ON_OBJECT,
  PSX_ON_CANVAS,
  PSX_ON_ELEMENT,
  PSX_ON_SMALL_MOTOR,
  PSX_ON_LARGE_MOTOR,
  PSX_ON_LIGHT,
  PSX_ON_UNKNOWN,
} PsxTarget;

typedef struct
{
  const char *property, *title;
  PsxTarget target;
  int width, slot;
  gboolean is_length;     /* its range and its steps are multiplied by the scene's GTE scaling */
  double lowest, highest; /* both 0 for a switch */
  double steps[3];        /* what 1 stands for in a pack */
} PsxType;

/* In all of these, text is the record in an asset, or else NULL. Names are never NULL, and are lent. */

typedef struct
{
  int frame, mode; /* the mode is of the segment that arrives here */
  double value[3];
  const AnimLiteral *text;
} PsxKey;

typedef struct
{
  int type;
  const char *object, *canvas, *element;
  const char *light_field; /* the asset's field that names a light in place of ObjectName, or NULL */
  GArray *keys;            /* PsxKey, in order of frame */
  const AnimLiteral *text;
  int node, channel;
  gboolean is_edited;
} PsxTrack;

typedef struct
{
  gboolean is_audio;
  int frame;
  const char *object, *clip;
  int loop, volume, pan;
  const AnimLiteral *text;
} PsxEvent;

typedef struct
{
  gboolean is_cutscene;
  const char *name;
  int duration;
  GArray *tracks; /* PsxTrack */
  GArray *events; /* PsxEvent, in order of frame */
  const AnimLiteral *text;
  GStringChunk *words;
} PsxClip;

/* A source's own data. */
typedef struct
{
  GPtrArray *clips;      /* PsxClip */
  int counts[2];         /* of animations and of cutscenes, which a pack may put higher than it holds */
  AnimLiteralTree *tree; /* NULL for a pack */
  GPtrArray *blanks;     /* for each node, an array with a PsxTrack without keys for each channel */
} PsxFile;

/* psx-model.c */

/* An unknown type is a plain track of three components. */
const PsxType *psx_type_get (int type);

static inline gboolean
psx_type_is_switch (const PsxType *type)
{
  return type->highest == 0;
}

static inline gboolean
psx_type_is_known (int type)
{
  return type >= 0 && type < PSX_N_TYPES;
}

/* "hud/health" for an element; "" where the type has no named target. */
char *psx_track_dup_target (const PsxTrack *track);

/* In UTF-16 units, as the exporter counts. */
int psx_name_measure (const char *name);

PsxClip *psx_clip_new (gboolean is_cutscene);
void psx_clip_free (PsxClip *clip);

/* Lends a valid copy. */
const char *psx_clip_keep (PsxClip *clip, const char *text);

/* Lends one without names or keys, until the next is added. */
PsxTrack *psx_clip_add_track (PsxClip *clip, int type);

/* Keys and events on one frame keep their order. */
void psx_clip_sort (PsxClip *clip);

PsxFile *psx_file_new (void);
void psx_file_free (gpointer data);

/* psx-asset.c and psx-pack.c. head is as for AnimClipFormat. */

extern const char *const psx_script_guids[2], *const psx_class_names[2], *const psx_name_fields[2];

gboolean psx_asset_recognise (const char *path, const char *head, gsize size);
gboolean psx_asset_read (AnimClipReader *reader, GBytes *bytes, PsxFile *file, GError **error);
gboolean psx_pack_recognise (const char *path, const char *head, gsize size);
gboolean psx_pack_read (AnimClipReader *reader, GBytes *bytes, PsxFile *file, GError **error);

/* psx-rig.c. Makes the nodes and the clips, and gives each track its node and channel. */
gboolean psx_file_build (AnimClipReader *reader, PsxFile *file, GError **error);

/* psx-keys.c */

/* Each AnimCurveKey. */
GArray *psx_track_list_curve_keys (const PsxTrack *track);

/* Fills a track that has no keys. old is the track that it replaces, or NULL. The curve's frame 0 is the file's
 * first_number. what names it in notes. */
void psx_track_set_curve (PsxTrack *track, const PsxTrack *old, AnimCurve *curve, int first_number,
                          int duration, AnimClipWriter *writer, const char *what);

/* psx-events.c */

char *psx_event_dup_text (const PsxEvent *event);

/* Sets all but the frame and the text. The names are lent by clip. */
gboolean psx_event_parse (const char *text, PsxClip *clip, PsxEvent *out_event);

/* psx-edits.c */

/* The clip as it would be written. It borrows from the source. */
PsxClip *psx_clip_new_edited (AnimClipWriter *writer, int index);
PsxClip *psx_clip_new_from_motion (AnimClipWriter *writer, const AnimMotion *motion);

/* psx-write.c */

gboolean psx_asset_write (AnimClipWriter *writer, GError **error);

/* A whole new file, for that path. */
GBytes *psx_asset_new (const PsxClip *clip, const char *path);

/* psx-lint.c */
void psx_lint (AnimLint *lint);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PsxClip, psx_clip_free)

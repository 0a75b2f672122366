#pragma once

#include "io/gltf/gltf.h"

#define ANIM_GLTF_FLOAT 5126

/* In the extras of a buffer view that we add, since keys between frames would mislead a guess. */
#define ANIM_GLTF_RATE_MEMBER "pegbar_fps"

/* The item of list whose index is the value of a member of owner, or NULL. */
static inline const AnimLiteral *
anim_gltf_follow (const AnimLiteral *owner, const char *member, const AnimLiteral *list)
{
  return anim_literal_at (list, anim_literal_index (anim_literal_get (owner, member), G_MAXINT));
}

static inline const AnimLiteral *
anim_gltf_get_extension (const AnimLiteral *owner, const char *name)
{
  return anim_literal_get (anim_literal_get (owner, "extensions"), name);
}

/* gltf-file.c */

AnimGltf *anim_gltf_parse (GBytes *bytes, const char *name, GError **error);

/* Lends it. */
GBytes *anim_gltf_load_buffer (AnimGltf *gltf, AnimClipReader *reader, const AnimLiteral *buffer,
                               GError **error);

/* A GLB. binary and tail may be NULL. */
GBytes *anim_gltf_join_chunks (GBytes *json, GBytes *binary, GBytes *tail);

/* gltf-accessor.c */

typedef struct
{
  gsize count;     /* of elements */
  int size;        /* of a component in the file, in bytes */
  double values[]; /* the components of each in turn */
} AnimGltfNumbers;

/* It must have width components to an element. accessor may be NULL, which fails. It is freed with g_free. */
AnimGltfNumbers *anim_gltf_read_numbers (AnimGltf *gltf, AnimClipReader *reader, const AnimLiteral *accessor,
                                         int width, GError **error);

/* Whether there is only a compressed form of its data. */
gboolean anim_gltf_is_compressed (const AnimGltf *gltf, const AnimLiteral *accessor);

/* Fails if that many more numbers are out of all proportion to the size of the files. */
gboolean anim_gltf_count_numbers (AnimGltf *gltf, gsize count, GError **error);

/* gltf-meshes.c */

gboolean anim_gltf_read_meshes (AnimGltf *gltf, AnimClipReader *reader, GError **error);

/* gltf-keys.c */

typedef enum
{
  ANIM_GLTF_LINEAR,
  ANIM_GLTF_STEP,
  ANIM_GLTF_CUBIC
} AnimGltfMode;

/* As stored in files. Indexed by AnimGltfMode, and ending in NULL. */
extern const char *const anim_gltf_mode_names[];

/* A sampler as it is read. */
typedef struct
{
  AnimGltfMode mode;
  const AnimGltfNumbers *times, *values;
  gsize n_values; /* the numbers in values */
  int width;      /* the components of one value */
  gboolean is_rotation;
} AnimGltfTrack;

AnimTime anim_gltf_read_time (double seconds, AnimRate rate);

/* The AnimCurveKey of count components, from first on. What is not finite is left out. */
GArray *anim_gltf_track_dup_keys (const AnimGltfTrack *track, int first, int count, AnimRate rate);

/* Whether it has that fault, and if so when. */
gboolean anim_gltf_track_has_fault (const AnimGltfTrack *track, AnimGltfFaultKind kind, double *out_seconds);

/* As it is if it is of unit length, as nearly as floats can be. */
AnimValue anim_gltf_tidy_rotation (AnimValue quaternion);

/* gltf-sampler.c */

/* A sampler to be written. */
typedef struct
{
  AnimGltfMode mode;
  GArray *times, *values; /* float */
} AnimGltfSampler;

/* Where curves go in the file. */
typedef struct
{
  AnimRate rate;
  AnimTime zero;    /* the curves' time at the file's 0 */
  AnimTime until;   /* how far a last key's cycle is played out */
  gboolean fills;   /* whether there must be a key at that time */
  const char *what; /* for notes */
} AnimGltfPlace;

/* The components of each AnimCurve in turn make one value. */
AnimGltfSampler *anim_gltf_sampler_new (AnimClipWriter *writer, GPtrArray *curves, const AnimGltfPlace *place);
void anim_gltf_sampler_free (AnimGltfSampler *sampler);

/* gltf-edit.c */

/* Changes to a file's JSON, and data to add to it. */
typedef struct AnimGltfEdit AnimGltfEdit;

AnimGltfEdit *anim_gltf_edit_new (const AnimGltf *gltf);
void anim_gltf_edit_free (AnimGltfEdit *edit);

/* Starts on an animation, for the next two. Their node is the file's. */
void anim_gltf_edit_begin (AnimGltfEdit *edit, const AnimLiteral *animation);

/* Replaces, adds or, if sampler is NULL, removes a channel. Gives whether it was there more than once. */
gboolean anim_gltf_edit_set_channel (AnimGltfEdit *edit, int node, const char *path,
                                     const AnimGltfSampler *sampler);

/* An animation must have a channel, so one that is left without is removed, and then this gives FALSE. */
gboolean anim_gltf_edit_end (AnimGltfEdit *edit);

GBytes *anim_gltf_edit_finish (AnimGltfEdit *edit, AnimRate rate);

/* gltf-motion.c */

GBytes *anim_gltf_write_motion (AnimClipWriter *writer, const AnimMotion *motion, const char *path,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimGltfSampler, anim_gltf_sampler_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimGltfEdit, anim_gltf_edit_free)

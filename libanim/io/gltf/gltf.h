/* One glTF or GLB file: a model, a library of clips, or both. It does not change once it has been read. */
#pragma once

#include "io/clips/clip-reader.h"
#include "io/clips/clip-writer.h"
#include "io/literal.h"

/* How far from a frame, in frames, a time may be and still be on it. A float cannot hold 23/30. */
#define ANIM_GLTF_SNAP 0.001

/* What is wrong with a channel in the file, and does not show in its curve. */
typedef enum
{
  ANIM_GLTF_TWICE, /* a later channel has the same target, and is not read */
  ANIM_GLTF_BAD_TIMES,
  ANIM_GLTF_BAD_VALUES,
  ANIM_GLTF_BAD_COUNTS,
  ANIM_GLTF_BAD_LENGTH, /* of a quaternion */
} AnimGltfFaultKind;

typedef struct
{
  AnimGltfFaultKind kind;
  int clip, node, channel; /* the source's; for weights, the first channel */
  double seconds;
} AnimGltfFault;

typedef struct
{
  char *name;
  int parent;        /* in the file, or -1 */
  int bound;         /* the rig's node */
  int n_weights;     /* its mesh's number of morph targets */
  gboolean is_moved; /* by one of the file's clips */
  double rest[ANIM_SLOT_USES_ANGLES];
} AnimGltfNode;

typedef struct
{
  int clip; /* the source's */
  const AnimLiteral *animation;
} AnimGltfClip;

typedef struct
{
  char *name; /* that the source keeps it by */
  AnimLiteralTree *tree;
  GArray *nodes;  /* AnimGltfNode */
  GArray *clips;  /* AnimGltfClip */
  GArray *faults; /* AnimGltfFault */

  /* Private. */
  GBytes *binary, *tail; /* a GLB's BIN chunk, which may be NULL, and all after it; tail is NULL for text */
  const AnimLiteral *accessors, *views, *buffers;
  GHashTable *loaded; /* a buffer's AnimLiteral to its GBytes */
  gsize n_bytes, n_numbers;
} AnimGltf;

/* name is below the source's folder. Errors need not name it. */
AnimGltf *anim_gltf_load (AnimClipReader *reader, const char *name, GError **error);
void anim_gltf_free (AnimGltf *gltf);

/* One of these two comes next. The first adds its nodes, meshes and cameras to the rig. The second finds its
 * nodes there by name, and adds only those that are missing. */
gboolean anim_gltf_read_model (AnimGltf *gltf, AnimClipReader *reader, GError **error);
gboolean anim_gltf_bind (AnimGltf *gltf, AnimClipReader *reader, GError **error);

/* The format has none, so unless we wrote the file this is a guess from the times of its keys. */
AnimRate anim_gltf_find_rate (AnimGltf *gltf, AnimClipReader *reader);

gboolean anim_gltf_read_clips (AnimGltf *gltf, AnimClipReader *reader, AnimRate rate, GError **error);

/* Puts the file, if the keys of any of its clips were edited. It says nothing of markers. */
void anim_gltf_write (const AnimGltf *gltf, AnimClipWriter *writer);

/* The time in the file at which a clip would end if it were written now. */
AnimTime anim_gltf_find_end (AnimLibrary *library, int clip);

static inline AnimGltfNode *
anim_gltf_get_node (const AnimGltf *gltf, gint64 index)
{
  return &g_array_index (gltf->nodes, AnimGltfNode, index);
}

/* A member of the top level. */
static inline const AnimLiteral *
anim_gltf_get (const AnimGltf *gltf, const char *name)
{
  return anim_literal_get (&gltf->tree->root, name);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimGltf, anim_gltf_free)

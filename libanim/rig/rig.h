/* What the clips of one source move: a tree of nodes, their channels, and meshes. A reader builds it, and after
 * anim_rig_finish it never changes.
 *
 * A pose is an array of doubles in the file's own units and axes. Each node has a run of them, its slots. */
#pragma once

#include "base/limits.h"
#include "pixel/pixel.h"
#include "rig/space.h"

enum
{
  ANIM_SLOT_TRANSLATION = 0,
  ANIM_SLOT_QUATERNION = 3,
  ANIM_SLOT_ANGLES = 7,
  ANIM_SLOT_SCALE = 10,
  ANIM_SLOT_USES_ANGLES = 13, /* in place of the quaternion. Posing either sets it */
  ANIM_SLOT_VISIBLE,          /* from 0.5 up; a hidden node hides those below it */
  ANIM_SLOT_LENS,
  ANIM_SLOT_POSED,  /* 1 once a clip has set any of the others */
  ANIM_SLOT_LEVEL,  /* of a bar or a meter, from 0 to the node's size; negative if it has no bar */
  ANIM_SLOT_COLOUR, /* sRGB, from 0 to the node's full_colour */
  ANIM_SLOT_WEIGHTS = ANIM_SLOT_COLOUR + 3, /* of its morph targets; and then those of its plain channels */

  ANIM_SLOT_NONE = -1 /* for a plain channel, which poses nothing, but can drive a layer */
};

/* How a node is drawn, apart from its meshes. */
typedef enum
{
  ANIM_FIGURE_JOINT, /* of the stick figure. With a size, it is a bone of that length; see anim_node_get_tip */
  ANIM_FIGURE_NONE,
  ANIM_FIGURE_BOX, /* of that size, with its name */
  ANIM_FIGURE_LIGHT,
  ANIM_FIGURE_WIDGET, /* on a screen of 320 × 240, at its translation's x and y */
  ANIM_FIGURE_METER,  /* beside that screen */
  ANIM_N_FIGURES
} AnimNodeFigure;

/* What the lens slot holds. A camera looks along its own -Z. */
typedef enum
{
  ANIM_LENS_NONE,
  ANIM_LENS_ANGLE,    /* the vertical field of view, in radians */
  ANIM_LENS_HEIGHT,   /* of a view without perspective */
  ANIM_LENS_DISTANCE, /* to a screen 240 high */
} AnimLensKind;

/* From a file's numbers to our space: the translation is multiplied by move, and the angles by turn to give
 * radians. The rotation is that about order[0] times that about order[1] times that about order[2]. */
typedef struct
{
  double move[3], turn[3];
  int order[3];
} AnimAxes;

/* The three angles that give a rotation. */
void anim_axes_find_angles (const AnimAxes *axes, AnimSpace rotation, double *out_angles);

/* A quaternion as degrees about X, then Y, then Z. The second changes one of them, and gives the nearer of the
 * two quaternions for that. */
AnimValue anim_quaternion_to_degrees (AnimValue quaternion);
AnimValue anim_quaternion_with_angle (AnimValue quaternion, int axis, double degrees);

/* One curve's worth of a node's state. */
typedef struct
{
  const char *property; /* the file's word for it, which is unique in its node */
  int component;        /* of the property, for a curve of one; -1 for a curve of all */
  int width;            /* the property's number of components; at most 4 if one curve has them all */
  int slot;             /* of the curve's first component */
  const char *title;    /* untranslated, or the file's own text */
  gboolean is_rotation; /* a quaternion that is interpolated as one */
  gboolean is_switch;   /* 0 or 1, and held */
  gboolean is_colour;   /* sRGB and alpha from 0 to 1, mixed in OKLab */
} AnimChannel;

typedef struct
{
  guint32 joints[4]; /* indices into the skin's */
  float weights[4];
} AnimInfluence;

/* Its arrays are from g_malloc, and belong to it. */
typedef struct
{
  guint n_vertices, n_triangles;
  float *positions;          /* three for each vertex */
  guint32 *corners;          /* three for each triangle, each below n_vertices */
  AnimInfluence *influences; /* n_sets for each vertex; may be NULL */
  guint n_sets, n_targets;
  float *targets;    /* for each morph target in turn, three offsets for each vertex; may be NULL */
  AnimColour colour; /* sRGB */
} AnimMesh;

typedef struct
{
  int node;
  AnimSpace unbind; /* from the mesh's space to the joint's */
} AnimJoint;

typedef struct
{
  char *name;
  int index, parent; /* -1 for none */
  AnimNodeFigure figure;
  double size, full_colour;
  AnimAxes axes;
  AnimSpace before;      /* acts after its own translation, rotation and scale, and before its parent's */
  double rest_angles[3]; /* are added to those of a pose */
  double least_turn, most_turn; /* about Z, for what rules.h does to it */
  AnimLensKind lens;
  AnimSpace aim; /* from its camera's space to its own */

  GArray *rest;      /* double: its slots where no clip sets them */
  GArray *channels;  /* AnimChannel: all that any clip has for it */
  GPtrArray *meshes; /* AnimMesh, lent by the rig */
  GArray *skin;      /* AnimJoint, or NULL. It holds a reference */
  int first_slot;
} AnimNode;

typedef struct
{
  GPtrArray *nodes;  /* AnimNode */
  GPtrArray *meshes; /* AnimMesh */
  GStringChunk *words;
  gsize n_triangles;
  gboolean
      has_stand_ins; /* the file has no scene, so a node is drawn only while a clip poses it, on a ground */
  gboolean is_flat;  /* it is in the pixels of a picture, with Y down, and is not looked at from anywhere */
  double front, tilt, turn; /* degrees: where it is seen from the front, and how it is best seen at first */

  GArray *order; /* int: the nodes, each before those below it */
  GArray *rest;  /* double: a pose */
} AnimRig;

AnimRig *anim_rig_new (void);
void anim_rig_free (AnimRig *rig);

/* Lends a joint at the origin with glTF's axes and no parent, or fails past the limit. n_weights is its number
 * of morph targets, at most ANIM_MAX_CHANNELS. */
AnimNode *anim_rig_add_node (AnimRig *rig, const char *name, int n_weights, GError **error);

/* Gives the index of the node's channel with that property and component, which is added if it is new; or -1
 * past the limit. The texts are copied. */
int anim_rig_provide_channel (AnimRig *rig, AnimNode *node, AnimChannel channel, GError **error);

/* The first lends an empty grey mesh. The second fails past the limit on triangles. */
AnimMesh *anim_rig_add_mesh (AnimRig *rig);
gboolean anim_rig_show_mesh (AnimRig *rig, AnimNode *node, AnimMesh *mesh, GError **error);

/* Fills an empty mesh with a cube from -0.5 to 0.5, through a map. */
void anim_mesh_make_box (AnimMesh *mesh, AnimSpace map);

/* For parents that a file may give in a loop. The first gives the tops that the second works with, which are
 * freed with g_free. The second refuses a node that has a parent, or that would be inside itself. */
int *anim_rig_dup_tops (const AnimRig *rig);
gboolean anim_node_join (AnimNode *node, int parent, int *tops);

/* Fails if a node is its own ancestor. */
gboolean anim_rig_finish (AnimRig *rig, GError **error);

static inline AnimNode *
anim_rig_get_node (const AnimRig *rig, int index)
{
  return rig->nodes->pdata[index];
}

/* The end of its bone, in its own space. */
static inline AnimVector
anim_node_get_tip (const AnimRig *rig, const AnimNode *node)
{
  return rig->is_flat ? (AnimVector){ node->size, 0, 0 } : (AnimVector){ 0, node->size, 0 };
}

static inline double *
anim_node_get_rest (const AnimNode *node, int slot)
{
  return &g_array_index (node->rest, double, slot);
}

static inline const AnimChannel *
anim_node_get_channel (const AnimNode *node, int index)
{
  return &g_array_index (node->channels, AnimChannel, index);
}

static inline int
anim_channel_count_components (const AnimChannel *channel)
{
  return channel->component < 0 ? channel->width : 1;
}

/* A channel of a node, as the key of a hash table. */
static inline gpointer
anim_channel_key (int node, int channel)
{
  return GINT_TO_POINTER (node * ANIM_MAX_CHANNELS + channel);
}

/* The index, or -1. */
int anim_node_find_channel (const AnimNode *node, const char *property, int component);

/* The first of that name, or -1. */
int anim_rig_find_node (const AnimRig *rig, const char *name);

/* The first that has a lens, or -1. */
int anim_rig_find_camera (const AnimRig *rig);

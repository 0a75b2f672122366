/* A scene is a source that brings its own artwork, as a .fmtion file does. It never changes once it is read.
 *
 * In a shot it is a group. That holds a rig layer, which keeps the source and poses its bones, and ordinary
 * vector layers, whose shapes name what they stand for by their figures' origins. Those names are saved, so
 * reading the same file must give the same ones in every release. */
#pragma once

#include "doc/rig-layer.h"
#include "doc/shapes.h"
#include "rig/machine.h"
#include "rig/rules.h"

/* Machines and physics run for this long, and the pose is then as if they had stopped. */
#define ANIM_MAX_SIMULATED_SECONDS 1200

/* The origin of the rectangle behind a scene. */
#define ANIM_SCENE_BACKGROUND "background"

/* The family of the layers, one inside each scene's rig, whose parameters are its inputs. */
extern const AnimKind anim_kind_parameters;

#define ANIM_INPUT_PARAM(input) (ANIM_N_COMMON_PARAMS + (input))

typedef enum
{
  ANIM_LINK_CARRY,   /* a node takes the shape along */
  ANIM_LINK_CHANNEL, /* a node's channel, times a factor, sets a parameter that has no keys */
  ANIM_LINK_CLOCK,   /* an input plays a parameter's keys */
} AnimLinkType;

/* How the rig moves a shape. */
typedef struct
{
  AnimLinkType type;
  int node, channel, input;
  int param;
  double factor;
  gboolean takes_position, takes_rotation, takes_scale;
} AnimSceneLink;

/* A mesh, which is the only one of its node. */
typedef struct
{
  int node;
  AnimImage *image; /* with pixels, stretched over the mesh at rest; may be NULL */
} AnimSceneMesh;

/* How it is placed in a shot of another size. */
typedef enum
{
  ANIM_FIT_CONTAIN,
  ANIM_FIT_COVER,
  ANIM_FIT_FILL,
  ANIM_FIT_NONE,
  ANIM_FIT_WIDTH,
  ANIM_FIT_HEIGHT,
  ANIM_FIT_SCALE_DOWN,
} AnimSceneFit;

typedef struct AnimSceneData
{
  GPtrArray *names; /* of all the file's scenes, no two alike; see AnimClipOptions */
  int width, height;
  AnimRate rate;
  int n_frames;

  AnimSceneFit fit;
  AnimPoint alignment; /* from 0 at the top left to 1 */
  double least_scale, most_scale;

  /* What it starts as. Its shapes and layers have no ids of a document yet. */
  AnimLayer *background; /* a rectangle; may be NULL */
  AnimLayer *objects;    /* a group of shapes, each of which gets a layer */
  GPtrArray *filters;    /* AnimLayer, bottom first */
  GArray *playing;       /* int: the clips that get bars */
  AnimLayer *parameters; /* NULL if it has no inputs */

  int runs_machines, runs_physics; /* inputs, or -1 */
  GArray *machines;                /* AnimMachine */
  GArray *rules;                   /* AnimRule */
  GArray *meshes;                  /* AnimSceneMesh */
  GArray *links;                   /* AnimSceneLink */
  GHashTable *linked;              /* an origin to the indices of its links, an array of int */
} AnimSceneDraft;

typedef const struct AnimSceneData AnimScene;

AnimSceneDraft *anim_scene_draft_new (void);
void anim_scene_draft_add_link (AnimSceneDraft *scene, const char *origin, AnimSceneLink link);
void anim_scene_free (AnimSceneDraft *scene);

/* NULL unless the layer, which may be NULL, is a scene's rig. */
static inline AnimScene *
anim_layer_get_scene (AnimLayer *layer)
{
  return anim_layer_get_library (layer) ? anim_layer_get_library (layer)->source->scene : NULL;
}

static inline const char *
anim_clip_source_get_scene_name (AnimClipSource *source)
{
  return source->scene->names->pdata[source->options.scene];
}

/* Its index among the file's, however its accents are encoded, or -1. scene may be NULL. */
int anim_scene_find_name (AnimScene *scene, const char *name);

/* These lend, and may give NULL: a scene's rig among a group's own layers; and a rig's parameters, which are
 * the scene's own if their layer is gone. */
AnimLayer *anim_group_find_scene_rig (AnimLayer *group);
AnimLayer *anim_scene_rig_get_parameters (AnimLayer *rig);

/* From the scene's pixels to those of the rig layer, which differ once the shot has been cropped or scaled. */
cairo_matrix_t anim_scene_rig_get_matrix (AnimLayer *rig);

/* Lends the layers of the rig's group and of the groups in it, bottom first, without those of other scenes. */
GPtrArray *anim_doc_list_scene_layers (AnimDoc *doc, AnimId rig);

/* Whether it is a vector layer whose lowest shape has it. */
gboolean anim_layer_has_origin (AnimLayer *layer, const char *origin);

/* Lends the layer with the scene's background, which lies below its group, or gives NULL. */
AnimLayer *anim_doc_find_scene_background (AnimDoc *doc, AnimId rig);

/* Whether the scene is the shot's own, with its size, rate and length, and was not imported into it. */
gboolean anim_doc_is_of_scene (AnimDoc *doc, AnimId rig);

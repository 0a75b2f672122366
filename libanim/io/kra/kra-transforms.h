/* Private to io/kra/: how Krita stores transform masks. */
#pragma once

#include "doc/edit-layers.h"
#include "doc/transform-masks.h"
#include "io/kra/kra-reader.h"
#include "io/kra/kra-writer.h"

#define KRA_MODE_FREE 0

/* Krita's other modes, and its names for the points of a mesh's node. */
extern const int kra_deform_modes[ANIM_N_DEFORM_TYPES];
extern const char *const kra_mesh_points[ANIM_MESH_STRIDE];

/* A parameter of the free mask is Krita's number times the scale. */
typedef struct
{
  const char *channel;
  const char *element; /* for its value without keys; NULL for the position */
  int param;
  double channel_scale, element_scale;
} KraFreeParam;

#define KRA_N_FREE_PARAMS 9

extern const KraFreeParam kra_free_params[KRA_N_FREE_PARAMS];

AnimLayerDraft *kra_read_transform_mask (KraReader *reader, const xmlNode *node, GError **error);

/* kra-write-transforms.c and kra-write-deformations.c */

extern const KraKindWriter kra_write_free_mask, kra_write_deform_mask;

/* Krita snaps a pure translation to whole pixels. This scale is enough to stop it, and moves no pixel. */
#define KRA_NEARLY_ONE 1.0000001

/* Krita 5.1 misses a change in which an X and its Y change alike, and shows the frame before. Multiplying the X
 * by this sets their last bits apart. */
#define KRA_UNLIKE (1 - 5e-13)

/* From a mask's plane to Krita's canvas, whose pixel centres are on whole numbers. */
static inline AnimPoint
kra_place_point (const KraNode *mask, AnimPoint point)
{
  return (AnimPoint){ point.x + mask->origin.x - 0.5, point.y + mask->origin.y - 0.5 };
}

/* A free transform or a perspective, without its keys. */
typedef struct
{
  AnimPoint from, to, turn_centre;
  double values[ANIM_FREE_PARAM_PIVOT]; /* in our units, by parameter, from the rotation on */
  double distance;
  AnimMatrix perspective;
  const char *filter;
} KraPose;

KraPose kra_pose_at_rest (AnimPoint centre);
void kra_write_pose (KraWriter *writer, KraNode *mask, int mode, gboolean animated, const KraPose *pose);

/* Starts a mask's settings, and gives the element for those of its mode. */
xmlNode *kra_start_transform (xmlDoc *xml, int mode, gboolean animated, const char *element);

const char *kra_get_filter_id (AnimLayer *mask);

/* What keeps Krita from showing a mask as we do, whatever its kind. */
const char *kra_find_matrix_obstacle (KraWriter *writer, AnimLayer *mask);

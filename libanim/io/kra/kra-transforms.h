/* Private to io/kra/: how Krita stores transform masks. */
#pragma once

#include "doc/edit-layers.h"
#include "doc/transform-masks.h"
#include "io/kra/kra-reader.h"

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

/* The files of one weapon, as they were read. */
#pragma once

#include "io/bedrock/bedrock.h"
#include "io/gltf/gltf.h"
#include "io/gwo/gwo-config.h"
#include "io/gwo/gwo.h"

/* A node that a library has otherwise than the model. */
typedef struct
{
  int node;
  const AnimGltf *library;
  gboolean by_parent; /* or else by its rest transform */
} AnimGwoMisfit;

/* A file that is opened alone is checked as one of these that has nothing else. */
typedef struct
{
  AnimGwoConfig *config;       /* may be NULL, as may each of the rest */
  GPtrArray *gltfs, *bedrocks; /* AnimGltf and AnimBedrock */
  GArray *misfits;             /* AnimGwoMisfit */
  const AnimGltf *model;
  int n_model_nodes; /* the rig's first ones; 0 without a model */
} AnimGwoPack;

/* gwo-locate.c: members of AnimClipFormat */

gboolean anim_gwo_recognise (const char *path, const char *head, gsize size);
char *anim_gwo_locate (const char *path, char **out_main, GError **error);

/* gwo-dress.c */

/* In any letter case, or -1. */
int anim_gwo_find_node (const AnimRig *rig, const char *name);

/* config may be NULL. */
void anim_gwo_dress (AnimClipReader *reader, const AnimGwoConfig *config);

/* gwo-lint.c */

void anim_gwo_lint_pack (AnimLint *lint);

/* Within the rules' tolerances. slot is one of a node's that starts a translation, a quaternion or a scale. */
gboolean anim_gwo_values_agree (int slot, int count, const double *a, const double *b);
gboolean anim_gwo_turns_agree (AnimSpace a, AnimSpace b);

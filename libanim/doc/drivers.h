/* A driver, inside a rig layer, makes a parameter of another layer follow a node.
 *
 * That parameter has a real curve, with a key on each frame where it changes, which is made again whenever a
 * document is frozen with another rig. So all that reads curves follows the link without knowing of it. */
#pragma once

#include "curve/sampled.h"
#include "doc/rig-layer.h"

extern const AnimKind anim_kind_driver;
extern const AnimContentType anim_content_drive;

enum
{
  ANIM_DRIVER_PARAM_TARGET = ANIM_N_COMMON_PARAMS,
  ANIM_DRIVER_PARAM_MULTIPLY,
  ANIM_DRIVER_PARAM_ADD, /* afterwards */
};

typedef enum
{
  ANIM_FROM_POSITION, /* x and y on the canvas, by the rig layer's view and offset */
  ANIM_FROM_ROTATION, /* degrees clockwise, of one of its axes as that is seen */
  ANIM_FROM_SCALE,    /* pixels for one of its units */
  ANIM_FROM_SHOWN,    /* 0 or 1 */
  ANIM_FROM_CHANNEL,
} AnimDriveSource;

/* As stored in files, and ending in NULL. */
extern const char *const anim_drive_source_names[];

typedef struct
{
  struct AnimContentData content;
  int node;
  AnimDriveSource source;
  char *channel; /* its parameter's name, for ANIM_FROM_CHANNEL; otherwise empty */
  int component; /* of the position or the channel; or the axis of the rotation */
  char *param;   /* the name of the target's */
  int into;      /* its component; -1 for all, which take the position's two, or else the same number */
} AnimDrive;

/* The texts are copied. */
AnimContent *anim_drive_new (const AnimDrive *drive);

/* The frames that a driven curve covers: up to that one, or to the end of the range, the rig's bars and its
 * scene. */
AnimFrames anim_doc_find_frames_until (AnimDoc *doc, int last);
AnimFrames anim_doc_find_driven_frames (AnimDoc *doc, AnimLayer *rig);

/* Brings the driven curves up to date. Freezing a draft does it. */
void anim_doc_draft_drive (AnimDocDraft *draft);

/* What a driver starts from on each of count frames. FALSE if the rig has no such node or channel. */
gboolean anim_drive_measure (const AnimDrive *drive, AnimLayer *rig, AnimRate rate, int first_frame, int count,
                             AnimPoint *out_values);

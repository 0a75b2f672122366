/* A clip is edited on a stage: a copy of its document that also knows the shot, so that the canvas can show the
 * rig among the drawings. Taking it off the stage puts its edits into the shot. */
#pragma once

#include "doc/rig-layer.h"

/* One clip of one rig layer. All zeros is none. */
typedef struct
{
  AnimId rig;
  int clip;
} AnimClipRef;

typedef const struct AnimStageData
{
  struct AnimContentData content;
  AnimDoc *shot;
  AnimClipRef ref;
  AnimCursor home; /* in the shot. If it is on a strip of the clip, the shot is shown by that one */
  char *search;    /* folded; only the rows that match are on the timeline */
  AnimLayer
      *framed; /* the rig with its view fitted to the clip, if that has no bar and so nothing is traced on it */
} AnimStage;

/* NULL unless the document is a clip on a stage. */
static inline AnimStage *
anim_doc_get_stage (AnimDoc *doc)
{
  return (AnimStage *) doc->stage;
}

/* NULL if the shot has no such clip. search may be NULL. So may earlier, a stage of the same clip whose view is
 * kept. */
AnimDoc *anim_doc_stage_clip (AnimDoc *shot, AnimClipRef ref, AnimCursor home, const char *search,
                              AnimStage *earlier);

/* A new reference to the stage's rig as it is drawn. */
AnimLayer *anim_stage_ref_shown_rig (AnimStage *stage, AnimLayer *rig);

/* The rig's pose on a frame of the clip; only is as for anim_pose_add_clip. The second gives the shot, with the
 * shapes of the rig's scene at that pose. */
double *anim_stage_dup_pose (AnimDoc *staged, int frame, int only);
AnimDoc *anim_stage_ref_posed_shot (AnimDoc *staged, int frame);

/* The shot with the clip as staged has it. Refuses a change that is not to its keys, events or range. */
AnimDoc *anim_doc_unstage (AnimDoc *staged, GError **error);

/* The shot's frame on which the clip's is shown, or where the user was if it is not placed; and the other way.
 */
int anim_stage_frame_to_shot (AnimDoc *staged, int frame);
int anim_stage_frame_from_shot (AnimDoc *staged, int frame);

/* Whether every word of the search is in the node's name or in the parameter's title. For ANIM_DRAWINGS,
 * whether that is so of any keyed one. */
gboolean anim_stage_lists (AnimStage *stage, AnimLayer *node, int param);

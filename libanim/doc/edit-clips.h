/* Edits to rig layers and their clips. */
#pragma once

#include "doc/edit-layers.h"
#include "doc/stage.h"

typedef enum
{
  ANIM_VIEW_ORBIT, /* as the rig is best seen at first */
  ANIM_VIEW_FRONT,
  ANIM_VIEW_SIDE,
  ANIM_VIEW_TOP,
  ANIM_VIEW_CAMERA,
} AnimRigView;

/* Indexed by AnimRigView, and ending in NULL. */
extern const char *const anim_rig_view_names[];

/* The clip that is most worth seeing first, or -1 if there is none. */
int anim_library_suggest_clip (AnimLibrary *library);

/* A bar of all of a clip, which is in no layer yet. */
AnimLayer *anim_clip_strip_new (AnimDocDraft *doc, AnimLibrary *library, int clip, double frame);

/* With that clip placed at frame, unless it is -1, and framed. */
AnimDoc *anim_doc_add_rig (AnimDoc *doc, AnimLibrary *library, const char *name, AnimPlace place, int clip,
                           int frame, AnimId *out_layer, GError **error);

/* Consumes library, which has the same clips as the layer's own. A bar that reached a clip's end goes on doing
 * so, and one that followed it goes on following. */
AnimDoc *anim_doc_with_library (AnimDoc *doc, AnimId rig, AnimLibraryDraft *library);

/* Lends the rig layer, unless it is locked or has no such clip. */
AnimLayer *anim_doc_get_clip_rig (AnimDoc *doc, AnimClipRef ref, GError **error);

/* A new strip, on top. A frame of -1 is just where the last bar ends. A playback range that took in every bar
 * grows with it. */
AnimDoc *anim_doc_place_clip (AnimDoc *doc, AnimClipRef ref, int frame, AnimId *out_strip, GError **error);

/* The same in place of all its strips, from frame 0 and framed, with the clip's length for the playback range.
 * The second also gives the shot the clip's rate. */
AnimDoc *anim_doc_show_only_clip (AnimDoc *doc, AnimClipRef ref);
AnimDoc *anim_doc_become_clip (AnimDoc *doc, AnimClipRef ref, GError **error);

/* Lends the rig layer, unless it is locked or has no view. */
AnimLayer *anim_doc_get_viewed_rig (AnimDoc *doc, AnimId rig, GError **error);

/* Both frame the clip, or for -1 all that are placed. */
AnimDoc *anim_doc_set_rig_view (AnimDoc *doc, AnimClipRef ref, AnimRigView view, int frame, GError **error);
AnimDoc *anim_doc_frame_rig (AnimDoc *doc, AnimClipRef ref, int frame, GError **error);

/* Stretches a clip's keys and events so that it lasts that many of its frames. With snaps, those that were on
 * frames go to the nearest. */
AnimDoc *anim_clip_retime (AnimDoc *clip, double frames, gboolean snaps, GError **error);

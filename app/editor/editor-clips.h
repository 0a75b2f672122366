/* The editor's clips. While one is open, the editor's document is that clip on a stage (doc/stage.h), so the
 * timeline, the curves and their commands work on it. The history goes on holding shots. */
#pragma once

#include "doc/stage.h"
#include "editor/editor.h"

/* NULL unless a clip is open. */
AnimStage *pb_editor_get_stage (PbEditor *self);

/* FALSE for a track of the open clip that the search hides. */
gboolean pb_editor_shows_track (PbEditor *self, AnimTrack track);

/* Says so, and offers the way back to the shot. */
void pb_editor_refuse_in_clip (PbEditor *self, const char *message);

/* The open clip's rig layer, or the current layer's, or the topmost. May be NULL. */
AnimLayer *pb_editor_get_rig (PbEditor *self);

/* That rig, with the open clip, or that of the current bar, or else -1. */
AnimClipRef pb_editor_get_clip (PbEditor *self);

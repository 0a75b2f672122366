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

/* editor-clip-files.c */

typedef enum
{
  PB_CLIP_FILES_UNTOUCHED, /* as it is for a shot without rigs */
  PB_CLIP_FILES_WRITTEN,   /* every edit to a clip has been saved back */
  PB_CLIP_FILES_BEHIND,
} PbClipFiles;

PbClipFiles pb_editor_check_clip_files (PbEditor *self);

/* Whether it differs from what was last saved back, or else from its source. */
gboolean pb_editor_clip_is_unwritten (PbEditor *self, AnimLibrary *library, int clip);
void pb_editor_mark_clips_written (PbEditor *self, AnimLibrary *library);

/* Lends the same source's clips as they were when the shot was opened, or gives NULL. */
AnimLibrary *pb_editor_get_opened_clips (PbEditor *self, AnimLibrary *library);

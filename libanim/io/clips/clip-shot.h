/* Clip files as shots, and in them. */
#pragma once

#include "io/clips/clip-format.h"

/* Reads a clip file into a new rig layer under the current one, with its first clip placed at the cursor.
 * Errors name the file. */
AnimDoc *anim_doc_import_clips (AnimDoc *doc, const char *path, AnimCursor *inout_cursor, GPtrArray *warnings,
                                GError **error);

/* Whether any rig's format heeds it. */
gboolean anim_doc_takes_clip_option (AnimDoc *doc, AnimClipOption option);

/* Reads a rig layer's files again with another value for one option, and keeps its edits. */
AnimDoc *anim_doc_set_clip_option (AnimDoc *doc, AnimId rig, AnimClipOption option, double value,
                                   GError **error);

/* Puts the file's scene of that name in place of the rig's, unless that is the one. The edits of the scene that
 * goes are written into the shot's copy of the file. warnings may be NULL. */
AnimDoc *anim_doc_choose_scene (AnimDoc *doc, AnimId *inout_rig, const char *name, GPtrArray *warnings,
                                GError **error);

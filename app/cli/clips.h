/* What the commands share for documents with clips. */
#pragma once

#include "doc/stage.h"
#include "io/format.h"

/* The options on how clip files are read, which every command has. */
void cli_add_clip_options (GOptionContext *context);
gboolean cli_apply_clip_options (AnimOpened *opened, GError **error);

/* The first of that name, in the topmost rig that has one. Its error lists the clips, and also if that is not
 * NULL. */
gboolean cli_find_clip (AnimDoc *doc, const char *name, const char *also, AnimClipRef *out_ref, GError **error);

/* For render. Either of clip and view may be NULL. */
gboolean cli_show_clip (AnimOpened *opened, const char *clip, const char *view, GError **error);

/* For convert: writes clips back, or with layer that layer's motion. Either of clip and layer may be NULL. */
gboolean cli_save_clips (AnimDoc *doc, const char *clip, const char *layer, const char *path, GError **error);

/* If name, which may be NULL, is that of a scene of a rig's file, puts that one into the shot. */
gboolean cli_choose_scene (AnimOpened *opened, const char *name, GError **error);
gboolean cli_has_scene (AnimDoc *doc, const char *name);

/* What the canvas shows besides the document at the cursor: the camera's picture, a flip, and onion skins. */
#pragma once

#include "editor/editor.h"
#include "render/onion-skins.h"

/* Lends the current layer if it is a camera, or gives NULL. */
AnimLayer *pb_editor_get_camera (PbEditor *self);

/* Whether the canvas shows the camera's picture, and not the paper. */
gboolean pb_editor_looks_through (PbEditor *self);

/* Shows a neighbouring pose in place of the cursor's frame, and gives how many poses away it could go. */
int pb_editor_flip (PbEditor *self, int by_poses);
void pb_editor_end_flip (PbEditor *self);
int pb_editor_get_shown_frame (PbEditor *self);

/* For when a linked file has changed, though the document has not. */
void pb_editor_show_again (PbEditor *self);

/* FALSE while playing or flipping, when there are none. */
gboolean pb_editor_get_onion_skins (PbEditor *self, AnimOnionSkins *out_skins);

/* Lends an array of AnimOffPegs. A skin that is neither turned nor shifted is taken out of it. */
GArray *pb_editor_get_off_pegs (PbEditor *self);
void pb_editor_set_off_pegs (PbEditor *self, AnimOffPegs moved);

/* Where the user is in the timeline, in words, for those who do not see it. */
#pragma once

#include "editor/editor.h"

/* The changes after which it may be different. */
#define PB_CHANGES_WHEREABOUTS                                                                                 \
  (PB_CHANGE_DOC | PB_CHANGE_FRAME | PB_CHANGE_LAYER | PB_CHANGE_SELECTION | PB_CHANGE_PLAYING)

/* Translated: “Frame 12. Line. Drawing B, key, 2 frames. 3 keys selected.” */
char *pb_editor_dup_whereabouts (PbEditor *editor);

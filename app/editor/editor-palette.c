#include "editor/editor-private.h"

const PbEditorAction pb_palette_actions[] = {
  { NULL },
};

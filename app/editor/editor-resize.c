#include "editor/editor-private.h"

const PbEditorAction pb_resize_actions[] = {
  { NULL },
};

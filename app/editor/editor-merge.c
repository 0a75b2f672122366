#include "editor/editor-private.h"

const PbEditorAction pb_merge_actions[] = {
  { NULL },
};

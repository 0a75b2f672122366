#include "editor/editor-private.h"

const PbEditorAction pb_filter_actions[] = {
  { NULL },
};

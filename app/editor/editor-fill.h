/* Which line art the fill and the wand read. */
#pragma once

#include "editor/editor.h"

/* The tools that read line art. */
typedef enum
{
  PB_READER_FILL,
  PB_READER_WAND,
  PB_N_READERS
} PbReader;

/* As in AnimFill. */
AnimId pb_editor_get_reference (PbEditor *self, PbReader reader);

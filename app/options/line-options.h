#pragma once

#include "editor/editor-fill.h"
#include "options/page.h"

/* Where the fill or the wand reads its line art, and how. */
void pb_line_options_add (const PbOptionsPage *page, PbReader reader);

#pragma once

#include "window/window.h"

/* "import-palette" asks for a file, and "import-palette-file" takes its path. */
void pb_window_add_palette_import (PbWindow *self);

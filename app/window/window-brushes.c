#include "window/window-private.h"

void
pb_window_add_brushes (PbWindow *self)
{
}

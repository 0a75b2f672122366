#include "window/window-private.h"

void
pb_window_add_view_actions (PbWindow *self)
{
}

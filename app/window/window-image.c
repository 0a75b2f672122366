#include "window/window-private.h"

void
pb_window_add_image_actions (PbWindow *self)
{
}

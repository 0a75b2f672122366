#include "window/tool-options.h"

#include "brushes/brush-options.h"

GtkWidget *
pb_tool_options_new (PbEditor *editor)
{
  return pb_brush_options_new (editor);
}

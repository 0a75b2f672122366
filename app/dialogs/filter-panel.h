/* A filter's dialog, built from its description. It is a panel beside the canvas and not a window, which could
 * not be kept off the picture; so the view, the frame and the selection can all be changed while it previews.
 */
#pragma once

#include "editor/editor.h"
#include "effect/filter.h"

#include <gtk/gtk.h>

#define PB_TYPE_FILTER_PANEL (pb_filter_panel_get_type ())
G_DECLARE_FINAL_TYPE (PbFilterPanel, pb_filter_panel, PB, FILTER_PANEL, GtkBox)

/* It is visible while it is open. */
PbFilterPanel *pb_filter_panel_new (PbEditor *editor);

/* With the values that the filter was last applied with. */
void pb_filter_panel_open (PbFilterPanel *self, const AnimFilter *filter);
void pb_filter_panel_cancel (PbFilterPanel *self);

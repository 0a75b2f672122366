/* The exposure sheet: a ruler, a row of drawings for each layer, and a row for each keyed property. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_TIMELINE (pb_timeline_get_type ())
G_DECLARE_FINAL_TYPE (PbTimeline, pb_timeline, PB, TIMELINE, GtkWidget)

void pb_timeline_set_editor (PbTimeline *self, PbEditor *editor);

/* For scrollbars. Both are in pixels. */
GtkAdjustment *pb_timeline_get_adjustment (PbTimeline *self, GtkOrientation orientation);

/* The pressure curve of the settings, with points to drag. */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_PRESSURE_EDITOR (pb_pressure_editor_get_type ())
G_DECLARE_FINAL_TYPE (PbPressureEditor, pb_pressure_editor, PB, PRESSURE_EDITOR, GtkDrawingArea)

GtkWidget *pb_pressure_editor_new (GSettings *settings);

/* Marks how hard the pen is pressing, or nothing if that is negative. */
void pb_pressure_editor_show_pressure (PbPressureEditor *self, double pressure);

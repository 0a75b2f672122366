/* A field of saturation and value beside a strip of hues. It shows and edits the "colour" setting. */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_COLOUR_PICKER (pb_colour_picker_get_type ())
G_DECLARE_FINAL_TYPE (PbColourPicker, pb_colour_picker, PB, COLOUR_PICKER, GtkWidget)

GtkWidget *pb_colour_picker_new (GSettings *settings);

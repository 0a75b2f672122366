/* The presets as a grid of previews, with a search. It works through the window's actions. */
#pragma once

#include <adwaita.h>

#define PB_TYPE_BRUSH_CHOOSER (pb_brush_chooser_get_type ())
G_DECLARE_FINAL_TYPE (PbBrushChooser, pb_brush_chooser, PB, BRUSH_CHOOSER, AdwBin)

GtkWidget *pb_brush_chooser_new (GSettings *settings, int columns, int height);

/* Empties the search, and gives it the keyboard. */
void pb_brush_chooser_start_search (PbBrushChooser *self);

/* One preset in the chooser: its preview and name, a star, and for one of the user's own a bin. */
#pragma once

#include "paint/preset.h"

#include <adwaita.h>

#define PB_PREVIEW_WIDTH 128
#define PB_PREVIEW_HEIGHT 40

#define PB_TYPE_BRUSH_CELL (pb_brush_cell_get_type ())
G_DECLARE_FINAL_TYPE (PbBrushCell, pb_brush_cell, PB, BRUSH_CELL, AdwBin)

GtkWidget *pb_brush_cell_new (GSettings *settings);

/* preview may be NULL. */
void pb_brush_cell_set_preset (PbBrushCell *self, const AnimPreset *preset, GdkTexture *preview);
const AnimPreset *pb_brush_cell_get_preset (PbBrushCell *self);

/* A cell is empty until this is called, since the grid makes many more than it shows. */
void pb_brush_cell_reveal (PbBrushCell *self);

/* Who it is from, for the user to read and to search by. */
char *pb_preset_dup_origin (const AnimPreset *preset);

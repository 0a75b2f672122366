/* The document's palette, the name of its marked swatch, and the ways to edit it. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_PALETTE_PAGE (pb_palette_page_get_type ())
G_DECLARE_FINAL_TYPE (PbPalettePage, pb_palette_page, PB, PALETTE_PAGE, GtkBox)

GtkWidget *pb_palette_page_new (PbEditor *editor);

/* Every drawing of the current layer, exposed or not. A click exposes one on the current frame. */
#pragma once

#include "editor/editor.h"
#include "timeline/thumbnails.h"

#define PB_TYPE_DRAWING_LIST (pb_drawing_list_get_type ())
G_DECLARE_FINAL_TYPE (PbDrawingList, pb_drawing_list, PB, DRAWING_LIST, GtkBox)

GtkWidget *pb_drawing_list_new (PbEditor *editor, PbThumbnails *thumbnails);

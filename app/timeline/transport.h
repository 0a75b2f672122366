/* The bar above the timeline: playing, the current frame, the range, and the commonest edits. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_TRANSPORT (pb_transport_get_type ())
G_DECLARE_FINAL_TYPE (PbTransport, pb_transport, PB, TRANSPORT, GtkBox)

GtkWidget *pb_transport_new (PbEditor *editor);

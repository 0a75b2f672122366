/* The steps that can be undone and redone. Choosing one goes to the shot as it was after that step. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_HISTORY_LIST (pb_history_list_get_type ())
G_DECLARE_FINAL_TYPE (PbHistoryList, pb_history_list, PB, HISTORY_LIST, GtkBox)

GtkWidget *pb_history_list_new (PbEditor *editor);

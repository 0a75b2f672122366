/* What the clips' rules find, checked off the main thread after each edit. Choosing a finding goes to its key.
 */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* It keeps the label of tab up to date with the count. */
GtkWidget *pb_problem_list_new (PbEditor *editor, GtkButton *tab);

/* The export dialog's choice of layers. left_out is a job's: an array of AnimId, which these change. */
#pragma once

#include "io/export/export.h"

#include <gtk/gtk.h>

/* A tick for each layer that the job can show. on_change gets data after each change. */
GtkWidget *pb_export_layers_new (AnimDoc *doc, const AnimExport *job, GCallback on_change, gpointer data);

/* "All", or which are left out. */
char *pb_export_layers_describe (AnimDoc *doc, const AnimExport *job);

/* Leaves out the paper, which would cover any background, or takes it back. */
void pb_export_layers_choose_paper (AnimDoc *doc, GArray *left_out, gboolean wanted);

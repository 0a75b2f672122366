/* Asks what to export, and shows the progress. It is not modal, and closing it leaves the export running.
 *
 * "ended" (const char *message) tells that an export is done or cancelled. If it fails, the dialog says why. */
#pragma once

#include "editor/editor.h"
#include "widgets/jobs.h"

#include <adwaita.h>

#define PB_TYPE_EXPORT_DIALOG (pb_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (PbExportDialog, pb_export_dialog, PB, EXPORT_DIALOG, AdwWindow)

/* It hides when closed, keeping its settings; destroy it with its parent. */
GtkWindow *pb_export_dialog_new (GtkWindow *parent, PbEditor *editor, PbJobs *jobs);

void pb_export_dialog_present (PbExportDialog *self);

/* Exports as last time, without showing itself or asking about files that it wrote and nobody has changed. */
void pb_export_dialog_repeat (PbExportDialog *self);

gboolean pb_export_dialog_is_running (PbExportDialog *self);

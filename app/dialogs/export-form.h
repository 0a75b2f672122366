/* The settings in the export dialog. It shows only those that apply to the format and the shot, and emits
 * "changed" when any does. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_EXPORT_FORM (pb_export_form_get_type ())
G_DECLARE_FINAL_TYPE (PbExportForm, pb_export_form, PB, EXPORT_FORM, GtkGrid)

void pb_export_form_set_editor (PbExportForm *self, PbEditor *editor);

/* Shows the settings of the document's last export, or else the usual ones. */
void pb_export_form_recall (PbExportForm *self);

/* Takes in numbers that are still being typed. */
void pb_export_form_settle (PbExportForm *self);

AnimExportSettings *pb_export_form_dup_settings (PbExportForm *self);
void pb_export_form_focus_path (PbExportForm *self);

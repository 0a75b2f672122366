/* What the editor knows of the shot's file, and whether that holds the work. Its changes are PB_CHANGE_FILE. */
#pragma once

#include "editor/editor.h"

/* saved is the document that went to path, which need not be the current one any more. */
void pb_editor_mark_saved (PbEditor *self, AnimDoc *saved, const char *path, AnimStamp stamp);

/* These lend. A file that turns out damaged, changed or gone is told of by setting another origin. */
const AnimOrigin *pb_editor_get_origin (PbEditor *self);
void pb_editor_set_origin (PbEditor *self, const AnimOrigin *origin);
AnimDamage *pb_editor_get_damage (PbEditor *self); /* NULL once the shot is saved */

gboolean pb_editor_is_modified (PbEditor *self);

/* The settings of the last export, lent, or NULL. They are saved with the document, but undo leaves them alone.
 * Changing them counts as unsaved work only in a document that has a file to be saved to. */
AnimExportSettings *pb_editor_get_export (PbEditor *self);
void pb_editor_set_export (PbEditor *self, AnimExportSettings *export);

/* These lend, and give NULL where there is no such file. */
const char *pb_editor_get_source (PbEditor *self);
const char *pb_editor_get_save_path (PbEditor *self);

/* For titles: the source's name, or "Untitled". */
char *pb_editor_dup_name (PbEditor *self);

/* A path beside the source, or in fallback_folder, with the source's name but no extension. */
char *pb_editor_dup_stem (PbEditor *self, const char *fallback_folder);

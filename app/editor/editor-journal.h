/* The editor's recovery journal. A change of its error is a PB_CHANGE_FILE. */
#pragma once

#include "editor/editor.h"
#include "io/journal/journal.h"

void pb_editor_open_journal (PbEditor *self);

/* Unless it discards the work, that is left to be recovered. The application lives until the disk has it so. */
void pb_editor_close_journal (PbEditor *self, gboolean discards);

/* Says that the shot about to be loaded is from leftover, which is consumed. */
void pb_editor_adopt_journal (PbEditor *self, AnimLeftover *leftover);

/* These lend, and may give NULL. */
AnimJournal *pb_editor_get_journal (PbEditor *self);
const GError *pb_editor_get_journal_error (PbEditor *self);

#pragma once

/* GTK gives a row of a list no name. Before 4.12 it also gives a screen reader a type's name for the button
 * inside a drop-down, and a mnemonic's underscore. This mends all such widgets as they appear, GTK's own
 * included. */
void pb_mend_accessible_names (void);

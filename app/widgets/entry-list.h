/* The commands of the catalogue that match a search, the best first, each with its place and its keys. Its
 * search takes the keyboard when it appears. It emits "chosen" (const char *action) for a click or for Enter.
 */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_ENTRY_LIST (pb_entry_list_get_type ())
G_DECLARE_FINAL_TYPE (PbEntryList, pb_entry_list, PB, ENTRY_LIST, GtkBox)

/* 0 leaves an action out. Among equal matches a higher number comes first. */
typedef int (*PbEntryRankFunc) (const char *action, gpointer data);

/* rank may be NULL. */
GtkWidget *pb_entry_list_new (PbEntryRankFunc rank, gpointer data);

#pragma once

#include <gtk/gtk.h>

/* path is NULL if the user cancelled. */
typedef void (*PbPathFunc) (const char *path, gpointer data);

/* A place with no local path gives its address, which then gets a proper error. */
char *pb_file_dup_path (GFile *file);

/* Starts in the folder of suggestion and, when saving, with its name. filter and suggestion may be NULL. */
void pb_file_chooser_show (GtkWindow *parent, const char *title, GtkFileChooserAction action,
                           GtkFileFilter *filter, const char *suggestion, PbPathFunc func, gpointer data);
gboolean pb_file_chooser_is_showing (GtkWindow *parent);

/* Its "response" is "replace" if the user agrees. */
GtkWindow *pb_replace_dialog_new (GtkWindow *parent, const char *body);

/* A chooser asks about replacing a name as it was typed, but not about one that gets its extension afterwards.
 * For those, the first of these fails with G_IO_ERROR_EXISTS, off the main thread, and the second shows and
 * lends such a dialog, with the path as its data "path". */
gboolean pb_file_check_new (const char *path, GError **error);
GtkWindow *pb_file_ask_to_replace (GtkWindow *parent, const char *path);

/* NULL for NULL. */
char *pb_file_dup_with_extension (const char *path, const char *extension);

/* extensions ends with NULL. */
void pb_file_filter_add_suffixes (GtkFileFilter *filter, const char *const *extensions);

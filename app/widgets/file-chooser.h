#pragma once

#include <gtk/gtk.h>

/* path is NULL if the user cancelled. */
typedef void (*PbPathFunc) (const char *path, gpointer data);

/* A place with no local path gives its address, which then gets a proper error. */
char *pb_file_dup_path (GFile *file);

/* Starts in the folder of suggestion and, when saving, with its name. filter and suggestion may be NULL. */
void pb_file_chooser_show (GtkWindow *parent, const char *title, GtkFileChooserAction action,
                           GtkFileFilter *filter, const char *suggestion, PbPathFunc func, gpointer data);

/* Its "response" is "replace" if the user agrees. */
GtkWindow *pb_replace_dialog_new (GtkWindow *parent, const char *body);

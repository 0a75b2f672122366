/* Which keys run which command: those of commands.h, under the user's changes. Actions are detailed ones, and a
 * key is written as gtk_accelerator_name writes it. */
#pragma once

#include <gtk/gtk.h>

/* Where the changes are kept. Until this is called there are none. */
void pb_shortcuts_follow_settings (GSettings *followed);

/* Calls func with object after each change, for as long as object lives. */
void pb_shortcuts_watch (gpointer object, GCallback func);

/* Lends the action's keys, with "|" between, or gives "". */
const char *pb_shortcuts_get (const char *action);

/* The first of them, as it is written and as people read it. Both may be NULL. */
char *pb_shortcuts_dup_first (const char *action);
char *pb_shortcuts_dup_label (const char *action);

/* Lends the action that has the key, or gives NULL. */
const char *pb_shortcuts_find_action (const char *key);

gboolean pb_shortcuts_is_changed (const char *action);

/* No two actions have one key, so these take it from any other. key may be "", for none. */
void pb_shortcuts_set (const char *action, const char *key);
void pb_shortcuts_reset (const char *action);
void pb_shortcuts_reset_all (void);

typedef struct
{
  const char *action;
  guint key;
  GdkModifierType modifiers;
} PbShortcut;

/* Whether a text field leaves it its key. */
gboolean pb_shortcut_works_while_typing (const PbShortcut *shortcut);

/* Whether its key is one of those that work a button or a list. */
gboolean pb_shortcut_navigates (const PbShortcut *shortcut);

/* Gives whether it has used the key. */
typedef gboolean (*PbShortcutFunc) (GtkWidget *widget, const PbShortcut *shortcut);

/* Has widget look for shortcuts before its children see a key. */
void pb_shortcuts_attach (GtkWidget *widget, PbShortcutFunc run);

/* FALSE if widget has no such action above it. */
gboolean pb_widget_activate_command (GtkWidget *widget, const char *action);

/* How each named action presents itself: one title, icon and shortcut, shared by menus, buttons and keys. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *action;   /* detailed: "win.set-hold(2)" */
  const char *title;    /* untranslated */
  const char *icon;     /* may be NULL, as may shortcut */
  const char *shortcut; /* a GtkShortcutTrigger; the first of several is the one shown */
} PbCommand;

/* Ends with a NULL action. */
extern const PbCommand pb_commands[];

/* Whether a text field leaves it its shortcut. None of those has a parameter. */
gboolean pb_command_works_while_typing (const PbCommand *command);

/* Has widget look for shortcuts before its children see a key. run gets the PbCommand as its data. */
void pb_commands_add_shortcuts (GtkWidget *widget, gboolean only_while_typing, GtkShortcutFunc run);

/* Gives every button inside widget that has a command's action its icon, tooltip and accessible name. */
void pb_commands_decorate (GtkWidget *widget);

/* Sets a button's tooltip to title and the shortcut of action. */
void pb_commands_set_tooltip (GtkWidget *button, const char *action, const char *title);

/* Both take the command's detailed action. The button has the command's icon, or else its title. */
const PbCommand *pb_commands_find (const char *action);
GtkWidget *pb_command_button_new (GType type, const char *action);

/* The first of its shortcuts, or NULL. */
char *pb_command_dup_shortcut (const PbCommand *command);

/* A button with an icon and no text. */
GtkWidget *pb_icon_button_new (const char *icon, const char *name);

/* icon is the short name of one in data/icons. */
void pb_icon_button_set_icon (GtkWidget *button, const char *icon);

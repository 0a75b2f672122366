/* Buttons that show a command's icon, title and shortcut. Actions are detailed ones. */
#pragma once

#include "widgets/commands.h"

#include <gtk/gtk.h>

/* Gives every button inside widget that has a command's action its icon, tooltip and accessible name. */
void pb_commands_decorate (GtkWidget *widget);

/* Sets a button's tooltip to title and the shortcut of action, whatever that is changed to. */
void pb_commands_set_tooltip (GtkWidget *button, const char *action, const char *title);

/* The button has the command's icon, or else its title. */
GtkWidget *pb_command_button_new (GType type, const char *action);

/* A button with an icon and no text. */
GtkWidget *pb_icon_button_new (const char *icon, const char *name);

/* icon is the short name of one in data/icons. */
void pb_icon_button_set_icon (GtkWidget *button, const char *icon);

/* Names a control for screen readers, in place of any label inside it. */
void pb_widget_set_name (GtkWidget *widget, const char *name);

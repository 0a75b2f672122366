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

/* Menus that appear in more than one place, for pb_commands_new_menu. */
#define PB_LAYER_MENU                                                                                          \
  "win.new-layer win.new-still-layer win.new-group | win.rename-layer win.raise-layer win.lower-layer | "      \
  "win.delete-layer"
#define PB_DRAWING_MENU                                                                                        \
  "win.new-drawing win.duplicate-drawing win.clone-drawing win.delete-keys | win.longer-hold "                 \
  "win.shorter-hold | win.select-all-keys win.set-hold(1) win.set-hold(2) win.set-hold(3) win.set-hold(4)"

/* Ends with a NULL action. */
extern const PbCommand pb_commands[];

/* Gives every button inside widget that has a command's action its icon, tooltip and accessible name. */
void pb_commands_decorate (GtkWidget *widget);

/* Sets a button's tooltip to title and the shortcut of action. */
void pb_commands_set_tooltip (GtkWidget *button, const char *action, const char *title);

/* A menu of commands, given by their actions with spaces between; "|" starts a section. */
GMenu *pb_commands_new_menu (const char *actions);

/* Shows a menu at a point of parent, and frees it afterwards. */
void pb_commands_pop_up (GtkWidget *parent, GMenu *menu, double x, double y);

/* A button with an icon and no text. */
GtkWidget *pb_icon_button_new (const char *icon, const char *name);

/* icon is the short name of one in data/icons. */
void pb_icon_button_set_icon (GtkWidget *button, const char *icon);

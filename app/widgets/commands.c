#include "widgets/commands.h"

#include "widgets/focus.h"

#include <glib/gi18n.h>

const PbCommand pb_commands[] = {
  { "win.new", N_ ("New…"), NULL, "<Control>n" },
  { "win.open", N_ ("Open…"), NULL, "<Control>o" },
  { "win.open-demo", N_ ("Open the Demo Shot") },
  { "win.save", N_ ("Save"), NULL, "<Control>s" },
  { "win.save-as", N_ ("Save As…"), NULL, "<Control><Shift>s" },
  { "win.export", N_ ("Export…"), NULL, "<Control>e" },
  { "win.shot-settings", N_ ("Frame Rate and Background…") },
  { "win.cancel-job", N_ ("Cancel"), "close" },
  { "win.close", N_ ("Close"), NULL, "<Control>w" },
  { "app.quit", N_ ("Quit"), NULL, "<Control>q" },
  { "app.dark", N_ ("Dark Style") },
  { "win.undo", N_ ("Undo"), "undo", "<Control>z" },
  { "win.redo", N_ ("Redo"), "redo", "<Control><Shift>z|<Control>y" },

  { "win.tool::brush", N_ ("Brush"), "brush", "b" },
  { "win.tool::eraser", N_ ("Eraser"), "eraser", "e" },
  { "win.smaller-brush", N_ ("Smaller Brush"), NULL, "bracketleft" },
  { "win.larger-brush", N_ ("Larger Brush"), NULL, "bracketright" },
  { "win.swap-colours", N_ ("Swap Colours"), NULL, "x" },

  { "win.zoom-fit", N_ ("Fit the Picture"), "fit", "<Control>0" },
  { "win.zoom-actual", N_ ("Zoom to 100%"), NULL, "<Control>1" },
  { "win.zoom-in", N_ ("Zoom In"), NULL, "<Control>plus|<Control>equal|plus|equal|KP_Add" },
  { "win.zoom-out", N_ ("Zoom Out"), NULL, "<Control>minus|minus|KP_Subtract" },
  { "win.hide-dockers", N_ ("Hide the Dockers"), NULL, "Tab" },
  { "win.move-focus", N_ ("Focus the Canvas or the Dockers"), NULL, "F6" },

  { "win.play", N_ ("Play or Stop"), "play", "Return|KP_Enter|p" },
  { "win.first-frame", N_ ("Start of the Range"), "first", "Home" },
  { "win.last-frame", N_ ("End of the Range"), "last", "End" },
  { "win.previous-frame", N_ ("Previous Frame"), "previous", "Left" },
  { "win.next-frame", N_ ("Next Frame"), "next", "Right" },
  { "win.previous-drawing", N_ ("Previous Drawing"), "previous-drawing", "comma" },
  { "win.next-drawing", N_ ("Next Drawing"), "next-drawing", "period" },
  { "win.start-range-here", N_ ("Start the Range Here") },
  { "win.end-range-here", N_ ("End the Range Here") },
  { "win.loop", N_ ("Loop"), "loop" },
  { "win.onion-skins", N_ ("Onion Skins"), "onion", "o" },
  { "win.auto-key", N_ ("Auto-Key"), "auto-key", "a" },
  { "win.new-keys-copy", N_ ("Auto-Key Copies the Drawing") },

  { "win.new-drawing", N_ ("New Blank Drawing"), "new-drawing", "n" },
  { "win.duplicate-drawing", N_ ("Duplicate Drawing"), "duplicate", "d" },
  { "win.clone-drawing", N_ ("Clone Drawing"), NULL, "<Shift>d" },
  { "win.delete-keys", N_ ("Delete Keys"), "trash", "Delete|BackSpace" },
  { "win.longer-hold", N_ ("Longer Hold"), "longer", "apostrophe" },
  { "win.shorter-hold", N_ ("Shorter Hold"), "shorter", "semicolon" },
  { "win.move-keys(-1)", N_ ("Move Keys Earlier"), NULL, "<Control>Left" },
  { "win.move-keys(1)", N_ ("Move Keys Later"), NULL, "<Control>Right" },
  { "win.set-hold(1)", N_ ("Put on Ones"), NULL, "<Alt>1" },
  { "win.set-hold(2)", N_ ("Put on Twos"), NULL, "<Alt>2" },
  { "win.set-hold(3)", N_ ("Put on Threes"), NULL, "<Alt>3" },
  { "win.set-hold(4)", N_ ("Put on Fours"), NULL, "<Alt>4" },
  { "win.select-all-keys", N_ ("Select All Drawings of the Layer"), NULL, "<Control>a" },
  { "win.select-no-keys", N_ ("Select No Keys"), NULL, "Escape" },
  { "win.key-current-property", N_ ("Key the Current Property"), NULL, "k" },
  { "win.set-easing::hold", N_ ("Hold") },
  { "win.set-easing::linear", N_ ("Even Speed") },

  { "win.new-layer", N_ ("New Animated Layer"), "add", "<Control><Shift>n" },
  { "win.new-still-layer", N_ ("New Still Layer"), "still" },
  { "win.new-group", N_ ("New Group"), "group" },
  { "win.rename-layer", N_ ("Rename Layer…"), NULL, "F2" },
  { "win.delete-layer", N_ ("Delete Layer"), "trash" },
  { "win.raise-layer", N_ ("Raise Layer"), "up", "<Control>Up" },
  { "win.lower-layer", N_ ("Lower Layer"), "down", "<Control>Down" },
  { "win.layer-above", N_ ("Layer Above"), NULL, "Up" },
  { "win.layer-below", N_ ("Layer Below"), NULL, "Down" },
  { NULL },
};

static const PbCommand *
find_command (const char *action)
{
  for (const PbCommand *command = pb_commands; command->action; command++)
    if (g_str_equal (command->action, action))
      return command;
  return NULL;
}

static char *
dup_first_shortcut (const PbCommand *command)
{
  return command->shortcut ? g_strndup (command->shortcut, strcspn (command->shortcut, "|")) : NULL;
}

void
pb_commands_set_tooltip (GtkWidget *button, const char *action, const char *title)
{
  g_autofree char *shortcut = dup_first_shortcut (find_command (action));
  GdkModifierType modifiers = 0;
  guint key = 0;
  g_autofree char *keys = shortcut && gtk_accelerator_parse (shortcut, &key, &modifiers)
                              ? gtk_accelerator_get_label (key, modifiers)
                              : NULL;
  g_autofree char *tooltip = keys ? g_strdup_printf ("%s (%s)", title, keys) : g_strdup (title);

  gtk_widget_set_tooltip_text (button, tooltip);
}

void
pb_icon_button_set_icon (GtkWidget *button, const char *icon)
{
  g_autofree char *name = g_strdup_printf ("pb-%s-symbolic", icon);

  if (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (button)), name) != 0)
    gtk_button_set_icon_name (GTK_BUTTON (button), name);
}

static void
decorate_button (GtkWidget *button)
{
  const char *name = gtk_actionable_get_action_name (GTK_ACTIONABLE (button));
  g_autofree char *action = name ? g_action_print_detailed_name (
                                name, gtk_actionable_get_action_target_value (GTK_ACTIONABLE (button)))
                                 : NULL;
  const PbCommand *command = action ? find_command (action) : NULL;

  if (!command)
    return;
  pb_commands_set_tooltip (button, action, _ (command->title));
  if (!gtk_button_get_child (GTK_BUTTON (button)))
    pb_icon_button_set_icon (button, command->icon);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, _ (command->title),
                                  -1);
}

void
pb_commands_decorate (GtkWidget *widget)
{
  if (GTK_IS_BUTTON (widget))
    decorate_button (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    pb_commands_decorate (child);
}

static void
append_command (GMenu *section, const PbCommand *command)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (_ (command->title), command->action);
  g_autofree char *shortcut = dup_first_shortcut (command);

  if (shortcut)
    g_menu_item_set_attribute (item, "accel", "s", shortcut);
  g_menu_append_item (section, item);
}

GMenu *
pb_commands_new_menu (const char *actions)
{
  g_auto (GStrv) sections = g_strsplit (actions, " | ", -1);
  GMenu *menu = g_menu_new ();

  for (char **list = sections; *list; list++)
    {
      g_auto (GStrv) names = g_strsplit (*list, " ", -1);
      g_autoptr (GMenu) section = g_menu_new ();

      for (char **name = names; *name; name++)
        append_command (section, find_command (*name));
      g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
    }
  return menu;
}

static gboolean
unparent (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* Not at once: the menu closes before its item's action runs, and that needs the parent to find the action. */
static void
on_menu_closed (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, unparent, g_object_ref (popover), g_object_unref);
}

void
pb_commands_pop_up (GtkWidget *parent, GMenu *menu, double x, double y)
{
  GtkWidget *popover = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));

  gtk_widget_set_parent (popover, parent);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  pb_focus_ignore_clicks (popover);
  g_signal_connect (popover, "closed", G_CALLBACK (on_menu_closed), NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
}

GtkWidget *
pb_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "tooltip-text", name, "focus-on-click", FALSE, "valign",
                                    GTK_ALIGN_CENTER, NULL);

  pb_icon_button_set_icon (button, icon);
  gtk_widget_add_css_class (button, "flat");
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return button;
}

#include "preferences/key-catcher.h"

#include "dialogs/closing.h"
#include "widgets/buttons.h"
#include "widgets/catalogue.h"
#include "widgets/commands.h"
#include "widgets/shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  AdwMessageDialog *dialog;
  const char *action;
  char *key; /* NULL until one has been pressed that another command has */
} Catcher;

static void
catcher_free (gpointer catcher)
{
  g_free (((Catcher *) catcher)->key);
  g_free (catcher);
}

static void
on_response (Catcher *catcher, const char *response)
{
  if (g_str_equal (response, "take") && catcher->key)
    pb_shortcuts_set (catcher->action, catcher->key);
  else if (g_str_equal (response, "none"))
    pb_shortcuts_set (catcher->action, "");
  else if (g_str_equal (response, "reset"))
    pb_shortcuts_reset (catcher->action);
}

static void
ask_to_take (Catcher *catcher, const char *keys, const char *other)
{
  const PbEntry *entry = pb_catalogue_find (other);

  adw_message_dialog_format_body (catcher->dialog, _ ("%s is the shortcut of “%s”, which would lose it."), keys,
                                  entry ? entry->title : other);
  adw_message_dialog_add_response (catcher->dialog, "take", _ ("_Take It"));
  adw_message_dialog_set_response_appearance (catcher->dialog, "take", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (catcher->dialog, "take");
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (catcher->dialog)));
}

/* A key that is held changes what Shift and Ctrl do, so it cannot need them. */
static gboolean
on_key_pressed (Catcher *catcher, guint pressed, guint code, GdkModifierType state,
                GtkEventController *controller)
{
  GdkEvent *event = gtk_event_controller_get_current_event (controller);
  GdkModifierType modifiers = 0;
  guint key = 0;

  if (catcher->key || !event || gdk_key_event_is_modifier (event)
      || !gdk_key_event_get_match (event, &key, &modifiers))
    return GDK_EVENT_PROPAGATE;
  key = key == GDK_KEY_ISO_Left_Tab ? GDK_KEY_Tab : key;
  modifiers = pb_command_is_held (catcher->action) ? 0 : modifiers;
  if (modifiers == 0 && (key == GDK_KEY_Escape || key == GDK_KEY_Tab))
    return GDK_EVENT_PROPAGATE;

  g_autofree char *name = gtk_accelerator_name (key, modifiers);
  g_autofree char *label = gtk_accelerator_get_label (key, modifiers);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (catcher->dialog));
  const char *other = pb_shortcuts_find_action (name);

  if (GTK_IS_BUTTON (focus) && pb_shortcut_navigates (&(PbShortcut){ NULL, key, modifiers }))
    return GDK_EVENT_PROPAGATE;
  if (other && !g_str_equal (other, catcher->action))
    {
      catcher->key = g_steal_pointer (&name);
      ask_to_take (catcher, label, other);
      return GDK_EVENT_STOP;
    }
  if (!other)
    pb_shortcuts_set (catcher->action, name);
  gtk_window_close (GTK_WINDOW (catcher->dialog));
  return GDK_EVENT_STOP;
}

void
pb_key_catcher_show (GtkWindow *parent, const char *action)
{
  const char *prompt = pb_command_is_held (action) ? _ ("Press the key to hold.") : _ ("Press the new keys.");
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, pb_catalogue_find (action)->title, prompt));
  Catcher *catcher = g_memdup2 (&(Catcher){ dialog, action }, sizeof (Catcher));
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *target = g_object_new (GTK_TYPE_IMAGE, "icon-name", "pb-keyboard-symbolic", "pixel-size", 48,
                                    "focusable", TRUE, NULL);

  pb_widget_set_name (target, prompt);
  adw_message_dialog_set_extra_child (dialog, target);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("Cancel"), "none", _ ("No Shortcut"), "reset",
                                    _ ("Reset"), NULL);
  adw_message_dialog_set_response_enabled (dialog, "none", *pb_shortcuts_get (action) != '\0');
  adw_message_dialog_set_response_enabled (dialog, "reset", pb_shortcuts_is_changed (action));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), catcher);
  gtk_widget_add_controller (GTK_WIDGET (dialog), keys);
  g_signal_connect_swapped (dialog, "response", G_CALLBACK (on_response), catcher);
  pb_dialog_keep_for_response (GTK_WINDOW (dialog), catcher, catcher_free);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (target);
}

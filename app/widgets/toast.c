#include "widgets/toast.h"

#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define SECONDS 6
#define LINE_LENGTH 70

struct _PbToast
{
  GtkBox parent_instance;

  GtkWidget *label, *buttons;
  guint timer;
};

G_DEFINE_FINAL_TYPE (PbToast, pb_toast, GTK_TYPE_BOX)

void
pb_toast_hide (PbToast *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* It stays while the pointer is on it. */
static gboolean
on_timeout (gpointer toast)
{
  if (gtk_widget_get_state_flags (toast) & GTK_STATE_FLAG_PRELIGHT)
    return G_SOURCE_CONTINUE;
  PB_TOAST (toast)->timer = 0;
  pb_toast_hide (toast);
  return G_SOURCE_REMOVE;
}

static gboolean
has_long_line (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (char **line = lines; *line; line++)
    if (g_utf8_strlen (*line, -1) > LINE_LENGTH)
      return TRUE;
  return FALSE;
}

void
pb_toast_show (PbToast *self, const char *text)
{
  while (gtk_widget_get_first_child (self->buttons))
    gtk_box_remove (GTK_BOX (self->buttons), gtk_widget_get_first_child (self->buttons));
  gtk_label_set_text (GTK_LABEL (self->label), text);
  gtk_label_set_wrap (GTK_LABEL (self->label), has_long_line (text));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_seconds (SECONDS, on_timeout, self);
}

void
pb_toast_add_button (PbToast *self, const char *label, const char *action)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  /* Before the action, which may have a message of its own. */
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (pb_toast_hide), self);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (GTK_BOX (self->buttons), button);
}

static void
pb_toast_dispose (GObject *object)
{
  g_clear_handle_id (&PB_TOAST (object)->timer, g_source_remove);
  G_OBJECT_CLASS (pb_toast_parent_class)->dispose (object);
}

static void
pb_toast_class_init (PbToastClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_toast_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "toast");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_ALERT);
}

static void
pb_toast_init (PbToast *self)
{
  GtkWidget *close = pb_icon_button_new ("close", _ ("Dismiss"));

  self->label = g_object_new (GTK_TYPE_LABEL, "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", LINE_LENGTH,
                              "margin-start", 12, "hexpand", TRUE, NULL);
  self->buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_add_css_class (close, "circular");
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (pb_toast_hide), self);
  gtk_box_append (GTK_BOX (self), self->label);
  gtk_box_append (GTK_BOX (self), self->buttons);
  gtk_box_append (GTK_BOX (self), close);
  g_object_set (self, "spacing", 8, "hexpand", FALSE, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END,
                "visible", FALSE, NULL);
}

#include "welcome/welcome.h"

#include "dialogs/shot-form.h"
#include "welcome/recent-list.h"

#include <glib/gi18n.h>

struct _PbWelcome
{
  AdwBin parent_instance;

  PbShotForm *form;
  GtkWidget *create, *recovery;
  GtkLabel *leftovers;
  AdwBin *recent;
};

G_DEFINE_FINAL_TYPE (PbWelcome, pb_welcome, ADW_TYPE_BIN)

static guint created_signal;

static void
create_shot (PbWelcome *self)
{
  g_autoptr (AnimDoc) doc = pb_shot_form_create (self->form);

  if (doc)
    g_signal_emit (self, created_signal, 0, doc);
}

GtkWidget *
pb_welcome_get_default (PbWelcome *self)
{
  return self->create;
}

void
pb_welcome_show_leftovers (PbWelcome *self, guint count)
{
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u shot was not saved when Pegbar stopped, and has been kept",
                                 "%u shots were not saved when Pegbar stopped, and have been kept", count),
                       count);

  gtk_label_set_text (self->leftovers, text);
  gtk_widget_set_visible (self->recovery, count > 0);
}

static void
pb_welcome_class_init (PbWelcomeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (PB_TYPE_SHOT_FORM);
  created_signal = g_signal_new ("created", PB_TYPE_WELCOME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, PbWelcome, form);
  gtk_widget_class_bind_template_child (widget_class, PbWelcome, create);
  gtk_widget_class_bind_template_child (widget_class, PbWelcome, recovery);
  gtk_widget_class_bind_template_child (widget_class, PbWelcome, leftovers);
  gtk_widget_class_bind_template_child (widget_class, PbWelcome, recent);
  gtk_widget_class_bind_template_callback (widget_class, create_shot);
}

static void
pb_welcome_init (PbWelcome *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

PbWelcome *
pb_welcome_new (GSettings *settings)
{
  PbWelcome *self = g_object_new (PB_TYPE_WELCOME, NULL);

  pb_shot_form_set_settings (self->form, settings);
  adw_bin_set_child (self->recent, pb_recent_list_new (settings));
  return self;
}

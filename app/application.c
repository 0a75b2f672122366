#include "application.h"

#include "editor/recent-files.h"
#include "pixel/surface.h"
#include "preferences/preferences.h"
#include "resources.h"
#include "widgets/file-chooser.h"
#include "widgets/shortcuts.h"
#include "window/window.h"

#include <glib/gi18n.h>

struct _PbApplication
{
  AdwApplication parent_instance;

  GSettings *settings;
  gboolean wants_demo;
};

G_DEFINE_FINAL_TYPE (PbApplication, pb_application, ADW_TYPE_APPLICATION)

static PbWindow *
add_window (PbApplication *self, gboolean welcomes)
{
  gboolean is_first = !gtk_application_get_windows (GTK_APPLICATION (self));
  PbWindow *window = pb_window_new (GTK_APPLICATION (self), self->settings);

  if (welcomes)
    pb_window_show_welcome (window);
  gtk_window_present (GTK_WINDOW (window));
  if (is_first)
    pb_window_offer_recovery (window);
  return window;
}

/* Each window asks about its own unsaved work in its turn, so cancelling any question cancels the rest. */
static void
quit (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GList *windows = gtk_application_get_windows (application);

  if (windows)
    pb_window_quit (windows->data);
}

static void
new_window (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  add_window (application, TRUE);
}

static void
clear_recent (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  pb_recent_files_clear (PB_APPLICATION (application)->settings);
}

static void
update_style (GSettings *settings)
{
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_settings_get_boolean (settings, "dark") ? ADW_COLOR_SCHEME_FORCE_DARK
                                                                                : ADW_COLOR_SCHEME_FORCE_LIGHT);
}

static void
pb_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "quit", quit },
                                          { "new-window", new_window },
                                          { "clear-recent", clear_recent } };
  PbApplication *self = PB_APPLICATION (application);

  G_APPLICATION_CLASS (pb_application_parent_class)->startup (application);
  /* A window copies in all its drawings, so dropping one would only mean reading it twice. */
  anim_surfaces_set_stream_budget (G_MAXSIZE);
  self->settings = pb_settings_new ();
  g_signal_connect (self->settings, "changed::dark", G_CALLBACK (update_style), NULL);
  update_style (self->settings);
  pb_memory_follow_settings (self->settings);
  pb_shortcuts_follow_settings (self->settings);
  pb_recent_files_follow_settings (self->settings);
  gtk_window_set_default_icon_name (PEGBAR_APP_ID);

  g_autoptr (GAction) dark = g_settings_create_action (self->settings, "dark");

  g_action_map_add_action (G_ACTION_MAP (self), dark);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

static void
pb_application_shutdown (GApplication *application)
{
  PbApplication *self = PB_APPLICATION (application);

  g_settings_apply (self->settings);
  g_settings_sync ();
  g_clear_object (&self->settings);
  G_APPLICATION_CLASS (pb_application_parent_class)->shutdown (application);
}

static void
pb_application_activate (GApplication *application)
{
  PbApplication *self = PB_APPLICATION (application);
  PbWindow *window = add_window (self, !self->wants_demo);

  if (self->wants_demo)
    pb_window_open_demo (window);
}

static void
pb_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  for (int i = 0; i < n_files; i++)
    {
      g_autofree char *path = pb_file_dup_path (files[i]);

      pb_window_open (add_window (PB_APPLICATION (application), FALSE), path);
    }
}

static int
pb_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (g_variant_dict_contains (options, "version"))
    {
      g_print ("pegbar %s\n", PEGBAR_VERSION);
      return EXIT_SUCCESS;
    }
  PB_APPLICATION (application)->wants_demo = g_variant_dict_contains (options, "demo");
  return -1;
}

static void
pb_application_class_init (PbApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (class);

  application_class->startup = pb_application_startup;
  application_class->shutdown = pb_application_shutdown;
  application_class->activate = pb_application_activate;
  application_class->open = pb_application_open;
  application_class->handle_local_options = pb_application_handle_local_options;
}

static void
pb_application_init (PbApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_application_set_option_context_parameter_string (application, _ ("[FILE…]"));
  g_application_add_main_option (application, "demo", 0, 0, G_OPTION_ARG_NONE, _ ("Open the demo shot"), NULL);
  g_application_add_main_option (application, "version", 0, 0, G_OPTION_ARG_NONE, _ ("Print the version"),
                                 NULL);
}

PbApplication *
pb_application_new (void)
{
  /* Each launch is its own process, so that trouble with one shot cannot take another down. */
  return g_object_new (PB_TYPE_APPLICATION, "application-id", PEGBAR_APP_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}

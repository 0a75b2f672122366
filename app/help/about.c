#include "help/help.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* For bug reports, so it is not translated. */
static char *
dup_details (GtkWindow *parent)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);

  return g_strdup_printf (
      "Pegbar %s\nSystem: %s\nGTK %u.%u.%u, libadwaita %u.%u.%u\nDisplay: %s, %s, scale %d\nProcessors: %u\n",
      PEGBAR_VERSION, system ? system : "unknown", gtk_get_major_version (), gtk_get_minor_version (),
      gtk_get_micro_version (), adw_get_major_version (), adw_get_minor_version (), adw_get_micro_version (),
      G_OBJECT_TYPE_NAME (gtk_widget_get_display (GTK_WIDGET (parent))),
      G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (parent))),
      gtk_widget_get_scale_factor (GTK_WIDGET (parent)), g_get_num_processors ());
}

void
pb_about_show (GtkWindow *parent)
{
  g_autofree char *details = dup_details (parent);
  GtkWindow *about = g_object_new (
      ADW_TYPE_ABOUT_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE, "title", _ ("About Pegbar"),
      "application-name", _ ("Pegbar"), "application-icon", PEGBAR_APP_ID, "version", PEGBAR_VERSION,
      "developer-name", _ ("Frame-by-frame animation"), "license-type", GTK_LICENSE_GPL_3_0,
      /* Translators: who made the translation, or how it was made. */
      "translator-credits", _ ("translator-credits"), "debug-info", details, "debug-info-filename",
      "pegbar-details.txt", NULL);

  adw_about_window_add_acknowledgement_section (ADW_ABOUT_WINDOW (about), _ ("Built With"),
                                                (const char *[]){ "GTK, libadwaita, Cairo, Pango", "FFmpeg",
                                                                  "libmypaint, MyPaint brushes", "GEGL, babl",
                                                                  "Little CMS", "ISA-L, Zstandard", NULL });
  gtk_window_present (about);
}

#include "application.h"
#include "locations.h"

#include <glib/gi18n.h>
#include <signal.h>

enum
{
  EXIT_USAGE = 2
};

int
main (int argc, char **argv)
{
  pb_use_translations ();
  g_set_application_name (_ ("Pegbar"));
  gtk_window_set_default_icon_name (PEGBAR_APP_ID);
  signal (SIGXFSZ, SIG_IGN); /* so that a size limit is an error that can be reported */

  g_autoptr (PbApplication) application = pb_application_new ();

  int status = g_application_run (G_APPLICATION (application), argc, argv);

  /* Only a wrong option fails before the application has registered. */
  return status != EXIT_SUCCESS && !g_application_get_is_registered (G_APPLICATION (application)) ? EXIT_USAGE
                                                                                                  : status;
}

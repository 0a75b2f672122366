#include "base/error.h"
#include "cli.h"

#include <glib/gi18n.h>

static char *fps;

static const GOptionEntry options[] = {
  { "fps", 0, 0, G_OPTION_ARG_FILENAME, &fps, N_ ("Change the frame rate and keep the duration"), N_ ("RATE") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
run (char **files, GError **error)
{
  const AnimFormat *format = anim_format_find_writer (files[1]);

  if (!format)
    {
      anim_fail (error, ANIM_ERROR_USAGE,
                 _ ("The name must end in .pegbar; for pictures and video, use “render”"));
      anim_error_name_file (error, files[1]);
      return FALSE;
    }

  g_autoptr (AnimOpened) opened = cli_open (files[0], fps, error);

  if (!opened)
    return FALSE;

  gboolean done = format->write (opened->doc, opened->cursor, files[1], cli_job_begin (), error);

  cli_job_end ();
  return done;
}

const CliCommand cli_convert = {
  "convert", N_ ("INPUT OUTPUT"), N_ ("Save a Krita or Pegbar document as a .pegbar file"), 2, options, run
};

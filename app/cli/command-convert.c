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
                 _ ("The name must end in .pegbar or .kra; for pictures and video, use “render”"));
      anim_error_name_file (error, files[1]);
      return FALSE;
    }

  g_autoptr (AnimOpened) opened = cli_open (files[0], fps, error);

  if (!opened)
    return FALSE;

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_name (files[1]);
  AnimProgress *progress = cli_job_begin ();
  gboolean done = format->write
                      ? format->write (opened->doc, opened->cursor, files[1], progress, error)
                      : format->translate (opened->doc, opened->cursor, files[1], notes, progress, error);

  cli_job_end ();
  for (guint i = 0; done && i < notes->len; i++)
    cli_report (_ ("%s: warning: %s"), name, (const char *) notes->pdata[i]);
  return done;
}

const CliCommand cli_convert = {
  "convert", N_ ("INPUT OUTPUT"), N_ ("Save a document as a .pegbar or .kra file"), 2, options, run
};

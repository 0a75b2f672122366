#include "base/error.h"
#include "cli.h"
#include "clips.h"
#include "io/clips/clip-format.h"

#include <glib/gi18n.h>

static char *fps, *frame, *clip, *layer;

static const GOptionEntry options[] = {
  { "fps", 0, 0, G_OPTION_ARG_FILENAME, &fps, N_ ("Change the frame rate and keep the duration"), N_ ("RATE") },
  { "frame", 0, 0, G_OPTION_ARG_FILENAME, &frame,
    N_ ("The frame that an .ora holds, or that a document opens at"), N_ ("FRAME") },
  { "clip", 0, 0, G_OPTION_ARG_FILENAME, &clip,
    N_ ("Write the file that has this clip, this clip of a pack, or this scene"), N_ ("NAME") },
  { "layer", 0, 0, G_OPTION_ARG_FILENAME, &layer,
    N_ ("Write this rig’s clips, or this layer’s motion as a new clip"), N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

const AnimFormat *
cli_find_writer (const char *path, GError **error)
{
  const AnimFormat *format = anim_format_find_writer (path);

  if (format)
    return format;
  anim_fail (
      error, ANIM_ERROR_USAGE,
      _ ("The name must end in .pegbar, .kra, .oca, .xdts or .ora, or as a clip file’s does; for pictures and video, use “render”"));
  anim_error_name_file (error, path);
  return NULL;
}

gboolean
cli_save (const AnimFormat *format, AnimDoc *doc, AnimCursor cursor, const char *path, GError **error)
{
  if (!cli_check_output (path, error))
    return FALSE;

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_name (path);
  AnimProgress *progress = cli_job_begin ();
  gboolean done = format->write ? format->write (doc, cursor, path, progress, error)
                                : format->translate (doc, cursor, path, notes, progress, error);

  cli_job_end ();
  for (guint i = 0; done && i < notes->len; i++)
    cli_report (_ ("%s: warning: %s"), name, (const char *) notes->pdata[i]);
  return done;
}

static gboolean
write_clips (char **files, GError **error)
{
  g_autoptr (AnimOpened) opened = cli_open_scene (files[0], clip, fps, error);

  if (opened && cli_save_clips (opened->doc, clip, layer, files[1], error))
    return TRUE;
  if (opened && (*error)->code != ANIM_ERROR_IO)
    anim_error_name_file (error, files[0]);
  return FALSE;
}

static gboolean
refuse_choice (GError **error)
{
  return anim_fail (error, ANIM_ERROR_USAGE,
                    _ ("--clip and --layer are for writing clip files, or --clip for choosing a scene"));
}

static gboolean
run (char **files, GError **error)
{
  guint64 chosen = 0;

  if (frame && !g_ascii_string_to_unsigned (frame, 10, 0, ANIM_MAX_FRAME, &chosen, NULL))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--frame needs a frame from 0 to %d"), ANIM_MAX_FRAME);

  if (!anim_format_find_writer (files[1])
      && (anim_path_names_clips (files[1]) || g_str_has_suffix (files[1], "/")
          || g_file_test (files[1], G_FILE_TEST_IS_DIR)))
    return write_clips (files, error);
  if (layer)
    return refuse_choice (error);

  const AnimFormat *format = cli_find_writer (files[1], error);
  g_autoptr (AnimOpened) opened = format ? cli_open_scene (files[0], clip, fps, error) : NULL;

  if (opened && clip && !cli_has_scene (opened->doc, clip))
    return refuse_choice (error);
  if (opened && frame)
    opened->cursor.frame = (int) chosen;
  return opened && cli_save (format, opened->doc, opened->cursor, files[1], error);
}

const CliCommand cli_convert = {
  "convert",
  N_ ("INPUT OUTPUT"),
  N_ ("Save a document as .pegbar, or for another program as .kra, .oca, .xdts or .ora; or write its clips back"),
  2,
  options,
  run
};

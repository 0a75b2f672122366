#include "base/error.h"
#include "base/parallel.h"
#include "base/path.h"
#include "cli.h"
#include "clips.h"
#include "doc/camera.h"
#include "doc/edit-layers.h"
#include "io/export/export.h"
#include "pixel/colour.h"
#include "render/sound-mix.h"

#include <glib/gi18n.h>
#include <math.h>

/* All are read as file names, which GLib leaves as they are; it would refuse non-ASCII text in the C locale. */
static struct
{
  char *output, *frames, *fps, *size, *resample, *background, *threads, *number_from, *format, *clip, *view;
  char **layers, **left_out;
  gboolean skip_existing, as_saved;
  char *numbers[ANIM_N_EXPORT_NUMBERS];
  gboolean switches[ANIM_N_EXPORT_OPTIONS];
} given;

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, N_ ("Where to write: out/####.png or out.mp4"),
    N_ ("OUTPUT") },
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &given.format,
    N_ ("For a name that ends in .png: png (default), apng or sheet"), N_ ("NAME") },
  { "as-saved", 0, 0, G_OPTION_ARG_NONE, &given.as_saved,
    N_ ("Start from the settings of the document’s last export") },
  { "frames", 0, 0, G_OPTION_ARG_FILENAME, &given.frames,
    N_ ("Frames A to B, or just A (default: the playback range)"), N_ ("A-B") },
  { "fps", 0, 0, G_OPTION_ARG_FILENAME, &given.fps,
    N_ ("Frame rate, such as 12 or 23.976; the duration is kept"), N_ ("RATE") },
  { "size", 0, 0, G_OPTION_ARG_FILENAME, &given.size,
    N_ ("Scale to this size; leave out a side to keep the shape"), N_ ("WxH") },
  { "resample", 0, 0, G_OPTION_ARG_FILENAME, &given.resample,
    N_ ("How to scale: smooth (default), or pixels for pixel art"), N_ ("HOW") },
  { "layer", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.layers,
    N_ ("Render only this layer or group; may be repeated"), N_ ("NAME") },
  { "without-layer", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given.left_out,
    N_ ("Leave out this layer or group; may be repeated"), N_ ("NAME") },
  { "clip", 0, 0, G_OPTION_ARG_FILENAME, &given.clip, N_ ("Render all of this clip or scene, at its own rate"),
    N_ ("NAME") },
  { "view", 0, 0, G_OPTION_ARG_FILENAME, &given.view,
    N_ ("See the rig from: orbit, front, side, top or camera"), N_ ("VIEW") },
  { "background", 0, 0, G_OPTION_ARG_FILENAME, &given.background,
    N_ ("Colour behind the picture: #rrggbb, white, transparent…"), N_ ("COLOUR") },
  { "number-from", 0, 0, G_OPTION_ARG_FILENAME, &given.number_from,
    N_ ("What frame 0 is called in file names, such as 1001"), N_ ("N") },
  { "skip-existing", 0, 0, G_OPTION_ARG_NONE, &given.skip_existing,
    N_ ("Do not render files that are already there and whole") },
  { "threads", 0, 0, G_OPTION_ARG_FILENAME, &given.threads, N_ ("Number of threads (default: one per core)"),
    N_ ("N") },
  G_OPTION_ENTRY_NULL,
};

static void
add_options (GOptionContext *context)
{
  GOptionEntry entries[ANIM_N_EXPORT_OPTIONS + 1] = { 0 };

  for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
    {
      const AnimExportOptionSpec *spec = &anim_export_options[i];

      entries[i] = i < ANIM_N_EXPORT_NUMBERS
                       ? (GOptionEntry){ spec->name,        0,          0,       G_OPTION_ARG_FILENAME,
                                         &given.numbers[i], spec->help, N_ ("N") }
                       : (GOptionEntry){ spec->name, 0, 0, G_OPTION_ARG_NONE, &given.switches[i], spec->help };
    }
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static gboolean
parse_int (const char *text, int lowest, int highest, int *out_number)
{
  gint64 number = 0;

  if (!g_ascii_string_to_signed (text, 10, lowest, highest, &number, NULL))
    return FALSE;
  *out_number = (int) number;
  return TRUE;
}

static gboolean
parse_frames (AnimExport *job, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (given.frames, "-", 2);

  if (ends[0] && parse_int (ends[0], 0, ANIM_MAX_FRAME, &job->first_frame)
      && parse_int (ends[1] ? ends[1] : ends[0], job->first_frame, ANIM_MAX_FRAME, &job->last_frame))
    return TRUE;
  return anim_fail (error, ANIM_ERROR_USAGE,
                    _ ("--frames: “%s” is not a range like 0-47, running forwards between 0 and %d"),
                    given.frames, ANIM_MAX_FRAME);
}

/* A side that is left out stays 0. */
static gboolean
parse_size (AnimExport *job, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (given.size, "xX", 2);

  job->width = job->height = 0;
  if (sides[0] && sides[1] && (*sides[0] || *sides[1])
      && (!*sides[0] || parse_int (sides[0], 1, ANIM_MAX_CANVAS, &job->width))
      && (!*sides[1] || parse_int (sides[1], 1, ANIM_MAX_CANVAS, &job->height)))
    return TRUE;
  return anim_fail (error, ANIM_ERROR_USAGE,
                    _ ("--size: “%s” is not a size like 1280x720, with sides from 1 to the limit of %d"),
                    given.size, ANIM_MAX_CANVAS);
}

static gboolean
parse_format (AnimExport *job, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  if (given.output)
    job->path = given.output;
  if (given.output && !(job->exporter && anim_exporter_takes_path (job->exporter, job->path)))
    job->exporter = anim_exporter_find (job->path);
  if (!given.format)
    return TRUE;
  job->exporter = anim_exporter_find_named (given.format);
  for (const AnimExporter *const *exporter = anim_exporters; *exporter; exporter++)
    if (anim_exporter_is_available (*exporter))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", (*exporter)->name);
  return job->exporter
         || anim_fail (error, ANIM_ERROR_USAGE, _ ("--format: “%s” is none of %s"), given.format, names->str);
}

static gboolean
parse_format_options (AnimExport *job, GError **error)
{
  for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
    {
      const AnimExportOptionSpec *spec = &anim_export_options[i];

      if (given.switches[i])
        job->options[i] = TRUE;
      else if (i < ANIM_N_EXPORT_NUMBERS && given.numbers[i]
               && !parse_int (given.numbers[i], spec->lowest, spec->highest, &job->options[i]))
        return anim_fail (error, ANIM_ERROR_USAGE, _ ("--%s: “%s” is not a number from %d to %d"), spec->name,
                          given.numbers[i], spec->lowest, spec->highest);
    }
  return TRUE;
}

/* Changes what was asked for, and leaves the rest. */
static gboolean
parse_options (AnimExport *job, AnimColour *background, GError **error)
{
  if (!given.output && !given.as_saved)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("Say where to write, as in -o out/####.png or -o out.mp4"));
  if (given.output && anim_format_find_writer (given.output))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("-o names a document with layers, which “convert” writes"));
  if (given.threads && !parse_int (given.threads, 1, G_MAXINT, &job->threads))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--threads: “%s” is not a number from 1 up"), given.threads);
  if (given.number_from && !parse_int (given.number_from, 0, ANIM_MAX_FRAME, &job->first_number))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--number-from: “%s” is not a number from 0 to %d"),
                      given.number_from, ANIM_MAX_FRAME);
  if (given.background && !anim_colour_parse (given.background, background))
    return anim_fail (error, ANIM_ERROR_USAGE,
                      _ ("--background: “%s” is not a colour like #ffcc00, white or transparent"),
                      given.background);
  if (given.resample && !g_str_equal (given.resample, "pixels") && !g_str_equal (given.resample, "smooth"))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--resample: “%s” is neither smooth nor pixels"),
                      given.resample);
  if (given.resample)
    job->resample = g_str_equal (given.resample, "pixels") ? ANIM_RESAMPLE_PIXELS : ANIM_RESAMPLE_SMOOTH;
  if (given.background)
    job->background = background;
  job->threads = MIN (job->threads, ANIM_MAX_THREADS);
  job->skip_existing = given.skip_existing;
  return (!given.frames || parse_frames (job, error)) && (!given.size || parse_size (job, error))
         && parse_format (job, error) && parse_format_options (job, error);
}

static void
warn_of_idle_options (const AnimExport *job, AnimDoc *doc)
{
  for (int i = 0; job->exporter && i < ANIM_N_EXPORT_OPTIONS; i++)
    if ((given.switches[i] || (i < ANIM_N_EXPORT_NUMBERS && given.numbers[i])) && i != ANIM_EXPORT_SILENT
        && !anim_exporter_takes_option (job->exporter, i))
      cli_report (_ ("warning: --%s does nothing for this format: %s"), anim_export_options[i].name,
                  _ (job->exporter->title));
  if ((given.switches[ANIM_EXPORT_WAV] || job->exporter == &anim_exporter_wav) && !anim_doc_is_audible (doc))
    cli_report ("%s", _ ("warning: the shot has no sound"));
  if (job->exporter && job->exporter->largest_side == 0 && (given.size || given.background || given.resample))
    cli_report ("%s", _ ("warning: a sound has no size or background"));
  if (job->exporter && anim_export_get_option (job, ANIM_EXPORT_WAV) && given.frames && given.skip_existing)
    cli_report ("%s",
                _ ("warning: the WAV holds only these frames; for a split shot, render it once by itself"));
}

static void
warn_of_paper (const AnimExport *job, AnimDoc *doc)
{
  AnimLayer *paper = given.background && !job->only_layers && !job->options[ANIM_EXPORT_PASSES]
                         ? anim_doc_find_paper (doc)
                         : NULL;
  gboolean shown = paper && !anim_layer_is_hidden (paper);

  for (guint i = 0; shown && job->left_out && i < job->left_out->len; i++)
    shown = g_array_index (job->left_out, AnimId, i) != paper->id;
  if (shown && job->exporter && job->exporter->largest_side > 0)
    cli_report (_ ("warning: “%s” covers the background; leave it out with --without-layer"), paper->name);
}

/* A saved first number is that of the saved range's first frame, so that pieces of that range do not collide.
 */
static gboolean
follow_saved_numbers (AnimExport *job, int saved_first_frame, GError **error)
{
  int *first_file = &job->options[ANIM_EXPORT_FIRST_FILE];

  if (*first_file < 0 || given.numbers[ANIM_EXPORT_FIRST_FILE])
    return TRUE;
  *first_file = given.number_from ? -1 : *first_file + job->first_frame - saved_first_frame;
  return given.number_from || *first_file >= 0
         || anim_fail (error, ANIM_ERROR_USAGE,
                       _ ("By the saved settings these frames would be numbered below 0; give --number-from"));
}

static void
fit_to_document (AnimExport *job, AnimDoc *doc)
{
  AnimRect picture = anim_doc_get_picture (doc);
  double shape = (double) picture.width / picture.height;

  if (job->width > 0 && job->height > 0 && fabs (job->width - job->height * shape) > MAX (shape, 1))
    cli_report (
        anim_doc_has_camera (doc)
            ? _ ("warning: %d × %d is not the shape of the %d × %d camera, so the picture is stretched")
            : _ ("warning: %d × %d is not the shape of the %d × %d canvas, so the picture is stretched"),
        job->width, job->height, picture.width, picture.height);
  if (job->width == 0)
    job->width = MAX ((int) lround (job->height * shape), 1);
  if (job->height == 0)
    job->height = MAX ((int) lround (job->width / shape), 1);
}

static gboolean
find_all_layers (AnimDoc *doc, char **names, GArray *found, GError **error)
{
  for (char **name = names; name && *name; name++)
    if (!cli_find_layers (doc, *name, found, error))
      return FALSE;
  return TRUE;
}

static gboolean
start_job (AnimDoc *doc, AnimExport *out_job, GError **error)
{
  if (given.as_saved && !doc->export)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("It has no export settings: export it from the window, and then save it"));
  *out_job =
      given.as_saved ? anim_export_from_settings (doc, doc->export) : anim_export_default (doc, given.output);
  return TRUE;
}

static gboolean
run (char **files, GError **error)
{
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (AnimId));
  g_autoptr (GArray) left_out = g_array_new (FALSE, FALSE, sizeof (AnimId));
  g_autofree char *input = g_canonicalize_filename (files[0], NULL);
  g_autofree char *name = anim_path_dup_display_stem (input);
  AnimExport job = { 0 };
  AnimColour background;
  /* Once now, so that wrong usage is told before any file is read. */
  g_autoptr (AnimOpened) opened =
      parse_options (&job, &background, error)
          ? cli_open_scene (files[0], given.clip, given.clip ? NULL : given.fps, error)
          : NULL;

  if (!opened)
    return FALSE;
  if (!cli_show_clip (opened, given.clip, given.view, error)
      || (given.clip && !cli_change_rate (opened, files[0], given.fps, error))
      || !start_job (opened->doc, &job, error) || !find_all_layers (opened->doc, given.layers, layers, error)
      || !find_all_layers (opened->doc, given.left_out, left_out, error))
    {
      anim_error_name_file (error, files[0]);
      return FALSE;
    }

  int saved_first_frame = job.first_frame;

  parse_options (&job, &background, NULL);
  if (!follow_saved_numbers (&job, saved_first_frame, error))
    return FALSE;
  job.shot_name = name;
  job.only_layers = given.layers ? layers : NULL;
  if (job.left_out)
    g_array_append_vals (left_out, job.left_out->data, job.left_out->len);
  job.left_out = left_out;
  if (given.size)
    fit_to_document (&job, opened->doc);
  warn_of_idle_options (&job, opened->doc);
  warn_of_paper (&job, opened->doc);

  gboolean done = anim_export_run (opened->doc, &job, cli_job_begin (), error);
  g_autofree char *leftover = done && !given.frames ? anim_export_dup_leftover (opened->doc, &job) : NULL;

  cli_job_end ();
  if (leftover)
    cli_report (_ ("warning: “%s” and any later files are from an earlier export"), leftover);
  return done;
}

const CliCommand cli_render = {
  "render",
  N_ ("INPUT -o OUTPUT"),
  N_ ("Export numbered pictures, a video, an animated picture, a sprite sheet or the sound"),
  1,
  options,
  run,
  add_options
};

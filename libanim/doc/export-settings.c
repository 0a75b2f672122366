#include "doc/export-settings.h"

#include "base/limits.h"
#include "doc/layer.h"

#include <glib/gi18n-lib.h>

const AnimExportOptionSpec anim_export_options[] = {
  [ANIM_EXPORT_QUALITY] = { "quality", N_ ("Quality"),
                            N_ ("From 1 to 100, usually 90; WebP at 100 is lossless"), 1, 100, 90 },
  [ANIM_EXPORT_FIRST_FILE] = { "first-file", N_ ("First file number"),
                               N_ ("The number in the name of the first file"), 0, 2 * ANIM_MAX_FRAME, -1 },
  [ANIM_EXPORT_COLUMNS] = { "columns", N_ ("Columns"),
                            N_ ("Pictures across a sprite sheet; 0 makes it about square"), 0,
                            ANIM_MAX_CANVAS },
  [ANIM_EXPORT_PADDING] = { "padding", N_ ("Padding"),
                            N_ ("Transparent pixels between the pictures of a sprite sheet"), 0, 256 },
  [ANIM_EXPORT_DEEP] = { "16-bit", N_ ("16 bits a channel"),
                         N_ ("Write 16 bits a channel, for grading and compositing") },
  [ANIM_EXPORT_SMALLEST] = { "smallest", N_ ("Smallest files"),
                             N_ ("Compress PNG files as far as possible, which is slow") },
  [ANIM_EXPORT_DITHER] = { "dither", N_ ("Dither"),
                           N_ ("Mix a GIF’s colours in a fine pattern, so that gradients show no bands") },
  [ANIM_EXPORT_ONCE] = { "once", N_ ("Play only once"), N_ ("Stop on the last frame in place of looping") },
  [ANIM_EXPORT_TRIM] = { "trim", N_ ("Trim empty edges"),
                         N_ ("Crop the pictures of a sprite sheet to the rectangle that holds them all") },
  [ANIM_EXPORT_SILENT] = { "no-sound", N_ ("Leave out the sound"), N_ ("Write no sound") },
  [ANIM_EXPORT_WAV] = { "wav", N_ ("Add a WAV of the sound"),
                        N_ ("Write the sound of these frames beside them, as a WAV file") },
  [ANIM_EXPORT_BURN_FRAME] = { "burn-frame", N_ ("Burn in the frame number"),
                               N_ ("Print each frame’s number in its bottom right corner") },
  [ANIM_EXPORT_BURN_NAME] = { "burn-name", N_ ("Burn in the shot’s name"),
                              N_ ("Print the name of the shot’s file in the bottom left corner") },
  [ANIM_EXPORT_PASSES] = { "passes", N_ ("One pass for each layer"),
                           N_ ("Export each top-level layer or group alone, under its own name") },
  [ANIM_EXPORT_REFERENCES] = { "references", N_ ("Include all references"),
                               N_ ("Also export the references that are not set to show in exports") },
};

AnimExportSettings *
anim_export_settings_new (const char *format, const char *path)
{
  AnimExportSettings *settings = g_atomic_rc_box_new (AnimExportSettings);

  *settings =
      (AnimExportSettings){ g_strdup (format), g_strdup (path),
                            ANIM_TIME_ZERO,    ANIM_TIME_ZERO,
                            .scale = 1,        .left_out = g_array_new (FALSE, FALSE, sizeof (AnimId)) };
  for (int i = 0; i < ANIM_N_EXPORT_OPTIONS; i++)
    settings->options[i] = anim_export_options[i].usual;
  return settings;
}

AnimExportSettings *
anim_export_settings_copy (const AnimExportSettings *settings)
{
  AnimExportSettings *copy = g_atomic_rc_box_dup (sizeof *settings, (AnimExportSettings *) settings);

  copy->format = g_strdup (settings->format);
  copy->path = g_strdup (settings->path);
  copy->left_out = g_array_copy (settings->left_out);
  return copy;
}

AnimExportSettings *
anim_export_settings_ref (AnimExportSettings *settings)
{
  return settings ? g_atomic_rc_box_acquire (settings) : NULL;
}

static void
settings_clear (gpointer data)
{
  AnimExportSettings *settings = data;

  g_free (settings->format);
  g_free (settings->path);
  g_array_unref (settings->left_out);
}

void
anim_export_settings_unref (AnimExportSettings *settings)
{
  if (settings)
    g_atomic_rc_box_release_full (settings, settings_clear);
}

static guint64
background_bits (const AnimExportSettings *settings)
{
  return settings->has_background ? anim_pixel_bits (anim_pixel_from_colour (settings->background))
                                  : G_MAXUINT64;
}

gboolean
anim_export_settings_equal (const AnimExportSettings *a, const AnimExportSettings *b)
{
  if (!a || !b)
    return a == b;
  return g_str_equal (a->format, b->format) && g_str_equal (a->path, b->path)
         && anim_time_compare (a->start, b->start) == 0 && anim_time_compare (a->end, b->end) == 0
         && a->scale == b->scale && a->resample == b->resample && background_bits (a) == background_bits (b)
         && memcmp (a->options, b->options, sizeof a->options) == 0 && a->left_out->len == b->left_out->len
         && (a->left_out->len == 0
             || memcmp (a->left_out->data, b->left_out->data, a->left_out->len * sizeof (AnimId)) == 0);
}

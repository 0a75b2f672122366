/* Animated pictures: GIF, APNG and WebP. A hold is one frame with a longer delay. */
#include "base/parallel.h"
#include "io/export/export-frames.h"
#include "media/animation-encoder.h"

#include <glib/gi18n-lib.h>

/* One frame of the file. */
typedef struct
{
  int frame;
  int steps; /* of progress */
  gint64 ticks;
} Showing;

static gint64
ticks_until (const AnimExportPart *part, int frame, int per_second)
{
  return export_count_ticks (frame - part->job.first_frame, part->doc->rate, per_second);
}

/* Browsers show a frame of 10 ms or less for 100 ms, so one that short gives its time to the next picture. */
static GArray *
schedule (const AnimExportPart *part, const ExportFrames *frames, int per_second, GError **error)
{
  g_autoptr (GArray) showings = g_array_new (FALSE, TRUE, sizeof (Showing));
  int least = per_second / 100 + 1;
  Showing *last = NULL;
  guint64 shown = 0;

  for (int frame = part->job.first_frame; frame <= part->job.last_frame; frame++)
    {
      guint64 key = export_frames_find_key (frames, frame);

      if (!anim_progress_check (part->progress, error))
        return NULL;
      if (!last || (key != shown && last->ticks >= least))
        last = &g_array_index (g_array_set_size (showings, showings->len + 1), Showing, showings->len - 1);
      if (last->steps++ == 0 || key != shown)
        last->frame = frame;
      last->ticks += ticks_until (part, frame + 1, per_second) - ticks_until (part, frame, per_second);
      shown = key;
    }
  if (showings->len > 1 && last && last->ticks < least)
    { /* the last picture is kept, in time from the one before, or in its place */
      gint64 both = last[-1].ticks + last->ticks;

      last->ticks = least;
      last[-1].ticks = both - least;
      if (both < 2 * least)
        {
          last[-1] = (Showing){ last->frame, last[-1].steps + last->steps, both };
          g_array_set_size (showings, showings->len - 1);
        }
    }
  else if (last)
    last->ticks = MAX (last->ticks, least);
  return g_steal_pointer (&showings);
}

/* A hold too long for one delay is several frames. */
static int
count_pieces (const Showing *showing)
{
  return (int) MIN ((showing->ticks + ANIM_MAX_FRAME_TICKS - 1) / ANIM_MAX_FRAME_TICKS, G_MAXINT);
}

static gboolean
study (const AnimExportPart *part, ExportFrames *frames, GArray *showings, AnimGifPalette *palette,
       GError **error)
{
  for (guint i = 0; i < showings->len; i++)
    {
      const Showing *showing = &g_array_index (showings, Showing, i);
      const AnimRows *rows =
          export_frames_draw (frames, showing->frame, anim_parallel_threads (part->job.threads), error);

      if (!rows)
        return FALSE;
      anim_gif_palette_study (palette, rows);
      anim_progress_advance (part->progress, showing->steps);
    }
  anim_gif_palette_choose (palette);
  return TRUE;
}

static gboolean
write_frames (const AnimExportPart *part, ExportFrames *frames, GArray *showings,
              const AnimAnimationEncoder *class, const AnimAnimation *animation, GError **error)
{
  gpointer encoder = class->create (animation);
  AnimRows before = anim_rows_new (animation->width, animation->height, FALSE);
  gboolean done = TRUE;

  for (guint i = 0; done && i < showings->len; i++)
    {
      const Showing *showing = &g_array_index (showings, Showing, i);
      gint64 ticks = showing->ticks;

      for (int pieces = count_pieces (showing); done && pieces > 0; ticks -= ticks / pieces--)
        {
          const AnimRows *rows =
              export_frames_draw (frames, showing->frame, anim_parallel_threads (part->job.threads), error);
          AnimRect changed = { 0, 0, before.width, before.height };

          if (rows && (i > 0 || ticks < showing->ticks))
            changed = anim_rows_find_difference (rows, &before);
          done = rows
                 && class->add (encoder, rows, changed.width > 0 ? changed : (AnimRect){ 0, 0, 1, 1 },
                                (int) (ticks / pieces), error);
          if (done)
            anim_rows_copy (&before, rows);
        }
      anim_progress_advance (part->progress, showing->steps);
    }
  done = done && class->finish (encoder, error);
  class->free (encoder);
  g_free (before.data);
  return done;
}

static gboolean
run (const AnimExportPart *part, const AnimAnimationEncoder *class, int ticks_per_second,
     AnimGifPalette *palette, GError **error)
{
  const AnimExport *job = &part->job;
  g_autoptr (ExportFrames) frames =
      export_frames_new (part, class == &anim_apng_encoder ? EXPORT_OWN_SPACE : EXPORT_SRGB, FALSE);
  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (job->path, ANIM_REPEATABLE, error);
  g_autoptr (GArray) showings = file ? schedule (part, frames, ticks_per_second, error) : NULL;
  AnimAnimation animation = { .file = file,
                              .width = job->width,
                              .height = job->height,
                              .ticks_per_second = ticks_per_second,
                              .once = anim_export_get_option (job, ANIM_EXPORT_ONCE),
                              .palette = palette,
                              .smallest = anim_export_get_option (job, ANIM_EXPORT_SMALLEST),
                              .icc = anim_profile_get_icc (part->doc->profile),
                              .quality = anim_export_get_option (job, ANIM_EXPORT_QUALITY) };

  if (!showings || (palette && !study (part, frames, showings, palette, error)))
    return FALSE;
  for (guint i = 0; i < showings->len; i++)
    animation.n_frames += count_pieces (&g_array_index (showings, Showing, i));
  return write_frames (part, frames, showings, class, &animation, error)
         && export_part_take_file (part, g_steal_pointer (&file), error);
}

static gboolean
run_gif (const AnimExportPart *part, GError **error)
{
  g_autoptr (AnimGifPalette) palette =
      anim_gif_palette_new (anim_export_get_option (&part->job, ANIM_EXPORT_DITHER));

  return run (part, &anim_gif_encoder, 100, palette, error);
}

/* Its delays are fractions, so they can be exact. */
static gboolean
run_apng (const AnimExportPart *part, GError **error)
{
  return run (part, &anim_apng_encoder, part->doc->rate.num <= G_MAXUINT16 ? part->doc->rate.num : 1000, NULL,
              error);
}

static gboolean
run_webp (const AnimExportPart *part, GError **error)
{
  return run (part, &anim_webp_encoder, 1000, NULL, error);
}

#define OPTIONS (FILM_OPTIONS | ANIM_EXPORT_BIT (ONCE))

const AnimExporter anim_exporter_gif = { "gif",
                                         N_ ("Animated GIF"),
                                         "gif",
                                         .options = OPTIONS | ANIM_EXPORT_BIT (DITHER),
                                         .largest_side = ANIM_MAX_VIDEO,
                                         .has_alpha = TRUE,
                                         .run = run_gif };

const AnimExporter anim_exporter_apng = { "apng",
                                          N_ ("Animated PNG"),
                                          "apng",
                                          "png",
                                          .options = OPTIONS | ANIM_EXPORT_BIT (SMALLEST),
                                          .largest_side = ANIM_MAX_VIDEO,
                                          .has_alpha = TRUE,
                                          .run = run_apng };

const AnimExporter anim_exporter_webp = { "webp",
                                          N_ ("Animated WebP"),
                                          "webp",
                                          .options = OPTIONS | ANIM_EXPORT_BIT (QUALITY),
                                          .largest_side = ANIM_MAX_VIDEO,
                                          .has_alpha = TRUE,
                                          .run = run_webp };

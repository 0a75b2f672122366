/* The waveform on a bar: the peaks of its sound, with their average inside. */
#include "doc/strip.h"
#include "render/sound-mix.h"
#include "timeline/timeline-private.h"

/* Seconds. A column takes in at least a cycle of a low voice, so that syllables show and not their pitch. */
#define LEAST_SPAN 0.008

/* A sound fills its bar at its loudest, unless that is below this. */
#define FAINTEST 0.05

/* How loud the strip is between two times on the timeline, before its volume. */
static AnimLevel
measure (AnimPeaks *peaks, const AnimStrip *strip, double from, double to)
{
  AnimPass pass;

  if (strip->after < ANIM_AFTER_LOOP)
    to = fmin (to, strip->start + strip->length);
  from = fmax (from, strip->start);
  if (from >= to || !anim_strip_find_pass (strip, (from + to) / 2, &pass))
    return (AnimLevel){ 0 };
  if (to - from >= strip->length)
    return anim_peaks_measure (peaks, strip->in, strip->out);

  double middle = pass.source + ((from + to) / 2 - pass.start) * pass.speed;
  double reach = fmax ((to - from) * strip->speed, LEAST_SPAN) / 2;

  return anim_peaks_measure (peaks, fmax (middle - reach, strip->in), fmin (middle + reach, strip->out));
}

static GArray *
measure_columns (PbTimeline *self, AnimLayer *layer, int n_columns, double width)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  AnimRate rate = view->doc->rate;
  AnimStrip strip = anim_layer_get_strip (layer, rate);
  AnimPeaks *peaks = pb_waveforms_get (self->waveforms, anim_layer_get_link (layer));
  double loudest = fmax (anim_peaks_measure (peaks, 0, INFINITY).peak, FAINTEST);
  GArray *levels = g_array_sized_new (FALSE, FALSE, sizeof (AnimLevel), n_columns);

  for (int i = 0; i < n_columns; i++)
    {
      double from = pb_time_view_frames_at (view, NAMES_WIDTH + i * width);
      double to = pb_time_view_frames_at (view, NAMES_WIDTH + (i + 1) * width);
      AnimLevel level = measure (peaks, &strip, from * rate.den / rate.num, to * rate.den / rate.num);
      double gain =
          level.peak > 0 ? anim_layer_get_volume (layer, anim_time_from_frames (fmax (from, 0), rate)) : 0;

      level = (AnimLevel){ (float) fmin (level.peak * gain / loudest, 1),
                           (float) fmin (level.rms * gain / loudest, 1) };
      g_array_append_val (levels, level);
    }
  return levels;
}

void
pb_timeline_draw_waveform (PbTimeline *self, const PbPainter *p, AnimLayer *layer, double top, double height)
{
  if (!anim_layer_has_sound (layer) || p->width <= NAMES_WIDTH)
    return;

  int scale = gtk_widget_get_scale_factor (p->widget);
  g_autoptr (GArray) levels = measure_columns (self, layer, (p->width - NAMES_WIDTH) * scale, 1.0 / scale);
  double strength = anim_layer_get_setting (layer, ANIM_STRIP_PARAM_MUTED) ? 0.3 : 1;

  for (int is_average = 0; is_average < 2; is_average++)
    {
      for (guint i = 0; i < levels->len; i++)
        {
          AnimLevel level = g_array_index (levels, AnimLevel, i);
          double reach = round ((is_average ? level.rms : level.peak) * height / 2 * scale) / scale;

          if (reach > 0)
            cairo_rectangle (p->cr, NAMES_WIDTH + (double) i / scale, round (top + height / 2) - reach,
                             1.0 / scale, 2 * reach);
        }
      pb_paint_colour (p, p->text, strength * (is_average ? 0.55 : 0.45));
      cairo_fill (p->cr);
    }
}

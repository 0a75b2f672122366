/* How the bar of a reference, a sound or a clip looks on the timeline. */
#include "doc/rig-layer.h"
#include "timeline/timeline-private.h"

#include <glib/gi18n.h>

#define MARGIN 3
#define ICON_ROOM 20

/* Repeats that are narrower than this are drawn as one. */
#define LEAST_REPEAT_WIDTH 8

typedef struct
{
  PbTimeline *timeline;
  const PbPainter *p;
  AnimLayer *layer;
  AnimStrip strip;
  GdkRGBA colour;
  double top, height;
  AnimLayer *rig; /* NULL unless it is a clip's */
} Bar;

gboolean
pb_row_is_strip (const PbRow *row)
{
  return row && row->track.param == ANIM_DRAWINGS && row->track.layer->kind->is_strip;
}

static double
frames_of (const Bar *bar, double seconds)
{
  AnimRate rate = bar->timeline->rows_doc->rate;

  return seconds * rate.num / rate.den;
}

/* A picture shows from the first frame at or after its time, but a sound starts when it starts. */
static double
x_of (const Bar *bar, double seconds)
{
  double frames = frames_of (bar, seconds);

  return pb_time_view_near_x_of (PB_TIME_VIEW (bar->timeline),
                                 bar->layer->kind == &anim_kind_sound ? frames : ceil (frames - 1e-5));
}

static void
path_between (const Bar *bar, double start, double end)
{
  double left = x_of (bar, start) + 1.5;

  pb_path_rounded (bar->p, left, bar->top + 0.5, fmax (x_of (bar, end) - left - 0.5, 1), bar->height - 1);
}

/* What has been trimmed away, which shows how far the bar can be slipped or lengthened. */
static void
draw_spare (const Bar *bar)
{
  const AnimStrip *strip = &bar->strip;
  double early = strip->in / strip->speed;
  double late = fmax (anim_strip_get_source_seconds (bar->layer) - strip->out, 0) / strip->speed;

  path_between (bar, strip->start - (strip->reverse ? late : early),
                strip->start + strip->length + (strip->reverse ? early : late));
  pb_paint_colour (bar->p, bar->colour, 0.45);
  pb_paint_stroke (bar->p, 1, 2);
}

static void
draw_after (const Bar *bar)
{
  PbTimeView *view = PB_TIME_VIEW (bar->timeline);
  const AnimStrip *strip = &bar->strip;
  double end = x_of (bar, strip->start + strip->length);
  double lap = frames_of (bar, strip->length);
  double takeover =
      bar->rig ? anim_rig_layer_find_takeover (bar->rig, strip, bar->timeline->rows_doc->rate) : INFINITY;
  double right = isinf (takeover) ? bar->p->width + 100 : x_of (bar, takeover);

  if (strip->after == ANIM_AFTER_HOLD)
    {
      pb_paint_colour (bar->p, bar->colour, 1);
      pb_paint_fill (bar->p, end, floor (bar->top + bar->height / 2), bar->p->width + 100, 1);
    }
  if (strip->after < ANIM_AFTER_LOOP || lap <= 0 || right <= end)
    return;
  pb_paint_colour (bar->p, bar->colour, 0.14);
  pb_paint_fill (bar->p, end, bar->top, right - end, bar->height);
  pb_paint_colour (bar->p, bar->colour, 0.7);

  double first =
      fmax (floor ((pb_time_view_frames_at (view, NAMES_WIDTH) - frames_of (bar, strip->start)) / lap), 1);

  for (int i = 0; lap * view->frame_width >= LEAST_REPEAT_WIDTH; i++)
    {
      double start = strip->start + (first + i) * strip->length;

      if (x_of (bar, start) >= fmin (bar->p->width, right))
        break;
      path_between (bar, start, fmin (start + strip->length, takeover));
      pb_paint_stroke (bar->p, 1, 3);
    }
  pb_paint_icon (bar->p, anim_after_names[strip->after], 12, end + 11, bar->top + bar->height / 2);
}

/* A slope over the frames in which a clip blends in. */
static void
draw_blend (const Bar *bar)
{
  double seconds = bar->layer->params[ANIM_CLIP_STRIP_PARAM_FADE_IN].value.v[0] / frames_of (bar, 1);
  double left = x_of (bar, bar->strip.start) + 1.5;

  if (seconds <= 0)
    return;
  cairo_move_to (bar->p->cr, left, bar->top + bar->height);
  cairo_line_to (bar->p->cr, x_of (bar, bar->strip.start + seconds), bar->top);
  cairo_line_to (bar->p->cr, left, bar->top);
  pb_paint_colour (bar->p, bar->colour, 0.5);
  cairo_fill (bar->p->cr);
}

/* Its name, and whatever about it is not as it came. */
static char *
dup_caption (AnimLayer *layer, const AnimStrip *strip)
{
  g_autoptr (GError) failure =
      layer->link ? anim_linked_file_dup_failure (anim_layer_get_link (layer)->file) : NULL;
  GString *text = g_string_new (layer->name);

  if (fabs (strip->speed - 1) > 1e-6)
    g_string_append_printf (text, " · %.4g%%", 100 * strip->speed);
  if (strip->reverse)
    g_string_append_printf (text, " · %s", _ ("reversed"));
  if (layer->kind == &anim_kind_reference && !anim_layer_is_guide (layer))
    g_string_append_printf (text, " · %s", _ ("in exports"));
  if (failure)
    g_string_append_printf (text, " · %s", _ ("file missing"));
  return g_string_free (text, FALSE);
}

/* A clip's events. Gives where the first is that leaves room for the bar's icon, or else the bar's end. */
static double
draw_events (const Bar *bar)
{
  static const GdkRGBA colour = { 0.20F, 0.75F, 0.48F, 1 };
  const AnimStrip *strip = &bar->strip;
  AnimLibrary *library = anim_layer_get_library (bar->rig);
  int index = library ? anim_layer_get_setting (bar->layer, ANIM_CLIP_STRIP_PARAM_CLIP) : 0;
  AnimDoc *clip =
      library && index < anim_library_count_clips (library) ? anim_library_get_clip (library, index) : NULL;
  double right = x_of (bar, strip->start + strip->length);

  for (guint i = 0; clip && i < clip->markers->len; i++)
    {
      const AnimMarker *marker =
          &g_array_index (clip->markers, AnimMarker, strip->reverse ? i : clip->markers->len - 1 - i);
      double source = anim_time_to_seconds (anim_time_subtract (marker->time, clip->start));
      double x =
          x_of (bar, strip->start + (strip->reverse ? strip->out - source : source - strip->in) / strip->speed
                         - ANIM_CLIP_SLACK / frames_of (bar, 1));

      if (source < strip->in || x >= right || source > strip->out || x < NAMES_WIDTH)
        continue;
      pb_paint_colour (bar->p, colour, 1);
      pb_paint_fill (bar->p, x + 1, bar->top, 2, bar->height);
      if (x < x_of (bar, strip->start) + 2 * ICON_ROOM)
        continue;
      pb_paint_colour (bar->p, bar->p->text, 0.8);
      if (right - x > 2 * ICON_ROOM && x < bar->p->width)
        pb_paint_text (bar->p, bar->p->small_layout, marker->name, x + 6, bar->top + bar->height / 2,
                       right - x - 9);
      right = x;
    }
  return right;
}

/* It stays in view as a long bar scrolls by. */
static void
draw_caption (const Bar *bar)
{
  const PbPainter *p = bar->p;
  g_autofree char *caption = dup_caption (bar->layer, &bar->strip);
  double left = fmax (x_of (bar, bar->strip.start), NAMES_WIDTH) + 4;
  double room = draw_events (bar) - left - 2;
  double middle = bar->top + MIN (bar->height, LAYER_ROW_HEIGHT - 2 * MARGIN) / 2;

  pb_paint_colour (p, p->text, 0.9);
  if (room >= ICON_ROOM)
    pb_paint_icon (p, bar->layer->kind->icon, 14, left + ICON_ROOM / 2.0, middle);
  if (room >= 2 * ICON_ROOM)
    pb_paint_text (p, p->layout, caption, left + ICON_ROOM + 2, middle, room - ICON_ROOM - 2);
}

/* Over a waveform there is room only for what the row's name does not say. */
static void
draw_tag (const Bar *bar)
{
  const PbPainter *p = bar->p;
  g_autofree char *caption = dup_caption (bar->layer, &bar->strip);
  const char *rest = caption + strlen (bar->layer->name);
  double left = fmax (x_of (bar, bar->strip.start), NAMES_WIDTH) + 4;

  if (!*rest)
    return;
  rest += strlen (" · ");

  int width = pb_paint_measure (p->small_layout, rest) + 8;

  if (left + width > x_of (bar, bar->strip.start + bar->strip.length))
    return;
  pb_path_rounded (p, left, bar->top + 3, width, 16);
  pb_paint_colour (p, p->back, 0.85);
  cairo_fill (p->cr);
  pb_paint_colour (p, p->text, 0.9);
  pb_paint_text (p, p->small_layout, rest, left + 4, bar->top + 11, width);
}

void
pb_timeline_draw_strip (PbTimeline *self, const PbPainter *p, const PbRow *row)
{
  static const GdkRGBA picture_colour = { 0.66F, 0.48F, 0.90F, 1 };
  static const GdkRGBA sound_colour = { 0.20F, 0.70F, 0.50F, 1 };
  AnimLayer *layer = row->track.layer;
  Bar bar = { self,
              p,
              layer,
              anim_layer_get_strip (layer, self->rows_doc->rate),
              layer->kind == &anim_kind_sound ? sound_colour : picture_colour,
              pb_timeline_y_of (self, row) + MARGIN,
              row->height - 2 * MARGIN,
              layer->kind->holder ? anim_doc_get_rig_around (self->rows_doc, layer->id) : NULL };
  gboolean is_current = pb_editor_get_cursor (PB_TIME_VIEW (self)->editor).layer == layer->id;

  if (is_current && bar.strip.after < ANIM_AFTER_LOOP)
    draw_spare (&bar);
  draw_after (&bar);
  path_between (&bar, bar.strip.start, bar.strip.start + bar.strip.length);
  pb_paint_colour (p, bar.colour, is_current ? 0.42 : 0.3);
  cairo_fill_preserve (p->cr);
  pb_paint_colour (p, bar.colour, 1);
  pb_paint_stroke (p, 1, 0);
  if (bar.rig)
    draw_blend (&bar);
  pb_timeline_draw_waveform (self, p, layer, bar.top + 1, bar.height - 2);
  (anim_layer_has_sound (layer) ? draw_tag : draw_caption) (&bar);
}

/* Draws the timeline. Only what is in view is drawn, though finding clones reads all the keys of each row
 * shown. */
#include "timeline/timeline-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_NUMBER_SPACING 30
#define KEY_RADIUS 5.5

/* Krita's, by label. */
static const char *const label_colours[ANIM_MAX_LABEL] = { "#5badd9", "#97ca3f", "#f7e53d", "#ffaa3f",
                                                           "#b1663f", "#ee3233", "#bf6ad1", "#767772" };

typedef struct
{
  PbTimeline *timeline;
  cairo_t *cr;
  PangoLayout *layout;
  int width, height;
  int first_frame, last_frame; /* in view */
  GdkRGBA text, accent, back;
} Painter;

static GdkRGBA
named_colour (PbTimeline *self, const char *name)
{
  GdkRGBA colour = { 0.5F, 0.5F, 0.5F, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)), name, &colour);
  return colour;
}

static void
set_colour (const Painter *p, GdkRGBA colour, double alpha)
{
  cairo_set_source_rgba (p->cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

static void
fill (const Painter *p, double x, double y, double width, double height)
{
  cairo_rectangle (p->cr, x, y, width, height);
  cairo_fill (p->cr);
}

/* Kept near the view, since Cairo's coordinates are fixed-point. */
static double
x_of (const Painter *p, int frame)
{
  return CLAMP (pb_timeline_x_of (p->timeline, frame), -100, p->width + 100);
}

/* Left-aligned, centred on middle, and cut short to fit width. */
static void
draw_text (const Painter *p, const char *text, double x, double middle, double width)
{
  int height = 0;

  pango_layout_set_text (p->layout, text, -1);
  pango_layout_set_width (p->layout, (int) MAX (width, 1) * PANGO_SCALE);
  pango_layout_get_pixel_size (p->layout, NULL, &height);
  cairo_move_to (p->cr, x, round (middle - height / 2.0));
  pango_cairo_show_layout (p->cr, p->layout);
  cairo_new_path (p->cr);
}

static int
text_width (const Painter *p, const char *text)
{
  int width = 0;

  pango_layout_set_text (p->layout, text, -1);
  pango_layout_set_width (p->layout, -1);
  pango_layout_get_pixel_size (p->layout, &width, NULL);
  return width;
}

static void
rounded_rectangle (cairo_t *cr, double x, double y, double width, double height)
{
  double radius = MIN (4, width / 2);

  cairo_new_sub_path (cr);
  cairo_arc (cr, x + width - radius, y + radius, radius, -G_PI_2, 0);
  cairo_arc (cr, x + width - radius, y + height - radius, radius, 0, G_PI_2);
  cairo_arc (cr, x + radius, y + height - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, x + radius, y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static gboolean
is_selected (const Painter *p, const PbRow *row, int frame)
{
  AnimKeyRef key = { row->track.layer->id, row->track.param, frame };

  return g_array_binary_search (p->timeline->selection, &key, anim_key_ref_compare, NULL);
}

/* The drawings that more than one key exposes. */
static GHashTable *
find_clones (AnimSheet *sheet)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GHashTable *clones = g_hash_table_new (NULL, NULL);

  for (int i = 0; i < anim_sheet_count_keys (sheet); i++)
    {
      gpointer drawing = GUINT_TO_POINTER (anim_sheet_get_key (sheet, i)->drawing);

      if (!g_hash_table_add (seen, drawing))
        g_hash_table_add (clones, drawing);
    }
  return clones;
}

/* A drawing is a solid block with its name and a line along its hold; a blank is an empty one with a cross, as
 * on a paper exposure sheet; a clone has a folded corner. */
static void
draw_block (const Painter *p, const PbRow *row, int start, GHashTable *clones)
{
  const AnimKey *key = anim_sheet_get_key (row->track.layer->sheet, anim_track_find_key (row->track, start));
  AnimDrawing *drawing = anim_sheet_get_drawing (row->track.layer->sheet, key->drawing);
  gboolean selected = is_selected (p, row, start);
  double left = x_of (p, start) + 1;
  double width = MAX (x_of (p, anim_track_hold_end (row->track, start)) - left, 1);
  double top = pb_timeline_y_of (p->timeline, row) + 3;
  double height = row->height - 6;
  double middle = top + height / 2;
  const char *name = drawing ? drawing->name : "×";
  GdkRGBA colour = p->accent;

  if (key->label > 0)
    gdk_rgba_parse (&colour, label_colours[key->label - 1]);
  rounded_rectangle (p->cr, left + 0.5, top + 0.5, MAX (width - 1, 0.5), height - 1);
  set_colour (p, drawing || key->label > 0 ? colour : p->text, (drawing ? 0.45 : 0.04) + (selected ? 0.2 : 0));
  cairo_fill_preserve (p->cr);
  set_colour (p, selected || !drawing ? p->text : colour, selected || drawing ? 1 : 0.3);
  cairo_set_line_width (p->cr, selected ? 2 : 1);
  cairo_stroke (p->cr);

  set_colour (p, p->text, drawing ? 1 : 0.6);
  if (drawing && width > 8 && g_hash_table_contains (clones, GUINT_TO_POINTER (drawing->id)))
    {
      cairo_move_to (p->cr, left + 1, top + 1);
      cairo_rel_line_to (p->cr, 7, 0);
      cairo_rel_line_to (p->cr, -7, 7);
      cairo_fill (p->cr);
    }

  int name_width = width > 8 ? text_width (p, name) : G_MAXINT;

  if (name_width > width)
    return;

  double name_left =
      left
      + MAX (floor ((MIN (p->timeline->frame_width, width) - name_width) / 2), name_width + 3 < width ? 2 : 0);

  draw_text (p, name, name_left, middle, name_width + 1);
  set_colour (p, p->text, 0.35);
  if (drawing && left + width - 6 > name_left + name_width + 8)
    fill (p, name_left + name_width + 5, floor (middle), left + width - 6 - (name_left + name_width + 5), 1);
}

static int
first_key_in_view (const Painter *p, AnimTrack track)
{
  int frame = anim_track_previous_frame (track, p->first_frame + 1);

  return frame >= 0 ? frame : anim_track_next_frame (track, -1);
}

static void
draw_drawings (const Painter *p, const PbRow *row)
{
  g_autoptr (GHashTable) clones = find_clones (row->track.layer->sheet);

  for (int frame = first_key_in_view (p, row->track); frame >= 0 && frame <= p->last_frame;
       frame = anim_track_next_frame (row->track, frame))
    draw_block (p, row, frame, clones);

  /* The last drawing goes on showing past its block. */
  int last = anim_track_count_keys (row->track) - 1;

  set_colour (p, p->accent, 1);
  if (last >= 0 && anim_sheet_get_key (row->track.layer->sheet, last)->drawing != ANIM_NO_ID)
    fill (p, x_of (p, anim_track_hold_end (row->track, anim_track_get_frame (row->track, last))),
          floor (pb_timeline_y_of (p->timeline, row) + row->height / 2.0), p->width + 100, 1);
}

static void
draw_still (const Painter *p, const PbRow *row)
{
  double top = pb_timeline_y_of (p->timeline, row);

  set_colour (p, p->text, 0.08);
  fill (p, NAMES_WIDTH, top + 4, p->width, row->height - 8);
  set_colour (p, p->text, 0.55);
  draw_text (p, _ ("Still: the same on every frame"), NAMES_WIDTH + 30, top + row->height / 2.0, p->width);
}

/* A square holds, a diamond moves evenly, a disc eases. */
static void
draw_curve_key (const Painter *p, AnimSegment segment, double x, double y)
{
  if (segment == ANIM_SEGMENT_HOLD)
    cairo_rectangle (p->cr, x - 4.5, y - 4.5, 9, 9);
  else if (segment == ANIM_SEGMENT_LINEAR)
    {
      cairo_move_to (p->cr, x - KEY_RADIUS, y);
      cairo_line_to (p->cr, x, y - KEY_RADIUS);
      cairo_line_to (p->cr, x + KEY_RADIUS, y);
      cairo_line_to (p->cr, x, y + KEY_RADIUS);
      cairo_close_path (p->cr);
    }
  else
    cairo_arc (p->cr, x, y, KEY_RADIUS - 0.5, 0, 2 * G_PI);
}

static void
draw_curve (const Painter *p, const PbRow *row)
{
  AnimCurve *curve = row->track.layer->params[row->track.param].curve;
  GdkRGBA colour = named_colour (p->timeline, "warning_color");
  double middle = floor (pb_timeline_y_of (p->timeline, row) + row->height / 2.0) + 0.5;
  double half = p->timeline->frame_width / 2.0;

  for (int frame = first_key_in_view (p, row->track); frame >= 0 && frame <= p->last_frame;
       frame = anim_track_next_frame (row->track, frame))
    {
      AnimSegment segment = curve->keys[anim_track_find_key (row->track, frame)].segment;
      int next = anim_track_next_frame (row->track, frame);
      double x = floor (x_of (p, frame) + half) + 0.5;

      set_colour (p, colour, 0.6);
      if (next >= 0 && segment != ANIM_SEGMENT_HOLD)
        fill (p, x, middle - 0.5, x_of (p, next) - x_of (p, frame), 1);
      set_colour (p, colour, 1);
      draw_curve_key (p, segment, x, middle);
      cairo_fill_preserve (p->cr);
      set_colour (p, p->text, is_selected (p, row, frame));
      cairo_set_line_width (p->cr, 2);
      cairo_stroke (p->cr);
    }
}

static void
draw_keys (const Painter *p, const PbRow *row)
{
  if (row->track.param != ANIM_DRAWINGS)
    draw_curve (p, row);
  else if (anim_layer_is_animated (row->track.layer))
    draw_drawings (p, row);
  else if (row->track.layer->sheet)
    draw_still (p, row);
}

static void
draw_expander (const Painter *p, double x, double y, gboolean collapsed)
{
  cairo_save (p->cr);
  cairo_translate (p->cr, x, y);
  cairo_rotate (p->cr, collapsed ? 0 : G_PI_2);
  cairo_move_to (p->cr, -2, -4);
  cairo_line_to (p->cr, 3, 0);
  cairo_line_to (p->cr, -2, 4);
  cairo_fill (p->cr);
  cairo_restore (p->cr);
}

static void
draw_name (const Painter *p, const PbRow *row)
{
  AnimLayer *layer = row->track.layer;
  gboolean is_layer = row->track.param == ANIM_DRAWINGS;
  double top = pb_timeline_y_of (p->timeline, row);
  double middle = top + row->height / 2.0;
  double x = 10 + MIN (row->depth, 6) * INDENT + (row->depth > 0 && !layer->kind->has_children ? INDENT : 0);

  if (layer->id == pb_editor_get_cursor (p->timeline->editor).layer)
    {
      set_colour (p, p->accent, is_layer ? 0.3 : 0.15);
      fill (p, 0, top, NAMES_WIDTH, row->height);
      set_colour (p, p->text, 0.06);
      fill (p, NAMES_WIDTH, top, p->width, row->height);
      set_colour (p, p->text, 1);
      fill (p, 0, top, 3, row->height);
    }
  set_colour (p, p->text, 0.08);
  fill (p, 0, top + row->height - 1, p->width, 1);
  set_colour (p, p->text, is_layer && anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE) ? 1 : 0.6);
  if (is_layer && layer->kind->has_children)
    draw_expander (p, x + 4, middle, anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED));
  if (!is_layer || layer->kind->has_children)
    x += INDENT;
  draw_text (p, is_layer ? layer->name : _ (anim_kind_get_param (layer->kind, row->track.param)->title), x,
             middle, NAMES_WIDTH - x - 4);
}

static void
draw_rows (const Painter *p, void (*draw) (const Painter *, const PbRow *), double left)
{
  cairo_save (p->cr);
  cairo_rectangle (p->cr, left, RULER_HEIGHT, p->width, p->height);
  cairo_clip (p->cr);
  for (guint i = 0; i < p->timeline->rows->len; i++)
    {
      const PbRow *row = &g_array_index (p->timeline->rows, PbRow, i);
      double top = pb_timeline_y_of (p->timeline, row);

      if (top + row->height > RULER_HEIGHT && top < p->height)
        draw (p, row);
    }
  cairo_restore (p->cr);
}

/* Numbers fall on even parts of a second, or on whole seconds. */
static int
number_step (const Painter *p, int second)
{
  g_autofree char *longest = g_strdup_printf ("%d", p->last_frame);
  int least = (MAX (MIN_NUMBER_SPACING, text_width (p, longest) + 14) + p->timeline->frame_width - 1)
              / p->timeline->frame_width;
  int step = least;

  while (step < second ? second % step != 0 : step % second != 0)
    step++;
  return step;
}

static void
draw_ruler (const Painter *p)
{
  AnimRate rate = p->timeline->doc->rate;
  int second = MAX ((rate.num + rate.den / 2) / rate.den, 1);
  int step = number_step (p, second);

  for (int frame = MAX (p->first_frame - step, 0); frame <= p->last_frame; frame++)
    {
      double x = x_of (p, frame);
      double tick = frame % step == 0 ? 7 : 4;

      if (frame % step != 0 && p->timeline->frame_width < 8)
        continue;
      set_colour (p, p->text, frame % second == 0 ? 0.25 : 0.05);
      fill (p, x, RULER_HEIGHT, 1, p->height);
      set_colour (p, p->text, 0.35);
      fill (p, x, frame % second == 0 ? 4 : RULER_HEIGHT - tick, 1,
            frame % second == 0 ? RULER_HEIGHT - 4 : tick);
      if (frame % step == 0)
        {
          g_autofree char *number = g_strdup_printf ("%d", frame);

          set_colour (p, p->text, frame % second == 0 ? 1 : 0.65);
          draw_text (p, number, x + MAX (floor ((p->timeline->frame_width - text_width (p, number)) / 2.0), 3),
                     RULER_HEIGHT / 2.0 - 1, 100);
        }
    }
}

static void
draw_range (const Painter *p)
{
  double left = x_of (p, anim_doc_get_first_frame (p->timeline->doc));
  double right = x_of (p, anim_doc_get_last_frame (p->timeline->doc) + 1);

  set_colour (p, p->back, 0.55);
  fill (p, -100, 0, left + 100, p->height);
  fill (p, right + 1, 0, p->width + 100 - right, p->height);
  set_colour (p, p->accent, 1);
  fill (p, left, RULER_HEIGHT - 2, right - left, 2);
}

static PangoLayout *
layout_new (PbTimeline *self)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);

  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  return layout;
}

void
pb_timeline_draw_sheet (PbTimeline *self, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = layout_new (self);
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  Painter p = {
    .timeline = self,
    .cr = cr,
    .layout = layout,
    .width = width,
    .height = gtk_widget_get_height (GTK_WIDGET (self)),
    .first_frame = pb_timeline_frame_at (self, NAMES_WIDTH),
    .last_frame = pb_timeline_frame_at (self, width),
    .text = named_colour (self, "view_fg_color"),
    .accent = named_colour (self, "accent_bg_color"),
    .back = named_colour (self, "view_bg_color"),
  };

  set_colour (&p, p.text, 0.05);
  fill (&p, 0, 0, width, RULER_HEIGHT);
  draw_rows (&p, draw_name, 0);
  set_colour (&p, p.text, 0.2);
  fill (&p, NAMES_WIDTH - 1, 0, 1, p.height);

  cairo_rectangle (cr, NAMES_WIDTH, 0, width, p.height);
  cairo_clip (cr);
  draw_ruler (&p);
  draw_rows (&p, draw_keys, NAMES_WIDTH);
  draw_range (&p);
}

static void
snapshot_text (GtkSnapshot *snapshot, PangoLayout *layout, float x, const GdkRGBA *colour)
{
  int height = 0;

  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (floorf (x), roundf ((float) (RULER_HEIGHT - 2 - height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, colour);
  gtk_snapshot_restore (snapshot);
}

void
pb_timeline_snapshot_playhead (PbTimeline *self, GtkSnapshot *snapshot)
{
  int frame = pb_editor_get_cursor (self->editor).frame;
  g_autoptr (PangoLayout) layout = layout_new (self);
  g_autofree char *number = g_strdup_printf ("%d", frame);
  g_autofree char *seconds =
      g_strdup_printf (_ ("%.2f s"), anim_time_to_seconds (anim_doc_time_of (self->doc, frame)));
  GdkRGBA colour = named_colour (self, "destructive_bg_color");
  GdkRGBA text = named_colour (self, "view_fg_color");
  float x = (float) pb_timeline_x_of (self, frame);
  float height = (float) gtk_widget_get_height (GTK_WIDGET (self));
  int number_width = 0;

  pango_layout_set_text (layout, seconds, -1);
  text.alpha *= 0.7F;
  snapshot_text (snapshot, layout, 10, &text);
  pango_layout_set_text (layout, number, -1);
  pango_layout_get_pixel_size (layout, &number_width, NULL);

  float column = (float) self->frame_width + 1;
  float flag = MAX (column, (float) number_width + 8);

  gtk_snapshot_push_clip (
      snapshot, &GRAPHENE_RECT_INIT (NAMES_WIDTH, 0, (float) gtk_widget_get_width (GTK_WIDGET (self)), height));
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x, 0, flag, RULER_HEIGHT));
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x, 0, 1, height));
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x + column - 1, 0, 1, height));
  colour.alpha = 0.14F;
  gtk_snapshot_append_color (snapshot, &colour, &GRAPHENE_RECT_INIT (x, 0, column, height));
  snapshot_text (snapshot, layout, x + (flag - (float) number_width) / 2, &(GdkRGBA){ 1, 1, 1, 1 });
  gtk_snapshot_pop (snapshot);
}

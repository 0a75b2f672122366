/* How one key looks on the timeline. */
#include "doc/transform-masks.h"
#include "timeline/timeline-private.h"

#include <glib/gi18n.h>

/* Narrower than this, a block is a plain bar. */
#define LEAST_DETAILED 7
#define STRIPE_SPACING 5

/* A name that lacks these is cut short, or in a narrow block left out, lest it run into the next. */
#define NAME_MARGINS 3
#define LEAST_FOR_CUT_NAME 20

/* How far a cycle's badge reaches into the first repeat. */
#define BADGE_ROOM 9

typedef struct
{
  double left, top, width, height;
} Box;

static Box
box_of (PbTimeline *self, const PbRow *row, AnimBlock block)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  double left = pb_time_view_near_x_of (view, block.start) + 1;

  return (Box){ left, pb_timeline_y_of (self, row) + 3,
                fmax (pb_time_view_near_x_of (view, block.end) - left, 1), row->height - 6 };
}

/* Any rule but a plain hold, and a hold too where the layer's default is not one. */
static void
draw_fade (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block, double top, double height)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  const AnimWay *own = &anim_track_get_key (row->track, block.key)->way;
  const AnimWay *way = anim_way_or (own, &row->track.layer->usual_way);
  gboolean is_last = !block.repeated && block.key + 1 == anim_track_count_keys (row->track);

  if (is_last || (anim_way_holds (way) && anim_way_holds (&row->track.layer->usual_way)))
    return;
  pb_path_way (p, way, floor (pb_time_view_x_of (view, block.start)) + 3, top,
               (block.end - block.start) * view->frame_width - 5, height);
  pb_paint_colour (p, p->text, own == way && !block.repeated ? 0.85 : 0.45);
  pb_paint_stroke (p, 1.5, 0);
}

static void
draw_label (const PbPainter *p, int label, double x, double y, double width)
{
  if (label == 0)
    return;
  pb_paint_colour (p, pb_label_colour (label), 1);
  pb_paint_fill (p, x, y, width, 3);
}

/* Gives the width that it took. */
static double
draw_picture (PbTimeline *self, const PbPainter *p, AnimDrawing *drawing, Box box, double alpha)
{
  cairo_surface_t *picture = pb_thumbnails_get (self->thumbnails, self->rows_doc, drawing);
  double width = MIN (PB_THUMBNAIL_WIDTH, box.width - 6);
  double scale = width / PB_THUMBNAIL_WIDTH;

  if (!picture)
    return width + 3;
  cairo_save (p->cr);
  cairo_translate (p->cr, box.left + 3, box.top + 3);
  cairo_scale (p->cr, scale, scale);
  cairo_set_source_surface (p->cr, picture, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (p->cr), CAIRO_FILTER_BILINEAR);
  cairo_paint_with_alpha (p->cr, alpha);
  cairo_restore (p->cr);
  return width + 3;
}

/* The name stays in view as a long hold scrolls by. Gives where it ends. */
static double
draw_name (PbTimeline *self, const PbPainter *p, AnimDrawing *drawing, Box box, double alpha)
{
  const char *name = drawing ? drawing->name : "×";
  double hidden = fmax (NAMES_WIDTH - box.left, 0);
  double middle = box.top + box.height / 2;
  PangoLayout *layout = p->layout;
  double taken = 0;

  box = (Box){ box.left + hidden, box.top, box.width - hidden, box.height };
  if (drawing && self->shows_pictures && box.width > 20)
    taken = draw_picture (self, p, drawing, box, alpha);

  int width = pb_paint_measure (layout, name);

  if (width > box.width - taken - 3)
    {
      layout = p->small_layout;
      width = pb_paint_measure (layout, name);
    }
  if (taken > 0 && width > box.width - taken - 5) /* below the picture, or over its foot */
    {
      middle = box.top + box.height - 8;
      taken = 0;
      pb_paint_colour (p, p->back, 0.75);
      pb_paint_fill (p, box.left + 2, middle - 6, fmin (width + 4, box.width - 4), 13);
    }

  double centred = floor ((fmin (USUAL_FRAME_WIDTH - 1, box.width) - width) / 2);
  double left = box.left + taken + fmax (fmax (centred, 1), fmin (4, floor ((box.width - taken - width) / 2)));

  if (box.width < MIN (width + NAME_MARGINS, LEAST_FOR_CUT_NAME))
    return box.left;
  pb_paint_colour (p, p->text, alpha);
  return left + pb_paint_text (p, layout, name, left, middle, box.left + box.width - left);
}

static void
draw_outline (const PbPainter *p, Box box, GdkRGBA colour, gboolean selected, gboolean is_twin,
              gboolean repeated)
{
  double inset = selected || is_twin ? 1 : 0.5;

  pb_path_rounded (p, box.left + inset, box.top + inset, box.width - 2 * inset, box.height - 2 * inset);
  pb_paint_colour (p, selected || is_twin ? p->text : colour, repeated ? 0.6 : 1);
  pb_paint_stroke (p, 2 * inset, (is_twin && !selected) || repeated ? 3 : 0);
}

static void
draw_folded_corner (const PbPainter *p, Box box)
{
  pb_paint_colour (p, p->text, 0.9);
  cairo_move_to (p->cr, box.left + 1, box.top + 1);
  cairo_rel_line_to (p->cr, 7, 0);
  cairo_rel_line_to (p->cr, -7, 7);
  cairo_fill (p->cr);
}

/* Striped, so that it is told from a drawing by more than its colour. The frames between are left empty. */
static void
draw_baked (const PbPainter *p, Box box, int label, gboolean selected, gboolean repeated)
{
  GdkRGBA colour = pb_named_colour (p->widget, "orange_3");
  double hidden = fmax (floor ((NAMES_WIDTH - box.left) / STRIPE_SPACING), 0) * STRIPE_SPACING;

  cairo_save (p->cr);
  pb_path_rounded (p, box.left, box.top, box.width, box.height);
  pb_paint_colour (p, colour, (repeated ? 0.15 : 0.4) + selected * 0.22);
  cairo_fill_preserve (p->cr);
  cairo_clip (p->cr);
  for (int x = 0; x < fmin (box.width - hidden, p->width) + box.height; x += STRIPE_SPACING)
    {
      cairo_move_to (p->cr, box.left + hidden + x, box.top);
      cairo_rel_line_to (p->cr, -box.height, box.height);
    }
  pb_paint_colour (p, colour, repeated ? 0.4 : 1);
  pb_paint_stroke (p, 1.5, 0);
  cairo_restore (p->cr);
  draw_label (p, label, box.left, box.top + box.height - 4, box.width);
  if (box.width >= LEAST_DETAILED)
    draw_outline (p, box, colour, selected, FALSE, repeated);
}

/* A drawing is a solid block with its name and a line along its hold; a blank is an empty one with a cross, as
 * on a paper exposure sheet; a clone has a colour of its own and a folded corner; a cycle's repeats are faint
 * and dashed. */
static void
draw_drawing (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block, gboolean selected)
{
  AnimSheet *sheet = row->track.layer->sheet;
  const AnimKey *key = anim_sheet_get_key (sheet, block.key);
  AnimDrawing *drawing = anim_sheet_get_drawing (sheet, key->drawing);
  gboolean is_solid = drawing && !block.repeated;
  gboolean is_clone = is_solid && anim_sheet_count_uses (sheet, key->drawing) > 1;
  GdkRGBA colour = is_clone ? pb_named_colour (p->widget, "purple_2") : p->accent;
  double strength = (is_solid ? 0.45 : 0.14) + selected * 0.22;
  Box box = box_of (self, row, block);

  if (!drawing)
    colour = (GdkRGBA){ p->text.red, p->text.green, p->text.blue, 0.35F };
  if (box.width < LEAST_DETAILED)
    {
      pb_paint_colour (p, selected ? p->text : colour, 2 * strength);
      pb_paint_fill (p, box.left, box.top, box.width, box.height);
      draw_label (p, key->head.label, box.left, box.top + box.height - 4, box.width);
      return;
    }
  pb_paint_colour (p, colour, strength);
  pb_path_rounded (p, box.left, box.top, box.width, box.height);
  cairo_fill (p->cr);
  draw_outline (p, box, colour, selected,
                is_clone && g_hash_table_contains (self->twins, GUINT_TO_POINTER (key->drawing)),
                block.repeated);
  draw_fade (self, p, row, block, box.top + 3, box.height - 6);

  double badge = block.repeated && anim_track_find_key_on (row->track, block.start) >= 0 ? BADGE_ROOM : 0;
  Box beside_badge = { box.left + badge, box.top, box.width - badge, box.height };
  double after = draw_name (self, p, drawing, beside_badge, is_solid ? 1 : 0.55) + 5;
  double room = box.left + box.width - 6 - after;

  draw_label (p, block.repeated ? 0 : key->head.label, box.left + 2, box.top + box.height - 5, box.width - 4);
  if (is_clone)
    draw_folded_corner (p, box);
  pb_paint_colour (p, p->text, 0.3);
  if (is_solid && room > 3 && anim_way_holds (&key->head.way) && anim_way_holds (&row->track.layer->usual_way))
    pb_paint_fill (p, after, floor (box.top + box.height / 2), room, 1);
  pb_paint_colour (p, p->text, 1);
  if (is_solid && box.width > 16 && anim_sheet_is_pinned (sheet, drawing->id))
    pb_paint_icon (p, "pin", 10, box.left + box.width - 6, box.top + 6);
}

void
pb_timeline_draw_block (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block,
                        gboolean selected)
{
  const AnimKey *key = anim_sheet_get_key (row->track.layer->sheet, block.key);

  if (row->track.layer->kind != &anim_kind_baked_frames)
    draw_drawing (self, p, row, block, selected);
  else if (key->drawing)
    draw_baked (p, box_of (self, row, block), key->head.label, selected, block.repeated);
}

static const char *
name_held_value (const AnimParamSpec *spec, AnimValue value)
{
  if (spec->type == ANIM_PARAM_CHOICE)
    return _ (spec->choice_titles[(int) value.v[0]]);
  return value.v[0] != 0 ? _ ("On") : _ ("Off");
}

/* What the key holds, beside it. */
static void
draw_held_value (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block, double x)
{
  const AnimParamSpec *spec = anim_track_get_spec (row->track);
  AnimValue value =
      anim_param_spec_clamp (spec, row->track.layer->params[row->track.param].curve->keys[block.key].value);
  Box box = box_of (self, row, block);
  double alpha = block.repeated ? 0.5 : 1;

  if (spec->type == ANIM_PARAM_COLOUR)
    cairo_set_source_rgba (p->cr, value.v[0], value.v[1], value.v[2], value.v[3] * alpha * 0.8);
  else
    pb_paint_colour (p, pb_named_colour (p->widget, "success_color"),
                     spec->type == ANIM_PARAM_SWITCH && value.v[0] == 0 ? 0.03 : 0.16 * alpha);
  pb_paint_fill (p, box.left, box.top, box.width, box.height);
  if (box.width >= LEAST_DETAILED)
    draw_fade (self, p, row, block, box.top + 1, box.height - 2);
  x = fmax (x + 9, NAMES_WIDTH + 4);
  pb_paint_colour (p, p->text, 0.8 * alpha);
  if (spec->type != ANIM_PARAM_COLOUR && box.left + box.width - x > 18)
    pb_paint_text (p, p->small_layout, name_held_value (spec, value), x, box.top + box.height / 2,
                   box.left + box.width - x);
}

/* Keys whose values travel are amber, and those that are held are green. The shape is the way to the next. */
void
pb_timeline_draw_value (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block,
                        gboolean selected)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  const AnimKeyHead *key = anim_track_get_key (row->track, block.key);
  gboolean travels = anim_track_interpolates (row->track);
  const AnimWay *way = travels ? &key->way : anim_way_or (&key->way, &row->track.layer->usual_way);
  GdkRGBA colour = travels ? p->warning : pb_named_colour (p->widget, "success_color");
  double middle = floor (pb_timeline_y_of (self, row) + row->height / 2.0) + 0.5;
  double x = pb_time_view_near_x_of (view, block.start + 0.5) + 0.5;
  gboolean is_last = block.key + 1 == anim_track_count_keys (row->track);

  if (!travels)
    draw_held_value (self, p, row, block, x);
  else if (key->cycle || (!is_last && !anim_way_holds (way)))
    {
      cairo_move_to (p->cr, x, middle);
      cairo_line_to (p->cr, pb_time_view_near_x_of (view, block.end + 0.5), middle);
      pb_paint_colour (p, colour, 0.6);
      pb_paint_stroke (p, 1, key->cycle ? 3 : 0);
    }
  if (block.repeated)
    return;
  draw_label (p, key->label, x - 7.5, middle + KEY_RADIUS + 1, 15);
  pb_path_key (p, way->segment, x, middle, KEY_RADIUS);
  pb_paint_colour (p, colour, 1);
  cairo_fill_preserve (p->cr);
  pb_paint_colour (p, selected ? p->text : p->back, 1);
  pb_paint_stroke (p, selected ? 2 : 1, 0);
}

char *
pb_timeline_describe_block (const PbRow *row, int frame)
{
  AnimBlock block = anim_track_get_block (row->track, frame);
  int unseen = anim_track_count_unseen (row->track, frame);

  if (unseen > 0)
    return g_strdup_printf (
        ngettext ("%d drawing falls just before this frame and is not seen at this frame rate",
                  "%d drawings fall just before this frame and are not seen at this frame rate",
                  (gulong) unseen),
        unseen);
  if (block.repeated)
    return g_strdup (_ ("A cycle repeats the underlined keys until the next key"));
  if (row->track.param != ANIM_DRAWINGS || block.key < 0)
    return NULL;

  AnimSheet *sheet = row->track.layer->sheet;
  AnimDrawing *drawing = anim_sheet_get_drawing (sheet, anim_sheet_get_key (sheet, block.key)->drawing);
  int uses = drawing ? anim_sheet_count_uses (sheet, drawing->id) : 0;

  if (anim_track_has_brief_keys (row->track) && frame != block.start)
    return NULL;
  if (drawing && row->track.layer->kind == &anim_kind_baked_frames)
    return g_strdup (_ ("Baked: this drawing shows in place of the layer and its masks"));
  if (uses < 2)
    return NULL;
  return g_strdup_printf (ngettext ("“%s” is exposed %d time", "“%s” is exposed %d times", (gulong) uses),
                          drawing->name, uses);
}

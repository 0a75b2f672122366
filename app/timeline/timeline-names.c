/* The timeline's left column: names, their switches, and dragging a row to another place. */
#include "doc/edit-layers.h"
#include "doc/shape.h"
#include "doc/strip.h"
#include "timeline/timeline-private.h"

#include <glib/gi18n.h>

#define INDENT 12
#define MOST_INDENTS 4
#define SWITCH_WIDTH 22

typedef struct
{
  int param;
  int slot;          /* from the left, or if negative from the right */
  const char *title; /* untranslated */
  const char *icons[2];
} Switch;

static const Switch switches[] = {
  { ANIM_PARAM_VISIBLE, 0, N_ ("Visible"), { "hidden", "visible" } },
  { ANIM_PARAM_COLLAPSED, 1, N_ ("Collapsed"), { "open", "closed" } },
  { ANIM_PARAM_ONION_SKINS, -3, N_ ("Onion Skins"), { "no-onion", "onion" } },
  { ANIM_STRIP_PARAM_MUTED, -3, N_ ("Muted"), { "audible", "muted" } },
  { ANIM_PARAM_SOLO, -2, N_ ("Solo"), { "no-solo", "solo" } },
  { ANIM_PARAM_LOCKED, -1, N_ ("Locked"), { "unlocked", "locked" } },
};

static double
indent_of (const PbRow *row)
{
  return 4 + SWITCH_WIDTH + MIN (row->depth, MOST_INDENTS) * INDENT;
}

/* The arrow of a row that folds is no setting of its layer. */
static gboolean
is_fold (const PbRow *row, const Switch *which)
{
  return which->param == ANIM_PARAM_COLLAPSED && pb_row_folds (row);
}

/* Its left edge, or -1 if the row does not have it. */
static double
x_of_switch (const PbRow *row, const Switch *which)
{
  if (is_fold (row, which))
    return indent_of (row) - 2;
  if (row->track.param != ANIM_DRAWINGS
      || (which->param == ANIM_PARAM_COLLAPSED && !anim_layer_opens (row->track.layer))
      || !anim_kind_uses_param (row->track.layer->kind, which->param)
      || (which->param == ANIM_STRIP_PARAM_MUTED && !anim_layer_has_sound (row->track.layer)))
    return -1;
  if (which->param == ANIM_STRIP_PARAM_MUTED && row->track.layer->kind == &anim_kind_sound)
    return 4; /* in place of the eye */
  if (which->slot < 0)
    return NAMES_WIDTH - 3 + which->slot * SWITCH_WIDTH;
  return which->slot == 0 ? 4 : indent_of (row) - 2;
}

static const Switch *
switch_at (const PbRow *row, double x)
{
  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      double left = x_of_switch (row, &switches[i]);

      if (left >= 0 && x >= left && x < left + SWITCH_WIDTH)
        return &switches[i];
    }
  return NULL;
}

gboolean
pb_timeline_is_on_name (const PbRow *row, double x)
{
  return x < NAMES_WIDTH && row->track.param == ANIM_DRAWINGS && !switch_at (row, x);
}

static gboolean
is_played (const PbRow *row)
{
  return row->track.param != ANIM_DRAWINGS && row->track.layer->params[row->track.param].clock;
}

char *
pb_timeline_describe_name (const PbRow *row, double x)
{
  const Switch *which = switch_at (row, x);

  if (is_played (row))
    return g_strdup (_ (
        "A parameter plays these keys: 0 is frame 0, and 1 is the last key. To retime them all, key it on “Parameters”."));
  return which ? g_strdup (_ (which->title)) : NULL;
}

static void
draw_switches (PbTimeline *self, const PbPainter *p, const PbRow *row, double middle)
{
  for (const Switch *which = switches; which < switches + G_N_ELEMENTS (switches); which++)
    {
      if (x_of_switch (row, which) < 0)
        continue;

      gboolean on = is_fold (row, which)
                        ? pb_timeline_is_folded (self, row->track.layer)
                        : pb_editor_get_switch (PB_TIME_VIEW (self)->editor, row->track.layer, which->param);
      gboolean stands_out = on && which->param == ANIM_PARAM_SOLO;

      pb_paint_colour (
          p, stands_out ? p->warning : p->text,
          on != (which->param == ANIM_STRIP_PARAM_MUTED) || which->param == ANIM_PARAM_COLLAPSED ? 1 : 0.35);
      pb_paint_icon (p, which->icons[on], 16, x_of_switch (row, which) + SWITCH_WIDTH / 2.0, middle);
    }
}

static void
draw_name (PbTimeline *self, const PbPainter *p, const PbRow *row)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  AnimLayer *layer = row->track.layer;
  gboolean is_layer = row->track.param == ANIM_DRAWINGS;
  double top = pb_timeline_y_of (self, row);
  double middle = top + row->height / 2.0;
  double x =
      indent_of (row) + 4
      + (anim_layer_opens (anim_track_get_owner (row->track)) || pb_row_folds (row) ? SWITCH_WIDTH - 6 : 0)
      + (is_layer ? 0 : INDENT);

  if (row->depth > 0 && !anim_layer_opens (layer) && !pb_row_folds (row))
    x += INDENT;
  if (anim_track_get_owner (row->track)->id == pb_editor_get_cursor (editor).layer)
    {
      gboolean is_current = pb_editor_get_cell (editor).layer == layer->id
                            && pb_editor_get_track (editor).param == row->track.param;

      pb_paint_colour (p, p->accent, is_current ? 0.35 : 0.14);
      pb_paint_fill (p, 0, top, NAMES_WIDTH, row->height);
      pb_paint_colour (p, p->text, is_current);
      pb_paint_fill (p, 0, top, 3, row->height);
    }
  pb_paint_colour (p, p->text, 0.08);
  pb_paint_fill (p, 0, top + row->height - 1, NAMES_WIDTH, 1);
  pb_paint_colour (p, p->text, is_layer && pb_editor_get_switch (editor, layer, ANIM_PARAM_VISIBLE) ? 1 : 0.65);
  if (anim_layer_is_shape (layer))
    x += pb_paint_text (p, p->small_layout, layer->name, x, middle, (NAMES_WIDTH - x) / 2) + 6;
  pb_paint_text (p, p->layout, is_layer ? layer->name : _ (anim_track_get_spec (row->track)->title), x, middle,
                 NAMES_WIDTH - x - 4 - (is_layer ? 3 * SWITCH_WIDTH : 0));
  if (is_played (row))
    pb_paint_icon (p, "driver", 16, 4 + SWITCH_WIDTH / 2.0, middle);
  draw_switches (self, p, row, middle);
}

void
pb_timeline_draw_names (PbTimeView *view, const PbPainter *p)
{
  pb_timeline_draw_rows (PB_TIMELINE (view), p, draw_name);
}

/* Where the dragged layer would go, and the y of that place. */
static AnimPlace
find_landing (PbTimeline *self, double *out_y)
{
  double y = PB_TIME_VIEW (self)->drag.point.y;
  const PbRow *row = pb_timeline_row_near (self, y);
  const PbRow *own = pb_timeline_find_row (self, anim_track_get_owner (row->track)->id, ANIM_DRAWINGS);
  const PbRow *end = &g_array_index (self->rows, PbRow, self->rows->len);
  AnimLayer *layer = own->track.layer;
  AnimPlace place = anim_doc_place_above (self->rows_doc, layer->id);

  *out_y = pb_timeline_y_of (self, own);
  if (y < *out_y + own->height / 2.0)
    return place;
  while (row + 1 < end && row[1].place == own->place)
    row++;
  *out_y = pb_timeline_y_of (self, row) + row->height;
  if (anim_layer_opens (layer) && !anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED))
    return (AnimPlace){ layer->id, G_MAXINT };
  return (AnimPlace){ place.parent, place.index - 1 };
}

void
pb_timeline_draw_row_landing (PbTimeline *self, const PbPainter *p)
{
  double y = 0;

  find_landing (self, &y);
  pb_paint_colour (p, p->text, 1);
  pb_paint_fill (p, 0, MAX (y, RULER_HEIGHT + 1) - 1, p->width, 2);
}

static void
move_row (PbTimeView *view)
{
  PB_TIMELINE (view)->landing = (PbLanding){ PB_LANDING_ROW };
  pb_time_view_redraw (view);
}

static void
drop_row (PbTimeView *view, gboolean apply)
{
  PbTimeline *self = PB_TIMELINE (view);
  AnimId layer = pb_editor_get_cursor (view->editor).layer;
  AnimPlace place = apply ? find_landing (self, &(double){ 0 }) : (AnimPlace){ layer };

  self->landing.kind = PB_LANDING_NONE;
  if (place.parent != layer)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.move-layer", "(uui)", layer, place.parent, place.index);
}

/* The current row cannot be one that is folded away. */
static void
toggle_fold (PbTimeline *self, AnimLayer *layer, AnimCell own_row)
{
  PbTimeView *view = PB_TIME_VIEW (self);

  if (pb_editor_get_cell (view->editor).layer == layer->id)
    pb_editor_go_to_cell (view->editor, own_row, TRUE);
  pb_timeline_toggle_fold (self, layer);
  pb_time_view_refresh (view);
}

const PbGrip *
pb_timeline_press_name (PbTimeline *self, const PbRow *row, double x)
{
  static const PbGrip reordering = { move_row, drop_row, .scrolls_rows = TRUE };
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  const Switch *which = switch_at (row, x);
  AnimCell cell = { row->track.layer->id, row->track.param, pb_editor_get_cursor (editor).frame };

  if (which && is_fold (row, which))
    toggle_fold (self, row->track.layer, cell);
  else if (which)
    pb_editor_toggle_switch (editor, cell.layer, which->param);
  else
    pb_editor_go_to_cell (editor, cell, FALSE);
  return !which && cell.param == ANIM_DRAWINGS ? &reordering : NULL;
}

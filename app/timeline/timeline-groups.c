/* A group's row has no keys of its own. It shows a mark on each frame where something inside has one, and a
 * range on it takes in all that is inside, so a closed group is retimed as one thing. */
#include "timeline/timeline-private.h"

gboolean
pb_row_is_group (const PbRow *row)
{
  return row->track.param == ANIM_DRAWINGS && !row->track.layer->sheet;
}

gboolean
pb_row_has_key_inside (const PbRow *row, int frame)
{
  g_autoptr (GArray) tracks = anim_layer_list_tracks (row->track.doc, row->track.layer);

  for (guint i = 0; i < tracks->len; i++)
    if (anim_track_find_key_on (g_array_index (tracks, AnimTrack, i), frame) >= 0)
      return TRUE;
  return FALSE;
}

enum
{
  HAS_KEY = 1 << 0,
  IS_SELECTED = 1 << 1
};

/* For each column of pixels, what the keys that would be in it are, if they were moved by some frames. */
static guint8 *
survey (PbTimeView *view, GArray *tracks, int width, int by_frames)
{
  const AnimSelection *selection = pb_editor_get_previewed_selection (view->editor);
  guint8 *columns = g_new0 (guint8, (gsize) width + 1);
  int first = (int) fmax (pb_time_view_frame_at (view, NAMES_WIDTH) - by_frames, 0);
  int last = pb_time_view_frame_at (view, width) - by_frames;
  int stride = (int) ceil (1 / view->frame_width);

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);

      for (int frame = anim_track_next_frame (track, first - 1); frame >= 0 && frame <= last;
           frame = anim_track_next_frame (track, frame + stride - 1))
        {
          int x = (int) pb_time_view_near_x_of (view, frame + by_frames + 0.5);

          columns[CLAMP (x, 0, width)] |=
              anim_selection_get_components (selection, track, anim_track_find_key (track, frame))
                  ? HAS_KEY | IS_SELECTED
                  : HAS_KEY;
        }
    }
  return columns;
}

/* As on a property's row. One that is not there yet is faint. */
static void
draw_own_key (const PbPainter *p, double x, double middle, guint8 state)
{
  pb_path_key (p, ANIM_SEGMENT_LINEAR, x + 0.5, middle + 0.5, KEY_RADIUS);
  pb_paint_colour (p, p->warning, state ? 1 : 0.5);
  cairo_fill_preserve (p->cr);
  pb_paint_colour (p, state & IS_SELECTED ? p->text : p->back, 1);
  pb_paint_stroke (p, state & IS_SELECTED ? 2 : 1, 0);
}

void
pb_timeline_draw_group (PbTimeline *self, const PbPainter *p, const PbRow *row)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  g_autoptr (GArray) tracks = anim_layer_list_tracks (row->track.doc, row->track.layer);
  g_autofree guint8 *now = survey (view, tracks, p->width, 0);
  gboolean lands = self->landing.kind == PB_LANDING_KEYS && self->landing.by_layers == 0;
  g_autofree guint8 *landed = lands ? survey (view, tracks, p->width, self->landing.by_frames) : NULL;
  double half = CLAMP (floor (view->frame_width / 5), 0, 3);
  double top = pb_timeline_y_of (self, row) + 8;

  for (int x = NAMES_WIDTH; x < p->width; x++)
    {
      gboolean is_ghost = landed && landed[x] & IS_SELECTED;

      if (!now[x] && !is_ghost)
        continue;
      if (pb_row_folds (row))
        {
          draw_own_key (p, x, top + (row->height - 16) / 2.0, now[x]);
          continue;
        }
      pb_paint_colour (p, is_ghost ? p->warning : p->text, is_ghost || now[x] & IS_SELECTED ? 1 : 0.45);
      pb_paint_fill (p, x - half, top, 2 * half + 1, row->height - 16);
    }
}

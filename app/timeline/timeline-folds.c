/* A layer that has keyed properties but no drawings, such as a camera, folds their rows into its own, which
 * marks all their keys. This is only how the timeline shows it: commands still step through every row. */
#include "doc/camera.h"
#include "doc/shape.h"
#include "timeline/timeline-private.h"

static gboolean
can_fold (AnimLayer *layer)
{
  return !layer->sheet && !layer->kind->is_strip && !anim_layer_opens (layer) && !anim_layer_is_shape (layer);
}

/* Its layer's own row is the last one listed that is no property's. */
void
pb_timeline_note_param_row (PbTimeline *self, AnimTrack track)
{
  for (guint i = self->rows->len; can_fold (track.layer) && i-- > 0;)
    {
      PbRow *row = &g_array_index (self->rows, PbRow, i);

      if (row->track.param == ANIM_DRAWINGS)
        {
          row->last_param = track.param;
          return;
        }
    }
}

gboolean
pb_row_folds (const PbRow *row)
{
  return row->last_param != ANIM_DRAWINGS;
}

/* A camera starts folded, since its three properties are keyed together. */
gboolean
pb_timeline_is_folded (PbTimeline *self, AnimLayer *layer)
{
  return can_fold (layer)
         && (layer->kind == &anim_kind_camera)
                != g_hash_table_contains (self->refolded, GUINT_TO_POINTER (layer->id));
}

void
pb_timeline_toggle_fold (PbTimeline *self, AnimLayer *layer)
{
  if (!g_hash_table_remove (self->refolded, GUINT_TO_POINTER (layer->id)))
    g_hash_table_add (self->refolded, GUINT_TO_POINTER (layer->id));
  self->folds_changed = TRUE;
}

void
pb_timeline_unfold_current (PbTimeline *self)
{
  AnimTrack track = pb_editor_get_track (PB_TIME_VIEW (self)->editor);

  if (track.param != ANIM_DRAWINGS && pb_timeline_is_folded (self, track.layer))
    pb_timeline_toggle_fold (self, track.layer);
}

void
pb_timeline_select_between (PbTimeline *self, AnimCell from, AnimCell to)
{
  const PbRow *first = pb_timeline_find_row (self, from.layer, from.param);
  const PbRow *last = pb_timeline_find_row (self, to.layer, to.param);

  if (first && last && first > last && pb_row_folds (first))
    from.param = first->last_param;
  else if (first && last && first <= last && pb_row_folds (last))
    to.param = last->last_param;
  pb_editor_select_between (PB_TIME_VIEW (self)->editor, from, to);
}

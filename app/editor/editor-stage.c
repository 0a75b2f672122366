/* Opening and closing clips, and putting their edits into the shot. */
#include "base/error.h"
#include "editor/editor-clips.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

AnimStage *
pb_editor_get_stage (PbEditor *self)
{
  return self->staged ? anim_doc_get_stage (self->staged) : NULL;
}

AnimDoc *
pb_editor_get_shot (PbEditor *self)
{
  return anim_history_get_doc (self->history);
}

AnimCursor
pb_editor_get_shot_cursor (PbEditor *self)
{
  if (!self->staged)
    return self->cursor;
  return (AnimCursor){ anim_stage_frame_to_shot (self->staged, self->cursor.frame),
                       pb_editor_get_stage (self)->home.layer };
}

AnimLayer *
pb_editor_get_rig (PbEditor *self)
{
  AnimDoc *shot = pb_editor_get_shot (self);
  AnimLayer *rig =
      anim_doc_get_rig_around (shot, self->staged ? pb_editor_get_stage (self)->ref.rig : self->cursor.layer);
  g_autoptr (GPtrArray) all = rig ? NULL : anim_doc_list_rigs (shot);

  return all && all->len > 0 ? all->pdata[0] : rig;
}

AnimClipRef
pb_editor_get_clip (PbEditor *self)
{
  AnimLayer *rig = pb_editor_get_rig (self);
  AnimLayer *layer = pb_editor_get_layer (self);

  if (self->staged)
    return pb_editor_get_stage (self)->ref;
  return (AnimClipRef){ rig ? rig->id : ANIM_NO_ID,
                        layer && layer->kind == &anim_kind_clip_strip
                            ? anim_layer_get_setting (layer, ANIM_CLIP_STRIP_PARAM_CLIP)
                            : -1 };
}

AnimDoc *
pb_editor_restage (PbEditor *self, AnimDoc *shot)
{
  AnimStage *stage = pb_editor_get_stage (self);

  return anim_doc_stage_clip (shot, stage->ref, stage->home, stage->search, stage);
}

guint
pb_editor_set_stage (PbEditor *self, AnimClipRef ref)
{
  AnimStage *old = pb_editor_get_stage (self);
  AnimCursor home = pb_editor_get_shot_cursor (self);
  gboolean same = old ? old->ref.rig == ref.rig && old->ref.clip == ref.clip : ref.rig == ANIM_NO_ID;
  g_autoptr (AnimDoc) earlier = self->staged;

  if (old) /* looking through the clips does not move the shot's playhead */
    home = old->home;
  self->staged =
      anim_doc_stage_clip (pb_editor_get_shot (self), ref, home, old ? old->search : NULL, same ? old : NULL);
  if (same && (self->staged != NULL) == (old != NULL))
    return 0;
  self->row = ANIM_DRAWINGS;
  self->shapes.row = ANIM_NO_ID;
  self->has_corners = FALSE;
  self->current_param = ANIM_PARAM_OPACITY;
  g_array_set_size (self->shapes.chosen, 0);
  anim_selection_clear (self->selection);
  return PB_CHANGE_CLIP | PB_CHANGE_LAYER | PB_CHANGE_FRAME | PB_CHANGE_VIEW;
}

gboolean
pb_editor_open_clip (PbEditor *self, AnimClipRef ref)
{
  AnimCursor cursor = pb_editor_get_shot_cursor (self);
  AnimLibrary *library = anim_layer_get_library (anim_doc_get_layer (pb_editor_get_shot (self), ref.rig));
  gboolean was_playing = self->staged && pb_editor_is_playing (self);

  if (!library || ref.clip < 0 || ref.clip >= anim_library_count_clips (library))
    {
      pb_editor_notify (self, "%s", _ ("There is no such clip"));
      return FALSE;
    }
  if (self->staged && pb_editor_get_stage (self)->ref.rig == ref.rig
      && pb_editor_get_stage (self)->ref.clip == ref.clip)
    return TRUE;
  pb_editor_set_playing (self, FALSE);
  cursor.layer = self->staged ? self->cursor.layer : ANIM_NO_ID; /* a node stays current from clip to clip */
  self->stage_changes |= pb_editor_set_stage (self, ref);
  cursor.frame = anim_stage_frame_from_shot (self->staged, pb_editor_get_stage (self)->home.frame);
  pb_editor_show_new_doc (self, cursor, NULL);
  pb_editor_set_playing (self, was_playing);
  return TRUE;
}

void
pb_editor_close_clip (PbEditor *self)
{
  if (!self->staged)
    return;
  pb_editor_set_playing (self, FALSE);

  AnimCursor cursor = pb_editor_get_shot_cursor (self);

  self->stage_changes |= pb_editor_set_stage (self, (AnimClipRef){ 0 });
  pb_editor_show_new_doc (self, cursor, NULL);
}

gboolean
pb_editor_shows_track (PbEditor *self, AnimTrack track)
{
  return !self->staged
         || (track.layer && anim_stage_lists (pb_editor_get_stage (self), track.layer, track.param));
}

void
pb_editor_search_tracks (PbEditor *self, const char *text)
{
  AnimStage *stage = pb_editor_get_stage (self);

  if (!stage)
    return;

  g_autoptr (AnimDoc) earlier = self->staged;

  self->staged = anim_doc_stage_clip (stage->shot, stage->ref, stage->home, text, stage);
  anim_selection_clear (self->selection); /* or an edit would reach rows that are out of sight */
  pb_editor_emit (self, PB_CHANGE_DOC | PB_CHANGE_SELECTION);

  g_autoptr (GArray) rows = anim_doc_list_rows (self->staged);

  if (rows->len > 0 && !pb_editor_shows_track (self, pb_editor_get_track (self)))
    pb_editor_go_to_cell (
        self, (AnimCell){ g_array_index (rows, AnimRow, 0).track.layer->id, ANIM_DRAWINGS, self->cursor.frame },
        FALSE);
}

void
pb_editor_refuse_in_clip (PbEditor *self, const char *message)
{
  g_autoptr (GError) error = g_error_new_literal (ANIM_ERROR, ANIM_ERROR_IN_CLIP, message);

  pb_editor_refuse (self, error, ANIM_DRAWINGS);
}

gboolean
pb_editor_check_in_shot (PbEditor *self)
{
  if (self->staged)
    pb_editor_refuse_in_clip (self, _ ("That is for the shot, and a clip is open"));
  return !self->staged;
}

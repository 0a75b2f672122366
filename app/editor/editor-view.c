/* What the canvas shows besides the document at the cursor: a flip to a neighbour, and onion skins, which may
 * be off their pegs. None of it is an edit. */
#include "doc/edit-params.h"
#include "doc/neighbours.h"
#include "editor/editor-private.h"
#include "editor/tools.h"

#define MOST_FLIPPED 100

int
pb_editor_flip (PbEditor *self, int by_poses)
{
  int frames[MOST_FLIPPED];
  AnimNeighbourFilter filter = { g_settings_get_boolean (self->settings, "onion-wraps"), TRUE };
  int found = 0;

  pb_editor_settle (self);
  if (by_poses != 0 && pb_editor_get_layer (self))
    found =
        anim_doc_find_neighbours (pb_editor_get_doc (self), pb_editor_get_layer (self), self->cursor.frame,
                                  by_poses < 0 ? -1 : 1, filter, frames, MIN (ABS (by_poses), MOST_FLIPPED));

  int frame = found > 0 ? frames[found - 1] : self->cursor.frame;

  if (frame != self->flipped_to)
    {
      self->flipped_to = frame;
      pb_editor_emit (self, PB_CHANGE_VIEW);
    }
  return by_poses < 0 ? -found : found;
}

void
pb_editor_end_flip (PbEditor *self)
{
  self->flipped_to = -1;
  pb_editor_emit (self, PB_CHANGE_VIEW);
}

void
pb_editor_show_again (PbEditor *self)
{
  pb_editor_emit (self, PB_CHANGE_VIEW);
}

int
pb_editor_get_shown_frame (PbEditor *self)
{
  return self->flipped_to >= 0 ? self->flipped_to : self->cursor.frame;
}

/* The skins of flat colour would be taken for paint, so while the fill reads another layer they are that one's.
 */
static AnimId
choose_skinned_layer (PbEditor *self)
{
  g_autofree char *tool = g_settings_get_string (self->settings, "tool");
  AnimId lines = self->references[PB_READER_FILL];

  return g_str_equal (tool, "fill") && anim_doc_get_parent (pb_editor_get_doc (self), lines)
             ? lines
             : self->cursor.layer;
}

gboolean
pb_editor_get_onion_skins (PbEditor *self, AnimOnionSkins *out_skins)
{
  if (pb_editor_is_playing (self) || self->flipped_to >= 0)
    return FALSE;
  *out_skins = pb_settings_get_onion_skins (self->settings);
  out_skins->off_pegs = self->off_pegs;
  if (!anim_doc_has_switch (pb_editor_get_doc (self), ANIM_PARAM_ONION_SKINS))
    out_skins->layer = choose_skinned_layer (self);
  if (!g_settings_get_boolean (self->settings, "onion-skins")) /* pinned drawings stay */
    memset (out_skins->opacities, 0, sizeof out_skins->opacities);
  return TRUE;
}

GArray *
pb_editor_get_off_pegs (PbEditor *self)
{
  return self->off_pegs;
}

void
pb_editor_set_off_pegs (PbEditor *self, AnimOffPegs moved)
{
  AnimOffPegs *old = anim_off_pegs_find (self->off_pegs, moved.skin);

  if (old)
    g_array_remove_index (self->off_pegs, (guint) (old - (AnimOffPegs *) self->off_pegs->data));
  if (moved.turn != 0 || moved.shift.x != 0 || moved.shift.y != 0)
    g_array_append_val (self->off_pegs, moved);
  pb_editor_emit (self, PB_CHANGE_VIEW);
}

static void
reset_pegs (PbEditor *self, int amount, GVariant *unused)
{
  g_array_set_size (self->off_pegs, 0);
  pb_editor_emit (self, PB_CHANGE_VIEW);
}

const PbEditorAction pb_view_actions[] = {
  { "reset-pegs", NULL, reset_pegs },
  { NULL },
};

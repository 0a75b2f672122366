/* Commands on a layer's properties, their keys, and the switches of its row. */
#include "base/error.h"
#include "doc/edit-keys.h"
#include "doc/edit-layers.h"
#include "doc/edit-params.h"
#include "doc/shape.h"
#include "editor/editor-private.h"
#include "editor/editor-shapes.h"

#include <glib/gi18n.h>

static void
set_param (PbEditor *self, AnimCell at, AnimValue value, guint64 gesture)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  const AnimParamSpec *spec = anim_track_get_spec (anim_doc_get_track (doc, at.layer, at.param));

  if (!spec || pb_editor_set_shape_param (self, at, value, gesture))
    return;

  g_autofree char *title = g_strdup_printf (_ ("Change “%s”"), _ (spec->title));
  g_autoptr (GError) error = NULL;
  AnimDoc *edited =
      anim_doc_set_param (doc, at, value, pb_editor_get_auto_key (self) != ANIM_AUTO_KEY_OFF, &error);
  AnimEdit edit = pb_editor_edit (self, title);

  /* Hiding a layer for a moment does not make visibility the thing to key. */
  if (spec->flags & ANIM_PARAM_KEYABLE && (!(spec->flags & ANIM_PARAM_STATE) || !edited))
    self->current_param = at.param;
  edit.gesture = gesture;
  if (edited)
    {
      pb_editor_commit (self, edited, NULL, edit);
      return;
    }
  if (at.layer != self->cursor.layer && at.layer != self->shapes.row) /* the remedy acts on the current layer */
    pb_editor_go_to_layer (self, at.layer);
  pb_editor_refuse (self, error, at.param);
}

void
pb_editor_set_param (PbEditor *self, AnimId layer, int param, AnimValue value, guint64 gesture)
{
  pb_editor_settle (self);
  set_param (self, (AnimCell){ layer, param, self->cursor.frame }, value, gesture);
}

static void
set_property (PbEditor *self, int amount, GVariant *name_and_values)
{
  AnimLayer *layer = pb_editor_get_subject (self);
  const char *name = NULL;
  AnimValue value = pb_value_from_parameter (name_and_values, &name);

  if (layer && anim_kind_find_param (layer->kind, name) >= 0)
    pb_editor_set_param (self, layer->id, anim_kind_find_param (layer->kind, name), value, 0);
}

static void
set_offset (PbEditor *self, int amount, GVariant *frame_x_y)
{
  AnimCell at = { self->cursor.layer, ANIM_PARAM_OFFSET };
  AnimLayer *layer = pb_editor_get_layer (self);
  AnimValue value = { 0 };

  g_variant_get (frame_x_y, "(idd)", &at.frame, &value.v[0], &value.v[1]);
  at.frame = CLAMP (at.frame, 0, ANIM_MAX_FRAME);
  if (layer && !anim_kind_uses_param (layer->kind, at.param))
    pb_editor_notify (self, _ ("“%s” has no offset to move"), layer->name);
  else
    set_param (self, at, value, 0);
}

static gboolean
is_of_pose (int param)
{
  return (param >= ANIM_SHAPE_X && param <= ANIM_SHAPE_SCALE) || param == ANIM_SHAPE_SCALE_X
         || param == ANIM_SHAPE_SCALE_Y;
}

/* Keys the selected shape's position, rotation and scale, unless some other property of it is being worked on.
 */
static gboolean
key_shape_pose (PbEditor *self, AnimLayer *shape, int param)
{
  g_autoptr (GError) error = NULL;

  if (!shape || shape == pb_editor_get_layer (self) || self->row != ANIM_DRAWINGS)
    return FALSE;
  if (param == ANIM_PARAM_OPACITY
          ? !anim_layer_param_is_initial (shape, param)
          : !is_of_pose (param) && param >= ANIM_SHAPE_X && param < anim_kind_count_params (shape->kind))
    return FALSE;

  AnimDoc *doc = anim_doc_ref (pb_editor_get_doc (self));

  for (int each = ANIM_SHAPE_X; doc && each <= ANIM_SHAPE_SCALE_Y; each++)
    {
      if (!is_of_pose (each) || !anim_layer_uses_param (shape, each))
        continue;

      g_autoptr (AnimDoc) before = doc;

      doc = anim_doc_key_param (before, (AnimCell){ shape->id, each, self->cursor.frame }, &error);
    }
  pb_editor_commit (self, doc, &error, pb_editor_edit (self, _ ("Add Key")));
  return TRUE;
}

/* With no name, the parameter that was changed or chosen last. Toggling removes a key
 * that is there already. */
static void
key_param (PbEditor *self, int toggle, GVariant *name)
{
  AnimTrack track = { pb_editor_get_doc (self), pb_editor_get_subject (self) };
  AnimId subject = track.layer ? track.layer->id : ANIM_NO_ID;
  g_autoptr (AnimSelection) keys = anim_selection_new ();
  g_autoptr (GError) error = NULL;
  int frame = self->cursor.frame;
  int param = name && track.layer ? anim_kind_find_param (track.layer->kind, g_variant_get_string (name, NULL))
                                  : self->current_param;

  if (!name && (pb_editor_key_transform_mask (self, param) || key_shape_pose (self, track.layer, param)))
    return;
  track = anim_doc_get_track (track.doc, subject, param);
  if (!name && pb_editor_get_camera (self) && self->row == ANIM_DRAWINGS && param != ANIM_PARAM_VISIBLE)
    pb_editor_run_now (self, "key-camera", NULL);
  else if (param == ANIM_DRAWINGS || anim_track_find_key_on (track, frame) < 0)
    {
      if (pb_editor_commit (self, anim_doc_key_param (track.doc, (AnimCell){ subject, param, frame }, &error),
                            &error, pb_editor_edit (self, _ ("Add Key"))))
        self->current_param = param;
    }
  else if (toggle)
    {
      anim_selection_add_frames (keys, track, frame, frame + 1);
      pb_editor_commit (self, anim_doc_remove_keys (track.doc, keys, &error), &error,
                        pb_editor_edit (self, _ ("Delete Keys")));
    }
}

static void
set_along_path (PbEditor *self, int param, GVariant *unused)
{
  gboolean shows = param == ANIM_PARAM_VISIBLE;
  g_autoptr (GError) error = NULL;

  pb_editor_commit (
      self, anim_doc_set_switch_along_path (pb_editor_get_doc (self), self->cursor, param, shows, &error),
      &error, pb_editor_edit (self, shows ? _ ("Show Layer") : _ ("Unlock Layer")));
}

/* For an edit to the whole shot that some other layer's lock has refused. */
static void
unlock_keyed_layers (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (pb_editor_get_doc (self));
  AnimDoc *edited = anim_doc_ref (pb_editor_get_doc (self));

  for (guint i = 0; i < tracks->len; i++)
    {
      g_autoptr (AnimDoc) before = edited;

      edited = anim_doc_set_switch_along_path (
          before, (AnimCursor){ 0, g_array_index (tracks, AnimTrack, i).layer->id }, ANIM_PARAM_LOCKED, FALSE,
          NULL);
    }
  pb_editor_commit (self, edited, NULL, pb_editor_edit (self, _ ("Unlock Layers")));
}

gboolean
pb_editor_get_switch (PbEditor *self, AnimLayer *layer, int param)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  gboolean on = anim_layer_evaluate (layer, param, anim_doc_time_of (doc, self->cursor.frame)).v[0] != 0;

  if (param != ANIM_PARAM_ONION_SKINS)
    return on;
  return (on || (layer->id == self->cursor.layer && !anim_doc_has_switch (doc, param)))
         && g_settings_get_boolean (self->settings, "onion-skins");
}

static AnimDoc *
with_skins (AnimDoc *doc, AnimId layer, gboolean on)
{
  return anim_doc_set_param (doc, (AnimCell){ layer, ANIM_PARAM_ONION_SKINS }, (AnimValue){ { on } }, FALSE,
                             NULL);
}

/* The button does what it looks as if it should: it also works the main switch, and a layer that had skins only
 * for being the current one keeps them. */
static void
toggle_skins (PbEditor *self, AnimLayer *layer)
{
  gboolean on = !pb_editor_get_switch (self, layer, ANIM_PARAM_ONION_SKINS);
  AnimDoc *doc = pb_editor_get_doc (self);
  gboolean current_keeps =
      on && pb_editor_get_switch (self, pb_editor_get_layer (self), ANIM_PARAM_ONION_SKINS);
  g_autoptr (AnimDoc) kept = current_keeps ? with_skins (doc, self->cursor.layer, TRUE) : anim_doc_ref (doc);

  if (anim_layer_get_setting (layer, ANIM_PARAM_ONION_SKINS) != on)
    pb_editor_commit (self, with_skins (kept, layer->id, on), NULL, pb_editor_edit (self, _ ("Onion Skins")));
  g_settings_set_boolean (self->settings, "onion-skins",
                          anim_doc_has_switch (pb_editor_get_doc (self), ANIM_PARAM_ONION_SKINS));
}

void
pb_editor_toggle_switch (PbEditor *self, AnimId id, int param)
{
  pb_editor_settle (self);

  AnimLayer *layer = anim_doc_get_layer (pb_editor_get_doc (self), id);

  if (layer && param == ANIM_PARAM_ONION_SKINS)
    toggle_skins (self, layer);
  else if (layer)
    pb_editor_set_param (self, id, param, (AnimValue){ { !pb_editor_get_switch (self, layer, param) } }, 0);
}

static void
toggle_switch (PbEditor *self, int param, GVariant *unused)
{
  pb_editor_toggle_switch (self, self->cursor.layer, param);
}

static GVariant *
get_state (PbEditor *self, int param)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  return g_variant_new_boolean (layer && pb_editor_get_switch (self, layer, param));
}

static GVariant *
get_visible (PbEditor *self)
{
  return get_state (self, ANIM_PARAM_VISIBLE);
}

static GVariant *
get_locked (PbEditor *self)
{
  return get_state (self, ANIM_PARAM_LOCKED);
}

static GVariant *
get_solo (PbEditor *self)
{
  return get_state (self, ANIM_PARAM_SOLO);
}

static GVariant *
get_skins (PbEditor *self)
{
  return get_state (self, ANIM_PARAM_ONION_SKINS);
}

static void
end_solo (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_commit (self, anim_doc_clear_switch (pb_editor_get_doc (self), ANIM_PARAM_SOLO), NULL,
                    pb_editor_edit (self, _ ("End Solo")));
}

static void
set_in_timeline (PbEditor *self, int listed, GVariant *unused)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    anim_doc_set_in_timeline (pb_editor_get_doc (self), self->cursor.layer, listed, &error),
                    &error, pb_editor_edit (self, listed ? _ ("Add to Timeline") : _ ("Remove from Timeline")));
}

static void
set_usual_way (PbEditor *self, int amount, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  AnimWay way;

  pb_editor_commit (self,
                    pb_way_from_parameter (parameter, &way, &error)
                        ? anim_doc_set_usual_way (pb_editor_get_doc (self), self->cursor.layer, &way, &error)
                        : NULL,
                    &error, pb_editor_edit (self, _ ("Change the Layer’s Fade")));
}

static GVariant *
get_usual_way (PbEditor *self)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  return g_variant_new_string (layer ? anim_way_get_name (&layer->usual_way) : "");
}

const PbEditorAction pb_property_actions[] = {
  { "set-property", "(sad)", set_property },
  { "set-offset", "(idd)", set_offset },
  { "key-current-property", NULL, key_param, FALSE },
  { "toggle-property-key", "s", key_param, TRUE },
  { "unlock-layer", NULL, set_along_path, ANIM_PARAM_LOCKED },
  { "unlock-keyed-layers", NULL, unlock_keyed_layers },
  { "show-layer", NULL, set_along_path, ANIM_PARAM_VISIBLE },
  { "layer-visible", NULL, toggle_switch, ANIM_PARAM_VISIBLE, .get_state = get_visible },
  { "layer-locked", NULL, toggle_switch, ANIM_PARAM_LOCKED, .get_state = get_locked },
  { "layer-solo", NULL, toggle_switch, ANIM_PARAM_SOLO, .get_state = get_solo },
  { "layer-onion-skins", NULL, toggle_switch, ANIM_PARAM_ONION_SKINS, .get_state = get_skins },
  { "end-solo", NULL, end_solo },
  { "add-to-timeline", NULL, set_in_timeline, TRUE },
  { "remove-from-timeline", NULL, set_in_timeline, FALSE },
  { "set-layer-fade", "s", set_usual_way, .get_state = get_usual_way },
  { "set-layer-custom-fade", "(dddd)", set_usual_way },
  { NULL },
};

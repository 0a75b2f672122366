/* Commands on the camera, and looking through it. */
#include "base/error.h"
#include "doc/camera.h"
#include "doc/edit-params.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

static const int moves[] = { ANIM_CAMERA_PARAM_POSITION, ANIM_CAMERA_PARAM_ZOOM, ANIM_CAMERA_PARAM_ROTATION };

AnimLayer *
pb_editor_get_camera (PbEditor *self)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  return layer && layer->kind == &anim_kind_camera ? layer : NULL;
}

gboolean
pb_editor_looks_through (PbEditor *self)
{
  return self->looks_through && anim_doc_has_camera (pb_editor_get_doc (self));
}

static void
refuse_for_no_camera (PbEditor *self)
{
  g_autoptr (GError) error = NULL;

  anim_fail (&error, ANIM_ERROR_REFUSED, _ ("No camera is visible. Add one from Layers ▸ New Other Layer."));
  pb_editor_refuse (self, error, ANIM_DRAWINGS);
}

/* Makes the camera in force the current layer, unless one is already. */
static AnimLayer *
go_to_camera (PbEditor *self)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimLayer *camera = anim_doc_find_camera (doc, anim_doc_time_of (doc, self->cursor.frame));

  if (!pb_editor_get_camera (self) && camera)
    pb_editor_go_to_layer (self, camera->id);
  if (!pb_editor_get_camera (self))
    refuse_for_no_camera (self);
  return pb_editor_get_camera (self);
}

/* Only what differs is changed, and so needs a key. */
static void
set_camera (PbEditor *self, int amount, GVariant *x_y_zoom_degrees)
{
  AnimLayer *camera = go_to_camera (self);
  g_autoptr (AnimDoc) doc = anim_doc_ref (pb_editor_get_doc (self));
  gboolean auto_key = pb_editor_get_auto_key (self) != ANIM_AUTO_KEY_OFF;
  AnimValue values[G_N_ELEMENTS (moves)] = { 0 };

  g_variant_get (x_y_zoom_degrees, "(dddd)", &values[0].v[0], &values[0].v[1], &values[1].v[0],
                 &values[2].v[0]);
  for (gsize i = 0; camera && i < G_N_ELEMENTS (moves); i++)
    {
      AnimValue now = anim_layer_evaluate (camera, moves[i], anim_doc_time_of (doc, self->cursor.frame));

      if (now.v[0] == values[i].v[0] && now.v[1] == values[i].v[1])
        continue;

      g_autoptr (AnimDoc) before = doc;
      g_autoptr (GError) error = NULL;

      self->current_param = moves[i];
      doc = anim_doc_set_param (before, (AnimCell){ camera->id, moves[i], self->cursor.frame }, values[i],
                                auto_key, &error);
      if (!doc)
        {
          pb_editor_refuse (self, error, moves[i]);
          return;
        }
    }
  pb_editor_commit (self, g_steal_pointer (&doc), NULL, pb_editor_edit (self, _ ("Move the Camera")));
}

static void
key_camera (PbEditor *self, int amount, GVariant *unused)
{
  AnimLayer *camera = go_to_camera (self);
  AnimDoc *doc = anim_doc_ref (pb_editor_get_doc (self));
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; camera && doc && i < G_N_ELEMENTS (moves); i++)
    {
      g_autoptr (AnimDoc) before = doc;

      doc = anim_track_find_key_on (anim_doc_get_track (before, camera->id, moves[i]), self->cursor.frame) >= 0
                ? anim_doc_ref (before)
                : anim_doc_key_param (before, (AnimCell){ camera->id, moves[i], self->cursor.frame }, &error);
    }
  pb_editor_commit (self, doc, &error, pb_editor_edit (self, _ ("Key the Camera")));
}

static void
look_through (PbEditor *self, int amount, GVariant *unused)
{
  if (!anim_doc_has_camera (pb_editor_get_doc (self)))
    {
      refuse_for_no_camera (self);
      return;
    }
  self->looks_through = !self->looks_through;
  pb_editor_emit (self, PB_CHANGE_VIEW);
}

static GVariant *
get_looking (PbEditor *self)
{
  return g_variant_new_boolean (pb_editor_looks_through (self));
}

const PbEditorAction pb_camera_actions[] = {
  { "set-camera", "(dddd)", set_camera },
  { "key-camera", NULL, key_camera },
  { "look-through", NULL, look_through, .edits_nothing = TRUE, .get_state = get_looking },
  { NULL },
};

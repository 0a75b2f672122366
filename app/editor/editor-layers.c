/* Commands on layers and their properties. */
#include "doc/edit-layers.h"
#include "doc/edit-params.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

enum
{
  ANIMATED_LAYER,
  STILL_LAYER,
  GROUP
};

/* Above the current layer, or inside it if it is an open group. */
static void
add_layer (PbEditor *self, int what, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimLayer *current = pb_editor_get_layer (self);
  AnimPlace place = anim_doc_place_above (doc, self->cursor.layer);
  AnimEdit edit = pb_editor_edit (self, what == GROUP ? _ ("New Group") : _ ("New Layer"));
  g_autoptr (GError) error = NULL;

  if (what != GROUP && current && current->kind->has_children
      && !anim_layer_get_setting (current, ANIM_PARAM_COLLAPSED))
    place = (AnimPlace){ current->id, anim_layer_count_children (current) };

  AnimDoc *edited = anim_doc_add_layer (doc, what == GROUP ? &anim_kind_group : &anim_kind_paint,
                                        what == ANIMATED_LAYER, place, &edit.after.layer, &error);

  pb_editor_commit (self, edited, &error, edit);
}

/* The sibling below, or else the one above, or else the group around. */
static AnimId
neighbour_of (AnimDoc *doc, AnimId layer)
{
  AnimPlace above = anim_doc_place_above (doc, layer);
  AnimLayer *parent = anim_doc_get_layer (doc, above.parent);
  int index = above.index >= 2 ? above.index - 2 : above.index;

  return index < anim_layer_count_children (parent) ? anim_layer_get_child (parent, index)->id : parent->id;
}

static void
delete_layer (PbEditor *self, int amount, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimEdit edit = pb_editor_edit (self, _ ("Delete Layer"));
  g_autoptr (GError) error = NULL;

  edit.after.layer = neighbour_of (doc, self->cursor.layer);
  pb_editor_commit (self, anim_doc_remove_layer (doc, self->cursor.layer, &error), &error, edit);
}

static void
step_layer (PbEditor *self, int direction, GVariant *unused)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self, anim_doc_step_layer (pb_editor_get_doc (self), self->cursor.layer, direction, &error),
                    &error, pb_editor_edit (self, _ ("Move Layer")));
}

static void
move_layer (PbEditor *self, int amount, GVariant *layer_parent_index)
{
  AnimEdit edit = pb_editor_edit (self, _ ("Move Layer"));
  g_autoptr (GError) error = NULL;
  AnimPlace place;

  g_variant_get (layer_parent_index, "(uui)", &edit.after.layer, &place.parent, &place.index);
  pb_editor_commit (self, anim_doc_move_layer (pb_editor_get_doc (self), edit.after.layer, place, &error),
                    &error, edit);
}

static void
name_layer (PbEditor *self, int amount, GVariant *name)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    anim_doc_rename_layer (pb_editor_get_doc (self), self->cursor.layer,
                                           g_variant_get_string (name, NULL), &error),
                    &error, pb_editor_edit (self, _ ("Rename Layer")));
}

static void
go_to_layer (PbEditor *self, int direction, GVariant *unused)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (pb_editor_get_doc (self)->root);
  guint index = 0;

  if (g_ptr_array_find (layers, pb_editor_get_layer (self), &index) && index + direction >= 1
      && index + direction < layers->len)
    pb_editor_go_to_layer (self, ((AnimLayer *) layers->pdata[index + direction])->id);
}

void
pb_editor_set_param (PbEditor *self, AnimId layer, int param, AnimValue value, guint64 gesture)
{
  pb_editor_settle (self);

  AnimDoc *doc = pb_editor_get_doc (self);
  const AnimParamSpec *spec = anim_kind_get_param (anim_doc_get_layer (doc, layer)->kind, param);
  g_autofree char *title = g_strdup_printf (_ ("Change “%s”"), _ (spec->title));
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = anim_doc_set_param (doc, (AnimKeyRef){ layer, param, self->cursor.frame }, value,
                                        pb_editor_get_auto_key (self) != ANIM_AUTO_KEY_OFF, &error);
  AnimEdit edit = pb_editor_edit (self, title);

  if (spec->flags & ANIM_PARAM_KEYABLE)
    self->current_param = param;
  edit.gesture = gesture;
  if (edited)
    pb_editor_commit (self, edited, NULL, edit);
  else
    pb_editor_refuse (self, error, param);
}

static void
set_property (PbEditor *self, int amount, GVariant *name_and_values)
{
  g_autoptr (GVariantIter) numbers = NULL;
  AnimLayer *layer = pb_editor_get_layer (self);
  const char *name = NULL;
  AnimValue value = { 0 };

  g_variant_get (name_and_values, "(&sad)", &name, &numbers);
  for (gsize c = 0; c < MIN (g_variant_iter_n_children (numbers), ANIM_MAX_COMPONENTS); c++)
    g_variant_iter_next (numbers, "d", &value.v[c]);
  if (layer && anim_kind_find_param (layer->kind, name) >= 0)
    pb_editor_set_param (self, layer->id, anim_kind_find_param (layer->kind, name), value, 0);
}

static void
unlock_layer (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_commit (
      self,
      anim_doc_set_switch_along_path (pb_editor_get_doc (self), self->cursor.layer, ANIM_PARAM_LOCKED, FALSE),
      NULL, pb_editor_edit (self, _ ("Unlock Layer")));
}

static void
show_layer (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_commit (
      self,
      anim_doc_set_switch_along_path (pb_editor_get_doc (self), self->cursor.layer, ANIM_PARAM_VISIBLE, TRUE),
      NULL, pb_editor_edit (self, _ ("Show Layer")));
}

const PbEditorAction pb_layer_actions[] = {
  { "new-layer", NULL, add_layer, ANIMATED_LAYER },
  { "new-still-layer", NULL, add_layer, STILL_LAYER },
  { "new-group", NULL, add_layer, GROUP },
  { "delete-layer", NULL, delete_layer },
  { "raise-layer", NULL, step_layer, 1 },
  { "lower-layer", NULL, step_layer, -1 },
  { "move-layer", "(uui)", move_layer },
  { "set-layer-name", "s", name_layer },
  { "layer-above", NULL, go_to_layer, -1 },
  { "layer-below", NULL, go_to_layer, 1 },
  { "set-property", "(sad)", set_property },
  { "unlock-layer", NULL, unlock_layer },
  { "show-layer", NULL, show_layer },
  { NULL },
};

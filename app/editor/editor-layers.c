/* Commands on the layer tree. */
#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/edit-params.h"
#include "doc/kinds.h"
#include "doc/transform-masks.h"
#include "editor/editor-private.h"
#include "ops/grouping.h"

#include <glib/gi18n.h>

enum
{
  ANIMATED_LAYER,
  STILL_LAYER,
  GROUP
};

static void
add (PbEditor *self, const AnimKind *kind, gboolean animated, const char *title)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimPlace place = anim_doc_place_for (doc, kind, self->cursor.layer);
  AnimEdit edit = pb_editor_edit (self, title);
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = kind->is_mask && !anim_doc_get_unlocked_layer (doc, self->cursor.layer, &error)
                        ? NULL
                        : anim_doc_add_layer (doc, kind, animated, place, &edit.after.layer, &error);

  if (edited && kind == &anim_kind_fill)
    {
      g_autoptr (AnimDoc) white = edited;

      edited = anim_doc_set_param (white, (AnimCell){ edit.after.layer, ANIM_FILL_PARAM_COLOUR },
                                   anim_value_from_colour (pb_editor_use_colour (self)), FALSE, &error);
    }
  if (edited && kind == &anim_kind_free_mask)
    {
      g_autoptr (AnimDoc) added = edited;
      AnimTime now = anim_doc_time_of (doc, self->cursor.frame);

      edited = anim_doc_set_param (
          added, (AnimCell){ edit.after.layer, ANIM_FREE_PARAM_PIVOT },
          anim_free_mask_find_middle (added, anim_doc_get_layer (added, place.parent), edit.after.layer, &now),
          FALSE, &error);
    }
  if (!pb_editor_commit (self, edited, &error, edit))
    return;
  if (kind == &anim_kind_transparency_mask)
    pb_editor_notify (self, "%s", _ ("Paint dark to hide the layer, and erase to show it again"));
  if (anim_layer_is_transform (pb_editor_get_layer (self)))
    { /* its handles show at once */
      g_settings_set_string (self->settings, "tool", "transform");
      g_settings_reset (self->settings, "mask-mode");
    }
}

static void
add_layer (PbEditor *self, int what, GVariant *unused)
{
  add (self, what == GROUP ? &anim_kind_group : &anim_kind_paint, what == ANIMATED_LAYER,
       what == GROUP ? _ ("New Group") : _ ("New Layer"));
}

static void
add_of_kind (PbEditor *self, int amount, GVariant *name)
{
  const AnimKind *kind = anim_kind_find (g_variant_get_string (name, NULL));
  g_autoptr (GError) error = NULL;

  if (kind)
    add (self, kind, FALSE, kind->is_mask ? _ ("New Mask") : _ ("New Layer"));
  else if (!anim_fail (&error, ANIM_ERROR_USAGE, _ ("There is no kind of layer “%s”"),
                       g_variant_get_string (name, NULL)))
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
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
duplicate_layer (PbEditor *self, int amount, GVariant *unused)
{
  AnimEdit edit = pb_editor_edit (self, _ ("Duplicate Layer"));
  g_autoptr (GError) error = NULL;
  AnimDoc *edited =
      anim_doc_duplicate_layer (pb_editor_get_doc (self), self->cursor.layer, &edit.after.layer, &error);

  pb_editor_commit (self, edited, &error, edit);
}

static void
group_layers (PbEditor *self, int amount, GVariant *unused)
{
  AnimEdit edit = pb_editor_edit (self, _ ("Put in a Group"));
  g_autoptr (GArray) layers = pb_editor_dup_chosen_layers (self);
  g_autoptr (GError) error = NULL;
  int others = 0;
  AnimDoc *edited =
      anim_doc_group_layers (pb_editor_get_doc (self), layers, &edit.after.layer, &others, &error);

  if (pb_editor_commit (self, edited, &error, edit) && others > 0)
    pb_editor_notify (self,
                      ngettext ("The group also holds %d layer that lay between them",
                                "The group also holds %d layers that lay between them", (gulong) others),
                      others);
}

static void
ungroup_layer (PbEditor *self, int amount, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimLayer *group = pb_editor_get_layer (self);
  int count = group ? anim_layer_count_children (group) : 0;
  AnimEdit edit = pb_editor_edit (self, _ ("Ungroup"));
  g_autoptr (GError) error = NULL;
  gboolean may_differ = FALSE;
  AnimDoc *edited = anim_doc_ungroup (doc, self->cursor.layer, &may_differ, &error);

  edit.after.layer =
      count > 0 ? anim_layer_get_child (group, count - 1)->id : neighbour_of (doc, self->cursor.layer);
  if (pb_editor_commit (self, edited, &error, edit) && may_differ)
    pb_editor_notify (self, "%s", _ ("The layers now blend one by one, which may look different"));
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

const PbEditorAction pb_layer_actions[] = {
  { "new-layer", NULL, add_layer, ANIMATED_LAYER },
  { "new-still-layer", NULL, add_layer, STILL_LAYER },
  { "new-group", NULL, add_layer, GROUP },
  { "new-layer-of-kind", "s", add_of_kind },
  { "delete-layer", NULL, delete_layer },
  { "duplicate-layer", NULL, duplicate_layer },
  { "group-layers", NULL, group_layers },
  { "ungroup-layer", NULL, ungroup_layer },
  { "raise-layer", NULL, step_layer, 1 },
  { "lower-layer", NULL, step_layer, -1 },
  { "move-layer", "(uui)", move_layer },
  { "set-layer-name", "s", name_layer },
  { "layer-above", NULL, go_to_layer, -1, .edits_nothing = TRUE },
  { "layer-below", NULL, go_to_layer, 1, .edits_nothing = TRUE },
  { NULL },
};

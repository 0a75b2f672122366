/* Choosing shapes, and the commands that arrange them. */
#include "editor/shapes-private.h"

#include <glib/gi18n.h>

GPtrArray *
pb_editor_list_shapes (PbEditor *self)
{
  AnimShapes *shapes = anim_doc_get_shapes_at (pb_editor_get_previewed_doc (self), self->cursor);
  GArray *ids =
      self->preview.doc && self->shapes.previewed->len > 0 ? self->shapes.previewed : self->shapes.chosen;
  g_autoptr (GPtrArray) all = shapes && ids->len > 1 ? anim_layer_list_tree (shapes->root) : g_ptr_array_new ();
  g_autoptr (GHashTable) by_id = g_hash_table_new (NULL, NULL);
  GPtrArray *list = g_ptr_array_new ();

  for (guint i = 1; i < all->len; i++)
    g_hash_table_insert (by_id, GUINT_TO_POINTER (((AnimLayer *) all->pdata[i])->id), all->pdata[i]);
  for (guint i = 0; i < ids->len; i++)
    {
      AnimId id = g_array_index (ids, AnimId, i);
      AnimLayer *shape =
          ids->len > 1 ? g_hash_table_lookup (by_id, GUINT_TO_POINTER (id)) : anim_shapes_find (shapes, id);

      if (shape)
        g_ptr_array_add (list, (gpointer) shape);
    }
  return list;
}

AnimLayer *
pb_editor_get_only_shape (PbEditor *self)
{
  g_autoptr (GPtrArray) shapes = pb_editor_list_shapes (self);

  return shapes->len == 1 ? shapes->pdata[0] : NULL;
}

void
pb_editor_choose_shapes (PbEditor *self, const AnimId *ids, guint count)
{
  g_array_append_vals (g_array_set_size (self->shapes.chosen, 0), ids, count);
  g_array_set_size (self->shapes.previewed, 0);
  self->shapes.knot = -1;
  if (self->shapes.row != ANIM_NO_ID)
    self->row = ANIM_DRAWINGS;
  self->shapes.row = ANIM_NO_ID;
  pb_editor_emit (self, PB_CHANGE_LAYER);
}

GArray *
pb_editor_get_spline (PbEditor *self, AnimLayer *shape)
{
  AnimTime time = anim_doc_time_of (pb_editor_get_doc (self), self->cursor.frame);

  return shape && shape->kind == &anim_kind_path ? anim_shape_get_form (shape, time)->spline : NULL;
}

int
pb_editor_get_knot (PbEditor *self)
{
  GArray *spline = pb_editor_get_spline (self, pb_editor_get_only_shape (self));

  return spline && self->shapes.knot < (int) spline->len ? self->shapes.knot : -1;
}

void
pb_editor_choose_knot (PbEditor *self, int knot)
{
  self->shapes.knot = knot;
}

AnimLayer *
pb_editor_get_subject (PbEditor *self)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimLayer *shape = self->shapes.row != ANIM_NO_ID ? anim_doc_find_shape (doc, self->shapes.row).shape : NULL;

  if (!shape && self->shapes.chosen->len > 0)
    shape = anim_shapes_find (anim_doc_get_shapes_at (doc, self->cursor),
                              g_array_index (self->shapes.chosen, AnimId, 0));
  return shape ? shape : pb_editor_get_layer (self);
}

guint
pb_editor_enter_row (PbEditor *self, AnimCell cell, gboolean of_shape)
{
  AnimId row = of_shape ? cell.layer : ANIM_NO_ID;

  if (row == self->shapes.row && (of_shape || cell.param == self->row))
    return 0;
  g_array_append_vals (g_array_set_size (self->shapes.chosen, 0), &row, of_shape);
  self->shapes.knot = -1;
  self->shapes.row = row;
  return PB_CHANGE_LAYER;
}

PbShapeEdit
pb_editor_begin_shapes (PbEditor *self, const char *title)
{
  return (PbShapeEdit){ { pb_editor_get_doc (self), self->cursor, pb_editor_get_auto_key (self),
                          g_array_copy (self->shapes.chosen) },
                        pb_editor_edit (self, title) };
}

void
pb_shape_edit_clear (PbShapeEdit *edit)
{
  g_array_unref (edit->shapes.chosen);
  g_clear_error (&edit->error);
}

gboolean
pb_editor_commit_shapes (PbEditor *self, PbShapeEdit *edit, AnimDoc *edited)
{
  AnimCell refused = edit->shapes.refused;
  GArray *chosen = edit->shapes.chosen;

  if (!edited && refused.layer != ANIM_NO_ID)
    {
      if (!self->preview.running
          && refused.layer != pb_editor_get_subject (self)->id) /* the remedy acts on that */
        pb_editor_choose_shapes (self, &refused.layer, 1);
      self->current_param = refused.param;
      pb_editor_refuse (self, edit->error, refused.param);
      return FALSE;
    }
  edit->step.after.layer = edit->shapes.at.layer;
  if (!pb_editor_commit (self, edited, &edit->error, edit->step))
    return FALSE;
  if (self->preview.running)
    g_array_append_vals (g_array_set_size (self->shapes.previewed, 0), chosen->data, chosen->len);
  else if (chosen->len != self->shapes.chosen->len
           || (chosen->len > 0
               && memcmp (chosen->data, self->shapes.chosen->data, chosen->len * sizeof (AnimId)) != 0))
    pb_editor_choose_shapes (self, (AnimId *) chosen->data, chosen->len);
  return TRUE;
}

AnimLayer *
pb_editor_copy_shapes (PbEditor *self)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, NULL);

  return anim_shape_edit_copy (&edit.shapes);
}

gboolean
pb_editor_add_shapes (PbEditor *self, AnimLayer *group, const char *layer_name, const char *title)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, title);

  return pb_editor_commit_shapes (self, &edit,
                                  anim_shape_edit_add (&edit.shapes, group, layer_name, &edit.error));
}

static void
select_shapes (PbEditor *self, int amount, GVariant *ids)
{
  gsize count = 0;
  const AnimId *list = g_variant_get_fixed_array (ids, &count, sizeof (AnimId));

  pb_editor_choose_shapes (self, list, (guint) count);
}

static void
select_all (PbEditor *self, int amount, GVariant *unused)
{
  AnimShapes *shapes = anim_doc_get_shapes_at (pb_editor_get_doc (self), self->cursor);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (AnimId));

  for (int i = 0; shapes && i < anim_layer_count_children (shapes->root); i++)
    g_array_append_vals (ids, &anim_layer_get_child (shapes->root, i)->id, 1);
  g_settings_set_string (self->settings, "tool", "vector");
  pb_editor_choose_shapes (self, (AnimId *) ids->data, ids->len);
  if (ids->len == 0)
    pb_editor_notify (self, "%s", _ ("This drawing has no shapes"));
}

static const struct
{
  const char *title;
  AnimDoc *(*edit) (AnimShapeEdit *edit, GError **error);
} plain_edits[] = {
  { N_ ("Delete Shapes"), anim_shape_edit_delete },
  { N_ ("Duplicate Shapes"), anim_shape_edit_duplicate },
  { N_ ("Group Shapes"), anim_shape_edit_group },
  { N_ ("Ungroup Shapes"), anim_shape_edit_ungroup },
  { N_ ("Turn into Paths"), anim_shape_edit_make_paths },
};

static void
run_plain (PbEditor *self, int index, GVariant *unused)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ (plain_edits[index].title));

  pb_editor_commit_shapes (self, &edit, plain_edits[index].edit (&edit.shapes, &edit.error));
}

/* With a point chosen, only that goes, while a line is left. */
static void
delete_chosen (PbEditor *self, int amount, GVariant *unused)
{
  int knot = pb_editor_get_knot (self);
  g_autoptr (GArray) spline =
      knot >= 0 ? g_array_copy (pb_editor_get_spline (self, pb_editor_get_only_shape (self))) : NULL;

  if (!spline || spline->len <= 2)
    {
      run_plain (self, 0, NULL);
      return;
    }

  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Delete Point"));

  anim_spline_remove (spline, (guint) knot);
  self->shapes.knot = MAX (knot - 1, 0);
  pb_editor_commit_shapes (self, &edit, anim_shape_edit_set_spline (&edit.shapes, spline, &edit.error));
}

static void
restack (PbEditor *self, int by, GVariant *unused)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Restack Shapes"));

  pb_editor_commit_shapes (self, &edit, anim_shape_edit_restack (&edit.shapes, by, &edit.error));
}

static void
set_name (PbEditor *self, int amount, GVariant *name)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Rename Shape"));

  pb_editor_commit_shapes (
      self, &edit, anim_shape_edit_rename (&edit.shapes, g_variant_get_string (name, NULL), &edit.error));
}

const PbEditorAction pb_shape_actions[] = {
  { "select-shapes", "au", select_shapes },
  { "select-all-shapes", NULL, select_all },
  { "delete-shapes", NULL, delete_chosen },
  { "duplicate-shapes", NULL, run_plain, 1 },
  { "group-shapes", NULL, run_plain, 2 },
  { "ungroup-shapes", NULL, run_plain, 3 },
  { "shapes-to-paths", NULL, run_plain, 4 },
  { "raise-shapes", NULL, restack, 1 },
  { "lower-shapes", NULL, restack, -1 },
  { "shapes-to-front", NULL, restack, ANIM_MAX_SHAPES },
  { "shapes-to-back", NULL, restack, -ANIM_MAX_SHAPES },
  { "set-shape-name", "s", set_name },
  { NULL },
};

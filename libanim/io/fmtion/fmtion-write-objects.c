/* Writes a scene's objects and their tracks. While they are nested and ordered as in the file, each is patched
 * where it is. Otherwise the list of objects is put together again from their texts. */
#include "doc/shape-trim.h"
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

/* One object that is being written. */
typedef struct
{
  FmtionWriter *writer;
  GHashTable *ids; /* a shape's id to its object's in the file */
  AnimLayer *shape;
  const FmtionObject *object; /* NULL if it is new */
  AnimPatch *patch;
  const AnimLiteral *fields;
  GString *properties; /* for a table of them that the object lacks */
} Writing;

/* A holder has its body's. */
static const char *
provide_id (Writing *self)
{
  AnimLayer *shape = self->object && self->object->body ? anim_layer_get_child (self->shape, 0) : self->shape;
  const FmtionObject *object = self->object && self->object->body ? self->object->body : self->object;
  const char *id = g_hash_table_lookup (self->ids, GUINT_TO_POINTER (shape->id));

  if (id)
    return id;
  id = object && object->origin[0] == '#' ? object->id : NULL;
  if (!id)
    {
      id = fmtion_make_id (self->writer, self->shape->name);
      fmtion_set_text (self->patch, self->fields,
                       object && self->fields != object->place.item ? "objectId" : "id", id);
    }
  g_hash_table_insert (self->ids, GUINT_TO_POINTER (shape->id), (gpointer) id);
  return id;
}

static void
set_member (Writing *self, const FmtionProperty *property, const char *json)
{
  FmtionPlace place = fmtion_locate_property (self->fields, property);

  if (place.container)
    anim_patch_set_member (self->patch, place.container, property->name, json);
  else
    g_string_append_printf (self->properties, "%s\"%s\": %s", self->properties->len > 0 ? ", " : "",
                            property->name, json);
}

/* The shape as it was read, if its type had the property. */
static AnimLayer *
get_before (const Writing *self, int index)
{
  return self->object && fmtion_properties[index].types >> self->object->type & 1 ? self->object->shape : NULL;
}

static void
write_keys (Writing *self, int index, AnimCurve *curve, GPtrArray *words, const FmtionKeys *before)
{
  const FmtionProperty *property = &fmtion_properties[index];
  g_autofree char *what = g_strdup_printf (_ ("“%s” of “%s”"), property->name, self->shape->name);
  FmtionKeys keys = { property->values, curve, words, what, before };
  g_autoptr (AnimCurve) fitted = fmtion_fit_curve (self->writer, &keys, &self->shape->usual_way, FALSE);

  keys.curve = fitted;
  fmtion_write_track (self->writer, self->object ? self->object->tracks[index] : NULL, &keys,
                      self->writer->file->scene, "tracks",
                      (FmtionTarget){ curve ? provide_id (self) : "", property->name });
}

/* In the file's unit. A paint that is switched off has no colour and no keys. */
static AnimValue
read_property (AnimLayer *shape, const FmtionProperty *property, AnimCurve **out_curve)
{
  const AnimParam *param = &shape->params[property->param];
  gboolean is_colour = property->values == FMTION_COLOURS;

  *out_curve = NULL;
  if (is_colour && anim_layer_get_setting (shape, property->param - 1) == ANIM_PAINT_NONE)
    return (AnimValue){ 0 };
  if (param->curve)
    *out_curve =
        fmtion_convert_curve (param->curve, is_colour ? 4 : 1, (int[]){ 0, 1, 2, 3 }, 1 / property->factor);
  return is_colour ? param->value : (AnimValue){ { param->value.v[0] / property->factor } };
}

static void
write_value (Writing *self, int index)
{
  const FmtionProperty *property = &fmtion_properties[index];
  g_autoptr (AnimCurve) curve = NULL;
  g_autoptr (AnimCurve) old_curve = NULL;
  AnimLayer *before = get_before (self, index);
  AnimValue value = read_property (self->shape, property, &curve);
  AnimValue old = before ? read_property (before, property, &old_curve) : (AnimValue){ { property->usual } };
  gboolean is_text = self->shape->kind == &anim_kind_text;
  /* Only a text has a colour that goes without saying. */
  gboolean is_implied =
      property->values != FMTION_COLOURS || (before ? is_text == (before->kind == &anim_kind_text) : !is_text);

  if (!fmtion_curves_match (curve, old_curve))
    write_keys (self, index, curve, NULL, NULL);
  if ((curve && before) || (is_implied && fmtion_values_match (value, old)))
    return;

  g_autofree char *json =
      fmtion_dup_value (value, property->values, fmtion_locate_property (self->fields, property).item);

  set_member (self, property, json);
}

static void
write_word (Writing *self, FmtionWord word)
{
  g_autoptr (AnimCurve) curve = NULL;
  g_autoptr (AnimCurve) old_curve = NULL;
  AnimLayer *before = get_before (self, word);
  g_autoptr (GPtrArray) words = fmtion_list_words (self->writer, self->shape, word, &curve);
  g_autoptr (GPtrArray) old =
      before ? fmtion_list_words (self->writer, before, word, &old_curve) : g_ptr_array_new ();
  gboolean same = words->len == old->len && fmtion_curves_match (curve, old_curve);

  for (guint i = 0; same && i < words->len; i++)
    same = g_str_equal (words->pdata[i], old->pdata[i]);
  if (same)
    return;
  write_keys (self, word, curve, words, before ? &(FmtionKeys){ FMTION_WORDS, old_curve, old } : NULL);
  if (!curve || !before)
    set_member (self, &fmtion_properties[word], words->pdata[0]);
}

/* A holder that has not been renamed has its body's. */
static const char *
get_name (const Writing *self)
{
  gboolean defers =
      self->object && self->object->body && g_str_equal (self->shape->name, self->object->shape->name);

  return (defers ? anim_layer_get_child (self->shape, 0) : self->shape)->name;
}

static void
write_fields (Writing *self)
{
  const FmtionObject *object = self->object;
  FmtionType type = fmtion_get_type (self->shape);
  g_autoptr (GString) properties = self->properties = g_string_new (NULL);

  if (!object
      || (!anim_shape_is_group (self->shape)
          && (anim_shape_is_trimmed (self->shape)
              || anim_layer_get_setting (self->shape, ANIM_SHAPE_TRIM_ORDER))))
    provide_id (self);
  if (!object || (!object->holder && !g_str_equal (get_name (self), object->shape->name)))
    fmtion_set_text (self->patch, self->fields, "name", get_name (self));
  if (object && type != object->type)
    fmtion_note (self->writer, _ ("The type of “%s” changes from “%s” to “%s”"), self->shape->name,
                 fmtion_type_names[object->type], fmtion_type_names[type]);
  if (!object || type != object->type)
    fmtion_set_text (self->patch, self->fields, "type", fmtion_type_names[type]);
  for (int i = 0; i < FMTION_N_PROPERTIES; i++)
    if (!(fmtion_properties[i].types >> type & 1))
      fmtion_remove_track (self->writer, object ? object->tracks[i] : NULL);
    else if (i < FMTION_WORD_PATH)
      write_value (self, i);
    else
      write_word (self, i);
  if (properties->len > 0)
    anim_patch_set_member (self->patch, self->fields, "properties",
                           g_string_append_c (g_string_prepend_c (properties, '{'), '}')->str);
}

static gboolean
is_as_in_file (const FmtionWriter *writer, AnimLayer *group, GPtrArray *objects)
{
  gboolean same = anim_layer_count_children (group) == (int) objects->len;

  for (int i = 0; same && i < anim_layer_count_children (group); i++)
    same = fmtion_get_claim (writer, anim_layer_get_child (group, i)) == objects->pdata[i]
           && is_as_in_file (writer, anim_layer_get_child (group, i),
                             ((FmtionObject *) objects->pdata[i])->children);
  return same;
}

static void
patch_in_place (FmtionWriter *writer, AnimLayer *group, GHashTable *ids)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    {
      AnimLayer *shape = anim_layer_get_child (group, i);
      const FmtionObject *object = fmtion_get_claim (writer, shape);

      write_fields (&(Writing){ writer, ids, shape, object, writer->patch, object->fields });
      patch_in_place (writer, shape, ids);
    }
}

static void set_objects (FmtionWriter *writer, AnimLayer *group, GHashTable *ids, AnimPatch *patch,
                         const AnimLiteral *table, const char *name);

/* A node of a graph becomes an object like the others, with its params for members. */
static void
leave_graph (Writing *self)
{
  const FmtionObject *object = self->object;

  fmtion_note (
      self->writer,
      _ ("The objects that were nodes of the graph are written as plain objects, to keep their order"));
  if (object->id)
    fmtion_set_text (self->patch, self->fields, "id", object->id);
  if (!anim_literal_get (self->fields, "type") && fmtion_get_type (self->shape) == object->type)
    fmtion_set_text (self->patch, self->fields, "type", fmtion_type_names[object->type]);
}

static void
set_parent (const Writing *self, const char *parent)
{
  const AnimLiteral *had = anim_literal_get (self->fields, "parentId");

  if (parent && g_strcmp0 (anim_literal_text (had, NULL), parent) != 0)
    fmtion_set_text (self->patch, self->fields, "parentId", parent);
  else if (!parent && had && had->type != ANIM_LITERAL_NULL)
    anim_patch_remove (self->patch, self->fields, had);
}

/* Only a group has a list of children. Those of another object follow it, with its id for their parent. */
static void
add_object (FmtionWriter *writer, AnimLayer *shape, GHashTable *ids, const char *parent, GPtrArray *items)
{
  const FmtionObject *whole = fmtion_get_claim (writer, shape);
  const FmtionObject *object = whole && whole->body ? whole->body : whole;
  g_autoptr (AnimPatch) patch = anim_patch_new ((object ? writer->file->tree : writer->blank)->bytes);
  Writing self = { writer, ids,   object == whole ? shape : anim_layer_get_child (shape, 0),
                   object, patch, object ? object->fields : &writer->blank->root };
  const char *id = object == whole ? NULL : provide_id (&self);

  if (object && object->fields != object->place.item)
    leave_graph (&self);
  write_fields (&self);
  if (id)
    write_fields (&(Writing){ writer, ids, shape, whole, patch, self.fields });
  set_parent (&self, parent);
  set_objects (writer, self.shape, ids, patch, self.fields, "children");
  g_ptr_array_add (items, anim_patch_finish_part (patch, self.fields));
  for (int i = 1; id && i < anim_layer_count_children (shape); i++)
    add_object (writer, anim_layer_get_child (shape, i), ids, id, items);
}

static void
set_objects (FmtionWriter *writer, AnimLayer *group, GHashTable *ids, AnimPatch *patch,
             const AnimLiteral *table, const char *name)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);
  const AnimLiteral *list = anim_literal_get (table, name);

  for (int i = 0; i < anim_layer_count_children (group); i++)
    add_object (writer, anim_layer_get_child (group, i), ids, NULL, items);

  g_autofree char *json = anim_literal_is (list, ANIM_LITERAL_LIST) ? NULL : fmtion_dup_list (items);

  if (!json)
    fmtion_set_items (writer, patch, list, items);
  else if (items->len > 0)
    anim_patch_set_member (patch, table, name, json);
}

static void
remove_attachments (FmtionWriter *writer, GHashTable *kept)
{
  const AnimLiteral *skeletons = anim_literal_get (writer->file->scene, "skeletons");

  for (guint s = 0; s < anim_literal_count (skeletons); s++)
    {
      const AnimLiteral *list = anim_literal_get (anim_literal_at (skeletons, s), "attachments");

      for (guint i = 0; i < anim_literal_count (list); i++)
        {
          const FmtionObject *object = g_hash_table_lookup (
              writer->file->by_id, anim_literal_text (anim_literal_get (&list->items[i], "objectId"), ""));

          if (!object || g_hash_table_contains (kept, object))
            continue;
          anim_patch_remove (writer->patch, list, &list->items[i]);
          fmtion_note (
              writer,
              _ ("“%s” was deleted or taken out of the scene’s group, so it is no longer attached to a bone"),
              object->shape->name);
        }
    }
}

/* What belongs to the objects that are gone, and the nodes of those that have left the graph. */
static void
remove_leftovers (FmtionWriter *writer)
{
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  GHashTableIter iterator;
  gpointer claimed = NULL;

  for (g_hash_table_iter_init (&iterator, writer->claims); g_hash_table_iter_next (&iterator, NULL, &claimed);)
    g_hash_table_add (kept, claimed);
  for (guint i = 0; i < writer->file->objects->len; i++)
    {
      const FmtionObject *object = writer->file->objects->pdata[i];

      if (object->fields != object->place.item && !object->holder)
        anim_patch_remove (writer->patch, object->place.container, object->place.item);
      if (object->played && !g_hash_table_contains (kept, object))
        fmtion_note (writer,
                     _ ("“%s” was deleted or taken out of the scene’s group, so clips no longer move it"),
                     object->shape->name);
      for (int p = 0; p < FMTION_N_PROPERTIES && !g_hash_table_contains (kept, object); p++)
        fmtion_remove_track (writer, object->tracks[p]);
    }
  remove_attachments (writer, kept);
}

void
fmtion_write_objects (FmtionWriter *writer)
{
  g_autoptr (AnimLayer) root = fmtion_gather_shapes (writer);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);

  if (is_as_in_file (writer, root, writer->file->tops))
    patch_in_place (writer, root, ids);
  else if (writer->file->scene)
    {
      set_objects (writer, root, ids, writer->patch, writer->file->scene, "objects");
      remove_leftovers (writer);
    }
  else
    {
      fmtion_note (writer, _ ("The file has no scene, so the shapes are left out"));
      return;
    }
  fmtion_write_trims (writer, root, ids);
}

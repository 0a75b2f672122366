/* Finds a scene's objects, and which group each is in. */
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define FIELDS " id objectId name type x y scaleX scaleY rotation opacity properties children parentId "

void
fmtion_object_free (FmtionObject *object)
{
  g_ptr_array_unref (object->children);
  g_free (object->origin);
  g_free (object);
}

FmtionObject *
fmtion_find_object (FmtionReader *reader, const char *id)
{
  return id ? g_hash_table_lookup (reader->file->by_id, id) : NULL;
}

static void
report_members (FmtionReader *reader, const FmtionObject *object)
{
  g_autoptr (GString) names = g_string_new (FIELDS);

  for (int i = 0; i < FMTION_N_PROPERTIES; i++)
    if (fmtion_properties[i].types >> object->type & 1)
      g_string_append_printf (names, "%s ", fmtion_properties[i].name);
  fmtion_report_others (reader, object->fields, names->str);
  fmtion_report_others (reader, anim_literal_get (object->fields, "properties"),
                        names->str + strlen (FIELDS) - 1);
}

/* With its scene and file, so that a shape that is pasted into another scene stands for nothing there. */
static char *
dup_origin (FmtionReader *reader, const char *id)
{
  AnimClipSource *source = reader->clips->source;
  g_autofree char *own = id ? g_strconcat ("#", id, NULL) : g_strdup_printf ("%u", reader->file->objects->len);

  return g_strdup_printf ("%s/%d/%s", own, source->options.scene, source->main);
}

static void
keep_object (FmtionReader *reader, FmtionObject *object)
{
  g_hash_table_insert (reader->file->by_origin, object->origin, object);
  g_ptr_array_add (reader->file->objects, object);
  if (reader->file->objects->len > ANIM_MAX_SHAPES)
    fmtion_refuse (reader, _ ("A scene can have at most %d objects"), ANIM_MAX_SHAPES);
}

/* One of a type that is not known is a group, so that it keeps its place and what is in it. */
static void
add_object (FmtionReader *reader, FmtionPlace place, const AnimLiteral *fields, FmtionType usual,
            FmtionObject *parent)
{
  Fmtion *file = reader->file;
  const char *id = fmtion_text (reader, place.item, "id", NULL);
  FmtionObject *object = g_new0 (FmtionObject, 1);

  id = fields == place.item ? id : fmtion_text (reader, fields, "objectId", id);
  *object = (FmtionObject){ id,
                            NULL,
                            fmtion_choice (reader, fields, "type", fmtion_type_names,
                                           anim_literal_get (fields, "type") ? FMTION_GROUP : usual),
                            place,
                            fields,
                            parent,
                            g_ptr_array_new (),
                            .node = -1 };
  if (fmtion_find_object (reader, id))
    fmtion_warn (reader, _ ("Several objects have the id “%.80s”. Its tracks move the first"), id);
  else if (id)
    g_hash_table_insert (file->by_id, (gpointer) id, object);
  object->origin = dup_origin (reader, fmtion_find_object (reader, id) == object ? id : NULL);
  keep_object (reader, object);
  report_members (reader, object);
  for (FmtionItems each = fmtion_items (reader, fields, "children"); fmtion_next (reader, &each);)
    add_object (reader, (FmtionPlace){ each.list, each.item }, each.item, FMTION_GROUP, object);
}

static void
find_parent (FmtionReader *reader, FmtionObject *object)
{
  const char *id = fmtion_text (reader, object->fields, "parentId", "");
  FmtionObject *parent = *id ? fmtion_find_object (reader, id) : NULL;
  const FmtionObject *above = parent = parent ? parent : object->parent;

  for (int depth = 0; above && above != object && depth < ANIM_MAX_SHAPE_NESTING; depth++)
    above = above->parent;
  if ((*id && !parent) || above == object)
    fmtion_warn (reader, _ ("“%.80s” is in a group that is missing or inside itself, so it stands alone"),
                 fmtion_name (reader, object->fields, ""));
  object->parent = above == object ? NULL : parent;
}

static void
provide_holder (FmtionReader *reader, FmtionObject *object)
{
  if (!object || object->type == FMTION_GROUP || object->holder)
    return;

  FmtionObject holder = { object->id,     g_strconcat ("^", object->origin, NULL),
                          FMTION_GROUP,   object->place,
                          object->fields, .children = g_ptr_array_new (),
                          .body = object, .node = -1 };

  object->holder = g_memdup2 (&holder, sizeof holder);
  g_ptr_array_add (holder.children, object);
  keep_object (reader, object->holder);
}

static void
join_parent (Fmtion *file, FmtionObject *object)
{
  FmtionObject *parent = object->parent && object->parent->holder ? object->parent->holder : object->parent;
  FmtionObject *whole = object->holder ? object->holder : object;

  object->parent = object->holder;
  whole->parent = parent;
  g_ptr_array_add (parent ? parent->children : file->tops, whole);
}

static void
nest_objects (FmtionReader *reader)
{
  GPtrArray *objects = reader->file->objects;
  guint count = reader->error ? 0 : objects->len; /* without holders */

  for (guint i = 0; i < count; i++)
    find_parent (reader, objects->pdata[i]);
  for (guint i = 0; i < count; i++)
    provide_holder (reader, ((FmtionObject *) objects->pdata[i])->parent);
  for (guint i = 0; i < count; i++)
    join_parent (reader->file, objects->pdata[i]);
}

static void
check_depth (FmtionReader *reader, const FmtionObject *object)
{
  int depth = 0;

  for (; object && depth <= ANIM_MAX_SHAPE_NESTING; object = object->parent)
    depth++;
  if (depth > ANIM_MAX_SHAPE_NESTING)
    fmtion_refuse (reader, _ ("Shapes can be nested at most %d deep"), ANIM_MAX_SHAPE_NESTING);
}

void
fmtion_read_objects (FmtionReader *reader)
{
  Fmtion *file = reader->file;

  for (FmtionItems each = fmtion_items (reader, file->scene, "objects"); fmtion_next (reader, &each);)
    add_object (reader, (FmtionPlace){ each.list, each.item }, each.item, FMTION_GROUP, NULL);
  for (FmtionItems each = fmtion_items (reader, anim_literal_get (file->scene, "graph"), "nodes");
       fmtion_next (reader, &each);)
    {
      const AnimLiteral *group = fmtion_get_node_params (each.item, "group");
      const AnimLiteral *fields = group ? group : fmtion_get_node_params (each.item, "sceneObject");

      if (fields)
        add_object (reader, (FmtionPlace){ each.list, each.item }, fields,
                    group ? FMTION_GROUP : FMTION_RECTANGLE, NULL);
    }
  nest_objects (reader);
  for (guint i = 0; i < file->objects->len && !reader->error; i++)
    check_depth (reader, file->objects->pdata[i]);
  if (file->tops->len >= ANIM_MAX_LAYERS)
    fmtion_refuse (reader, _ ("A shot can have at most %d layers"), ANIM_MAX_LAYERS);
}

/* A side that is not given keeps the picture's proportions. */
static double
find_image_side (FmtionReader *reader, const FmtionObject *object, gboolean is_width)
{
  const AnimLiteral *source =
      fmtion_locate_property (object->fields, &fmtion_properties[FMTION_WORD_SOURCE]).item;
  const FmtionTrack *track = object->tracks[FMTION_WORD_SOURCE];
  AnimPoint size =
      fmtion_load_image (reader, fmtion_as_text (reader, source, track ? track->words->pdata[0] : ""))->size;
  const FmtionProperty *other =
      &fmtion_properties[fmtion_find_property (FMTION_IMAGE, is_width ? "height" : "width")];
  AnimValue given = { { is_width ? size.y : size.x } };

  fmtion_read_value (reader, fmtion_locate_property (object->fields, other).item, FMTION_NUMBERS, &given);
  return given.v[0] * (is_width ? size.x / size.y : size.y / size.x);
}

AnimValue
fmtion_get_still_value (FmtionReader *reader, const FmtionObject *object, int property)
{
  const FmtionProperty *own = &fmtion_properties[property];
  AnimValue value = { { own->usual, 0, 0, object->type == FMTION_TEXT && own->param == ANIM_SHAPE_FILL } };

  if (object->holder && own->is_common)
    return value;
  if (!fmtion_read_value (reader, fmtion_locate_property (object->fields, own).item, own->values, &value)
      && object->type == FMTION_IMAGE && (own->param == ANIM_SHAPE_WIDTH || own->param == ANIM_SHAPE_HEIGHT))
    value.v[0] = find_image_side (reader, object, own->param == ANIM_SHAPE_WIDTH);
  return value;
}

#include "io/json.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

AnimLiteralTree *
anim_json_parse (const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (AnimLiteralTree) tree = anim_literal_parse_json (bytes, error);

  if (!tree || tree->root.type == ANIM_LITERAL_TABLE)
    return g_steal_pointer (&tree);
  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file holds no JSON object"));
  return NULL;
}

static const AnimLiteral *
find (const AnimLiteral *object, const char *member)
{
  const AnimLiteral *value = anim_literal_get (object, member);

  return anim_literal_is (value, ANIM_LITERAL_NULL) ? NULL : value;
}

static gboolean
is_of_type (const AnimLiteral *value, AnimLiteralType type, const char *member, GError **error)
{
  if (value && value->type != type && !*error)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("“%s” has the wrong type of value"), member);
  return anim_literal_is (value, type);
}

static double
read_number (const AnimLiteral *value, const char *member, double fallback, double lowest, double highest,
             GError **error)
{
  if (!is_of_type (value, ANIM_LITERAL_NUMBER, member, error))
    return fallback;
  if (value->number >= lowest && value->number <= highest)
    return value->number;
  if (!*error)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("“%s” is %.10g, and must be from %.10g to %.10g"), member,
               value->number, lowest, highest);
  return fallback;
}

double
anim_json_number (const AnimLiteral *object, const char *member, double fallback, double lowest, double highest,
                  GError **error)
{
  return read_number (find (object, member), member, fallback, lowest, highest, error);
}

gboolean
anim_json_switch (const AnimLiteral *object, const char *member, gboolean fallback, GError **error)
{
  const AnimLiteral *value = find (object, member);

  if (anim_literal_is (value, ANIM_LITERAL_NUMBER) || is_of_type (value, ANIM_LITERAL_SWITCH, member, error))
    return value->number != 0;
  return fallback;
}

const char *
anim_json_text (const AnimLiteral *object, const char *member, const char *fallback, GError **error)
{
  const AnimLiteral *value = find (object, member);

  return is_of_type (value, ANIM_LITERAL_TEXT, member, error) ? value->text : fallback;
}

/* NULL past the end of the list, or if there is none. */
static const AnimLiteral *
find_element (const AnimLiteral *object, const char *member, guint index, GError **error)
{
  const AnimLiteral *list = find (object, member);

  return is_of_type (list, ANIM_LITERAL_LIST, member, error) ? anim_literal_at (list, index) : NULL;
}

void
anim_json_numbers (const AnimLiteral *object, const char *member, double *out_numbers, guint count, double most,
                   GError **error)
{
  for (guint i = 0; i < count; i++)
    out_numbers[i] =
        read_number (find_element (object, member, i, error), member, out_numbers[i], -most, most, error);
}

GPtrArray *
anim_json_objects (const AnimLiteral *object, const char *member, GError **error)
{
  GPtrArray *objects = g_ptr_array_new ();

  for (const AnimLiteral *value = NULL; is_of_type (value = find_element (object, member, objects->len, error),
                                                   ANIM_LITERAL_TABLE, member, error);)
    g_ptr_array_add (objects, (gpointer) value);
  return objects;
}

GPtrArray *
anim_json_texts (const AnimLiteral *object, const char *member, GError **error)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  for (const AnimLiteral *value = NULL; (value = find_element (object, member, texts->len, error));)
    if (value->type == ANIM_LITERAL_NUMBER && value->number == floor (value->number)
        && fabs (value->number) < 1e15)
      g_ptr_array_add (texts, g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) value->number));
    else
      g_ptr_array_add (texts,
                       g_strdup (is_of_type (value, ANIM_LITERAL_TEXT, member, error) ? value->text : ""));
  return texts;
}

JsonArray *
anim_json_add_array (JsonObject *object, const char *member)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (object, member, array);
  return array;
}

JsonObject *
anim_json_append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);
  return object;
}

void
anim_json_set_numbers (JsonObject *object, const char *member, const double *numbers, int count)
{
  JsonArray *array = anim_json_add_array (object, member);

  for (int i = 0; i < count; i++)
    if (numbers[i] == floor (numbers[i]))
      json_array_add_int_element (array, (gint64) numbers[i]);
    else
      json_array_add_double_element (array, numbers[i]);
}

GBytes *
anim_json_dump (JsonObject *object, const char *heading)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autoptr (JsonGenerator) generator = json_generator_new ();

  json_generator_set_root (generator, root);
  json_generator_set_pretty (generator, TRUE);
  return g_string_free_to_bytes (
      g_string_append_c (json_generator_to_gstring (generator, g_string_new (heading)), '\n'));
}

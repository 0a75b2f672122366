#include "io/json.h"

#include "base/error.h"
#include "base/limits.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A group is an object within a list. */
#define MAX_DEPTH (2 * ANIM_MAX_NESTING + 32)

/* The parser recurses without a limit of its own. */
static gboolean
check_depth (const char *text, GError **error)
{
  gboolean quoted = FALSE;
  int depth = 0;

  for (const char *at = text; *at && depth <= MAX_DEPTH; at++)
    if (quoted && *at == '\\' && at[1])
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted)
      depth = MAX (depth + (*at == '[' || *at == '{') - (*at == ']' || *at == '}'), 0);
  return depth <= MAX_DEPTH
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("The file’s JSON is nested more than %d deep"), MAX_DEPTH);
}

JsonObject *
anim_json_parse (const char *text, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) cause = NULL;

  if (!check_depth (text, error))
    return NULL;
  if (!json_parser_load_from_data (parser, text, -1, &cause))
    {
      const char *number = strchr (cause->message, ':'); /* "<data>:LINE:COLUMN: ..." */
      int line = number ? (int) CLAMP (g_ascii_strtoll (number + 1, NULL, 10), 1, G_MAXINT / 2) : 1;

      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is not valid JSON at line %d, or is cut short"), line);
      return NULL;
    }

  JsonNode *root = json_parser_get_root (parser);

  if (root && JSON_NODE_HOLDS_OBJECT (root))
    return json_node_dup_object (root);
  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file holds no JSON object"));
  return NULL;
}

static void
reject (const char *member, GError **error)
{
  if (!*error)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("“%s” has the wrong type of value"), member);
}

static JsonNode *
find (JsonObject *object, const char *member)
{
  JsonNode *node = object ? json_object_get_member (object, member) : NULL;

  return node && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
}

static gboolean
is_of_type (JsonNode *node, GType type, const char *member, GError **error)
{
  if (node && json_node_get_value_type (node) != type)
    reject (member, error);
  return node && json_node_get_value_type (node) == type;
}

static double
read_number (JsonNode *node, const char *member, double fallback, double lowest, double highest, GError **error)
{
  if (!node
      || (json_node_get_value_type (node) != G_TYPE_INT64 && !is_of_type (node, G_TYPE_DOUBLE, member, error)))
    return fallback;

  double number = json_node_get_double (node);

  if (number >= lowest && number <= highest)
    return number;
  if (!*error)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("“%s” is %.10g, and must be from %.10g to %.10g"), member, number,
               lowest, highest);
  return fallback;
}

double
anim_json_number (JsonObject *object, const char *member, double fallback, double lowest, double highest,
                  GError **error)
{
  return read_number (find (object, member), member, fallback, lowest, highest, error);
}

gboolean
anim_json_switch (JsonObject *object, const char *member, gboolean fallback, GError **error)
{
  JsonNode *node = find (object, member);

  if (node && json_node_get_value_type (node) == G_TYPE_INT64)
    return json_node_get_int (node) != 0;
  return is_of_type (node, G_TYPE_BOOLEAN, member, error) ? json_node_get_boolean (node) : fallback;
}

const char *
anim_json_text (JsonObject *object, const char *member, const char *fallback, GError **error)
{
  JsonNode *node = find (object, member);

  return is_of_type (node, G_TYPE_STRING, member, error) ? json_node_get_string (node) : fallback;
}

/* NULL past the end of the list, or if there is none. */
static JsonNode *
find_element (JsonObject *object, const char *member, guint index, GError **error)
{
  JsonNode *node = find (object, member);
  JsonArray *array = is_of_type (node, JSON_TYPE_ARRAY, member, error) ? json_node_get_array (node) : NULL;

  return array && index < json_array_get_length (array) ? json_array_get_element (array, index) : NULL;
}

void
anim_json_numbers (JsonObject *object, const char *member, double *out_numbers, guint count, double most,
                   GError **error)
{
  for (guint i = 0; i < count; i++)
    out_numbers[i] =
        read_number (find_element (object, member, i, error), member, out_numbers[i], -most, most, error);
}

GPtrArray *
anim_json_objects (JsonObject *object, const char *member, GError **error)
{
  GPtrArray *objects = g_ptr_array_new ();

  for (JsonNode *node = NULL;
       is_of_type (node = find_element (object, member, objects->len, error), JSON_TYPE_OBJECT, member, error);)
    g_ptr_array_add (objects, json_node_get_object (node));
  return objects;
}

GPtrArray *
anim_json_texts (JsonObject *object, const char *member, GError **error)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  for (JsonNode *node = NULL; (node = find_element (object, member, texts->len, error));)
    if (json_node_get_value_type (node) == G_TYPE_INT64)
      g_ptr_array_add (texts, g_strdup_printf ("%" G_GINT64_FORMAT, json_node_get_int (node)));
    else
      g_ptr_array_add (
          texts, g_strdup (is_of_type (node, G_TYPE_STRING, member, error) ? json_node_get_string (node) : ""));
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

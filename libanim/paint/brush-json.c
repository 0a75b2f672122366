#include "paint/brush-json.h"

#include <math.h>

#define MOST_NESTING 32

/* json-glib recurses once for each level, without a limit. It also takes comments and single quotes, which are
 * not JSON and could hide brackets from this count; and further values after the first, which it leaks. */
gboolean
anim_brush_json_is_safe (const char *text)
{
  gboolean quoted = FALSE;
  int depth = 0;

  for (const char *at = text; *at && depth >= 0 && depth <= MOST_NESTING; at++)
    if (quoted && *at == '\\' && at[1])
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted && strchr ("'/#", *at))
      return FALSE;
    else if (!quoted && strchr ("]}", *at) && --depth == 0)
      return at[1 + strspn (at + 1, " \t\r\n")] == '\0';
    else if (!quoted)
      depth += *at == '[' || *at == '{';
  return depth >= 0 && depth <= MOST_NESTING;
}

double
anim_brush_json_get_number (JsonNode *node)
{
  GType type = node && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_value_type (node) : G_TYPE_NONE;

  return type == G_TYPE_DOUBLE || type == G_TYPE_INT64 ? json_node_get_double (node) : NAN;
}

/* json-glib 1.6 adds ".0" to every number that has no point, so that 1e+30 and inf stop being JSON. */
static double
make_printable (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  number = CLAMP (number, -G_MAXDOUBLE, G_MAXDOUBLE);
  while (strchr (g_ascii_dtostr (text, sizeof text, number), 'e') && !strchr (text, '.'))
    number = nextafter (number, 0);
  return number;
}

char *
anim_brush_json_print (JsonNode *node, gboolean pretty)
{
  g_autoptr (GList) left = g_list_prepend (NULL, node);

  while (left)
    {
      JsonNode *next = left->data;

      left = g_list_delete_link (left, left);
      if (JSON_NODE_HOLDS_OBJECT (next))
        left = g_list_concat (json_object_get_values (json_node_get_object (next)), left);
      else if (JSON_NODE_HOLDS_ARRAY (next))
        left = g_list_concat (json_array_get_elements (json_node_get_array (next)), left);
      else if (json_node_get_value_type (next) == G_TYPE_DOUBLE)
        json_node_set_double (next, make_printable (json_node_get_double (next)));
    }
  return json_to_string (node, pretty);
}

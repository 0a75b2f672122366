/* Reading the parameters of actions. */
#include "base/error.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

int
pb_find_name (const char *const *names, GVariant *name, GError **error)
{
  g_autofree char *choices = g_strjoinv (", ", (char **) names);

  for (int i = 0; names[i]; i++)
    if (g_str_equal (names[i], g_variant_get_string (name, NULL)))
      return i;
  anim_fail (error, ANIM_ERROR_USAGE, _ ("“%s” is not one of: %s"), g_variant_get_string (name, NULL), choices);
  return -1;
}

int
pb_editor_read_name (PbEditor *self, const char *const *names, GVariant *tuple, gsize index)
{
  g_autoptr (GVariant) name = g_variant_get_child_value (tuple, index);
  g_autoptr (GError) error = NULL;
  int found = pb_find_name (names, name, &error);

  if (found < 0)
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
  return found;
}

static double
read_coordinate (GVariant *tuple, gsize index)
{
  double value = 0;

  g_variant_get_child (tuple, index, "d", &value);
  return fmin (fmax (value, -ANIM_MAX_COORDINATE), ANIM_MAX_COORDINATE);
}

AnimPoint
pb_point_from_parameter (GVariant *tuple, gsize index)
{
  return (AnimPoint){ read_coordinate (tuple, index), read_coordinate (tuple, index + 1) };
}

GArray *
pb_points_from_parameter (GVariant *list)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (AnimPoint));

  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      g_autoptr (GVariant) pair = g_variant_get_child_value (list, i);
      AnimPoint point = pb_point_from_parameter (pair, 0);

      g_array_append_val (points, point);
    }
  return points;
}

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
pb_editor_find_name (PbEditor *self, const char *const *names, GVariant *name)
{
  g_autoptr (GError) error = NULL;
  int found = pb_find_name (names, name, &error);

  if (found < 0)
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
  return found;
}

int
pb_editor_read_name (PbEditor *self, const char *const *names, GVariant *tuple, gsize index)
{
  g_autoptr (GVariant) name = g_variant_get_child_value (tuple, index);

  return pb_editor_find_name (self, names, name);
}

AnimValue
pb_value_from_parameter (GVariant *name_and_values, const char **out_name)
{
  g_autoptr (GVariantIter) numbers = NULL;
  AnimValue value = { 0 };

  g_variant_get (name_and_values, "(&sad)", out_name, &numbers);
  for (gsize c = 0; c < MIN (g_variant_iter_n_children (numbers), ANIM_MAX_COMPONENTS); c++)
    g_variant_iter_next (numbers, "d", &value.v[c]);
  return value;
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

gboolean
pb_way_from_parameter (GVariant *parameter, AnimWay *out_way, GError **error)
{
  double *points = out_way->arguments;

  if (g_variant_is_of_type (parameter, G_VARIANT_TYPE_STRING))
    return anim_way_parse (g_variant_get_string (parameter, NULL), out_way)
           || anim_fail (error, ANIM_ERROR_USAGE, _ ("There is no easing “%s”"),
                         g_variant_get_string (parameter, NULL));
  anim_way_parse (ANIM_CUSTOM_EASING, out_way);
  g_variant_get (parameter, "(dddd)", &points[0], &points[1], &points[2], &points[3]);
  for (int i = 0; i < ANIM_MAX_EASING_ARGUMENTS; i++)
    points[i] = i % 2 ? fmin (fmax (points[i], -PB_MOST_OVERSHOOT), 1 + PB_MOST_OVERSHOOT)
                      : fmin (fmax (points[i], 0), 1);
  return TRUE;
}

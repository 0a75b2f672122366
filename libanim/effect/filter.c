#include "effect/filter.h"

#include "base/error.h"
#include "pixel/colour.h"

#include <glib/gi18n-lib.h>
#include <math.h>

const AnimFilter *
anim_filter_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const AnimFilter *filter = anim_filters; filter->name; filter++)
    {
      if (g_str_equal (filter->name, name))
        return filter;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", filter->name);
    }
  anim_fail (error, ANIM_ERROR_USAGE, _ ("There is no filter “%s”. There are: %s"), name, names->str);
  return NULL;
}

int
anim_filter_count_params (const AnimFilter *filter)
{
  int count = 0;

  while (count < ANIM_MAX_FILTER_PARAMS && filter->params[count].name)
    count++;
  return count;
}

AnimFilterSetting
anim_filter_get_defaults (const AnimFilter *filter)
{
  AnimFilterSetting setting = { filter };

  for (int i = 0; i < anim_filter_count_params (filter); i++)
    for (int c = 0; c < filter->params[i].n_components; c++)
      setting.values[i].v[c] = filter->params[i].initial;
  return setting;
}

/* NAN for anything but a number. */
static double
number_of (GVariant *value)
{
  switch (g_variant_classify (value))
    {
    case G_VARIANT_CLASS_DOUBLE:
      return g_variant_get_double (value);
    case G_VARIANT_CLASS_INT32:
      return g_variant_get_int32 (value);
    case G_VARIANT_CLASS_UINT32:
      return g_variant_get_uint32 (value);
    case G_VARIANT_CLASS_INT64:
      return (double) g_variant_get_int64 (value);
    default:
      return NAN;
    }
}

static gboolean
parse_value (const AnimParamSpec *spec, GVariant *variant, AnimValue *out_value, GError **error)
{
  AnimColour colour;

  if (spec->type != ANIM_PARAM_COLOUR)
    {
      *out_value = (AnimValue){ { number_of (variant) } };
      if (out_value->v[0] >= spec->lowest && out_value->v[0] <= spec->highest)
        return TRUE;
      return anim_fail (error, ANIM_ERROR_USAGE, _ ("“%s” must be a number from %g to %g"), spec->name,
                        spec->lowest, spec->highest);
    }
  if (!g_variant_is_of_type (variant, G_VARIANT_TYPE_STRING)
      || !anim_colour_parse (g_variant_get_string (variant, NULL), &colour) || colour.a < 1)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("“%s” must be an opaque colour, such as #ff8000"),
                      spec->name);
  *out_value = (AnimValue){ { colour.r, colour.g, colour.b } };
  return TRUE;
}

static gboolean
parse_param (AnimFilterSetting *setting, const char *name, GVariant *value, GError **error)
{
  const AnimFilter *filter = setting->filter;
  g_autoptr (GString) names = g_string_new (NULL);

  for (int i = 0; i < anim_filter_count_params (filter); i++)
    {
      if (g_str_equal (filter->params[i].name, name))
        return parse_value (&filter->params[i], value, &setting->values[i], error);
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", filter->params[i].name);
    }
  return anim_fail (error, ANIM_ERROR_USAGE, _ ("The filter “%s” has no “%s”. It has: %s"), filter->name, name,
                    names->str);
}

gboolean
anim_filter_setting_parse (GVariant *variant, AnimFilterSetting *out_setting, GError **error)
{
  g_autoptr (GVariant) values = NULL;
  const char *name = NULL;

  g_variant_get (variant, "(&s@a{sv})", &name, &values);

  const AnimFilter *filter = anim_filter_find (name, error);

  if (!filter)
    return FALSE;
  *out_setting = anim_filter_get_defaults (filter);
  for (gsize i = 0; i < g_variant_n_children (values); i++)
    {
      g_autoptr (GVariant) value = NULL;

      g_variant_get_child (values, i, "{&sv}", &name, &value);
      if (!parse_param (out_setting, name, value, error))
        return FALSE;
    }
  return TRUE;
}

static AnimColour
opaque (AnimValue value)
{
  return (AnimColour){ value.v[0], value.v[1], value.v[2], 1 };
}

GVariant *
anim_filter_setting_to_variant (const AnimFilterSetting *setting)
{
  GVariantBuilder values;

  g_variant_builder_init (&values, G_VARIANT_TYPE_VARDICT);
  for (int i = 0; i < anim_filter_count_params (setting->filter); i++)
    {
      const AnimParamSpec *spec = &setting->filter->params[i];

      g_variant_builder_add (&values, "{sv}", spec->name,
                             spec->type == ANIM_PARAM_COLOUR ? g_variant_new_take_string (
                                 anim_colour_to_string (opaque (setting->values[i])))
                                                             : g_variant_new_double (setting->values[i].v[0]));
    }
  return g_variant_new ("(sa{sv})", setting->filter->name, &values);
}

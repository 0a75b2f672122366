#include "base/error.h"
#include "effect/filter-graph.h"
#include "pixel/colour.h"

#include <glib/gi18n-lib.h>

/* GEGL leaks a little as it loads its plug-ins, some of which are gone before a leak could be traced to them.
 */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORING_LEAKS(call) (__lsan_disable (), call, __lsan_enable ())
#else
#define IGNORING_LEAKS(call) call
#endif

/* An alpha this near to clear or to opaque is the rounding of a recursive blur, and is made exactly that. */
#define NEAR (1.0F / 4096)

/* Nothing says that GEGL's graphs may be made or freed by two threads at once. */
static GMutex building;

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

int
anim_filter_get_margin (const AnimFilterSetting *setting)
{
  return setting->filter->reach ? (int) ceil (setting->filter->reach (setting->values)) : 0;
}

void
anim_filter_graph_add (AnimFilterGraph *graph, const char *operation, const char *first_property, ...)
{
  va_list properties;

  if (!gegl_has_operation (operation))
    {
      graph->missing = operation;
      return;
    }

  GeglNode *node = gegl_node_new_child (graph->root, "operation", operation, NULL);

  va_start (properties, first_property);
  gegl_node_set_valist (node, first_property, properties);
  va_end (properties);
  gegl_node_link (graph->last, node);
  graph->last = node;
}

GeglColor *
anim_filter_graph_new_colour (AnimFilterGraph *graph, AnimValue srgb)
{
  AnimColour own = anim_profile_colour_from_srgb (graph->profile, opaque (srgb));
  GeglColor *colour = gegl_color_new (NULL);

  gegl_color_set_pixel (colour, babl_format (graph->filter->format),
                        (float[]){ (float) own.r, (float) own.g, (float) own.b, 1 });
  return colour;
}

/* Callers share the work out among threads themselves, a graph to each. */
static gpointer
start_gegl (gpointer unused)
{
  g_object_set (gegl_config (), "swap", NULL, "threads", 1, "use-opencl", FALSE, "application-license", "GPL3",
                NULL);
  IGNORING_LEAKS (gegl_init (NULL, NULL));
  return NULL;
}

static void
to_floats (const AnimPixel *pixels, gsize count, gboolean straight, float *out)
{
  for (gsize i = 0; i < count; i++, out += 4)
    {
      float whole = (float) (straight && pixels[i].a > 0 ? pixels[i].a : ANIM_ONE);

      out[0] = (float) pixels[i].r / whole;
      out[1] = (float) pixels[i].g / whole;
      out[2] = (float) pixels[i].b / whole;
      out[3] = (float) pixels[i].a / ANIM_ONE;
    }
}

/* 0 for NaN too. */
static inline float
to_unit (float value)
{
  return value > 0 ? MIN (value, 1) : 0;
}

static void
from_floats (const float *in, gsize count, gboolean straight, AnimPixel *out_pixels)
{
  for (gsize i = 0; i < count; i++, in += 4)
    {
      out_pixels[i] = ANIM_TRANSPARENT;
      if (!(in[3] >= NEAR))
        continue;

      float alpha = in[3] > 1 - NEAR ? ANIM_ONE : roundf (in[3] * ANIM_ONE);
      float scale = straight ? 1 : 1 / in[3];

      out_pixels[i] = (AnimPixel){ (guint16) (to_unit (in[0] * scale) * alpha + 0.5F),
                                   (guint16) (to_unit (in[1] * scale) * alpha + 0.5F),
                                   (guint16) (to_unit (in[2] * scale) * alpha + 0.5F), (guint16) alpha };
    }
}

/* floats has the pixels of from, and gets those of area. */
static gboolean
run_graph (const AnimFilterSetting *setting, AnimProfile *profile, AnimRect area, AnimRect from, float *floats,
           GError **error)
{
  const Babl *format = babl_format (setting->filter->format);
  GeglBuffer *buffer = gegl_buffer_new (GEGL_RECTANGLE (from.x, from.y, from.width, from.height), format);
  AnimFilterGraph graph = { setting->filter, profile };

  gegl_buffer_set (buffer, NULL, 0, format, floats, GEGL_AUTO_ROWSTRIDE);

  g_mutex_lock (&building);
  graph.root = gegl_node_new ();
  graph.source = graph.last =
      gegl_node_new_child (graph.root, "operation", "gegl:buffer-source", "buffer", buffer, NULL);
  setting->filter->build (&graph, setting->values);
  gegl_node_get_bounding_box (graph.last); /* prepares the operations */
  g_mutex_unlock (&building);

  if (!graph.missing)
    gegl_node_blit (graph.last, 1, GEGL_RECTANGLE (area.x, area.y, area.width, area.height), format, floats,
                    GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);

  g_mutex_lock (&building);
  g_object_unref (graph.root);
  g_object_unref (buffer);
  g_mutex_unlock (&building);
  if (graph.missing)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                      _ ("This filter needs “%s”, which the installed GEGL lacks"), graph.missing);
  return TRUE;
}

static gboolean
run_in_floats (const AnimFilterSetting *setting, AnimProfile *profile, AnimRect area, const AnimPixel *source,
               AnimPixel *out_pixels, GError **error)
{
  static GOnce started = G_ONCE_INIT;

  g_once (&started, start_gegl, NULL);

  AnimRect from = anim_rect_grow (area, anim_filter_get_margin (setting));
  gboolean straight =
      !(babl_get_model_flags (babl_format (setting->filter->format)) & BABL_MODEL_FLAG_ASSOCIATED);
  g_autofree float *floats = g_new (float, 4 * anim_rect_count (from));

  to_floats (source, anim_rect_count (from), straight, floats);
  if (setting->filter->prepare)
    setting->filter->prepare (floats, from.width, from.height, setting->values);
  if (setting->filter->build && !run_graph (setting, profile, area, from, floats, error))
    return FALSE;
  from_floats (floats, anim_rect_count (area), straight, out_pixels);
  return TRUE;
}

gboolean
anim_filter_run (const AnimFilterSetting *setting, AnimProfile *profile, AnimRect area, const AnimPixel *source,
                 AnimPixel *out_pixels, GError **error)
{
  if (setting->filter->reach || setting->filter->own_values || !profile)
    return run_in_floats (setting, profile, area, source, out_pixels, error);

  g_autoptr (AnimConversion) back = anim_conversion_new (NULL, profile);
  int count = (int) anim_rect_count (area);

  memcpy (out_pixels, source, (gsize) count * sizeof *source);
  anim_conversion_apply (anim_profile_get_conversion_to_srgb (profile), out_pixels, count);
  if (!run_in_floats (setting, NULL, area, out_pixels, out_pixels, error))
    return FALSE;
  anim_conversion_apply (back, out_pixels, count);
  return TRUE;
}

/* Runs a filter, through GEGL where it has a graph. */
#include "effect/filter-graph.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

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
  AnimColour own =
      anim_profile_colour_from_srgb (graph->profile, (AnimColour){ srgb.v[0], srgb.v[1], srgb.v[2], 1 });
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

#include "brushes.h"

const GArray *
test_get_presets (void)
{
  static GArray *presets;
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);

  if (presets)
    return presets;
  presets = g_array_new (FALSE, FALSE, sizeof (AnimPreset));
  anim_presets_add_built_in (presets);
  anim_presets_add_mypaint (presets, problems);
  g_assert_cmpuint (problems->len, ==, 0);
  return presets;
}

AnimPreset
test_preset (const char *id)
{
  const GArray *presets = test_get_presets ();

  for (guint i = 0; i < presets->len; i++)
    if (g_str_equal (g_array_index (presets, AnimPreset, i).id, id))
      return g_array_index (presets, AnimPreset, i);
  g_error ("There is no preset %s", id);
}

AnimBrush
test_brush (const char *id, double size)
{
  AnimPreset preset = test_preset (id);

  if (size > 0)
    preset.options[ANIM_OPTION_SIZE] = size;
  return anim_preset_get_brush (&preset, 1);
}

AnimSurface *
test_draw_on (AnimSurface *drawing, AnimBrush brush, const AnimPenSample *samples, gsize n_samples,
              gboolean watched)
{
  g_autoptr (AnimStroke) stroke = anim_stroke_new (&(AnimPaintTarget){ .surface = drawing }, &brush);

  for (gsize i = 0; i < n_samples; i++)
    {
      anim_stroke_add (stroke, samples[i]);
      if (watched)
        anim_surface_unref ((i % 2 ? anim_stroke_snapshot : anim_stroke_preview) (stroke, NULL));
    }
  return anim_stroke_snapshot (stroke, NULL);
}

AnimSurface *
test_draw (AnimBrush brush, const AnimPenSample *samples, gsize n_samples, gboolean watched)
{
  g_autoptr (AnimSurface) blank = anim_surface_new (ANIM_TRANSPARENT, NULL);

  return test_draw_on (blank, brush, samples, n_samples, watched);
}

double
test_alpha_at (AnimSurface *surface, int x, int y)
{
  return (double) test_surface_pixel (surface, x, y).a / ANIM_ONE;
}

double
test_paint_in (AnimSurface *surface, AnimRect area)
{
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (area));
  double sum = 0;

  g_assert_true (anim_surface_read_area (surface, area, pixels, NULL));
  for (gsize i = 0; i < anim_rect_count (area); i++)
    sum += pixels[i].a;
  return sum / ANIM_ONE;
}

double
test_width_at (AnimSurface *surface, int x)
{
  return test_paint_in (surface, (AnimRect){ x, -60, 1, 120 });
}

#include "paint/swatch.h"

#include "paint/myb.h"
#include "paint/stroke.h"

#define N_SAMPLES 48
#define SECONDS 0.5
#define PIXEL_ZOOM 3

GBytes *
anim_swatch_show (AnimSurface *surface, int width, int height, int zoom)
{
  AnimRect area = { 0, 0, (width + zoom - 1) / zoom, (height + zoom - 1) / zoom };
  g_autofree AnimPixel *pixels = g_new0 (AnimPixel, anim_rect_count (area));
  g_autofree AnimPixel *row = g_new (AnimPixel, width);
  guint32 *shown = g_new (guint32, (gsize) width * height);

  anim_surface_read_area (surface, area, pixels, NULL);
  for (int y = 0; y < height; y++)
    {
      for (int x = 0; x < width; x++)
        row[x] = anim_pixel_over (pixels[y / zoom * area.width + x / zoom], ANIM_WHITE);
      anim_kernels_get ()->to_display8 (shown + (gsize) y * width, row, width);
    }
  return g_bytes_new_take (shown, (gsize) width * height * sizeof *shown);
}

/* An eraser or a smudger shows nothing on bare paper. */
static AnimSurface *
backdrop_new (const AnimBrush *brush, AnimRect area)
{
  const AnimPixel tints[] = { anim_pixel_from_colour ((AnimColour){ 0.6, 0.72, 0.88, 1 }), ANIM_WHITE };
  gboolean reworks = anim_brush_reworks (brush);
  g_autofree AnimPixel *pixels = g_new0 (AnimPixel, anim_rect_count (area));

  for (int y = 0; y < area.height && (reworks || brush->erases); y++)
    for (int x = 0; x < area.width; x++)
      pixels[y * area.width + x] = tints[reworks ? x * 6 / area.width % 2 : 0];
  return anim_surface_new_from_pixels (pixels, area, NULL);
}

GBytes *
anim_swatch_draw (AnimBrush brush, int width, int height, int scale)
{
  int zoom = brush.kind == ANIM_BRUSH_PIXEL ? PIXEL_ZOOM * scale : 1;
  AnimRect area = { 0, 0, (width + zoom - 1) / zoom, (height + zoom - 1) / zoom };
  g_auto (AnimPaintTarget) target = { .surface = backdrop_new (&brush, area) };
  double opacity = brush.colour.a;

  brush.size = MIN (brush.size * (zoom > 1 ? 1 : scale), area.height * (brush.myb ? 0.36 : 0.45));
  brush.colour = ANIM_SWATCH_INK;
  brush.colour.a = opacity;
  brush.smoothing = brush.string = 0;
  brush.screen_pixel = scale;

  g_autoptr (AnimStroke) stroke = anim_stroke_new (&target, &brush);

  for (int i = 0; i <= N_SAMPLES; i++)
    {
      double t = (double) i / N_SAMPLES;

      anim_stroke_add (stroke, (AnimPenSample){ area.width * (0.11 + 0.78 * t),
                                                area.height * (0.5 - 0.2 * sin (2 * G_PI * t)),
                                                0.1 + 0.85 * sin (G_PI * t), t * SECONDS });
    }

  g_autoptr (AnimSurface) drawn = anim_stroke_snapshot (stroke, NULL);

  return anim_swatch_show (drawn, width, height, zoom);
}

#include "render/drawing-thumbnail.h"

#include "pixel/surface-tools.h"

#define MARGIN 2
#define MOST_DARKENING 4.0

guint32 *
anim_drawing_thumbnail_new (AnimDoc *doc, AnimDrawing *drawing, int width, int height)
{
  AnimRect drawn = anim_surface_find_bounds (drawing->surface,
                                             (AnimRect){ -drawing->x, -drawing->y, doc->width, doc->height });
  int step = 1 + MAX ((drawn.width - 1) / (width - 2 * MARGIN), (drawn.height - 1) / (height - 2 * MARGIN));
  g_autofree AnimPixel *pixels =
      anim_surface_shrink (drawing->surface, drawn.x + (drawn.width - width * step) / 2,
                           drawn.y + (drawn.height - height * step) / 2, step, width, height);
  guint32 *shown = g_new (guint32, (gsize) width * height);

  anim_conversion_apply (anim_profile_get_conversion_to_srgb (doc->profile), pixels, width * height);
  for (int i = 0; i < width * height; i++)
    {
      AnimColour colour = anim_pixel_to_colour (pixels[i]);

      colour.a = 1 - pow (1 - colour.a, MIN (sqrt (step), MOST_DARKENING));
      pixels[i] = anim_pixel_over (anim_pixel_from_colour (colour), ANIM_WHITE);
    }
  anim_kernels_get ()->to_display8 (shown, pixels, width * height);
  return shown;
}

#include "io/export/burn-in.h"

#include "vector/lettering.h"

#define LINES_TO_A_PICTURE 32
#define SMALLEST_EM 10 /* pixels */

static cairo_surface_t *
draw_text (const char *text, int em, int most_width, int most_height)
{
  double advance = 0;
  g_autoptr (GArray) outline =
      anim_lettering_set (&(AnimLettering){ (char *) text, (char *) "Monospace Bold" }, &advance);
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_A8, (int) CLAMP (ceil ((advance + 0.8) * em), 1, MAX (most_width, 1)),
      MIN (em * 3 / 2, most_height));
  cairo_t *cr = cairo_create (surface);

  cairo_translate (cr, round (0.4 * em), round (1.1 * em));
  cairo_scale (cr, em, em);
  anim_spline_trace (outline, cr);
  cairo_fill (cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

BurnIn
burn_in_put (const AnimRows *rows, const char *text, gboolean on_right, int most_width)
{
  cairo_surface_t *letters =
      draw_text (text, MAX (rows->height / LINES_TO_A_PICTURE, SMALLEST_EM), most_width, rows->height);
  const guint8 *coverage = cairo_image_surface_get_data (letters);
  int width = cairo_image_surface_get_width (letters);
  int height = cairo_image_surface_get_height (letters);
  BurnIn label = { { on_right ? rows->width - width : 0, rows->height - height, width, height },
                   anim_rows_new (width, height, rows->deep) };
  AnimRows corner = anim_rows_part (rows, label.area);
  gsize channel = anim_rows_pixel_size (rows) / 4;

  anim_rows_copy (&label.covered, &corner);
  for (int y = 0; y < height; y++, coverage += cairo_image_surface_get_stride (letters))
    for (int x = 0; x < width; x++)
      { /* a byte said twice is the same level in 16 bits */
        guint8 *pixel = anim_rows_at (&corner, x, y);

        memset (pixel, coverage[x], 3 * channel);
        memset (pixel + 3 * channel, 0xff, channel);
      }
  cairo_surface_destroy (letters);
  return label;
}

void
burn_in_take_off (BurnIn *label, const AnimRows *rows)
{
  AnimRows corner = anim_rows_part (rows, label->area);

  anim_rows_copy (&corner, &label->covered);
  g_free (label->covered.data);
  *label = (BurnIn){ 0 };
}

#include "render/shape-image.h"

#include "vector/spline.h"

#define CHUNK 1024 /* pixels */

/* Pixman holds a pattern's matrix in 16.16 fixed point. */
#define MOST_SHRUNK 4096

guint32 *
anim_image_dup_converted (AnimImage *image, AnimProfile *profile)
{
  if (!profile || !image->pixels)
    return NULL;

  g_autoptr (AnimConversion) conversion = anim_conversion_new (NULL, profile);
  gsize count = (gsize) (image->size.x * image->size.y);
  guint32 *words = g_new (guint32, count);
  AnimPixel pixels[CHUNK];

  for (gsize done = 0; done < count; done += CHUNK)
    {
      gsize n = MIN (CHUNK, count - done);

      anim_pixels_from_argb (image->pixels + done, pixels, n);
      anim_conversion_apply (conversion, pixels, (int) n);
      anim_pixels_to_argb (pixels, words + done, n);
    }
  return words;
}

/* placing leads from the image as a unit square to the context's space. FALSE if that leaves nothing to see. */
static gboolean
set_source (AnimImage *image, guint32 *converted, cairo_t *cr, cairo_matrix_t placing)
{
  cairo_matrix_t back =
      anim_affine_then ((cairo_matrix_t){ 1 / image->size.x, 0, 0, 1 / image->size.y, 0, 0 }, placing);
  cairo_matrix_t seen;

  cairo_get_matrix (cr, &seen);
  seen = anim_affine_then (back, seen);
  if (cairo_matrix_invert (&back) != CAIRO_STATUS_SUCCESS || cairo_matrix_invert (&seen) != CAIRO_STATUS_SUCCESS
      || !(fabs (seen.xx) + fabs (seen.xy) + fabs (seen.yx) + fabs (seen.yy) < MOST_SHRUNK))
    return FALSE;

  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guint8 *) (converted ? converted : image->pixels), CAIRO_FORMAT_ARGB32, (int) image->size.x,
      (int) image->size.y, (int) image->size.x * 4);
  cairo_pattern_t *pattern = cairo_pattern_create_for_surface (surface);

  cairo_pattern_set_matrix (pattern, &back);
  cairo_pattern_set_extend (pattern, CAIRO_EXTEND_PAD);
  cairo_set_source (cr, pattern);
  cairo_pattern_destroy (pattern);
  cairo_surface_destroy (surface);
  return TRUE;
}

static void
draw_placeholder (cairo_t *cr, AnimPoint size)
{
  cairo_set_source_rgb (cr, 0.85, 0.85, 0.87);
  cairo_paint (cr);
  for (int side = -1; side <= 1; side += 2)
    {
      cairo_move_to (cr, -size.x / 2, side * size.y / 2);
      cairo_line_to (cr, size.x / 2, -side * size.y / 2);
    }
  cairo_rectangle (cr, -size.x / 2, -size.y / 2, size.x, size.y);
  cairo_set_source_rgb (cr, 0.5, 0.5, 0.55);
  cairo_set_line_width (cr, fmin (size.x, size.y) / 30);
  cairo_stroke (cr);
}

void
anim_image_paint (AnimImage *image, guint32 *converted, cairo_t *cr, AnimPoint size, double opacity)
{
  AnimBox box = { { -size.x / 2, -size.y / 2 }, { size.x / 2, size.y / 2 } };

  cairo_save (cr);
  cairo_rectangle (cr, box.low.x, box.low.y, size.x, size.y);
  cairo_clip (cr);
  if (!image->pixels)
    {
      cairo_push_group (cr);
      draw_placeholder (cr, size);
      cairo_pop_group_to_source (cr);
    }
  if (!image->pixels || set_source (image, converted, cr, anim_affine_onto (box)))
    cairo_paint_with_alpha (cr, opacity);
  cairo_restore (cr);
}

/* From the triangle (0, 0), (1, 0), (0, 1). */
static cairo_matrix_t
map_onto (GArray *spline, guint first)
{
  AnimPoint a = anim_spline_get (spline, first)->at;
  AnimPoint b = anim_spline_get (spline, first + 1)->at;
  AnimPoint c = anim_spline_get (spline, first + 2)->at;

  return (cairo_matrix_t){ b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y, a.x, a.y };
}

/* From the top down, each filling what is left of a pixel, so that their smoothed edges leave no seams. */
void
anim_image_paint_triangles (AnimImage *image, guint32 *converted, cairo_t *cr, GArray *triangles,
                            GArray *texture, double opacity)
{
  AnimBox seen = { 0 };

  cairo_clip_extents (cr, &seen.low.x, &seen.low.y, &seen.high.x, &seen.high.y);
  cairo_push_group (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_SATURATE);
  for (guint left = MIN (triangles->len, texture->len) / 3; left > 0; left--)
    {
      cairo_matrix_t from = map_onto (texture, 3 * left - 3);
      AnimBox box = ANIM_EMPTY_BOX;

      cairo_new_path (cr);
      for (guint corner = 3 * left - 3; corner < 3 * left; corner++)
        {
          AnimPoint at = anim_spline_get (triangles, corner)->at;

          cairo_line_to (cr, at.x, at.y);
          box = anim_box_unite (box, (AnimBox){ at, at });
        }
      if (box.low.x < seen.high.x && box.high.x > seen.low.x && box.low.y < seen.high.y
          && box.high.y > seen.low.y && cairo_matrix_invert (&from) == CAIRO_STATUS_SUCCESS
          && set_source (image, converted, cr, anim_affine_then (from, map_onto (triangles, 3 * left - 3))))
        cairo_fill (cr);
    }
  cairo_new_path (cr);
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, opacity);
}

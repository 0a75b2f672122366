/* Replays the pen samples in data/strokes, and compares the result with the pictures there. */
#include "brushes.h"

#include <cairo.h>

#define WIDTH 320
#define HEIGHT 200

/* Out of 255. Another compiler or processor may round differently, and shift one of libmypaint's dabs. */
#define MOST_ERROR 2
#define MOST_STRAYS 20

static AnimSurface *
replay (AnimBrush brush, gboolean watched)
{
  g_autofree char *text = NULL;
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (AnimPenSample));
  AnimSurface *drawing = anim_surface_new (ANIM_TRANSPARENT, NULL);

  g_assert_true (g_file_get_contents (TEST_STROKES "/strokes.txt", &text, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (char **line = lines; *line; line++)
    {
      char *at = *line;
      double v[6];

      for (gsize i = 0; i < G_N_ELEMENTS (v); i++)
        v[i] = g_ascii_strtod (at, &at);
      if (at != *line)
        g_array_append_vals (samples, &(AnimPenSample){ v[0], v[1], v[2], v[3], v[4], v[5] }, 1);
      else if (samples->len > 0)
        {
          g_autoptr (AnimSurface) before = drawing;

          drawing = test_draw_on (before, brush, (const AnimPenSample *) samples->data, samples->len, watched);
          g_array_set_size (samples, 0);
        }
    }
  return drawing;
}

static cairo_surface_t *
picture_of (AnimSurface *drawing)
{
  cairo_surface_t *picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  guint32 *pixels = (guint32 *) cairo_image_surface_get_data (picture);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    pixels[i] = 0x010101U * (guint32) lround (255 * (1 - test_alpha_at (drawing, i % WIDTH, i / WIDTH)));
  cairo_surface_mark_dirty (picture);
  return picture;
}

static int
count_differences (cairo_surface_t *a, cairo_surface_t *b, int allowed)
{
  const guint8 *first = cairo_image_surface_get_data (a);
  const guint8 *second = cairo_image_surface_get_data (b);
  int count = 0;

  for (int i = 0; i < WIDTH * HEIGHT * 4; i += 4)
    count += ABS (first[i] - second[i]) > allowed;
  return count;
}

static void
test_replay (gconstpointer id)
{
  g_autofree char *name = g_strdelimit (g_strdup (id), "/", '-');
  g_autofree char *path = g_strdup_printf (TEST_STROKES "/%s.png", name);
  AnimBrush brush = test_brush (id, g_str_equal (id, "airbrush") ? 24 : 0);
  g_autoptr (AnimSurface) watched = replay (brush, TRUE);
  g_autoptr (AnimSurface) unwatched = replay (brush, FALSE);
  cairo_surface_t *pictures[] = { picture_of (watched), picture_of (unwatched), NULL };

  g_assert_cmpint (count_differences (pictures[0], pictures[1], 0), ==, 0);
  if (g_getenv ("PEGBAR_WRITE_STROKES"))
    cairo_surface_write_to_png (pictures[0], path);
  pictures[2] = cairo_image_surface_create_from_png (path);
  g_assert_cmpint (cairo_image_surface_get_width (pictures[2]), ==, WIDTH);
  g_assert_cmpint (cairo_image_surface_get_height (pictures[2]), ==, HEIGHT);
  g_assert_cmpint (count_differences (pictures[0], pictures[2], MOST_ERROR), <=, brush.myb ? MOST_STRAYS : 0);
  for (gsize i = 0; i < G_N_ELEMENTS (pictures); i++)
    cairo_surface_destroy (pictures[i]);
}

int
main (int argc, char **argv)
{
  static const char *const ids[] = {
    "ink", "brush-pen", "pencil", "pixel", "airbrush", "mypaint/classic/pencil"
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      g_autofree char *path = g_strconcat ("/replay/", ids[i], NULL);

      g_test_add_data_func (path, ids[i], test_replay);
    }
  return g_test_run ();
}

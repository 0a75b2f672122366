/* Replays a pen into the real window, just behind its event translation, since no test tool can fake pressure.
 */
#include "application.h"
#include "support.h"
#include "window/window-private.h"

static PbWindow *window;

/* Samples are given in the picture's pixels, shown at 200%. */
static void
replay (gboolean eraser_end, const AnimPenSample *samples, gsize n_samples)
{
  GtkWidget *canvas = GTK_WIDGET (window->canvas);
  g_autofree AnimPenSample *on_widget = g_new0 (AnimPenSample, n_samples);

  for (gsize i = 0; i < n_samples; i++)
    on_widget[i] =
        (AnimPenSample){ gtk_widget_get_width (canvas) / 2.0 + (samples[i].x - TEST_WIDTH / 2.0) * 2,
                         gtk_widget_get_height (canvas) / 2.0 + (samples[i].y - TEST_HEIGHT / 2.0) * 2,
                         samples[i].pressure };
  pb_canvas_pen_down (window->canvas, on_widget[0], eraser_end);
  pb_canvas_pen_move (window->canvas, on_widget + 1, (guint) n_samples - 1);
  g_assert_true (pb_editor_get_shown_doc (window->editor) != pb_editor_get_doc (window->editor));
  pb_canvas_pen_up (window->canvas);
}

static double
width_at (int x)
{
  double sum = 0;

  for (int y = 40; y < 100; y++)
    sum += (test_render_pixel (pb_editor_get_doc (window->editor), 0, NULL, x, y) >> 24) / 255.0;
  return sum;
}

static void
test_pressure_and_eraser_end (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("x");
  GSettings *settings = pb_editor_get_settings (window->editor);

  g_settings_set_double (settings, "brush-size", 20);
  g_settings_set_double (settings, "brush-smoothing", 0);
  pb_editor_load (window->editor, doc, (AnimCursor){ 0 }, NULL, FALSE);
  pb_canvas_set_zoom (window->canvas, 2);
  replay (FALSE, SAMPLES ({ 0, 70, 0.25 }, { 60, 70, 0.25 }, { 120, 70, 1 }, { 200, 70, 1 }));
  g_assert_cmpfloat_with_epsilon (width_at (30), 5.6, 0.2);
  g_assert_cmpfloat_with_epsilon (width_at (160), 20, 0.2);

  replay (TRUE, SAMPLES ({ 160, 20, 1 }, { 160, 120, 1 }));
  g_assert_cmpfloat (width_at (160), ==, 0);
  g_assert_cmpfloat_with_epsilon (width_at (30), 5.6, 0.2);
  g_action_group_activate_action (G_ACTION_GROUP (window), "undo", NULL);
  g_assert_cmpfloat_with_epsilon (width_at (160), 20, 0.2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL); /* the desktop's services may warn */

  g_autoptr (PbApplication) application = pb_application_new ();

  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_application_activate (G_APPLICATION (application));
  window = gtk_application_get_windows (GTK_APPLICATION (application))->data;
  while (gtk_widget_get_width (GTK_WIDGET (window->canvas)) == 0)
    g_main_context_iteration (NULL, TRUE);
  g_test_add_func ("/pen/pressure-and-eraser-end", test_pressure_and_eraser_end);
  return g_test_run ();
}

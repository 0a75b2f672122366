/* An evening sky, hills and a meadow. */
#include "easel.h"
#include "pixel/blend.h"

#include <math.h>

static double
between (Easel *easel, double low, double high)
{
  return g_rand_double_range (easel->random, low, high);
}

static void
dot (Easel *easel, const char *colour, double size, double hardness, double x, double y)
{
  easel_stroke (easel, demo_brush (colour, size, hardness), POINTS ({ x, y, 1 }));
}

static void
band (Easel *easel, const char *colour, double hardness, double y)
{
  easel_stroke (easel, demo_brush (colour, 480, hardness), POINTS ({ -20, y, 1 }, { DEMO_WIDTH + 20, y, 1 }));
}

static void
draw_sky (Easel *easel)
{
  easel_add_layer (easel, &anim_kind_paint, FALSE, ANIM_ROOT_ID, "Sky");
  band (easel, "#4a4585", 1, 200);
  band (easel, "#9a5f9c", 0.1, 330);
  band (easel, "#e9868c", 0.1, 440);
  band (easel, "#ffc58a", 0.2, 560);
  for (int i = 0; i < 46; i++)
    dot (easel, "#fff4e0c0", between (easel, 1.5, 4), 1, between (easel, 0, DEMO_WIDTH),
         between (easel, 0, 1) * between (easel, 0, 230));

  easel_add_layer (easel, &anim_kind_paint, FALSE, ANIM_ROOT_ID, "Sun");
  dot (easel, "#ffe2a890", 480, 0, 900, 390);
  dot (easel, "#fff3cf", 170, 1, 900, 390);
}

static void
draw_clouds (Easel *easel)
{
  static const AnimPoint clouds[] = { { 120, 250 }, { 560, 160 }, { 930, 300 } };

  easel_add_layer (easel, &anim_kind_paint, FALSE, ANIM_ROOT_ID, "Clouds");
  for (gsize i = 0; i < G_N_ELEMENTS (clouds); i++)
    {
      easel_set_pose (easel, clouds[i], 0, (AnimPoint){ between (easel, 0.9, 1.3), 1 });
      easel_stroke (easel, demo_brush ("#ffd9cc", 30, 1),
                    POINTS ({ -40, 8, 0 }, { 40, 2, 0.8 }, { 130, 0, 1 }, { 200, 4, 0.6 }, { 280, 9, 0 }));
      easel_stroke (easel, demo_brush ("#ffd9cc", 34, 1),
                    POINTS ({ 30, -4, 0.2 }, { 90, -17, 1 }, { 130, -17, 0.9 }, { 190, -4, 0.2 }));
    }
  easel_set (easel, ANIM_PARAM_OPACITY, 55);
  easel_key (easel, ANIM_PARAM_OFFSET, 0, (AnimValue){ { 0, 0 } }, "in-out");
  easel_key (easel, ANIM_PARAM_OFFSET, DEMO_FRAMES / 2, (AnimValue){ { 14, 0 } }, "in-out");
  easel_key (easel, ANIM_PARAM_OFFSET, DEMO_FRAMES, (AnimValue){ { 0, 0 } }, NULL);
}

/* The top edge of a very wide line. */
static void
ridge (Easel *easel, const char *colour, double top, double height, double phase)
{
  AnimPenSample points[24];

  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    {
      double x = 60.0 * (double) i - 50;

      points[i] =
          (AnimPenSample){ x, top + 110 + height * (sin (x / 190 + phase) + 0.4 * sin (x / 83 + 2 * phase)),
                           1 };
    }
  easel_stroke (easel, demo_brush (colour, 220, 1), points, G_N_ELEMENTS (points));
}

static void
draw_pine (Easel *easel, const char *colour, double x, double y, double size)
{
  for (int tier = 0; tier < 4; tier++)
    {
      double top = y - size + tier * size * 0.2;

      for (int side = -1; side <= 1; side++)
        easel_stroke (easel, demo_brush (colour, size * 0.13, 1),
                      POINTS ({ x, top, 0 }, { x + side * size * (0.05 + tier * 0.02), top + size * 0.2, 1 },
                              { x + side * size * (0.16 + tier * 0.05), top + size * 0.34, side == 0 }));
    }
}

void
demo_draw_scenery (Easel *easel)
{
  static const double pines[][2] = { { 70, 190 },   { 150, 130 },  { 215, 95 },
                                     { 1090, 105 }, { 1175, 175 }, { 1250, 125 } };

  draw_sky (easel);
  draw_clouds (easel);
  easel_add_layer (easel, &anim_kind_paint, FALSE, ANIM_ROOT_ID, "Hills");
  ridge (easel, "#c9799a", 425, 32, 3.4);
  ridge (easel, "#8d5c92", 475, 24, 0.9);
  for (gsize i = 0; i < G_N_ELEMENTS (pines); i++)
    draw_pine (easel, "#54447c", pines[i][0], 560, pines[i][1]);
  ridge (easel, "#43396b", DEMO_GROUND - 26, 4, 2);
}

void
demo_draw_grass (Easel *easel)
{
  easel_add_layer (easel, &anim_kind_paint, FALSE, ANIM_ROOT_ID, "Grass");
  ridge (easel, "#272248", 665, 10, 5);
  for (int i = 0; i < 230; i++)
    {
      double x = between (easel, -10, DEMO_WIDTH + 10);
      double height = between (easel, 35, 75) + 60 * pow (fabs (x / DEMO_WIDTH - 0.5) * 2, 3);
      double lean = between (easel, -20, 30);

      easel_stroke (
          easel, demo_brush ("#272248", 9, 1),
          POINTS ({ x, 700, 1 }, { x + lean * 0.3, 700 - height * 0.55, 0.7 }, { x + lean, 700 - height, 0 }));
    }

  easel_add_layer (easel, &anim_kind_paint, FALSE, ANIM_ROOT_ID, "Fireflies");
  for (int i = 0; i < 14; i++)
    {
      double x = between (easel, 30, DEMO_WIDTH - 30);
      double y = between (easel, 520, 680);

      dot (easel, "#ffe27a80", 30, 0, x, y);
      dot (easel, "#fff6c8", 4.5, 1, x, y);
    }
  easel_set (easel, ANIM_PARAM_BLEND, ANIM_BLEND_SCREEN);
  for (int frame = 0; frame <= DEMO_FRAMES; frame += DEMO_FRAMES / 4)
    easel_key (easel, ANIM_PARAM_OPACITY, frame, (AnimValue){ { frame % (DEMO_FRAMES / 2) ? 25 : 100 } },
               "in-out");
}

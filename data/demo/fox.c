/* The ball with a tail, the second exercise of every animator: squash, stretch and follow-through. */
#include "easel.h"
#include "pixel/blend.h"

#include <math.h>

#define RADIUS 52.0
#define HOP_FRAMES 12
#define HOP_HEIGHT 215
#define SPEED 37
#define TAIL_POINTS 9

#define INK "#33203f"
#define FUR "#f58a3c"
#define CREAM "#fff0d8"

/* Between two hops the fox is on the ground for a frame. */
static AnimPoint
position_at (double frame)
{
  double phase = frame / HOP_FRAMES - floor (frame / HOP_FRAMES);

  return (AnimPoint){ -130 + frame * SPEED, DEMO_GROUND - RADIUS - HOP_HEIGHT * 4 * phase * (1 - phase) };
}

static void
pose_body (Easel *easel, int frame)
{
  static const double stretch[HOP_FRAMES] = { 0.68, 1.26, 1.16, 1.08, 1.02, 0.97,
                                              0.95, 0.97, 1.02, 1.08, 1.16, 1.28 };
  double tall = stretch[frame % HOP_FRAMES];
  AnimPoint centre = position_at (frame);
  double lean = frame % HOP_FRAMES == 0 ? 0 : 0.42 * cos (G_PI * (frame % HOP_FRAMES) / HOP_FRAMES);

  if (frame % HOP_FRAMES == 0)
    centre.y += RADIUS * (1 - tall);
  easel_set_pose (easel, centre, lean, (AnimPoint){ 1 / pow (tall, 0.8), tall });
}

/* The tail lies along the path the body has just taken. */
static void
draw_tail (Easel *easel, int frame, gboolean outline)
{
  static const double thickness[TAIL_POINTS] = { 0.25, 0.42, 0.68, 0.9, 1, 0.93, 0.7, 0.38, 0 };
  AnimPenSample points[TAIL_POINTS];
  AnimPoint at = position_at (frame);

  at = (AnimPoint){ at.x - RADIUS * 0.6, at.y + RADIUS * (frame % HOP_FRAMES == 0 ? 0.5 : 0.3) };
  for (int i = 0; i < TAIL_POINTS; i++)
    {
      double angle = G_PI - 0.85 * sin (2 * G_PI * (frame - 0.42 * i - 0.6) / HOP_FRAMES) + 0.12;

      points[i] = (AnimPenSample){ at.x, at.y, outline ? (thickness[i] * 58 + 7) / 65 : thickness[i] };
      at = (AnimPoint){ at.x + 20 * cos (angle), MIN (at.y + 20 * sin (angle), DEMO_GROUND - 26) };
    }
  easel_set_pose (easel, (AnimPoint){ 0, 0 }, 0, (AnimPoint){ 1, 1 });
  easel_stroke (easel, demo_brush (outline ? INK : FUR, outline ? 65 : 58, 1), points, TAIL_POINTS);
  if (!outline)
    easel_stroke (easel, demo_brush (CREAM, 58, 1), points + TAIL_POINTS - 3, 3);
}

/* A round brush of that size, run round an ellipse that follows the pose. */
static void
draw_oval (Easel *easel, AnimBrush brush, AnimPoint centre, AnimPoint radius)
{
  AnimPenSample points[19];

  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    points[i] = (AnimPenSample){ centre.x + radius.x * cos ((double) i * G_PI / 8),
                                 centre.y + radius.y * sin ((double) i * G_PI / 8), 1 };
  easel_stroke (easel, brush, points, G_N_ELEMENTS (points));
}

static void
draw_ear (Easel *easel, double x, double drag, const char *colour, double size)
{
  easel_stroke (
      easel, demo_brush (colour, size, 1),
      POINTS ({ x, -32, 1 }, { x * 1.2 - drag * 0.3, -58, 0.62 }, { x * 1.3 - drag, -62 - size * 0.62, 0.02 }));
}

static void
draw_shapes (Easel *easel, int frame, const char *colour, double grow)
{
  double drag = 7 + 11 * sin (2 * G_PI * (frame - 1.0) / HOP_FRAMES);

  pose_body (easel, frame);
  draw_ear (easel, -17, drag, colour, 34 + grow);
  draw_ear (easel, 22, drag, colour, 34 + grow);
  draw_oval (easel, demo_brush (colour, 64 + grow, 1), (AnimPoint){ 0, 0 },
             (AnimPoint){ RADIUS - 32, RADIUS - 32 });
  easel_stroke (easel, demo_brush (colour, 44 + grow, 1),
                POINTS ({ 26, 8, 1 }, { 50, 11, 0.6 }, { 72, 8, 0.12 + grow / 60 }));
  if (grow > 0)
    return;
  draw_ear (easel, -17, drag * 0.6, "#8e3f4f", 15);
  draw_ear (easel, 22, drag * 0.6, "#8e3f4f", 15);
  draw_oval (easel, demo_brush (colour, 56, 1), (AnimPoint){ 0, 0 }, (AnimPoint){ RADIUS - 32, RADIUS - 32 });
}

static void
draw_face (Easel *easel, int frame)
{
  easel_stroke (easel, demo_brush (CREAM, 27, 1),
                POINTS ({ -22, 22, 0.05 }, { 0, 31, 0.9 }, { 24, 26, 1 }, { 48, 17, 0.55 }, { 68, 10, 0.15 }));
  easel_stroke (easel, demo_brush (INK, 13, 1), POINTS ({ 72, 6, 1 }));
  easel_stroke (easel, demo_brush (INK, 3.5, 1), POINTS ({ 30, 17, 0.3 }, { 38, 22, 1 }, { 50, 21, 0.3 }));
  for (int x = 12; x < 40; x += 23)
    if (frame % HOP_FRAMES == 0)
      easel_stroke (easel, demo_brush (INK, 4.5, 1),
                    POINTS ({ x - 6, -4, 0.4 }, { x - 2, -10, 1 }, { x + 2, -10, 1 }, { x + 6, -4, 0.4 }));
    else
      {
        easel_stroke (easel, demo_brush (INK, 9.5, 1), POINTS ({ x, -13, 0.9 }, { x, -6, 1 }));
        easel_stroke (easel, demo_brush ("#fff", 3.5, 1), POINTS ({ x + 1.5, -13, 1 }));
      }
}

static void
draw_shadow (Easel *easel, int frame)
{
  AnimPoint at = position_at (frame);
  double near = 1 - 0.5 * (DEMO_GROUND - RADIUS - at.y) / HOP_HEIGHT;
  AnimBrush brush = demo_brush ("#4b3f70", 26 * near, 0.7);

  brush.colour.a = 0.75 * near;
  easel_stroke (easel, brush,
                POINTS ({ at.x - 120 * near, DEMO_GROUND + 2, 0.15 }, { at.x - 20, DEMO_GROUND + 2, 1 },
                        { at.x + 70 * near, DEMO_GROUND + 2, 0.2 }));
}

void
demo_draw_fox (Easel *easel)
{
  easel_add_layer (easel, &anim_kind_paint, TRUE, ANIM_ROOT_ID, "Shadow");
  easel_set (easel, ANIM_PARAM_BLEND, ANIM_BLEND_MULTIPLY);
  for (; easel->at.frame < DEMO_FRAMES - 1; easel->at.frame++)
    draw_shadow (easel, easel->at.frame);

  easel_add_layer (easel, &anim_kind_paint, TRUE, ANIM_ROOT_ID, "Fox");
  for (int frame = 0; frame < DEMO_FRAMES - 1; frame++)
    {
      easel->at.frame = frame;
      draw_tail (easel, frame, TRUE);
      draw_tail (easel, frame, FALSE);
      draw_shapes (easel, frame, INK, 7);
      draw_shapes (easel, frame, FUR, 0);
      draw_face (easel, frame);
    }
}

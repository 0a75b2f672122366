#include "ops/draw.h"

#include "base/identity.h"
#include "paint/recolour.h"
#include "paint/stroke.h"

/* How far past the canvas's edges a selection or a filled shape reaches. */
#define MARGIN 2048

/* In pixels: how far an ellipse's sides may be from the true curve, and the distance between pen samples. */
#define FLATNESS 0.02
#define SAMPLE_SPACING 1.5

const char *const anim_shape_names[] = { "line", "rectangle", "ellipse", NULL };

typedef struct
{
  const AnimGradient *gradient;
  AnimPixel first, last;
  const AnimPaintTarget *target;
} Shading;

static double
measure (const AnimGradient *gradient, double x, double y)
{
  AnimPoint way = { gradient->to.x - gradient->from.x, gradient->to.y - gradient->from.y };
  double length = fmax (way.x * way.x + way.y * way.y, 1e-12);

  x -= gradient->from.x;
  y -= gradient->from.y;
  return gradient->radial ? sqrt ((x * x + y * y) / length) : (x * way.x + y * way.y) / length;
}

/* Noise of one 8-bit level keeps a slow gradient from showing bands. It depends only on the place, so that it
 * does not boil from drawing to drawing. */
static AnimPixel
dither (AnimPixel pixel, int x, int y)
{
  int noise = (int) (anim_key_mix_pair (0, x, y) % 128) - 64;
  int alpha = pixel.a == ANIM_ONE ? pixel.a : MAX (pixel.a + noise, 0);

  return anim_pixel_make_valid ((AnimPixel){ (guint16) MAX (pixel.r + noise, 0),
                                             (guint16) MAX (pixel.g + noise, 0),
                                             (guint16) MAX (pixel.b + noise, 0), (guint16) alpha });
}

static gboolean
shade_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Shading *job = data;
  AnimRect canvas = job->target->canvas;
  gboolean bounded = job->target->selected && job->target->selected->outside == 0;
  AnimRect part = bounded ? tile : anim_rect_intersect (tile, canvas);

  for (int y = part.y; y < part.y + part.height; y++)
    for (int x = part.x; x < part.x + part.width; x++)
      {
        double along = measure (job->gradient, x - canvas.x + 0.5, y - canvas.y + 0.5);
        AnimPixel colour = anim_pixel_mix (job->first, job->last, anim_fixed (along));
        AnimPixel *pixel = &pixels[(y - tile.y) * ANIM_TILE_SIZE + x - tile.x];

        *pixel = anim_pixel_over (along > 0 && along < 1 ? dither (colour, x - canvas.x, y - canvas.y) : colour,
                                  *pixel);
      }
  return TRUE;
}

static AnimSurface *
shade_drawing (const AnimPaintTarget *target, gconstpointer data, AnimProgress *progress, GError **error)
{
  Shading job = *(const Shading *) data;
  AnimGradient located = *job.gradient;
  gboolean bounded = target->selected && target->selected->outside == 0;

  job.target = target;
  job.gradient = &located;
  if (!anim_paint_target_locate (target, located.from, &located.from)
      || !anim_paint_target_locate (target, located.to, &located.to))
    {
      anim_fail_to_locate (error);
      return NULL;
    }
  return anim_paint_target_change (target, anim_rect_grow (target->canvas, bounded ? MARGIN : 0), shade_tile,
                                   &job, progress, error);
}

AnimDoc *
anim_work_draw_gradient (AnimWork *work, gconstpointer gradient, GError **error)
{
  const AnimGradient *wanted = gradient;
  Shading job = { wanted, anim_profile_pixel_from_srgb (work->doc->profile, wanted->first),
                  anim_profile_pixel_from_srgb (work->doc->profile, wanted->last) };

  return anim_work_change_drawings (work, shade_drawing, &job, error);
}

GArray *
anim_shape_outline_new (AnimShapeKind kind, AnimPoint from, AnimPoint to)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (AnimPoint));
  AnimPoint radius = { (to.x - from.x) / 2, (to.y - from.y) / 2 };
  int sides = 4 * (int) ceil (G_PI / 4 * sqrt (fmax (fabs (radius.x), fabs (radius.y)) / (2 * FLATNESS)) + 1);

  if (kind == ANIM_SHAPE_LINE)
    return g_array_append_vals (points, (AnimPoint[]){ from, to }, 2);
  if (kind == ANIM_SHAPE_RECTANGLE)
    return g_array_append_vals (points, (AnimPoint[]){ from, { to.x, from.y }, to, { from.x, to.y }, from }, 5);
  for (int i = 0; i <= sides; i++)
    {
      double angle = 2 * G_PI * i / sides;
      AnimPoint point = { from.x + radius.x * (1 + sin (angle)), from.y + radius.y * (1 - cos (angle)) };

      g_array_append_val (points, point);
    }
  return points;
}

static AnimSurface *
trace (const AnimPaintTarget *target, const AnimBrush *brush, GArray *points, AnimProgress *progress,
       GError **error)
{
  AnimBrush even = anim_brush_for_shapes (*brush);

  g_autoptr (AnimStroke) stroke = anim_stroke_new (target, &even);
  AnimPoint from = g_array_index (points, AnimPoint, 0);

  anim_stroke_add (stroke, (AnimPenSample){ from.x, from.y, 1 });
  for (guint i = 1; i < points->len; i++)
    {
      AnimPoint to = g_array_index (points, AnimPoint, i);
      int steps = (int) ceil (hypot (to.x - from.x, to.y - from.y) / SAMPLE_SPACING);

      for (int step = 1; step <= steps; step++)
        {
          if (!anim_progress_check (progress, error))
            return NULL;
          anim_stroke_add (stroke, (AnimPenSample){ from.x + (to.x - from.x) * step / steps,
                                                    from.y + (to.y - from.y) * step / steps, 1 });
        }
      from = to;
    }
  return anim_stroke_snapshot (stroke, error);
}

static AnimSurface *
draw_shape (const AnimPaintTarget *target, gconstpointer data, AnimProgress *progress, GError **error)
{
  const AnimShape *shape = data;
  g_autoptr (GArray) points = anim_shape_outline_new (shape->kind, shape->from, shape->to);

  if (!anim_check_area (anim_rect_grow (anim_rect_around ((AnimPoint[]){ shape->from, shape->to }, 2), 1),
                        error))
    return NULL;
  if (!shape->filled || shape->kind == ANIM_SHAPE_LINE)
    return trace (target, &shape->brush, points, progress, error);

  g_autoptr (GArray) located = anim_paint_target_locate_path (target, points);
  g_autoptr (AnimMask) mask = anim_mask_new_polygon (
      located, shape->smooth,
      anim_rect_grow ((AnimRect){ 0, 0, target->canvas.width, target->canvas.height }, MARGIN));

  return mask ? anim_paint_mask (target, anim_pixel_from_colour (shape->brush.colour), mask, FALSE, progress,
                                 error)
              : anim_surface_ref (target->surface);
}

AnimDoc *
anim_work_draw_shape (AnimWork *work, gconstpointer shape, GError **error)
{
  AnimShape own = *(const AnimShape *) shape;

  own.brush.colour = anim_profile_colour_from_srgb (work->doc->profile, own.brush.colour);
  return anim_work_change_drawings (work, draw_shape, &own, error);
}

AnimDoc *
anim_work_select_outline (AnimWork *work, gconstpointer outline, GError **error)
{
  const AnimOutline *wanted = outline;
  AnimRect clip = anim_rect_grow ((AnimRect){ 0, 0, work->doc->width, work->doc->height }, MARGIN);
  g_autoptr (AnimMask) shape = anim_mask_new_polygon (wanted->points, wanted->smooth, clip);
  g_autoptr (AnimMask) selected = anim_mask_combine (work->doc->selected, shape, wanted->mode);

  return anim_doc_with_selected (work->doc, selected);
}

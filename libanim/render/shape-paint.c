#include "render/shape-paint.h"

#include "doc/shape-geometry.h"
#include "render/shape-image.h"

/* Pixman holds a gradient's places in 16.16 fixed point. So it is described in units near to the block's own
 * pixels, and gives NULL if it is too fine or too far away even for that. */
static cairo_pattern_t *
gradient_new (cairo_matrix_t from_block, gboolean linear, AnimPoint focus)
{
  const double most = 16000;
  double steepness = linear ? hypot (from_block.xx, from_block.xy)
                            : fmax (hypot (from_block.xx, from_block.xy), hypot (from_block.yx, from_block.yy));
  double unit =
      fmin (1 / steepness, most / fmax (1, fabs (from_block.x0) + (linear ? 0 : fabs (from_block.y0))));
  cairo_matrix_t matrix = anim_affine_then (from_block, (cairo_matrix_t){ unit, 0, 0, unit, 0, 0 });

  if (linear) /* nothing depends on y */
    matrix = (cairo_matrix_t){ matrix.xx, -matrix.xy, matrix.xy, matrix.xx, matrix.x0, 0 };
  if (!(unit > 0.05) || !(fabs (matrix.xx * matrix.yy - matrix.xy * matrix.yx) > 1e-7))
    return NULL;

  cairo_pattern_t *pattern = linear
                                 ? cairo_pattern_create_linear (0, 0, unit, 0)
                                 : cairo_pattern_create_radial (focus.x * unit, focus.y * unit, 0, 0, 0, unit);

  cairo_pattern_set_matrix (pattern, &matrix);
  return pattern;
}

static void
set_source (cairo_t *cr, const ShapeItem *item, AnimShapePart part, double opacity)
{
  static const cairo_extend_t spreads[] = { CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT };
  const AnimShapeGradient *gradient = &anim_shape_get_figure (item->shape)->gradients[part];
  const ShapePaint *paint = &item->paints[part];
  const AnimStop *stops = (AnimStop *) paint->stops->data;
  gboolean linear = anim_layer_get_setting (item->shape, ANIM_PART_PARAM (part)) == ANIM_PAINT_LINEAR;
  cairo_matrix_t to_block;

  cairo_get_matrix (cr, &to_block);

  cairo_matrix_t from_block = anim_affine_then (anim_affine_invert (to_block), paint->to_gradient);
  cairo_pattern_t *pattern = paint->stops->len > 1 ? gradient_new (from_block, linear, gradient->focus) : NULL;

  if (!pattern)
    {
      AnimColour colour = stops[linear && from_block.x0 < 0.5 ? 0 : paint->stops->len - 1].colour;

      cairo_set_source_rgba (cr, colour.r, colour.g, colour.b, colour.a * opacity);
      return;
    }
  for (const AnimStop *stop = stops; stop < stops + paint->stops->len; stop++)
    cairo_pattern_add_color_stop_rgba (pattern, stop->offset, stop->colour.r, stop->colour.g, stop->colour.b,
                                       stop->colour.a * opacity);
  cairo_pattern_set_extend (pattern, spreads[gradient->spread]);
  cairo_identity_matrix (cr);
  cairo_set_source (cr, pattern);
  cairo_set_matrix (cr, &to_block);
  cairo_pattern_destroy (pattern);
}

static void
paint_image (const ShapeItem *item, AnimTime time, cairo_t *cr, double opacity)
{
  GArray *texture = anim_shape_get_figure (item->shape)->texture;

  if (anim_shape_is_box (item->shape))
    anim_image_paint (item->image, item->converted, cr,
                      anim_shape_get_point (item->shape, ANIM_SHAPE_SIZE, time), opacity);
  else if (texture && item->image->pixels)
    anim_image_paint_triangles (item->image, item->converted, cr, item->outline, texture, opacity);
}

static void
paint_outline (const ShapeItem *item, AnimTime time, cairo_t *cr, double opacity)
{
  AnimLayer *shape = item->shape;

  cairo_set_fill_rule (cr, anim_layer_get_setting (shape, ANIM_SHAPE_EVEN_ODD));
  cairo_set_line_width (cr, anim_shape_get_number (shape, ANIM_SHAPE_STROKE_WIDTH, time));
  cairo_set_line_cap (cr, anim_layer_get_setting (shape, ANIM_SHAPE_CAPS));
  cairo_set_line_join (cr, anim_layer_get_setting (shape, ANIM_SHAPE_JOINS));
  cairo_set_miter_limit (cr, anim_shape_get_number (shape, ANIM_SHAPE_MITRE_LIMIT, time));
  cairo_set_dash (cr, (double *) item->dashes->data, (int) item->dashes->len,
                  anim_shape_get_number (shape, ANIM_SHAPE_DASH_OFFSET, time));
  for (int i = 0; i < ANIM_N_PARTS; i++)
    {
      AnimShapePart part = i ^ anim_layer_get_setting (shape, ANIM_SHAPE_STROKE_BEHIND);

      if (item->paints[part].stops->len > 0)
        {
          anim_spline_trace (part == ANIM_FILL_PART ? item->outline : item->stroked, cr);
          set_source (cr, item, part, opacity);
          (part == ANIM_FILL_PART ? cairo_fill : cairo_stroke) (cr);
        }
      if (part == ANIM_FILL_PART && item->image)
        paint_image (item, time, cr, opacity);
    }
}

void
shape_item_paint (const ShapeItem *item, AnimTime time, cairo_t *cr, AnimRect area)
{
  AnimRect seen = anim_rect_shift (anim_rect_intersect (item->reach, area), -area.x, -area.y);
  cairo_matrix_t matrix = anim_affine_then (item->matrix, anim_affine_move (-area.x, -area.y));
  GArray *clip = item->outline ? NULL : anim_shape_get_figure (item->shape)->spline;
  int n_paints = item->outline ? (item->paints[0].stops->len > 0) + (item->paints[1].stops->len > 0)
                                     + (item->image != NULL)
                               : 0;
  gboolean isolated = item->opacity < 1 && (n_paints > 1 || item->n_inside > 0);

  if (anim_rect_count (seen) == 0)
    return;
  cairo_save (cr);
  if (isolated || clip)
    {
      cairo_identity_matrix (cr);
      cairo_rectangle (cr, seen.x, seen.y, seen.width, seen.height);
      cairo_clip (cr);
      cairo_push_group (cr);
    }
  cairo_set_matrix (cr, &matrix);
  if (item->outline)
    paint_outline (item, time, cr, isolated ? 1 : item->opacity);
  if (item->outline && item->n_inside > 0) /* an image ends at its box */
    {
      anim_spline_trace (item->outline, cr);
      cairo_clip (cr);
    }
  for (const ShapeItem *inside = item + 1; inside <= item + item->n_inside; inside += inside->n_inside + 1)
    shape_item_paint (inside, time, cr, area);
  if (isolated || clip)
    cairo_pop_group_to_source (cr);
  if (clip)
    {
      cairo_set_matrix (cr, &matrix);
      anim_spline_trace (clip, cr);
      cairo_set_fill_rule (cr, anim_shape_get_figure (item->shape)->clips_even_odd);
      cairo_clip (cr);
    }
  if (isolated || clip)
    cairo_paint_with_alpha (cr, item->opacity);
  cairo_restore (cr);
}

#include "doc/shape-geometry.h"

double
anim_shape_get_number (AnimLayer *shape, int param, AnimTime time)
{
  return anim_layer_evaluate (shape, param, time).v[0];
}

AnimPoint
anim_shape_get_point (AnimLayer *shape, int param, AnimTime time)
{
  int first = anim_shape_find_axes (shape, param);
  AnimValue value = anim_layer_evaluate (shape, first < 0 ? param : first, time);

  return (AnimPoint){ value.v[0], first < 0 ? value.v[1] : anim_shape_get_number (shape, first + 1, time) };
}

AnimPoint
anim_shape_get_pivot (AnimLayer *shape, AnimTime time)
{
  AnimPoint pivot = anim_shape_get_point (shape, ANIM_SHAPE_PIVOT, time);
  const double *anchor = shape->params[ANIM_SHAPE_ANCHOR].value.v;

  if ((anchor[0] == 0 && anchor[1] == 0) || anim_kind_count_params (shape->kind) <= ANIM_SHAPE_SIZE)
    return pivot;

  AnimPoint size = anim_shape_get_point (shape, ANIM_SHAPE_SIZE, time);

  return (AnimPoint){ pivot.x + anchor[0] * size.x,
                      pivot.y + anchor[1] * (anim_shape_is_box (shape) ? size.y : size.x) };
}

static cairo_matrix_t
get_carry (AnimLayer *shape, AnimTime time)
{
  if (!anim_shape_is_carried (shape))
    return ANIM_NO_AFFINE;

  AnimValue turn = anim_layer_evaluate (shape, ANIM_SHAPE_CARRY, time);
  AnimPoint offset = anim_shape_get_point (shape, ANIM_SHAPE_CARRY_OFFSET, time);

  return (cairo_matrix_t){ 1 + turn.v[0], turn.v[1], turn.v[2], 1 + turn.v[3], offset.x, offset.y };
}

/* Each colour counts by its alpha, so that a transparent one lends no tint. */
AnimColour
anim_shape_get_colour (AnimLayer *shape, int param, AnimTime time)
{
  AnimValueFade fade = anim_layer_evaluate_fade (shape, param, time);
  double alpha = fade.from.v[3] + (fade.to.v[3] - fade.from.v[3]) * fade.part;
  double part = alpha > 0 ? fade.to.v[3] * fade.part / alpha : 0;

  for (int c = 0; c < 3; c++)
    fade.from.v[c] += (fade.to.v[c] - fade.from.v[c]) * part;
  fade.from.v[3] = alpha;
  return anim_value_to_colour (fade.from);
}

static cairo_matrix_t
get_stretch (AnimLayer *shape, AnimTime time)
{
  AnimPoint stretch = anim_shape_get_point (shape, ANIM_SHAPE_STRETCH, time);

  return (cairo_matrix_t){ stretch.x / 100, 0, 0, stretch.y / 100, 0, 0 };
}

cairo_matrix_t
anim_shape_get_matrix (AnimLayer *shape, AnimTime time)
{
  return anim_affine_then (anim_shape_get_own_matrix (shape, time), get_carry (shape, time));
}

cairo_matrix_t
anim_shape_get_own_matrix (AnimLayer *shape, AnimTime time)
{
  AnimPoint position = anim_shape_get_point (shape, ANIM_SHAPE_POSITION, time);
  AnimPoint scale = anim_shape_get_point (shape, ANIM_SHAPE_SCALE, time);
  AnimPoint pivot = anim_shape_get_pivot (shape, time);
  double skew = tan (anim_shape_get_number (shape, ANIM_SHAPE_SKEW, time) * ANIM_DEGREE);
  cairo_matrix_t matrix =
      anim_affine_then (get_stretch (shape, time), anim_affine_move (position.x, position.y));

  cairo_matrix_rotate (&matrix, anim_shape_get_number (shape, ANIM_SHAPE_ROTATION, time) * ANIM_DEGREE);
  matrix = anim_affine_then ((cairo_matrix_t){ 1, 0, skew, 1, 0, 0 }, matrix);
  cairo_matrix_scale (&matrix, scale.x / 100, scale.y / 100);
  cairo_matrix_translate (&matrix, -pivot.x, -pivot.y);
  return matrix;
}

/* Without the noise of arithmetic, which would show in fields and files. */
static double
tidy (double number)
{
  return round (number * 1e9) / 1e9 + 0.0;
}

AnimShapePlace
anim_shape_find_place (AnimLayer *shape, AnimTime time, cairo_matrix_t matrix)
{
  matrix = anim_affine_then (matrix, anim_affine_invert (get_carry (shape, time)));

  AnimPoint position = anim_affine_map (matrix, anim_shape_get_pivot (shape, time));

  matrix = anim_affine_then (matrix, anim_affine_invert (get_stretch (shape, time)));

  AnimPoint had = anim_shape_get_point (shape, ANIM_SHAPE_SCALE, time);
  double before = anim_shape_get_number (shape, ANIM_SHAPE_ROTATION, time);
  double across = copysign (hypot (matrix.xx, matrix.yx), had.x);
  double turn = remainder (atan2 (matrix.yx * across, matrix.xx * across) / ANIM_DEGREE - before, 360);
  gboolean flips = (matrix.xx * matrix.yy - matrix.xy * matrix.yx < 0) != (had.x * had.y < 0);

  if (flips && fabs (turn) > 90)
    {
      across = -across;
      turn = remainder (turn + 180, 360);
    }

  AnimPoint down = anim_point_turn ((AnimPoint){ matrix.xy, matrix.yy }, -(before + turn) * ANIM_DEGREE);

  return (AnimShapePlace){ { { { tidy (position.x), tidy (position.y) } },
                             { { tidy (before + turn) } },
                             { { tidy (across * 100), tidy (down.y * 100) } },
                             { { down.y == 0 ? 0 : tidy (atan (down.x / down.y) / ANIM_DEGREE) } } } };
}

void
anim_shape_draft_place (AnimLayerDraft *draft, cairo_matrix_t matrix)
{
  AnimBox box = anim_layer_param_is_initial (draft, ANIM_SHAPE_PIVOT)
                    ? anim_shape_measure (draft, ANIM_TIME_ZERO, ANIM_NO_AFFINE)
                    : ANIM_EMPTY_BOX;
  AnimPoint middle = anim_point_between (box.low, box.high, 0.5);

  if (!anim_box_is_empty (box))
    anim_shape_draft_set_point (draft, ANIM_SHAPE_PIVOT, (AnimPoint){ tidy (middle.x), tidy (middle.y) });

  anim_shape_draft_set_place (draft, anim_shape_find_place (draft, ANIM_TIME_ZERO, matrix));
}

void
anim_shape_draft_set_place (AnimLayerDraft *draft, AnimShapePlace place)
{
  for (int i = 0; i < (int) G_N_ELEMENTS (place.of); i++)
    anim_shape_draft_set_point (draft, ANIM_SHAPE_POSITION + i,
                                (AnimPoint){ place.of[i].v[0], place.of[i].v[1] });
}

GArray *
anim_shape_ref_outline (AnimLayer *shape, AnimTime time)
{
  GArray *own = anim_shape_get_form (shape, time)->spline;

  if (shape->kind == &anim_kind_path)
    return own ? g_array_ref (own) : anim_spline_new ();

  GArray *spline = anim_spline_new ();
  AnimPoint size = anim_shape_get_point (shape, ANIM_SHAPE_SIZE, time);
  AnimPoint half = { size.x / 2, size.y / 2 };
  AnimPoint corner = shape->kind == &anim_kind_ellipse ? half : (AnimPoint){ 0 };

  if (shape->kind == &anim_kind_rectangle)
    corner.x = corner.y = fmin (anim_shape_get_number (shape, ANIM_SHAPE_CORNER, time), fmin (half.x, half.y));
  if (shape->kind == &anim_kind_text && own)
    anim_spline_add_spline (spline, own, (cairo_matrix_t){ size.x, 0, 0, size.x, 0, 0 });
  else if (size.x > 0 && size.y > 0)
    anim_spline_add_box (spline, (AnimBox){ { -half.x, -half.y }, half }, corner);
  return spline;
}

AnimBox
anim_shape_measure (AnimLayer *shape, AnimTime time, cairo_matrix_t matrix)
{
  AnimBox box = ANIM_EMPTY_BOX;

  if (!anim_shape_is_group (shape))
    {
      g_autoptr (GArray) outline = anim_shape_ref_outline (shape, time);

      return anim_spline_measure (outline, matrix);
    }
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    {
      AnimLayer *child = anim_layer_get_child (shape, i);

      box = anim_box_unite (
          box,
          anim_shape_measure (child, time, anim_affine_then (anim_shape_get_matrix (child, time), matrix)));
    }
  return box;
}

cairo_matrix_t
anim_shape_get_gradient_matrix (AnimLayer *shape, AnimShapePart part, AnimTime time)
{
  const AnimShapeGradient *gradient = &anim_shape_get_figure (shape)->gradients[part];
  cairo_matrix_t fitted = anim_layer_get_setting (shape, ANIM_PART_PARAM (part)) == ANIM_PAINT_RADIAL
                              ? (cairo_matrix_t){ 0.5, 0, 0, 0.5, 0.5, 0.5 }
                              : anim_affine_move (0, 0.5);

  if (gradient->placed && !gradient->follows_box)
    return gradient->matrix;

  AnimBox box = anim_shape_measure (shape, time, ANIM_NO_AFFINE);
  AnimPoint size = anim_box_get_size (box);
  AnimPoint growth = { size.x < 1e-6 ? size.y / 2 : 0, size.y < 1e-6 ? size.x / 2 : 0 };

  /* A level or upright line gets a square. */
  box = (AnimBox){ { box.low.x - growth.x, box.low.y - growth.y },
                   { box.high.x + growth.x, box.high.y + growth.y } };
  return anim_affine_then (gradient->placed ? gradient->matrix : fitted, anim_affine_onto (box));
}

GArray *
anim_shape_list_stops (AnimLayer *shape, AnimShapePart part, AnimTime time)
{
  GArray *own = anim_shape_get_figure (shape)->gradients[part].stops;
  GArray *stops = g_array_new (FALSE, TRUE, sizeof (AnimStop));
  int param = ANIM_PART_PARAM (part);
  AnimPaintType type = anim_layer_get_setting (shape, param);

  if (type == ANIM_PAINT_NONE
      || (part == ANIM_STROKE_PART && anim_shape_get_number (shape, ANIM_SHAPE_STROKE_WIDTH, time) <= 0))
    return stops;
  if (type == ANIM_PAINT_COLOUR)
    g_array_set_size (stops, 1);
  else if (own && own->len >= 2)
    g_array_append_vals (stops, own->data, own->len);
  else
    g_array_append_vals (stops, (AnimStop[]){ { 0 }, { 1 } }, 2);
  g_array_index (stops, AnimStop, stops->len - 1).colour = anim_shape_get_colour (shape, param + 2, time);
  g_array_index (stops, AnimStop, 0).colour = anim_shape_get_colour (shape, param + 1, time);
  return stops;
}

GArray *
anim_shape_list_dashes (AnimLayer *shape, AnimTime time)
{
  GArray *more = anim_shape_get_figure (shape)->more_dashes;
  GArray *dashes = g_array_new (FALSE, FALSE, sizeof (double));
  const double first[] = { anim_shape_get_number (shape, ANIM_SHAPE_DASH, time),
                           anim_shape_get_number (shape, ANIM_SHAPE_GAP, time) };

  if (first[1] > 0 || (more && first[0] > 0))
    g_array_append_vals (dashes, first, 2);
  if (more && dashes->len > 0)
    g_array_append_vals (dashes, more->data, more->len);
  return dashes;
}

/* around leads from the space around the shape to one with the point at its origin. */
static gboolean
is_at_origin (cairo_t *cr, AnimLayer *shape, AnimTime time, cairo_matrix_t around, double reach)
{
  cairo_matrix_t matrix = anim_affine_then (anim_shape_get_matrix (shape, time), around);
  gboolean is_group = anim_shape_is_group (shape);
  g_autoptr (GArray) outline = is_group ? NULL : anim_shape_ref_outline (shape, time);
  GArray *edge = is_group ? anim_shape_get_figure (shape)->spline : outline;

  if (anim_affine_is_flat (matrix))
    return FALSE;
  if (shape->kind == &anim_kind_text && outline && outline->len > 0) /* between the letters too */
    {
      AnimBox box = anim_spline_measure (outline, ANIM_NO_AFFINE);

      anim_spline_add_box (g_array_set_size (outline, 0), box, (AnimPoint){ 0 });
    }
  cairo_set_matrix (cr, &matrix);
  if (edge)
    anim_spline_trace (edge, cr);
  cairo_identity_matrix (cr);
  cairo_set_fill_rule (cr, !is_group && anim_layer_get_setting (shape, ANIM_SHAPE_EVEN_ODD));
  if (!is_group)
    {
      double width = anim_layer_get_setting (shape, ANIM_SHAPE_STROKE_TYPE) == ANIM_PAINT_NONE
                         ? 0
                         : anim_shape_get_number (shape, ANIM_SHAPE_STROKE_WIDTH, time);

      cairo_set_line_width (
          cr, fmin (1e5, 2 * reach + width * sqrt (fabs (matrix.xx * matrix.yy - matrix.xy * matrix.yx))));
      return ((anim_layer_get_setting (shape, ANIM_SHAPE_FILL_TYPE) || anim_shape_get_figure (shape)->image)
              && cairo_in_fill (cr, 0, 0))
             || cairo_in_stroke (cr, 0, 0);
    }
  if (edge && !cairo_in_fill (cr, 0, 0))
    return FALSE;
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    if (is_at_origin (cr, anim_layer_get_child (shape, i), time, matrix, reach))
      return TRUE;
  return FALSE;
}

gboolean
anim_shape_is_at (AnimLayer *shape, AnimTime time, cairo_matrix_t matrix, AnimPoint point, double reach)
{
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (nowhere);

  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);

  gboolean found =
      is_at_origin (cr, shape, time, anim_affine_then (matrix, anim_affine_move (-point.x, -point.y)), reach);

  cairo_destroy (cr);
  cairo_surface_destroy (nowhere);
  return found;
}

#include "render/shape-effect.h"

#include "base/error.h"
#include "base/identity.h"
#include "doc/shape-geometry.h"
#include "render/shape-image.h"

#include <glib/gi18n-lib.h>

#define BLOCK 4        /* tiles */
#define TOLERANCE 0.05 /* pixels by which a curve may be off */

/* A line of more dashes than this is drawn solid. They are then far finer than a pixel, or far off the page. */
#define MOST_DASHES 200000

typedef struct
{
  GArray *stops; /* in the document's colour space */
  cairo_matrix_t to_gradient;
} Paint;

/* A shape with its curves resolved. Those inside a group follow it. */
typedef struct
{
  AnimLayer *shape;
  int n_inside;
  cairo_matrix_t matrix;
  AnimRect reach;
  double opacity;
  guint64 key;                        /* of its look, without those inside it */
  GArray *outline, *stroked, *dashes; /* NULL for a group */
  AnimImage *image;                   /* NULL unless it has pixels or a placeholder to paint */
  guint32 *converted;
  Paint paints[ANIM_N_PARTS];
} Item;

typedef struct
{
  AnimEffect effect;
  AnimShapes *shapes;
  AnimTime time;
  cairo_matrix_t matrix;
  AnimProfile *profile;
  AnimTrimSequence *sequence; /* may be NULL */
  GArray *items;
} ShapeEffect;

static void
item_clear (gpointer data)
{
  Item *item = data;

  g_clear_pointer (&item->outline, g_array_unref);
  g_clear_pointer (&item->stroked, g_array_unref);
  g_free (item->converted);
  g_clear_pointer (&item->dashes, g_array_unref);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    g_clear_pointer (&item->paints[part].stops, g_array_unref);
}

static Paint
resolve_paint (const ShapeEffect *self, AnimLayer *shape, AnimShapePart part)
{
  Paint paint = { anim_shape_list_stops (shape, part, self->time), ANIM_NO_AFFINE };
  AnimStop *stops = (AnimStop *) paint.stops->data;

  for (guint i = 0; i < paint.stops->len; i++)
    stops[i].colour = anim_profile_colour_from_srgb (self->profile, stops[i].colour);
  if (paint.stops->len > 1)
    paint.to_gradient = anim_shape_get_gradient_matrix (shape, part, self->time);
  if (cairo_matrix_invert (&paint.to_gradient) != CAIRO_STATUS_SUCCESS)
    g_array_remove_range (paint.stops, 0, paint.stops->len - 1);
  return paint;
}

static gboolean
has_too_many (GArray *outline, GArray *dashes)
{
  double length = 0;
  double period = 0;

  for (guint i = 0; i < dashes->len; i++)
    period += g_array_index (dashes, double, i);
  for (guint i = 0; dashes->len > 0 && i < outline->len; i++)
    {
      const AnimKnot *a = anim_spline_get (outline, i);
      const AnimKnot *b = anim_spline_get (outline, (guint) MAX (anim_spline_find_next (outline, i), 0));

      length += hypot (a->out.x - a->at.x, a->out.y - a->at.y) + hypot (b->in.x - a->out.x, b->in.y - a->out.y)
                + hypot (b->at.x - b->in.x, b->at.y - b->in.y);
    }
  return length * dashes->len > period * 2 * MOST_DASHES;
}

static AnimRect
pixels_around (AnimBox box, AnimPoint margin)
{
  const AnimPoint corners[] = { { box.low.x - margin.x - 1, box.low.y - margin.y - 1 },
                                { box.high.x + margin.x + 1, box.high.y + margin.y + 1 } };

  return anim_box_is_empty (box) ? (AnimRect){ 0 }
                                 : anim_rect_intersect (anim_rect_around (corners, 2), ANIM_WHOLE_PLANE);
}

static void
resolve_outline (const ShapeEffect *self, Item *item)
{
  AnimLayer *shape = item->shape;
  AnimImage *image = anim_shape_get_form (shape, self->time)->image;
  double margin = 0;

  item->outline = anim_shape_ref_outline (shape, self->time);
  item->stroked = anim_shape_ref_stroked (shape, item->outline, self->time, self->sequence);
  item->image = image && !image->shapes ? image : NULL;
  item->converted = item->image ? anim_image_dup_converted (image, self->profile) : NULL;
  item->dashes = anim_shape_list_dashes (shape, self->time);
  if (has_too_many (item->outline, item->dashes))
    g_array_set_size (item->dashes, 0);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    item->paints[part] = resolve_paint (self, shape, part);
  if (item->paints[ANIM_STROKE_PART].stops->len > 0)
    margin = anim_shape_get_number (shape, ANIM_SHAPE_STROKE_WIDTH, self->time) / 2
             * fmax (G_SQRT2, anim_layer_get_setting (shape, ANIM_SHAPE_JOINS) == CAIRO_LINE_JOIN_MITER
                                  ? anim_shape_get_number (shape, ANIM_SHAPE_MITRE_LIMIT, self->time)
                                  : 0);
  item->reach = pixels_around (anim_spline_measure (item->outline, item->matrix),
                               (AnimPoint){ margin * hypot (item->matrix.xx, item->matrix.xy),
                                            margin * hypot (item->matrix.yx, item->matrix.yy) });
}

static guint64
mix_matrix (guint64 key, cairo_matrix_t m)
{
  return anim_key_mix_numbers (key, (double[]){ m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 }, 6);
}

static guint64
mix_values (guint64 key, AnimLayer *shape, AnimTime time)
{
  for (int param = 0; param < anim_kind_count_params (shape->kind); param++)
    {
      const AnimParam *own = &shape->params[param];
      AnimValueFade fade = anim_param_varies (own) ? anim_layer_evaluate_fade (shape, param, time)
                                                   : (AnimValueFade){ own->value };

      key = anim_key_mix_numbers (key, fade.from.v, ANIM_MAX_COMPONENTS);
      if (fade.part > 0)
        key = anim_key_mix_numbers (anim_key_mix_numbers (key, &fade.part, 1), fade.to.v, ANIM_MAX_COMPONENTS);
    }
  return key;
}

static guint64
find_space_key (AnimProfile *profile)
{
  return anim_conversion_get_serial (anim_profile_get_conversion_to_srgb (profile));
}

/* From the page of an image that is made of shapes to the space of the shape that shows it. */
static cairo_matrix_t
place_page (AnimLayer *shape, AnimImage *image, AnimTime time)
{
  AnimPoint size = anim_shape_get_point (shape, ANIM_SHAPE_SIZE, time);

  return (cairo_matrix_t){ size.x / image->size.x, 0, 0, size.y / image->size.y, -size.x / 2, -size.y / 2 };
}

/* Gives the pixels that it reaches. passed is the opacity of the groups around it that pass theirs on. */
static AnimRect
add_item (const ShapeEffect *self, AnimLayer *shape, cairo_matrix_t around, double passed)
{
  GArray *clip = anim_shape_get_figure (shape)->spline;
  guint index = self->items->len;
  Item item = { shape, 0, anim_affine_then (anim_shape_get_matrix (shape, self->time), around),
                .opacity = anim_layer_get_strength (shape, self->time) * passed };
  AnimImage *image = shape->kind == &anim_kind_image ? anim_shape_get_form (shape, self->time)->image : NULL;
  gboolean passes = anim_shape_is_group (shape) && anim_layer_get_setting (shape, ANIM_SHAPE_PASSES_OPACITY);

  if (item.opacity <= 0 || anim_affine_is_flat (item.matrix))
    return (AnimRect){ 0 };
  passed = passes ? item.opacity : 1;
  item.opacity /= passed;
  g_array_append_val (self->items, item);
  if (image && image->shapes)
    add_item (self, image->shapes, anim_affine_then (place_page (shape, image, self->time), item.matrix), 1);
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    item.reach =
        anim_rect_unite (item.reach, add_item (self, anim_layer_get_child (shape, i), item.matrix, passed));
  if (!anim_shape_is_group (shape))
    resolve_outline (self, &item);
  else if (clip)
    item.reach = anim_rect_intersect (
        item.reach, pixels_around (anim_spline_measure (clip, item.matrix), (AnimPoint){ 0 }));
  item.key = anim_key_mix (anim_shape_get_figure (shape)->serial, GPOINTER_TO_SIZE (shape->kind));
  item.key = mix_values (mix_matrix (item.key, item.matrix), shape, self->time);
  item.key = anim_key_mix_numbers (item.key, &item.opacity, 1);
  if (item.stroked != item.outline && self->sequence)
    item.key = anim_key_mix (item.key, self->sequence->key);
  item.n_inside = (int) (self->items->len - index - 1);
  g_array_index (self->items, Item, index) = item;
  return anim_rect_count (item.reach) > 0 ? item.reach : (AnimRect){ 0 };
}

static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  ShapeEffect *self = (ShapeEffect *) effect;

  *out_extent = add_item (self, self->shapes->root, self->matrix, 1);
  return TRUE;
}

/* 0 if it draws nothing there. */
static guint64
find_item_key (const Item *item, AnimRect area)
{
  guint64 key = item->key;
  gboolean draws = item->outline != NULL;

  if (anim_rect_count (anim_rect_intersect (item->reach, area)) == 0)
    return 0;
  for (const Item *inside = item + 1; inside <= item + item->n_inside; inside += inside->n_inside + 1)
    {
      guint64 own = find_item_key (inside, area);

      key = own ? anim_key_mix (key, own) : key;
      draws |= own != 0;
    }
  return draws ? key | 1 : 0;
}

static guint64
find_area_key (AnimEffect *effect, AnimRect area)
{
  const ShapeEffect *self = (ShapeEffect *) effect;
  guint64 key = self->items->len > 0 ? find_item_key ((Item *) self->items->data, area) : 0;

  return key ? anim_key_mix (key, find_space_key (self->profile)) | 1 : 0;
}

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
set_source (cairo_t *cr, const Item *item, AnimShapePart part, double opacity)
{
  static const cairo_extend_t spreads[] = { CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT };
  const AnimShapeGradient *gradient = &anim_shape_get_figure (item->shape)->gradients[part];
  const Paint *paint = &item->paints[part];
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
paint_image (const ShapeEffect *self, cairo_t *cr, const Item *item, double opacity)
{
  GArray *texture = anim_shape_get_figure (item->shape)->texture;

  if (anim_shape_is_box (item->shape))
    anim_image_paint (item->image, item->converted, cr,
                      anim_shape_get_point (item->shape, ANIM_SHAPE_SIZE, self->time), opacity);
  else if (texture && item->image->pixels)
    anim_image_paint_triangles (item->image, item->converted, cr, item->outline, texture, opacity);
}

static void
paint_outline (const ShapeEffect *self, cairo_t *cr, const Item *item, double opacity)
{
  AnimLayer *shape = item->shape;

  cairo_set_fill_rule (cr, anim_layer_get_setting (shape, ANIM_SHAPE_EVEN_ODD));
  cairo_set_line_width (cr, anim_shape_get_number (shape, ANIM_SHAPE_STROKE_WIDTH, self->time));
  cairo_set_line_cap (cr, anim_layer_get_setting (shape, ANIM_SHAPE_CAPS));
  cairo_set_line_join (cr, anim_layer_get_setting (shape, ANIM_SHAPE_JOINS));
  cairo_set_miter_limit (cr, anim_shape_get_number (shape, ANIM_SHAPE_MITRE_LIMIT, self->time));
  cairo_set_dash (cr, (double *) item->dashes->data, (int) item->dashes->len,
                  anim_shape_get_number (shape, ANIM_SHAPE_DASH_OFFSET, self->time));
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
        paint_image (self, cr, item, opacity);
    }
}

static void
paint_item (const ShapeEffect *self, cairo_t *cr, const Item *item, AnimRect area)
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
    paint_outline (self, cr, item, isolated ? 1 : item->opacity);
  if (item->outline && item->n_inside > 0) /* an image ends at its box */
    {
      anim_spline_trace (item->outline, cr);
      cairo_clip (cr);
    }
  for (const Item *inside = item + 1; inside <= item + item->n_inside; inside += inside->n_inside + 1)
    paint_item (self, cr, inside, area);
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

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  const ShapeEffect *self = (ShapeEffect *) effect;
  g_autofree guint32 *drawn = g_new0 (guint32, anim_rect_count (area));
  cairo_surface_t *surface = cairo_image_surface_create_for_data ((guint8 *) drawn, CAIRO_FORMAT_ARGB32,
                                                                  area.width, area.height, area.width * 4);
  cairo_t *cr = cairo_create (surface);

  cairo_set_tolerance (cr, TOLERANCE);
  if (self->items->len > 0)
    paint_item (self, cr, (Item *) self->items->data, area);

  cairo_status_t status = cairo_status (cr);

  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  anim_pixels_from_argb (drawn, out_pixels, anim_rect_count (area));
  return status == CAIRO_STATUS_SUCCESS
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("A vector drawing cannot be drawn: %s"),
                       cairo_status_to_string (status));
}

static void
clear (AnimEffect *effect)
{
  ShapeEffect *self = (ShapeEffect *) effect;

  g_array_unref (self->items);
  anim_profile_unref (self->profile);
  anim_trim_sequence_unref (self->sequence);
  anim_content_unref (&self->shapes->content);
}

static const AnimEffectClass shape_class = {
  .prepare = prepare, .draw = draw, .clear = clear, .find_area_key = find_area_key
};

AnimEffect *
anim_shape_effect_new (AnimShapes *shapes, AnimTime time, cairo_matrix_t matrix, AnimProfile *profile,
                       AnimTrimSequence *sequence)
{
  ShapeEffect *self = g_new (ShapeEffect, 1);
  guint64 key = mix_matrix (anim_key_mix (shapes->serial, find_space_key (profile)), matrix);

  for (guint i = 0; i < shapes->keyed->len; i++)
    key = mix_values (key, shapes->keyed->pdata[i], time);
  key = anim_key_mix (key, sequence ? sequence->key : 0);
  anim_content_ref (&shapes->content);
  *self = (ShapeEffect){ { &shape_class, key, BLOCK },
                         shapes,
                         time,
                         matrix,
                         anim_profile_ref (profile),
                         anim_trim_sequence_ref (sequence),
                         g_array_new (FALSE, FALSE, sizeof (Item)) };
  g_array_set_clear_func (self->items, item_clear);
  return &self->effect;
}

double
anim_shape_effect_find_distance (AnimEffect *effect, AnimPoint point, double reach)
{
  const ShapeEffect *self = (ShapeEffect *) effect;

  for (int distance = 1; effect->class == &shape_class && distance < fmin (reach, ANIM_MAX_CANVAS);
       distance += 1 + distance / 2)
    if (anim_shape_is_at (self->shapes->root, self->time, self->matrix, point, distance))
      return distance;
  return reach;
}

gboolean
anim_effect_draws_shapes (const AnimEffect *effect)
{
  return effect->class == &shape_class;
}

AnimEffect *
anim_shape_effect_new_moved (const AnimEffect *effect, cairo_matrix_t matrix)
{
  const ShapeEffect *self = (const ShapeEffect *) effect;

  return anim_shape_effect_new (self->shapes, self->time, anim_affine_then (self->matrix, matrix),
                                self->profile, self->sequence);
}

#include "render/shape-effect.h"

#include "base/error.h"
#include "base/identity.h"
#include "doc/shape-geometry.h"
#include "render/shape-image.h"
#include "render/shape-paint.h"

#include <glib/gi18n-lib.h>

#define BLOCK 4        /* tiles */
#define TOLERANCE 0.05 /* pixels by which a curve may be off */

/* A line of more dashes than this is drawn solid. They are then far finer than a pixel, or far off the page. */
#define MOST_DASHES 200000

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
  ShapeItem *item = data;

  g_clear_pointer (&item->outline, g_array_unref);
  g_clear_pointer (&item->stroked, g_array_unref);
  g_free (item->converted);
  g_clear_pointer (&item->dashes, g_array_unref);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    g_clear_pointer (&item->paints[part].stops, g_array_unref);
}

static ShapePaint
resolve_paint (const ShapeEffect *self, AnimLayer *shape, AnimShapePart part)
{
  ShapePaint paint = { anim_shape_list_stops (shape, part, self->time), ANIM_NO_AFFINE };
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
resolve_outline (const ShapeEffect *self, ShapeItem *item)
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
  ShapeItem item = { shape, 0, anim_affine_then (anim_shape_get_matrix (shape, self->time), around),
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
  g_array_index (self->items, ShapeItem, index) = item;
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
find_item_key (const ShapeItem *item, AnimRect area)
{
  guint64 key = item->key;
  gboolean draws = item->outline != NULL;

  if (anim_rect_count (anim_rect_intersect (item->reach, area)) == 0)
    return 0;
  for (const ShapeItem *inside = item + 1; inside <= item + item->n_inside; inside += inside->n_inside + 1)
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
  guint64 key = self->items->len > 0 ? find_item_key ((ShapeItem *) self->items->data, area) : 0;

  return key ? anim_key_mix (key, find_space_key (self->profile)) | 1 : 0;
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
    shape_item_paint ((ShapeItem *) self->items->data, self->time, cr, area);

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
                         g_array_new (FALSE, FALSE, sizeof (ShapeItem)) };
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

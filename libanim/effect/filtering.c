#include "effect/filtering.h"

#include "base/identity.h"
#include "pixel/surface-edit.h"

#define MOST_UNEVEN 0.001 /* which lets one axis be scaled about 4% more than the other */
#define MOST_MOVED_RADIUS 600

typedef struct
{
  AnimEffect effect;
  AnimFiltering how;
  int margin;
} Filtering;

static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  int margin = ((Filtering *) effect)->margin;

  *out_extent = anim_rect_count (input_extent) > 0 ? anim_rect_grow (input_extent, 2 * margin) : input_extent;
  return TRUE;
}

/* Paint is carried for one margin past the canvas's edge, so whatever lies that near needs the edge too. */
static AnimRect
find_needed (AnimEffect *effect, AnimRect area)
{
  const Filtering *self = (const Filtering *) effect;
  AnimRect canvas = self->how.canvas;
  AnimRect from = anim_rect_grow (area, self->margin);
  int x = CLAMP (from.x, canvas.x, canvas.x + canvas.width - 1);
  int y = CLAMP (from.y, canvas.y, canvas.y + canvas.height - 1);

  if (self->margin == 0
      || anim_rect_count (anim_rect_intersect (from, anim_rect_grow (canvas, self->margin))) == 0)
    return from;
  return anim_rect_unite (from, (AnimRect){ x, y, 1, 1 });
}

/* edge is the last pixel on the canvas of a line that goes on for room more, step apart. */
static void
carry_on (AnimPixel *edge, gssize step, int room, AnimPixel fill)
{
  for (int i = 1; i <= room && anim_pixel_bits (edge[i * step]) == anim_pixel_bits (fill); i++)
    edge[i * step] = *edge;
}

/* Along one axis: lines of length pixels, on which the canvas runs from first to last. */
static void
carry_lines (const Filtering *self, AnimPixel *line, gssize step, int length, int first, int last,
             AnimPixel fill)
{
  if (first >= 0 && first < length)
    carry_on (line + first * step, -step, MIN (first, self->margin), fill);
  if (last >= 0 && last < length)
    carry_on (line + last * step, step, MIN (length - 1 - last, self->margin), fill);
}

static gboolean
read_source (Filtering *self, AnimSurface *picture, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  AnimRect wide = find_needed (&self->effect, area);
  AnimRect canvas = anim_rect_shift (self->how.canvas, -wide.x, -wide.y);
  AnimRect from = anim_rect_shift (anim_rect_grow (area, self->margin), -wide.x, -wide.y);
  AnimPixel fill = anim_surface_get_default_pixel (picture);
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (wide));

  if (!anim_surface_read_area (picture, wide, pixels, error))
    return FALSE;
  for (int y = 0; y < wide.height; y++)
    carry_lines (self, pixels + (gsize) y * wide.width, 1, wide.width, canvas.x, canvas.x + canvas.width - 1,
                 fill);
  for (int x = 0; x < wide.width; x++)
    carry_lines (self, pixels + x, wide.width, wide.height, canvas.y, canvas.y + canvas.height - 1, fill);
  for (int y = 0; y < from.height; y++)
    memcpy (out_pixels + (gsize) y * from.width, pixels + (gsize) (from.y + y) * wide.width + from.x,
            (gsize) from.width * sizeof *pixels);
  return TRUE;
}

static void
combine (const AnimFiltering *how, AnimPixel *picture, AnimPixel *filtered, const AnimPixel *stencil, int count)
{
  for (int i = 0; i < count; i++)
    {
      guint16 coverage = ANIM_ONE - anim_pixel_get_darkness (stencil[i]);

      if (how->replaces)
        picture[i] = anim_pixel_mix (picture[i], filtered[i], anim_mul (coverage, how->blend.opacity));
      else
        filtered[i] = anim_pixel_scale (filtered[i], coverage);
    }
  if (!how->replaces)
    anim_blend_pixels (picture, filtered, count, how->blend);
}

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  Filtering *self = (Filtering *) effect;
  g_autofree AnimPixel *source = g_new (AnimPixel, anim_rect_count (anim_rect_grow (area, self->margin)));
  g_autofree AnimPixel *filtered = g_new (AnimPixel, anim_rect_count (area));

  if (!read_source (self, inputs[0], area, source, error)
      || !anim_filter_run (&self->how.setting, self->how.profile, area, source, filtered, error)
      || !anim_surface_read_area (inputs[0], area, out_pixels, error)
      || !anim_surface_read_area (inputs[1], area, source, error))
    return FALSE;
  combine (&self->how, out_pixels, filtered, source, (int) anim_rect_count (area));
  return TRUE;
}

/* A filter that reaches leaves a flat colour as it is, but for a shadow, which shows through it. */
static gboolean
change_fill (AnimEffect *effect, const AnimPixel *input_fills, AnimPixel *out_fill, GError **error)
{
  Filtering *self = (Filtering *) effect;
  AnimRect one = { 0, 0, 1, 1 };
  AnimPixel filtered = input_fills[0];

  if (filtered.a > 0 && (filtered.a < ANIM_ONE || self->margin == 0))
    {
      int count = (int) anim_rect_count (anim_rect_grow (one, self->margin));
      g_autofree AnimPixel *flat = g_new (AnimPixel, count);

      anim_pixels_fill (flat, count, filtered);
      if (!anim_filter_run (&self->how.setting, self->how.profile, one, flat, &filtered, error))
        return FALSE;
    }
  *out_fill = input_fills[0];
  combine (&self->how, out_fill, &filtered, &input_fills[1], 1);
  return TRUE;
}

static void
clear (AnimEffect *effect)
{
  anim_profile_unref (((Filtering *) effect)->how.profile);
}

static guint64
key_of (const AnimFiltering *how)
{
  const AnimBlend *blend = &how->blend;
  guint64 key = anim_key_mix (GPOINTER_TO_SIZE (how->setting.filter),
                              anim_conversion_get_serial (anim_profile_get_conversion_to_srgb (how->profile)));
  guint64 numbers[ANIM_MAX_FILTER_PARAMS * ANIM_MAX_COMPONENTS];

  memcpy (numbers, how->setting.values, sizeof numbers);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    key = anim_key_mix (key, numbers[i]);
  key = anim_key_mix_pair (key, how->canvas.x, how->canvas.y);
  key = anim_key_mix_pair (key, how->canvas.width, how->canvas.height);
  key = anim_key_mix_pair (key, blend->opacity << 8 | blend->mode, blend->fade << 8 | blend->next_mode);
  return anim_key_mix_pair (key, blend->keep, how->replaces);
}

AnimEffect *
anim_filtering_new (const AnimFiltering *how)
{
  static const AnimEffectClass class = {
    .prepare = prepare, .find_needed = find_needed, .draw = draw, .change_fill = change_fill, .clear = clear
  };
  Filtering *self = g_new (Filtering, 1);
  int margin = anim_filter_get_margin (&how->setting);

  *self = (Filtering){ { &class, key_of (how), CLAMP (4 * margin / ANIM_TILE_SIZE, 4, 12) }, *how, margin };
  anim_profile_ref (how->profile);
  return &self->effect;
}

static double
find_scale (cairo_matrix_t matrix)
{
  return sqrt (fabs (matrix.xx * matrix.yy - matrix.xy * matrix.yx));
}

gboolean
anim_filtering_can_move (const AnimEffect *effect, cairo_matrix_t matrix)
{
  const AnimFilterSetting *setting =
      effect->class->draw == draw ? &((const Filtering *) effect)->how.setting : NULL;
  double scale = find_scale (matrix);
  double squares =
      matrix.xx * matrix.xx + matrix.xy * matrix.xy + matrix.yx * matrix.yx + matrix.yy * matrix.yy;

  return setting && setting->filter->is_round && squares < 2 * scale * scale * (1 + MOST_UNEVEN)
         && setting->values[0].v[0] * scale <= MOST_MOVED_RADIUS;
}

AnimEffect *
anim_filtering_new_moved (const AnimEffect *effect, cairo_matrix_t matrix)
{
  AnimFiltering how = ((const Filtering *) effect)->how;
  AnimPoint corners[4];

  for (int i = 0; i < 4; i++)
    corners[i] = anim_affine_map (matrix, (AnimPoint){ how.canvas.x + (i & 1) * how.canvas.width,
                                                       how.canvas.y + (i >> 1) * how.canvas.height });
  how.canvas = anim_rect_intersect (anim_rect_around (corners, 4), ANIM_WHOLE_PLANE);
  if (anim_rect_count (how.canvas) == 0)
    how.canvas = ANIM_WHOLE_PLANE;
  how.setting.values[0].v[0] *= find_scale (matrix);
  return anim_filtering_new (&how);
}

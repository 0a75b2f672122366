#include "paint/stroke.h"

#include "base/error.h"
#include "base/limits.h"
#include "paint/engine.h"

#include <glib/gi18n-lib.h>

struct AnimStroke
{
  AnimBrush brush;
  AnimPaintTarget target;
  const AnimEngine *engine;
  gboolean reworks;
  gboolean confined; /* the selection has held some paint back */
  gboolean strayed;  /* to where masks show no part of the layer */

  GArray *samples; /* not yet drawn; or the two ends of a straight line */
  AnimLine line;
  AnimEngineState *state;
  AnimMarks settled;   /* the line as far as later samples cannot change it */
  AnimMarks tip;       /* those with the rest on them, up to the pen: drawn afresh for each snapshot */
  AnimTileMap *latest; /* of the last snapshot */
};

/* On a layer that masks have scaled, the line is as wide as the brush looks. */
static AnimBrush
size_for_target (AnimBrush brush, const AnimPaintTarget *target)
{
  if (!target->through)
    return brush;

  double scale = anim_placement_get_scale (target->through);

  brush.size = CLAMP (brush.size / scale, ANIM_MIN_BRUSH_SIZE, ANIM_MAX_BRUSH_SIZE);
  brush.smoothing /= scale;
  brush.string /= scale;
  brush.screen_pixel = anim_brush_get_screen_pixel (&brush) / scale;
  return brush;
}

AnimStroke *
anim_stroke_new (const AnimPaintTarget *target, const AnimBrush *brush)
{
  AnimStroke *stroke = g_new0 (AnimStroke, 1);
  const AnimEngine *engine = anim_brush_get_engine (brush);

  stroke->brush = size_for_target (*brush, target);
  brush = &stroke->brush;
  stroke->target = *target;
  anim_surface_ref (target->surface);
  anim_mask_ref (target->selected);
  anim_placement_ref (target->through);
  stroke->engine = engine;
  stroke->reworks = engine->reworks && engine->reworks (brush);
  stroke->samples = g_array_new (FALSE, FALSE, sizeof (AnimPenSample));
  anim_marks_init (&stroke->settled, engine->mark_size, NULL, stroke->reworks ? target->surface : NULL);
  anim_marks_init (&stroke->tip, engine->mark_size, &stroke->settled, stroke->settled.drawing);
  stroke->state = g_malloc0 (engine->state_size);
  *stroke->state = (AnimEngineState){ brush->straight ? anim_brush_for_shapes (*brush) : *brush,
                                      &stroke->settled, target->at.frame };
  anim_line_init (&stroke->line, &stroke->state->brush);
  return stroke;
}

static void
state_free (const AnimEngine *engine, AnimEngineState *state)
{
  if (engine->clear)
    engine->clear (state);
  g_free (state);
}

void
anim_stroke_free (AnimStroke *stroke)
{
  anim_paint_target_clear (&stroke->target);
  g_array_unref (stroke->samples);
  anim_line_clear (&stroke->line);
  state_free (stroke->engine, stroke->state);
  anim_marks_clear (&stroke->settled);
  anim_marks_clear (&stroke->tip);
  g_clear_pointer (&stroke->latest, anim_tile_map_unref);
  g_free (stroke);
}

/* A mouse reports the corners of pixels, where the least bend of the path between two samples would tip it into
 * a pixel that the pointer never visited. */
static AnimPenSample
centre_on_pixel (const AnimBrush *brush, AnimPenSample sample)
{
  AnimPoint centre = anim_brush_get_nib (brush, sample).centre;

  sample.x = centre.x;
  sample.y = centre.y;
  return sample;
}

void
anim_stroke_add (AnimStroke *stroke, AnimPenSample sample)
{
  const double far = ANIM_MAX_COORDINATE - 100 * ANIM_MAX_BRUSH_SIZE;
  AnimPoint point;

  if (!anim_paint_target_locate (&stroke->target, (AnimPoint){ sample.x, sample.y }, &point))
    {
      stroke->strayed = TRUE;
      return;
    }
  sample.x = point.x - stroke->target.origin.x;
  sample.y = point.y - stroke->target.origin.y;
  if (!(fabs (sample.x) < far && fabs (sample.y) < far)
      || !isfinite (sample.pressure + sample.time + sample.tilt_x + sample.tilt_y))
    return;
  sample.pressure = CLAMP (sample.pressure, 0, 1);
  if (stroke->brush.kind == ANIM_BRUSH_PIXEL && (stroke->brush.coarse || stroke->brush.straight))
    sample = centre_on_pixel (&stroke->brush, sample);
  if (stroke->brush.straight && stroke->samples->len > 0)
    { /* it is as wide as the pen has pressed, since the pressure falls away as the pen lifts */
      AnimPenSample *first = &g_array_index (stroke->samples, AnimPenSample, 0);

      first->pressure = sample.pressure = MAX (first->pressure, sample.pressure);
      g_array_set_size (stroke->samples, 1);
    }
  g_array_append_val (stroke->samples, sample);
}

static void
add_samples (const AnimStroke *stroke, AnimLine *line, AnimEngineState *state)
{
  for (guint i = 0; i < stroke->samples->len; i++)
    anim_line_add (line, g_array_index (stroke->samples, AnimPenSample, i), stroke->engine->mark, state);
}

/* Tiles under the old tip or the new one have to be painted again. */
static void
touch_under_tip (AnimStroke *stroke)
{
  GHashTableIter iter;
  AnimMarkTile *tile = NULL;

  g_hash_table_iter_init (&iter, stroke->tip.tiles);
  while (g_hash_table_iter_next (&iter, (gpointer *) &tile, NULL))
    if (tile->changed)
      anim_marks_ensure (&stroke->settled, tile->column, tile->row)->changed = TRUE;
}

/* All of a straight line is tip. */
static void
draw (AnimStroke *stroke, gboolean lifted)
{
  const AnimEngine *engine = stroke->engine;

  if (!stroke->brush.straight)
    {
      add_samples (stroke, &stroke->line, stroke->state);
      g_array_set_size (stroke->samples, 0);
    }
  touch_under_tip (stroke);
  g_hash_table_remove_all (stroke->tip.tiles);

  AnimEngineState *trial = g_memdup2 (stroke->state, engine->state_size);
  g_auto (AnimLine) straight = { 0 };

  trial->marks = &stroke->tip;
  if (engine->separate)
    engine->separate (trial);
  if (stroke->brush.straight)
    {
      anim_line_init (&straight, &trial->brush);
      add_samples (stroke, &straight, trial);
    }
  anim_line_trace_rest (&stroke->line, lifted, engine->mark, trial);
  if (engine->finish)
    engine->finish (trial);
  state_free (engine, trial);
  touch_under_tip (stroke);
}

/* Where paint has mixed with the drawing there is no telling it apart, so only the cover that it has added goes
 * behind. */
static AnimPixel
keep_in_front (AnimPixel before, AnimPixel after)
{
  if (after.a <= before.a)
    return before;

  AnimPixel added = anim_pixel_with_alpha (after, after.a - before.a);

  return (AnimPixel){ before.r + added.r, before.g + added.g, before.b + added.b, after.a };
}

static void
lay_reworked (const AnimStroke *stroke, AnimPixel *pixels, const AnimPixel *reworked, guint16 opacity)
{
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    {
      AnimPixel after = anim_pixel_mix (pixels[i], reworked[i], opacity);

      if (stroke->brush.behind)
        after = keep_in_front (pixels[i], after);
      if (stroke->target.alpha_locked && after.a != pixels[i].a)
        after = after.a > ANIM_ONE / 256 ? anim_pixel_with_alpha (after, pixels[i].a) : pixels[i];
      pixels[i] = after;
    }
}

static void
lay (const AnimStroke *stroke, AnimPixel *pixels, const AnimMarkTile *marks)
{
  const AnimBrush *brush = &stroke->brush;
  gboolean locked = stroke->target.alpha_locked;
  guint16 opacity = anim_fixed (brush->colour.a);
  AnimPixel paint[ANIM_TILE_PIXELS];

  if (locked && (brush->erases || brush->behind))
    return;
  stroke->engine->develop (stroke->state, marks, paint);
  if (stroke->reworks)
    lay_reworked (stroke, pixels, paint, opacity);
  else if (brush->erases)
    for (int i = 0; i < ANIM_TILE_PIXELS; i++)
      pixels[i] = anim_pixel_scale (pixels[i], ANIM_ONE - anim_mul (opacity, paint[i].a));
  else if (brush->behind)
    for (int i = 0; i < ANIM_TILE_PIXELS; i++)
      pixels[i] = anim_pixel_over (pixels[i], anim_pixel_scale (paint[i], opacity));
  else
    anim_blend_pixels (pixels, paint, ANIM_TILE_PIXELS,
                       (AnimBlend){ ANIM_BLEND_NORMAL, locked ? ANIM_KEEP_ALPHA : 0, opacity });
}

/* *out_tile is old itself if the stroke makes no difference there, and NULL for a tile of the default pixel. */
static gboolean
paint_tile (AnimStroke *stroke, const AnimMarkTile *settled, AnimTile *old, AnimTile **out_tile, GError **error)
{
  const AnimMarkTile *tip = anim_marks_find (&stroke->tip, settled->column, settled->row);
  AnimPixel fill = anim_surface_get_default_pixel (stroke->target.surface);
  AnimPixel plain[ANIM_TILE_PIXELS];
  AnimPixel pixels[ANIM_TILE_PIXELS];
  const AnimPixel *before = old ? anim_tile_acquire (old, error) : plain;

  if (!before)
    return FALSE;
  if (!old)
    anim_pixels_fill (plain, ANIM_TILE_PIXELS, fill);
  memcpy (pixels, before, sizeof pixels);
  lay (stroke, pixels, tip ? tip : settled);
  stroke->confined |= stroke->target.selected && memcmp (pixels, before, sizeof pixels) != 0;
  anim_paint_target_confine (&stroke->target, anim_tile_area (settled->column, settled->row), before, pixels);

  AnimTraits traits = anim_kernels_get ()->survey (pixels, ANIM_TILE_PIXELS);

  if (old && memcmp (pixels, before, sizeof pixels) == 0)
    *out_tile = anim_tile_ref (old);
  else
    *out_tile = traits.solid && anim_pixel_bits (traits.colour) == anim_pixel_bits (fill)
                    ? NULL
                    : anim_tile_new (pixels);
  if (old)
    anim_tile_release (old);
  return TRUE;
}

static gboolean
same_tiles (AnimTileMap *a, AnimTileMap *b)
{
  return a->n_tiles == b->n_tiles && memcmp (a->tiles, b->tiles, (gsize) a->n_tiles * sizeof *a->tiles) == 0;
}

static AnimSurface *
render (AnimStroke *stroke, gboolean lifted, GError **error)
{
  AnimSurface *drawing = stroke->target.surface;
  g_autoptr (AnimTileMap) base = anim_surface_read_tiles (drawing, error);
  g_autoptr (GArray) changes = anim_tile_changes_new ();
  GHashTableIter iter;
  AnimMarkTile *marks = NULL;

  if (!base)
    return NULL;
  draw (stroke, lifted);
  g_hash_table_iter_init (&iter, stroke->settled.tiles);
  while (g_hash_table_iter_next (&iter, (gpointer *) &marks, NULL))
    {
      AnimTile *tile = NULL;

      if (!marks->changed)
        continue;
      if (!paint_tile (stroke, marks, anim_tile_map_get (base, marks->column, marks->row), &tile, error))
        return NULL;
      anim_tile_changes_take (changes, marks->column, marks->row, tile);
      marks->changed = FALSE;
      if (stroke->brush.straight) /* or it would keep all that it has swept over */
        g_hash_table_iter_remove (&iter);
    }

  g_autoptr (AnimTileMap) earlier = stroke->latest;

  stroke->latest = anim_tile_map_new (earlier ? earlier : base, changes);
  if (same_tiles (stroke->latest, base))
    return anim_surface_ref (drawing);
  return anim_surface_new (anim_surface_get_default_pixel (drawing), stroke->latest);
}

AnimSurface *
anim_stroke_snapshot (AnimStroke *stroke, GError **error)
{
  return render (stroke, TRUE, error);
}

AnimSurface *
anim_stroke_preview (AnimStroke *stroke, GError **error)
{
  return render (stroke, FALSE, error);
}

gboolean
anim_stroke_check_unhindered (const AnimStroke *stroke, GError **error)
{
  if (stroke->strayed)
    return anim_fail_to_locate (error);
  if (stroke->confined)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("That is outside the selection"));
  if (stroke->target.alpha_locked)
    return anim_fail (error, ANIM_ERROR_ALPHA_LOCKED,
                      _ ("Alpha is locked: only what is drawn can be recoloured"));
  if (stroke->brush.behind && !stroke->brush.erases)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("Paint Behind is on, and the drawing hides this stroke"));
  return TRUE;
}

/* Lets libmypaint dab on a stroke's marks, which are pixels in its own format. */
#include "paint/dab-budget.h"
#include "paint/engine.h"
#include "paint/myb.h"

/* libmypaint 1.6 declares two functions without prototypes. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#include <mypaint-tiled-surface.h>
#pragma GCC diagnostic pop

/* In screen pixels a second, where the samples have no times. */
#define MADE_UP_SPEED 400.0

#define LONGEST_MOVE 32.0
#define MOST_DABS 50000 /* in one move */
#define DOT_MOVES 12
#define LARGEST_RADIUS ((float) ANIM_MAX_BRUSH_SIZE * 0.75F)
#define PIGMENT_WEIGHT 4 /* how much slower than other dabs those are that mix as paint does */

/* libmypaint's queue of dabs is a square array around its origin, so each stroke has its own, and a reach. */
#define REACH 20000

/* Its coordinates are floats. They are counted from a multiple of this, so that on most canvases patterns line
 * up from stroke to stroke. */
#define REGION 16384

typedef struct Dabbing Dabbing;

typedef struct
{
  MyPaintTiledSurface2 tiled;
  MyPaintSurface2 plain; /* its functions as libmypaint set them */
  Dabbing *owner;
  int column, row; /* of the marks, at its origin */
  float left, top; /* the same place as the brush sees it */
  int n_dabs;      /* in the move being made */
} Surface;

struct Dabbing
{
  AnimEngineState head;
  MyPaintBrush *dabs;
  Surface *surface;
  AnimPoint region;
  AnimLinePoint latest;

  AnimDabBudget painting, picking;
  double travelled, length; /* before the move being made, and in it */
  AnimPoint from;           /* where that began */
  float owed;               /* the opacity of the dabs that were left out since the last */
  float picked[4];
};

static void
lend_tile (MyPaintTiledSurface2 *tiled, MyPaintTileRequest *request)
{
  Surface *surface = (Surface *) tiled;
  AnimMarkTile *tile =
      anim_marks_ensure (surface->owner->head.marks, surface->column + request->tx, surface->row + request->ty);

  tile->changed |= !request->readonly;
  request->buffer = tile->values;
}

static void
take_tile_back (MyPaintTiledSurface2 *tiled, MyPaintTileRequest *request)
{
  request->buffer = NULL;
}

static gboolean
is_in_reach (const Surface *surface, float x, float y, float radius)
{
  return fabsf (x - surface->left) < REACH && fabsf (y - surface->top) < REACH && radius > 0 && radius < REACH;
}

/* Dabs closer together than a float can tell apart would never get to the end of a move. */
static void
count_dab (Surface *surface)
{
  if (++surface->n_dabs == MOST_DABS)
    anim_myb_brush_stop (surface->owner->dabs);
}

static AnimPoint
get_place (const Dabbing *self)
{
  return (AnimPoint){ mypaint_brush_get_state (self->dabs, MYPAINT_BRUSH_STATE_X),
                      mypaint_brush_get_state (self->dabs, MYPAINT_BRUSH_STATE_Y) };
}

static gboolean
can_afford (const Dabbing *self, AnimDabBudget *budget, AnimPoint centre, float radius, float paint)
{
  AnimPoint place = get_place (self);
  double gone = fmin (hypot (place.x - self->from.x, place.y - self->from.y), self->length);

  return anim_dab_budget_spend (budget, self->travelled + gone, centre, radius, paint > 0 ? PIGMENT_WEIGHT : 1);
}

static int
draw_dab (MyPaintSurface2 *base, float x, float y, float radius, float red, float green, float blue,
          float opaque, float hardness, float alpha, float ratio, float angle, float lock_alpha, float colorize,
          float posterize, float levels, float paint)
{
  Surface *surface = (Surface *) base;
  Dabbing *self = surface->owner;

  radius = MIN (radius, LARGEST_RADIUS);
  count_dab (surface);
  if (opaque <= 0 || surface->n_dabs > MOST_DABS || !is_in_reach (surface, x, y, radius)
      || !isfinite (red + green + blue + opaque + hardness + alpha + ratio + angle + lock_alpha + colorize
                    + posterize + levels + paint))
    return 0;
  opaque += (1 - opaque) * self->owed;
  self->owed = MIN (opaque, 1);
  if (!can_afford (self, &self->painting, (AnimPoint){ x, y }, radius, paint))
    return 0;
  self->owed = 0;
  return surface->plain.draw_dab_pigment (base, x - surface->left, y - surface->top, radius, red, green, blue,
                                          opaque, hardness, alpha, ratio, angle, lock_alpha, colorize,
                                          posterize, levels, paint);
}

static void
pick_colour (MyPaintSurface2 *base, float x, float y, float radius, float *out_red, float *out_green,
             float *out_blue, float *out_alpha, float paint)
{
  Surface *surface = (Surface *) base;
  Dabbing *self = surface->owner;
  float *picked = self->picked;

  radius = MIN (radius, LARGEST_RADIUS);
  count_dab (surface);
  if (is_in_reach (surface, x, y, radius)
      && can_afford (self, &self->picking, (AnimPoint){ x, y }, radius, paint))
    surface->plain.get_color_pigment (base, x - surface->left, y - surface->top, radius, &picked[0], &picked[1],
                                      &picked[2], &picked[3], paint);
  *out_red = picked[0];
  *out_green = picked[1];
  *out_blue = picked[2];
  *out_alpha = picked[3];
}

static void
set_up (Dabbing *self)
{
  Surface *surface = g_new0 (Surface, 1);

  mypaint_tiled_surface2_init (&surface->tiled, lend_tile, take_tile_back);
  surface->plain = surface->tiled.parent;
  surface->tiled.parent.draw_dab_pigment = draw_dab;
  surface->tiled.parent.get_color_pigment = pick_colour;
  surface->owner = self;
  surface->column = (int) floor (self->latest.pen.x / ANIM_TILE_SIZE);
  surface->row = (int) floor (self->latest.pen.y / ANIM_TILE_SIZE);
  surface->left = (float) (surface->column * ANIM_TILE_SIZE - self->region.x);
  surface->top = (float) (surface->row * ANIM_TILE_SIZE - self->region.y);
  self->surface = surface;
  self->dabs = anim_myb_brush_new (&self->head.brush);
}

static void
clear (gpointer state)
{
  Dabbing *self = state;

  if (!self->dabs)
    return;
  mypaint_brush_unref (self->dabs);
  mypaint_tiled_surface2_destroy (&self->surface->tiled);
  g_free (self->surface);
}

static void
move (Dabbing *self, AnimPenSample pen, double length, double seconds)
{
  const AnimBrush *brush = &self->head.brush;
  Surface *surface = self->surface;
  MyPaintRectangle changed;

  surface->n_dabs = 0;
  self->from = get_place (self);
  self->length = length;
  mypaint_tiled_surface2_begin_atomic (&surface->tiled);
  mypaint_brush_stroke_to_2 (self->dabs, &surface->tiled.parent, (float) (pen.x - self->region.x),
                             (float) (pen.y - self->region.y), (float) pen.pressure,
                             (float) (pen.tilt_x * brush->tilt), (float) (pen.tilt_y * brush->tilt), seconds,
                             (float) (1 / anim_brush_get_screen_pixel (brush)), 0, 0);
  mypaint_tiled_surface2_end_atomic (&surface->tiled, &(MyPaintRectangles){ 1, &changed });
  self->travelled += length;
}

/* After a long pause the brush forgets where it was, and draws nothing on the way. */
static void
arrive (Dabbing *self)
{
  move (self, (AnimPenSample){ self->latest.pen.x, self->latest.pen.y }, 0, 10);
}

static AnimPenSample
tapered (AnimLinePoint point)
{
  point.pen.pressure *= point.share;
  return point.pen;
}

/* libmypaint cannot copy a brush's random numbers, so the copy starts them afresh. */
static void
separate (gpointer state)
{
  Dabbing *self = state;
  MyPaintBrush *original = self->dabs;

  if (!original)
    return;
  set_up (self);
  arrive (self);
  for (int i = 0; i < MYPAINT_BRUSH_STATES_COUNT; i++)
    mypaint_brush_set_state (self->dabs, i, mypaint_brush_get_state (original, i));
}

static void
start (Dabbing *self, AnimLinePoint point)
{
  self->latest = point;
  self->region = (AnimPoint){ trunc (point.pen.x / REGION) * REGION, trunc (point.pen.y / REGION) * REGION };
  set_up (self);
  arrive (self);
  move (self, tapered (point), 0, 1e-4);
  /* So that the first dab is where the pen landed, and not one spacing on. */
  mypaint_brush_set_state (self->dabs, MYPAINT_BRUSH_STATE_PARTIAL_DABS, 0.999F);
}

static double
made_up_seconds (const Dabbing *self, double length)
{
  return length / anim_brush_get_screen_pixel (&self->head.brush) / MADE_UP_SPEED;
}

static void
mark (gpointer state, AnimLinePoint from, AnimLinePoint to)
{
  Dabbing *self = state;
  double length = to.along - from.along;
  double seconds = to.pen.time - from.pen.time;
  int moves = (int) ceil (length / LONGEST_MOVE);

  if (!self->dabs)
    start (self, from);
  if (seconds <= 0 || self->head.brush.exact)
    seconds = made_up_seconds (self, length);
  for (int i = 1; i <= moves; i++)
    move (self, anim_pen_between (tapered (from), tapered (to), (double) i / moves), length / moves,
          CLAMP (seconds / moves, 1e-4, 0.09));
  self->latest = to;
}

/* Dabs come with distance, so a tap would leave next to nothing. The brush goes round on the spot instead. */
static void
finish (gpointer state)
{
  Dabbing *self = state;
  double radius = self->head.brush.size / 2;

  for (int i = 0; self->dabs && self->latest.along < radius && i < DOT_MOVES; i++)
    {
      AnimPenSample pen = tapered (self->latest);

      pen.x += radius / 10 * cos (i * G_PI / 2);
      pen.y += radius / 10 * sin (i * G_PI / 2);
      move (self, pen, 0, 0.008);
    }
}

static void
develop (const AnimEngineState *state, const AnimMarkTile *tile, AnimPixel *out_paint)
{
  const AnimPixel *pixels = tile->values;

  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    out_paint[i] = anim_pixel_make_valid (pixels[i]);
}

const AnimEngine anim_myb_engine = {
  sizeof (Dabbing), sizeof (AnimPixel), anim_brush_reworks, separate, clear, mark, finish, develop,
};

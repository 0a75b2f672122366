/* The airbrush and the pencil, which build up. Neither is stamped in dabs: a pixel's mark is its exposure, the
 * integral of the nib's profile along the line, so there is no spacing to show at any speed or size. */
#include "paint/engine.h"

/* What one pass at full flow covers. All of it would take an endless exposure. */
#define FULL_COVER 0.985

#define PAPER_SIZE 256
#define FIBRE_CELLS 160 /* across the paper */

typedef struct
{
  AnimEngineState head;
  gboolean started;
  AnimLinePoint sprayed, latest; /* the pieces between these are too short yet to be worth a pass */
} Spray;

typedef struct
{
  AnimPoint start;
  float ux, uy, length;
  float reach;
  float hard, soft; /* the exposure for each unit of either profile's integral */
} Pass;

/* With h the half chord at a pixel's distance from the axis, the hard profile is 1 and the soft one is
 * (h² - t²)², for t from -h to h. This is the soft one's integral from 0. */
static inline float
integrate_soft (float h2, float t)
{
  float t2 = t * t;

  return t * (h2 * h2 - t2 * (h2 * (2.0F / 3) - t2 * 0.2F));
}

static void
expose (AnimMarkTile *tile, AnimRect part, gconstpointer data)
{
  const Pass pass = *(const Pass *) data;
  float left = (float) (part.x + 0.5 - pass.start.x);
  float unit = 1 / pass.reach;

  for (int y = part.y; y < part.y + part.height; y++)
    {
      float *values = anim_mark_at (tile, part.x, y);
      float dy = (float) (y + 0.5 - pass.start.y);

      for (int x = 0; x < part.width; x++)
        {
          float dx = left + (float) x;
          float along = (dx * pass.ux + dy * pass.uy) * unit;
          float across = fabsf (dy * pass.ux - dx * pass.uy) * unit;
          float h2 = anim_greater (1 - across * across, 0);
          float h = sqrtf (h2);
          float entered = anim_lesser (anim_greater (along, -h), h);
          float passed = anim_lesser (anim_greater (along - pass.length * unit, -h), h);
          float edge = anim_lesser (anim_greater ((1 - across) * pass.reach, 0), 1);

          values[x] +=
              pass.hard * edge * (entered - passed)
              + pass.soft * anim_greater (integrate_soft (h2, entered) - integrate_soft (h2, passed), 0);
        }
    }
  tile->changed = TRUE;
}

/* The exposure along the middle of one pass. */
static double
density_at (const AnimBrush *brush, AnimLinePoint point, AnimNib nib)
{
  double pressure = brush->kind == ANIM_BRUSH_INK ? 1 : point.pen.pressure * point.share;

  return -log (1 - FULL_COVER * (1 - brush->dryness)) * pressure * sqrt (pressure) * MIN (2 * nib.radius, 1)
         / (1 + 2 * nib.lean);
}

/* The nib keeps the size and strength that it has at point. */
static void
spray_between (Spray *spray, AnimPoint a, AnimPoint b, AnimLinePoint point, double weight)
{
  const AnimBrush *brush = &spray->head.brush;
  AnimNib nib = anim_brush_get_tapered_nib (brush, point);
  double length = hypot (b.x - a.x, b.y - a.y);
  double density = density_at (brush, point, nib) * weight;
  double hard = brush->hardness * brush->hardness * (1 - nib.lean);
  double reach = MAX (nib.radius, 0.5) + 0.5;

  if (length > 1e-6 && density > 0)
    anim_marks_visit (spray->head.marks, a, b, reach, expose,
                      &(Pass){ a, (float) ((b.x - a.x) / length), (float) ((b.y - a.y) / length),
                               (float) length, (float) reach, (float) (density * hard / 2),
                               (float) (density * (1 - hard) * 15 / 16) });
}

static AnimLinePoint
point_between (AnimLinePoint a, AnimLinePoint b, double part)
{
  return (AnimLinePoint){ anim_pen_between (a.pen, b.pen, part), 0, a.share + (b.share - a.share) * part };
}

/* In steps small enough that a change of pressure shows no stairs. */
static void
catch_up (Spray *spray)
{
  const AnimBrush *brush = &spray->head.brush;
  AnimLinePoint a = spray->sprayed;
  AnimLinePoint b = spray->latest;
  AnimNib first = anim_brush_get_tapered_nib (brush, a);
  AnimNib last = anim_brush_get_tapered_nib (brush, b);
  double change = fabs (last.radius - first.radius) / MAX (first.radius / 40, 0.25)
                  + fabs (b.pen.pressure - a.pen.pressure) * 40;
  int steps = (int) CLAMP (ceil (change), 1, 1 + (b.along - a.along) / MAX (first.radius / 4, 1));
  AnimPoint from = first.centre;

  for (int i = 0; i < steps; i++)
    {
      AnimPoint to = anim_brush_get_nib (brush, point_between (a, b, (i + 1.0) / steps).pen).centre;

      spray_between (spray, from, to, point_between (a, b, (i + 0.5) / steps), 1);
      from = to;
    }
  spray->sprayed = b;
}

static void
mark (gpointer state, AnimLinePoint from, AnimLinePoint to)
{
  Spray *spray = state;

  if (!spray->started)
    spray->sprayed = spray->latest = from;
  spray->started = TRUE;
  if (anim_pen_distance (spray->sprayed.pen, to.pen) < 0.99 * (to.along - spray->sprayed.along))
    catch_up (spray); /* at a corner */
  spray->latest = to;
  if (to.along - spray->sprayed.along >= spray->head.brush.size / 12)
    catch_up (spray);
}

/* A line shorter than its width has had too little time over any pixel, so a puff makes up the rest. */
static void
finish (gpointer state)
{
  Spray *spray = state;
  AnimNib nib = anim_brush_get_tapered_nib (&spray->head.brush, spray->latest);
  double missing = MAX (nib.radius, 1) - spray->latest.along / 2;
  double puff = MAX (nib.radius / 50, 0.25);

  if (!spray->started)
    return;
  catch_up (spray);
  if (missing > 0)
    spray_between (spray, (AnimPoint){ nib.centre.x - puff, nib.centre.y },
                   (AnimPoint){ nib.centre.x + puff, nib.centre.y }, spray->latest, missing / puff * 0.75);
}

/* Close to 1 - exp (-exposure), in a form that vectorises. */
static inline float
cover (float exposure)
{
  float x = anim_lesser (exposure, 20) / 2;
  float half = 1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x * (1.0F / 24))));

  return 1 - 1 / (half * half);
}

static void
develop_spray (const AnimEngineState *state, const AnimMarkTile *tile, AnimPixel *out_paint)
{
  const float *exposure = tile->values;
  float coverage[ANIM_TILE_PIXELS];

  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    coverage[i] = cover (exposure[i]);
  anim_paint_from_coverage (&state->brush, coverage, out_paint);
}

static guint32
scramble (guint32 bits)
{
  for (int round = 0; round < 3; round++)
    bits = (bits ^ bits >> 15) * 2654435761U + 1;
  return bits >> 8;
}

static double
noise (int x, int y, int period)
{
  return scramble ((guint32) (((period * PAPER_SIZE) + y % period) * PAPER_SIZE + x % period)) / 16777216.0;
}

/* The height of the paper's tooth, from 0 to 1: fibres a couple of pixels wide, and finer dust. It repeats
 * without a seam. */
static gpointer
paper_new (gpointer unused)
{
  static float paper[PAPER_SIZE * PAPER_SIZE];

  for (int y = 0; y < PAPER_SIZE; y++)
    for (int x = 0; x < PAPER_SIZE; x++)
      {
        int column = x * FIBRE_CELLS / PAPER_SIZE;
        int row = y * FIBRE_CELLS / PAPER_SIZE;
        double right = (double) x * FIBRE_CELLS / PAPER_SIZE - column;
        double down = (double) y * FIBRE_CELLS / PAPER_SIZE - row;
        double fibre = 0;

        for (int corner = 0; corner < 4; corner++)
          fibre += noise (column + corner % 2, row + corner / 2, FIBRE_CELLS) * (corner % 2 ? right : 1 - right)
                   * (corner / 2 ? down : 1 - down);

        double height = 0.5 + (fibre - 0.5) * 0.65 + (noise (x, y, PAPER_SIZE) - 0.5) * 0.55;

        paper[y * PAPER_SIZE + x] = (float) CLAMP (height, 0, 1);
      }
  return paper;
}

/* A light touch reaches only the peaks of the tooth. Each sheet has the paper at another place, or the grain
 * would stand still while the drawings move through it. */
static void
develop_pencil (const AnimEngineState *state, const AnimMarkTile *tile, AnimPixel *out_paint)
{
  static GOnce once = G_ONCE_INIT;
  const float *paper = g_once (&once, paper_new, NULL);
  const float *exposure = tile->values;
  guint32 place = scramble ((guint32) state->sheet);
  guint left = (guint) tile->column * ANIM_TILE_SIZE + place;
  guint top = (guint) tile->row * ANIM_TILE_SIZE + place / PAPER_SIZE;
  float coverage[ANIM_TILE_PIXELS];

  for (guint i = 0; i < ANIM_TILE_PIXELS; i++)
    coverage[i] =
        paper[(top + i / ANIM_TILE_SIZE) % PAPER_SIZE * PAPER_SIZE + (left + i % ANIM_TILE_SIZE) % PAPER_SIZE];
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    {
      float tooth = coverage[i];
      float caught = exposure[i] * (0.35F + 2.6F * tooth * tooth) - 0.16F * (1 - tooth);

      coverage[i] = cover (anim_greater (caught, exposure[i] * 0.3F));
    }
  anim_paint_from_coverage (&state->brush, coverage, out_paint);
}

const AnimEngine anim_spray_engine = { sizeof (Spray), sizeof (float), .mark = mark, .finish = finish,
                                       .develop = develop_spray };
const AnimEngine anim_pencil_engine = { sizeof (Spray), sizeof (float), .mark = mark, .finish = finish,
                                        .develop = develop_pencil };

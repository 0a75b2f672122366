/* Whole pixels only. The line takes one pixel in each column that it crosses, or each row if it is steep, which
 * for a straight line is Bresenham's choice however it was sampled. */
#include "paint/engine.h"

/* The cosine of a turn that is sharp enough to be meant. */
#define SHARP 0.3

typedef struct
{
  int x, y;
  gboolean kept; /* whatever its neighbours are */
} Step;

typedef struct
{
  AnimEngineState head;
  Step painted[2]; /* the newest first */
  Step waiting[3]; /* the oldest first */
  int n_painted, n_waiting;
  AnimPoint at, heading;
} Walk;

static int
side_of (const Walk *walk)
{
  return (int) MAX (round (walk->head.brush.size), 1);
}

static void
fill (Walk *walk, AnimRect area)
{
  AnimRect grid = anim_tiles_under (area);

  for (int row = grid.y; row < grid.y + grid.height; row++)
    for (int column = grid.x; column < grid.x + grid.width; column++)
      {
        AnimMarkTile *tile = anim_marks_ensure (walk->head.marks, column, row);
        AnimRect part = anim_rect_intersect (area, anim_tile_area (column, row));

        for (int y = part.y; y < part.y + part.height; y++)
          for (int x = part.x; x < part.x + part.width; x++)
            *anim_mark_at (tile, x, y) = 1;
        tile->changed = TRUE;
      }
}

/* Steps are neighbours, so after the first only the square's leading edges are new. */
static void
paint (Walk *walk, Step step)
{
  int side = side_of (walk);
  Step last = walk->painted[0];

  if (walk->n_painted == 0)
    fill (walk, (AnimRect){ step.x, step.y, side, side });
  if (walk->n_painted > 0 && step.x != last.x)
    fill (walk, (AnimRect){ step.x > last.x ? step.x + side - 1 : step.x, step.y, 1, side });
  if (walk->n_painted > 0 && step.y != last.y)
    fill (walk, (AnimRect){ step.x, step.y > last.y ? step.y + side - 1 : step.y, side, 1 });
  walk->painted[1] = last;
  walk->painted[0] = step;
  walk->n_painted = MIN (walk->n_painted + 1, 2);
}

static gboolean
in_line (Step a, Step b, Step c)
{
  return b.x - a.x == c.x - b.x && b.y - a.y == c.y - b.y;
}

/* The pixel at the bend of an L thickens a line that would be whole without it. Between two straight runs it is
 * a corner. */
static gboolean
oldest_is_spare (const Walk *walk)
{
  const Step *before = walk->painted;
  const Step *step = walk->waiting;

  if (step->kept || walk->n_painted == 0 || walk->n_waiting < 2 || ABS (before->x - step[1].x) != 1
      || ABS (before->y - step[1].y) != 1)
    return FALSE;
  return walk->n_painted < 2 || walk->n_waiting < 3 || !in_line (before[1], before[0], step[0])
         || !in_line (step[0], step[1], step[2]);
}

static void
settle_oldest (Walk *walk)
{
  if (!oldest_is_spare (walk))
    paint (walk, walk->waiting[0]);
  walk->waiting[0] = walk->waiting[1];
  walk->waiting[1] = walk->waiting[2];
  walk->n_waiting--;
}

static int
towards (int from, int to)
{
  return from + (to > from) - (to < from);
}

static void
go_to (Walk *walk, double x, double y, gboolean kept)
{
  Step goal = { (int) floor (x), (int) floor (y) };

  if (walk->n_waiting == 0)
    walk->waiting[walk->n_waiting++] = goal;
  for (Step at = walk->waiting[walk->n_waiting - 1]; at.x != goal.x || at.y != goal.y;)
    {
      at = (Step){ towards (at.x, goal.x), towards (at.y, goal.y) };
      if (walk->n_waiting == G_N_ELEMENTS (walk->waiting))
        settle_oldest (walk);
      walk->waiting[walk->n_waiting++] = at;
    }
  walk->waiting[walk->n_waiting - 1].kept |= kept;
}

/* The first axis is the one that the piece runs most along. */
static void
cross_centres (Walk *walk, AnimPoint a, AnimPoint b, gboolean swapped)
{
  int way = b.x > a.x ? 1 : -1;

  for (int i = (int) (way > 0 ? ceil (a.x - 0.5) : floor (a.x - 0.5)); (i + 0.5 - b.x) * way <= 0; i += way)
    {
      /* The nudge settles a line that passes exactly between two pixels the same way every time. */
      double other = a.y + (b.y - a.y) * (i + 0.5 - a.x) / (b.x - a.x) + 1e-6;

      go_to (walk, swapped ? other : i, swapped ? i : other, FALSE);
    }
}

static void
mark (gpointer state, AnimLinePoint from, AnimLinePoint to)
{
  Walk *walk = state;
  double inset = (side_of (walk) - 1) / 2.0;
  AnimPoint a = { from.pen.x - inset, from.pen.y - inset };
  AnimPoint b = { to.pen.x - inset, to.pen.y - inset };
  double length = anim_pen_distance (from.pen, to.pen);

  walk->at = b;
  if (walk->n_waiting == 0)
    go_to (walk, a.x, a.y, FALSE);
  if (length < 1e-9)
    return;

  AnimPoint heading = { (b.x - a.x) / length, (b.y - a.y) / length };

  if (heading.x * walk->heading.x + heading.y * walk->heading.y < SHARP)
    go_to (walk, a.x, a.y, walk->head.brush.exact);
  walk->heading = heading;
  if (fabs (heading.x) >= fabs (heading.y))
    cross_centres (walk, a, b, FALSE);
  else
    cross_centres (walk, (AnimPoint){ a.y, a.x }, (AnimPoint){ b.y, b.x }, TRUE);
}

static void
finish (gpointer state)
{
  Walk *walk = state;

  if (walk->n_waiting > 0)
    go_to (walk, walk->at.x, walk->at.y, FALSE);
  while (walk->n_waiting > 0)
    settle_oldest (walk);
}

const AnimEngine anim_pixel_engine = { sizeof (Walk), sizeof (float), .mark = mark, .finish = finish,
                                       .develop = anim_develop_coverage };

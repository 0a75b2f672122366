#include "doc/placement.h"

#include "doc/transform-masks.h"

/* An area of the canvas is followed back by this many points each way. */
#define PROBES 5

/* The source of an area is at most this many times its size, or else this many pixels. */
#define MOST_GROWTH 3
#define LEAST_LIMIT 2048

/* In pixels: a scan is exact at the corners of squares of this size. */
#define CELL 8

struct AnimPlacementData
{
  GArray *steps;    /* AnimMapping; no two matrices are neighbours */
  AnimPoint middle; /* of the canvas */
};

/* Consumes mapping. */
static void
add_step (GArray *steps, AnimMapping mapping)
{
  AnimMapping *last = &g_array_index (steps, AnimMapping, steps->len - 1);

  if (last->n_terms == 0 && mapping.n_terms == 0)
    last->matrix = anim_matrix_then (last->matrix, mapping.matrix);
  else
    g_array_append_val (steps, mapping);
}

/* The masks of a layer from one of its children on, and its offset. */
static void
add_layer (GArray *steps, AnimLayer *layer, int first_child, AnimTime time)
{
  AnimValue offset = anim_layer_evaluate (layer, ANIM_PARAM_OFFSET, time);

  for (int i = MAX (first_child, anim_layer_count_layers (layer)); i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *mask = anim_layer_get_child (layer, i);
      double strength = anim_layer_is_transform (mask) ? anim_layer_get_strength (mask, time) : 0;

      if (strength > 0)
        add_step (steps, anim_transform_mask_get_mapping (mask, time, strength));
    }
  add_step (steps, (AnimMapping){ anim_matrix_move (offset.v[0], offset.v[1]) });
}

AnimPlacement *
anim_placement_new (AnimDoc *doc, AnimId layer, AnimTime time)
{
  struct AnimPlacementData *placement = g_atomic_rc_box_new (struct AnimPlacementData);
  AnimPath path = anim_doc_find_path (doc, layer);

  *placement = (AnimPlacement){ g_array_new (FALSE, FALSE, sizeof (AnimMapping)),
                                { doc->width / 2.0, doc->height / 2.0 } };
  g_array_set_clear_func (placement->steps, (GDestroyNotify) anim_mapping_clear);
  g_array_append_vals (placement->steps, &(AnimMapping){ ANIM_IDENTITY }, 1);
  for (int i = path.length - 1; i > 0; i--)
    {
      guint inner = 0;
      gboolean has_inner =
          i + 1 < path.length && g_ptr_array_find (path.layers[i]->children, path.layers[i + 1], &inner);

      add_layer (placement->steps, path.layers[i], has_inner ? (int) inner + 1 : 0, time);
    }
  return placement;
}

AnimPlacement *
anim_placement_ref (AnimPlacement *placement)
{
  return placement ? g_atomic_rc_box_acquire ((gpointer) placement) : NULL;
}

static void
placement_clear (gpointer placement)
{
  g_array_unref (((AnimPlacement *) placement)->steps);
}

void
anim_placement_unref (AnimPlacement *placement)
{
  if (placement)
    g_atomic_rc_box_release_full ((gpointer) placement, placement_clear);
}

static const AnimMapping *
get_step (AnimPlacement *placement, guint index)
{
  return &g_array_index (placement->steps, AnimMapping, index);
}

gboolean
anim_placement_is_move (AnimPlacement *placement, AnimPoint *out_move)
{
  return placement->steps->len == 1 && anim_matrix_is_move (&get_step (placement, 0)->matrix, out_move);
}

gboolean
anim_placement_map (AnimPlacement *placement, AnimPoint point, AnimPoint *out_place)
{
  for (guint i = 0; i < placement->steps->len; i++)
    if (!anim_mapping_map (get_step (placement, i), point, &point))
      return FALSE;
  *out_place = point;
  return TRUE;
}

gboolean
anim_placement_unmap (AnimPlacement *placement, AnimPoint place, AnimPoint *out_point)
{
  for (guint i = placement->steps->len; i-- > 0;)
    if (!anim_mapping_unmap (get_step (placement, i), place, &place))
      return FALSE;
  *out_point = place;
  return TRUE;
}

/* A perspective is measured in the middle of the canvas. */
double
anim_placement_get_scale (AnimPlacement *placement)
{
  AnimMatrix all = ANIM_IDENTITY;
  AnimMatrix back;

  for (guint i = 0; i < placement->steps->len; i++)
    all = anim_matrix_then (all, get_step (placement, i)->matrix);

  AnimPoint at = placement->middle;
  AnimPoint p[3];

  if (!anim_matrix_invert (&all, &back) || !anim_matrix_map (&back, at, &p[0])
      || !anim_matrix_map (&back, (AnimPoint){ at.x + 1, at.y }, &p[1])
      || !anim_matrix_map (&back, (AnimPoint){ at.x, at.y + 1 }, &p[2]))
    return 1;

  double area = fabs ((p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x));

  return 1 / sqrt (CLAMP (area, 1e-6, 1e6));
}

AnimRect
anim_placement_find_source (AnimPlacement *placement, AnimRect area)
{
  const double far = ANIM_MAX_COORDINATE / 2.0;
  AnimPoint points[PROBES * PROBES];
  guint count = 0;

  for (int row = 0; row < PROBES; row++)
    for (int column = 0; column < PROBES; column++)
      count += anim_placement_unmap (placement,
                                     (AnimPoint){ area.x + area.width * (column / (PROBES - 1.0)),
                                                  area.y + area.height * (row / (PROBES - 1.0)) },
                                     &points[count])
               && fabs (points[count].x) < far && fabs (points[count].y) < far;

  AnimRect source = anim_rect_around (points, count);

  /* What is bent may bulge between the points, and what is cut may lie between them all. */
  if (placement->steps->len > 1)
    source = anim_rect_grow (anim_rect_unite (source, area), MAX (area.width, area.height) / 16);
  if (count == 0)
    return source;

  AnimPoint middle = points[count / 2];

  return anim_rect_intersect (
      source, anim_rect_grow ((AnimRect){ (int) middle.x, (int) middle.y, 1, 1 },
                              MAX (MAX (area.width, area.height) * MOST_GROWTH, LEAST_LIMIT) / 2));
}

typedef struct
{
  AnimMask *from;
  AnimMaskDraft *to;
} Pulling;

static void
pull_value (int x, int y, AnimPoint place, const Pulling *job)
{
  AnimPoint at = { floor (place.x - 0.5), floor (place.y - 0.5) };
  AnimPoint part = { place.x - 0.5 - at.x, place.y - 0.5 - at.y };
  double value = 0;

  for (int i = 0; i < 4; i++)
    value += anim_mask_get (job->from, (int) at.x + i % 2, (int) at.y + i / 2) * (i % 2 ? part.x : 1 - part.x)
             * (i / 2 ? part.y : 1 - part.y);
  job->to->values[anim_mask_index (job->to, x, y)] = (guint8) anim_nearest (value);
}

/* corners are row by row. */
static void
scan_cell (const AnimPoint *corners, AnimRect cell, const Pulling *job)
{
  for (int y = 0; y < cell.height; y++)
    {
      AnimPoint left = anim_point_between (corners[0], corners[2], (y + 0.5) / CELL);
      AnimPoint right = anim_point_between (corners[1], corners[3], (y + 0.5) / CELL);

      for (int x = 0; x < cell.width; x++)
        pull_value (cell.x + x, cell.y + y, anim_point_between (left, right, (x + 0.5) / CELL), job);
    }
}

static void
scan (AnimPlacement *placement, AnimRect area, const Pulling *job)
{
  AnimRect within = anim_rect_grow (job->from->bounds, 1);
  int columns = (area.width + CELL - 1) / CELL;
  g_autofree AnimPoint *above = g_new0 (AnimPoint, columns + 1);
  g_autofree AnimPoint *below = g_new0 (AnimPoint, columns + 1);

  for (int y = 0; y < area.height + CELL; y += CELL)
    {
      for (int i = 0; i <= columns; i++)
        {
          above[i] = below[i];
          if (!anim_placement_map (placement, (AnimPoint){ area.x + i * CELL, area.y + y }, &below[i]))
            below[i] = (AnimPoint){ NAN, NAN };
        }
      for (int i = 0; y > 0 && i < columns; i++)
        {
          AnimPoint corners[] = { above[i], above[i + 1], below[i], below[i + 1] };
          AnimRect cell = { i * CELL, y - CELL, MIN (CELL, area.width - i * CELL),
                            MIN (CELL, area.height - y + CELL) };

          if (fabs (corners[0].x + corners[0].y) + fabs (corners[1].x) + fabs (corners[2].y)
                      + fabs (corners[3].x)
                  < ANIM_MAX_COORDINATE
              && anim_rect_count (anim_rect_intersect (anim_rect_around (corners, 4), within)) > 0)
            scan_cell (corners, cell, job);
        }
    }
}

AnimMask *
anim_placement_pull_mask (AnimPlacement *placement, AnimMask *mask, AnimRect area)
{
  AnimMaskDraft *draft = anim_mask_draft_new ((AnimRect){ 0, 0, area.width, area.height });

  draft->outside = mask->outside;
  memset (draft->values, mask->outside, anim_rect_count (area));
  scan (placement, area, &(Pulling){ mask, draft });

  AnimMask *pulled = anim_mask_draft_freeze (draft);

  return pulled ? pulled : anim_mask_draft_new ((AnimRect){ 0 });
}

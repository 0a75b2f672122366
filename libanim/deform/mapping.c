#include "base/identity.h"
#include "deform/shifts.h"

#include <string.h>

/* For inverting: in pixels, how near is near enough, and the step for slopes. */
#define TOLERANCE 1e-3
#define SLOPE_STEP 0.05
#define MOST_STEPS 40

/* Consumes deformation. One at rest adds nothing. */
static void
add_term (AnimMapping *mapping, AnimDeformation *deformation, double weight)
{
  if (weight == 0 || (!mapping->options.crops && anim_deformation_is_at_rest (deformation)))
    {
      anim_deformation_unref (deformation);
      return;
    }
  mapping->terms[mapping->n_terms] = deformation;
  mapping->weights[mapping->n_terms++] = weight;
}

static void
find_crop (AnimMapping *mapping)
{
  double total = mapping->weights[0] + mapping->weights[1];
  AnimPoint low[2];
  AnimPoint high[2];

  anim_deformation_get_box (mapping->terms[0], &low[0], &high[0]);
  anim_deformation_get_box (mapping->terms[mapping->n_terms - 1], &low[1], &high[1]);
  mapping->crop[0] = anim_point_between (low[0], low[1], mapping->weights[1] / total);
  mapping->crop[2] = anim_point_between (high[0], high[1], mapping->weights[1] / total);
  mapping->crop[1] = (AnimPoint){ mapping->crop[2].x, mapping->crop[0].y };
  mapping->crop[3] = (AnimPoint){ mapping->crop[0].x, mapping->crop[2].y };
}

/* Its corners move in straight lines from rest. */
static void
become_matrix (AnimMapping *mapping)
{
  g_autoptr (AnimDeformation) rest = anim_deformation_new_at_rest (mapping->terms[0]);
  g_autoptr (AnimDeformation) corners =
      anim_deformation_new_between (rest, mapping->terms[0], mapping->weights[0]);

  anim_mapping_clear (mapping);
  mapping->matrix = anim_perspective_get_matrix (corners);
}

AnimMapping
anim_mapping_between (AnimDeformation *a, AnimDeformation *b, double part, double strength,
                      AnimDeformOptions options)
{
  AnimMapping mapping = { ANIM_IDENTITY, .options = options };

  part = a == b ? 0 : part;

  AnimDeformation *between =
      a && b && part != 0 && part != 1 ? anim_deformation_new_between (a, b, part) : NULL;

  if (between)
    add_term (&mapping, between, strength);
  if (!between && a)
    add_term (&mapping, anim_deformation_ref (a), (1 - part) * strength);
  if (!between && b)
    add_term (&mapping, anim_deformation_ref (b), part * strength);
  if (mapping.n_terms > 0 && mapping.terms[0]->type == ANIM_DEFORM_PERSPECTIVE)
    become_matrix (&mapping);
  mapping.options.crops = options.crops && mapping.n_terms > 0;
  if (mapping.options.crops)
    find_crop (&mapping);
  return mapping;
}

AnimMapping
anim_mapping_copy (const AnimMapping *mapping)
{
  for (int i = 0; i < mapping->n_terms; i++)
    anim_deformation_ref (mapping->terms[i]);
  return *mapping;
}

void
anim_mapping_clear (AnimMapping *mapping)
{
  while (mapping->n_terms > 0)
    anim_deformation_unref (mapping->terms[--mapping->n_terms]);
}

guint64
anim_mapping_get_key (const AnimMapping *mapping)
{
  const AnimDeformOptions *options = &mapping->options;
  guint64 key = anim_key_mix_numbers (anim_key_mix_pair (0, options->rigidity, options->crops),
                                      (double[]){ options->falloff, options->aspect }, 2);

  for (int i = 0; i < mapping->n_terms; i++)
    key = anim_key_mix_numbers (anim_key_mix (key, mapping->terms[i]->key), &mapping->weights[i], 1);
  return anim_key_mix_numbers (key, (const double *) &mapping->matrix, 9);
}

static gboolean
is_cage (const AnimMapping *mapping)
{
  return mapping->n_terms > 0 && mapping->terms[0]->type == ANIM_DEFORM_CAGE;
}

int
anim_mapping_get_bottom_piece (const AnimMapping *mapping)
{
  return is_cage (mapping) ? 0 : anim_mapping_get_top_piece (mapping);
}

gboolean
anim_mapping_cuts (const AnimMapping *mapping)
{
  return is_cage (mapping) || mapping->options.crops;
}

AnimRect
anim_mapping_limit_to_piece (const AnimMapping *mapping, int piece, AnimRect area)
{
  for (int i = 0; is_cage (mapping) && i < mapping->n_terms; i++)
    if (piece & 1 << i)
      area = anim_rect_intersect (
          area, anim_rect_around (mapping->terms[i]->from, (guint) mapping->terms[i]->n_points));
  return mapping->options.crops ? anim_rect_intersect (area, anim_rect_around (mapping->crop, 4)) : area;
}

/* Flips bits at the first point past each edge that the row crosses. */
static void
mark_crossings (const AnimPoint *polygon, int n_corners, AnimPoint start, int count, guint8 bits, guint8 *marks)
{
  for (int i = 0; i < n_corners; i++)
    {
      AnimPoint a = polygon[i];
      AnimPoint b = polygon[(i + 1) % n_corners];

      if ((a.y <= start.y) == (b.y <= start.y))
        continue;

      double index = ceil (a.x + (b.x - a.x) * (start.y - a.y) / (b.y - a.y) - start.x);

      if (index < count)
        marks[(int) MAX (index, 0)] ^= bits;
    }
}

void
anim_mapping_read_pieces (const AnimMapping *mapping, AnimPoint start, int count, guint8 *out_pieces)
{
  guint8 bottom = (guint8) anim_mapping_get_bottom_piece (mapping);
  guint8 piece = mapping->options.crops ? ANIM_NO_PIECE : bottom;

  memset (out_pieces, 0, (gsize) count);
  if (mapping->options.crops)
    mark_crossings (mapping->crop, 4, start, count, ANIM_NO_PIECE ^ bottom, out_pieces);
  for (int i = 0; is_cage (mapping) && i < mapping->n_terms; i++)
    mark_crossings (mapping->terms[i]->from, mapping->terms[i]->n_points, start, count, (guint8) (1 << i),
                    out_pieces);
  for (int i = 0; i < count; i++)
    out_pieces[i] = piece ^= out_pieces[i];
}

static int
piece_at (const AnimMapping *mapping, AnimPoint point)
{
  guint8 piece = 0;

  anim_mapping_read_pieces (mapping, point, 1, &piece);
  return piece;
}

static AnimPoint
get_term_shift (const AnimMapping *mapping, int term, AnimPoint point)
{
  static AnimPoint (*const shifts[]) (AnimDeformation *, const AnimDeformOptions *, AnimPoint) = {
    [ANIM_DEFORM_WARP] = anim_warp_get_shift,
    [ANIM_DEFORM_CAGE] = anim_cage_get_shift,
    [ANIM_DEFORM_MESH] = anim_mesh_get_shift,
    [ANIM_DEFORM_LIQUIFY] = anim_liquify_get_shift,
  };

  return shifts[mapping->terms[term]->type](mapping->terms[term], &mapping->options, point);
}

AnimPoint
anim_mapping_map_piece (const AnimMapping *mapping, int piece, AnimPoint point)
{
  AnimPoint place = point;

  for (int i = 0; i < mapping->n_terms; i++)
    if (piece & 1 << i)
      {
        AnimPoint shift = get_term_shift (mapping, i, point);

        place = (AnimPoint){ place.x + shift.x * mapping->weights[i], place.y + shift.y * mapping->weights[i] };
      }
  return place;
}

gboolean
anim_mapping_map (const AnimMapping *mapping, AnimPoint point, AnimPoint *out_point)
{
  if (mapping->n_terms == 0)
    return anim_matrix_map (&mapping->matrix, point, out_point);
  *out_point = anim_mapping_map_piece (
      mapping, is_cage (mapping) ? piece_at (mapping, point) : anim_mapping_get_top_piece (mapping), point);
  return TRUE;
}

static double
distance (AnimPoint a, AnimPoint b)
{
  return sqrt ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Newton's method, from *inout_point. A step that makes things worse is halved. */
static gboolean
solve (const AnimMapping *mapping, int piece, AnimPoint place, AnimPoint *inout_point)
{
  AnimPoint point = *inout_point;
  AnimPoint at = anim_mapping_map_piece (mapping, piece, point);

  for (int step = 0; step < MOST_STEPS && distance (at, place) > TOLERANCE; step++)
    {
      AnimPoint right = anim_mapping_map_piece (mapping, piece, (AnimPoint){ point.x + SLOPE_STEP, point.y });
      AnimPoint below = anim_mapping_map_piece (mapping, piece, (AnimPoint){ point.x, point.y + SLOPE_STEP });
      AnimPoint u = { right.x - at.x, right.y - at.y };
      AnimPoint v = { below.x - at.x, below.y - at.y };
      AnimPoint miss = { place.x - at.x, place.y - at.y };
      double scale = SLOPE_STEP / (u.x * v.y - u.y * v.x);
      AnimPoint next = { point.x + (miss.x * v.y - miss.y * v.x) * scale,
                         point.y + (miss.y * u.x - miss.x * u.y) * scale };
      double before = distance (at, place);

      if (!isfinite (next.x + next.y))
        return FALSE;
      at = anim_mapping_map_piece (mapping, piece, next);
      for (int i = 0; i < 8 && distance (at, place) > before; i++)
        {
          next = anim_point_between (point, next, 0.5);
          at = anim_mapping_map_piece (mapping, piece, next);
        }
      point = next;
    }
  *inout_point = point;
  return distance (at, place) <= TOLERANCE && piece_at (mapping, point) == piece;
}

/* Where the control point that is now nearest to a place came from, beside it as the place is. */
static AnimPoint
guess_from_term (const AnimMapping *mapping, int term, AnimPoint place)
{
  AnimDeformation *deformation = mapping->terms[term];
  double least = G_MAXDOUBLE;
  AnimPoint guess = place;

  for (int i = 0; i < deformation->n_points; i++)
    {
      AnimPoint now = anim_point_between (deformation->from[i], deformation->to[i], mapping->weights[term]);

      if (distance (now, place) < least)
        {
          least = distance (now, place);
          guess =
              (AnimPoint){ deformation->from[i].x + place.x - now.x, deformation->from[i].y + place.y - now.y };
        }
    }
  return guess;
}

/* Of the points that show at a place, the one that has come furthest is on top. */
static gboolean
unmap_piece (const AnimMapping *mapping, int piece, AnimPoint place, AnimPoint *out_point)
{
  AnimDeformation *first = mapping->terms[0];
  AnimPoint guesses[ANIM_MAX_TERMS + 2] = { place, anim_point_between (first->from[0],
                                                                       first->from[first->n_points / 2], 0.5) };
  double furthest = -1;

  for (int i = 0; i < mapping->n_terms; i++)
    guesses[2 + i] = guess_from_term (mapping, i, place);
  for (int i = 0; i < 2 + mapping->n_terms; i++)
    if (solve (mapping, piece, place, &guesses[i]) && distance (guesses[i], place) > furthest)
      {
        furthest = distance (guesses[i], place);
        *out_point = guesses[i];
      }
  return furthest >= 0;
}

gboolean
anim_mapping_unmap (const AnimMapping *mapping, AnimPoint place, AnimPoint *out_point)
{
  AnimMatrix inverse;

  if (mapping->n_terms == 0)
    return anim_matrix_invert (&mapping->matrix, &inverse) && anim_matrix_map (&inverse, place, out_point);
  for (int piece = anim_mapping_get_top_piece (mapping); piece >= anim_mapping_get_bottom_piece (mapping);
       piece--)
    if (unmap_piece (mapping, piece, place, out_point))
      return TRUE;
  return FALSE;
}

#include "base/matrix.h"

#include <string.h>

/* Terms that differ by less are the same: the sine of a half turn is not quite zero. */
#define NEAR 1e-9

/* A rectangle gains a corner with each of the four sides that cut it. */
#define MOST_CORNERS 8

AnimMatrix
anim_matrix_then (AnimMatrix first, AnimMatrix second)
{
  AnimMatrix both = { 0 };

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      for (int i = 0; i < 3; i++)
        both.m[row][column] += second.m[row][i] * first.m[i][column];
  return both;
}

static double
cofactor (const AnimMatrix *matrix, int row, int column)
{
  const double *a = matrix->m[(row + 1) % 3];
  const double *b = matrix->m[(row + 2) % 3];

  return a[(column + 1) % 3] * b[(column + 2) % 3] - a[(column + 2) % 3] * b[(column + 1) % 3];
}

gboolean
anim_matrix_invert (const AnimMatrix *matrix, AnimMatrix *out_inverse)
{
  AnimMatrix inverse;
  double determinant = 0;

  for (int column = 0; column < 3; column++)
    determinant += matrix->m[0][column] * cofactor (matrix, 0, column);
  if (!isfinite (determinant) || fabs (determinant) < NEAR * NEAR)
    return FALSE;
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      inverse.m[column][row] = cofactor (matrix, row, column) / determinant;
  *out_inverse = inverse;
  return TRUE;
}

typedef struct
{
  double v[3];
} Ray;

static Ray
ray_of (const AnimMatrix *matrix, AnimPoint point)
{
  Ray ray;

  for (int row = 0; row < 3; row++)
    ray.v[row] = matrix->m[row][0] * point.x + matrix->m[row][1] * point.y + matrix->m[row][2];
  return ray;
}

gboolean
anim_matrix_map (const AnimMatrix *matrix, AnimPoint point, AnimPoint *out_point)
{
  Ray ray = ray_of (matrix, point);

  if (!(ray.v[2] > 0))
    return FALSE;
  *out_point = (AnimPoint){ ray.v[0] / ray.v[2], ray.v[1] / ray.v[2] };
  return TRUE;
}

/* Keeps the part of a polygon where sign * coordinate is at most sign * limit. Cutting before the division is
 * what drops the part behind the viewer (Sutherland and Hodgman). */
static int
cut (Ray *corners, int count, int axis, double sign, double limit)
{
  Ray kept[MOST_CORNERS];
  int n_kept = 0;

  for (int i = 0; i < count; i++)
    {
      Ray a = corners[i];
      Ray b = corners[(i + 1) % count];
      double in_a = sign * (limit * a.v[2] - a.v[axis]);
      double in_b = sign * (limit * b.v[2] - b.v[axis]);

      if (in_a >= 0 && n_kept < MOST_CORNERS)
        kept[n_kept++] = a;
      if ((in_a >= 0) != (in_b >= 0) && n_kept < MOST_CORNERS)
        {
          for (int c = 0; c < 3; c++)
            kept[n_kept].v[c] = a.v[c] + (b.v[c] - a.v[c]) * in_a / (in_a - in_b);
          n_kept++;
        }
    }
  memcpy (corners, kept, (gsize) n_kept * sizeof *kept);
  return n_kept;
}

AnimRect
anim_matrix_map_area (const AnimMatrix *matrix, AnimRect area, AnimRect bounds)
{
  Ray corners[MOST_CORNERS];
  AnimPoint points[MOST_CORNERS];
  int count = anim_rect_count (area) > 0 ? 4 : 0;
  guint n_points = 0;

  for (int i = 0; i < count; i++)
    corners[i] = ray_of (
        matrix, (AnimPoint){ area.x + (i == 1 || i == 2) * area.width, area.y + (i > 1) * area.height });
  count = cut (corners, count, 0, -1, bounds.x);
  count = cut (corners, count, 0, 1, bounds.x + bounds.width);
  count = cut (corners, count, 1, -1, bounds.y);
  count = cut (corners, count, 1, 1, bounds.y + bounds.height);
  for (int i = 0; i < count; i++)
    if (corners[i].v[2] > 0)
      points[n_points++] = (AnimPoint){ corners[i].v[0] / corners[i].v[2], corners[i].v[1] / corners[i].v[2] };
  return anim_rect_intersect (anim_rect_around (points, n_points), bounds);
}

gboolean
anim_matrix_is_move (const AnimMatrix *matrix, AnimPoint *out_move)
{
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < (row < 2 ? 2 : 3); column++)
      if (!(fabs (matrix->m[row][column] - (row == column)) < NEAR))
        return FALSE;
  *out_move = (AnimPoint){ matrix->m[0][2], matrix->m[1][2] };
  return isfinite (out_move->x + out_move->y);
}

gboolean
anim_matrix_keeps_pixels (const AnimMatrix *matrix)
{
  const double (*m)[3] = matrix->m;

  for (int row = 0; row < 2; row++)
    for (int column = 0; column < 3; column++)
      if (!(fabs (m[row][column] - round (m[row][column])) < 1e-7))
        return FALSE;
  return anim_matrix_is_affine (matrix) && fabs (m[2][2] - 1) < NEAR
         && lround (fabs (m[0][0]) + fabs (m[0][1]) + fabs (m[1][0]) + fabs (m[1][1])) == 2;
}

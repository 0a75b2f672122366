#include "base/error.h"
#include "base/identity.h"
#include "base/limits.h"
#include "deform/shifts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* In pixels. Lines of a grid that are nearer are the same line. */
#define LEAST_GAP 1e-6

static AnimDeformationDraft *
draft_new (AnimDeformType type, int columns, int rows, int n_points)
{
  AnimDeformationDraft *draft =
      g_atomic_rc_box_alloc0 (sizeof *draft + 2 * (gsize) n_points * sizeof (AnimPoint));
  AnimPoint *points = (AnimPoint *) (draft + 1);

  *draft = (AnimDeformationDraft){ type, columns, rows, n_points, 0, points, points + n_points };
  return draft;
}

AnimDeformationDraft *
anim_deformation_draft_new (AnimDeformType type, int n_points, GError **error)
{
  if (type == ANIM_DEFORM_PERSPECTIVE && n_points != 4)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("A perspective has exactly four corners"));
  else if (type == ANIM_DEFORM_CAGE && n_points < 3)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("A cage needs at least three points"));
  else if (n_points < 1)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("A warp needs at least one point"));
  else if (n_points > ANIM_MAX_CONTROL_POINTS)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("A warp or a cage can have at most %d points"),
               ANIM_MAX_CONTROL_POINTS);
  else
    return draft_new (type, 0, 0, n_points);
  return NULL;
}

static gboolean
check_lines (const double *lines, int count, int most, GError **error)
{
  if (count > most)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("This grid can have at most %d lines each way"), most);
  if (count < 2)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("A grid needs at least two lines each way"));
  for (int i = 0; i < count; i++)
    if (!(fabs (lines[i]) <= ANIM_MAX_COORDINATE) || (i > 0 && lines[i] - lines[i - 1] < LEAST_GAP))
      return anim_fail (error, ANIM_ERROR_REFUSED, _ ("The lines of a grid are out of order or out of reach"));
  return TRUE;
}

static double
third_of_the_way (const double *lines, int count, int index, int direction)
{
  return lines[index] + (lines[CLAMP (index + direction, 0, count - 1)] - lines[index]) / 3;
}

AnimDeformationDraft *
anim_deformation_draft_new_grid (AnimDeformType type, const double *across, int columns, const double *down,
                                 int rows, GError **error)
{
  gboolean is_mesh = type == ANIM_DEFORM_MESH;
  int most = is_mesh ? ANIM_MAX_MESH_LINES : ANIM_MAX_LIQUIFY_LINES;

  if (!check_lines (across, columns, most, error) || !check_lines (down, rows, most, error))
    return NULL;

  AnimDeformationDraft *grid =
      draft_new (type, columns, rows, columns * rows * (is_mesh ? ANIM_MESH_STRIDE : 1));

  for (int row = 0; row < rows; row++)
    for (int column = 0; column < columns; column++)
      {
        AnimPoint *node = grid->from + anim_deformation_get_node (grid, column, row);

        *node = (AnimPoint){ across[column], down[row] };
        if (!is_mesh)
          continue;
        node[ANIM_MESH_LEFT] = (AnimPoint){ third_of_the_way (across, columns, column, -1), node->y };
        node[ANIM_MESH_RIGHT] = (AnimPoint){ third_of_the_way (across, columns, column, 1), node->y };
        node[ANIM_MESH_UP] = (AnimPoint){ node->x, third_of_the_way (down, rows, row, -1) };
        node[ANIM_MESH_DOWN] = (AnimPoint){ node->x, third_of_the_way (down, rows, row, 1) };
      }
  memcpy (grid->to, grid->from, (gsize) grid->n_points * sizeof *grid->to);
  return grid;
}

AnimDeformationDraft *
anim_deformation_draft_new_from (AnimDeformation *base)
{
  AnimDeformationDraft *draft = draft_new (base->type, base->columns, base->rows, base->n_points);

  memcpy (draft->from, base->from, 2 * (gsize) base->n_points * sizeof *base->from);
  return draft;
}

AnimDeformation *
anim_deformation_draft_freeze (AnimDeformationDraft *draft)
{
  const double far = ANIM_MAX_COORDINATE;

  for (AnimPoint *point = draft->from; point < draft->to + draft->n_points; point++)
    if (!(fabs (point->x) <= far && fabs (point->y) <= far))
      *point = (AnimPoint){ fmax (fmin (point->x, far), -far), fmax (fmin (point->y, far), -far) };
  draft->key = anim_key_mix_numbers (anim_key_mix_pair (draft->type, draft->columns, draft->rows),
                                     (const double *) draft->from, 4 * (gsize) draft->n_points);
  return draft;
}

AnimDeformation *
anim_deformation_ref (AnimDeformation *deformation)
{
  return g_atomic_rc_box_acquire ((gpointer) deformation);
}

void
anim_deformation_unref (AnimDeformation *deformation)
{
  g_atomic_rc_box_release ((gpointer) deformation);
}

static double *
spread_evenly (double first, double last, int count)
{
  double *lines = g_new (double, count);

  for (int i = 0; i < count; i++)
    lines[i] = first + (last - first) * i / MAX (count - 1, 1);
  return lines;
}

AnimDeformation *
anim_deformation_new_in_box (AnimDeformType type, AnimPoint low, AnimPoint high, int columns, int rows,
                             GError **error)
{
  g_return_val_if_fail (columns > 0 && rows > 0 && MAX (columns, rows) <= ANIM_MAX_LIQUIFY_LINES, NULL);

  g_autofree double *across = spread_evenly (low.x, high.x, columns);
  g_autofree double *down = spread_evenly (low.y, high.y, rows);
  AnimPoint corners[] = { low, { high.x, low.y }, high, { low.x, high.y } };
  gboolean is_grid = anim_deform_type_is_grid (type);
  gboolean is_warp = type == ANIM_DEFORM_WARP;
  AnimDeformationDraft *draft = is_grid
                                    ? anim_deformation_draft_new_grid (type, across, columns, down, rows, error)
                                    : anim_deformation_draft_new (type, is_warp ? columns * rows : 4, error);

  for (int i = 0; draft && !is_grid && i < draft->n_points; i++)
    draft->from[i] = draft->to[i] =
        is_warp ? (AnimPoint){ across[i % columns], down[i / columns] } : corners[i];
  return draft ? anim_deformation_draft_freeze (draft) : NULL;
}

AnimDeformation *
anim_deformation_new_at_rest (AnimDeformation *base)
{
  AnimDeformationDraft *draft = anim_deformation_draft_new_from (base);

  memcpy (draft->to, draft->from, (gsize) draft->n_points * sizeof *draft->to);
  return anim_deformation_draft_freeze (draft);
}

AnimDeformation *
anim_deformation_new_rescaled (AnimDeformation *base, AnimPoint factor, AnimPoint shift)
{
  AnimDeformationDraft *draft = anim_deformation_draft_new_from (base);

  for (AnimPoint *point = draft->from; point < draft->to + draft->n_points; point++)
    *point = (AnimPoint){ point->x * factor.x + shift.x, point->y * factor.y + shift.y };
  return anim_deformation_draft_freeze (draft);
}

AnimDeformation *
anim_deformation_new_between (AnimDeformation *a, AnimDeformation *b, double part)
{
  if (a->type != b->type || a->n_points != b->n_points || a->columns != b->columns)
    return NULL;
  /* Liquify's grid is not the user's, so two that differ are alike only by chance. */
  if (a->type == ANIM_DEFORM_LIQUIFY && memcmp (a->from, b->from, (gsize) a->n_points * sizeof *a->from) != 0)
    return NULL;

  AnimDeformationDraft *draft = anim_deformation_draft_new_from (a);

  for (int i = 0; i < 2 * a->n_points; i++)
    draft->from[i] = anim_point_between (a->from[i], b->from[i], part);
  return anim_deformation_draft_freeze (draft);
}

gboolean
anim_deformation_is_at_rest (AnimDeformation *deformation)
{
  for (int i = 0; i < deformation->n_points; i++)
    if (fabs (deformation->to[i].x - deformation->from[i].x) > LEAST_GAP
        || fabs (deformation->to[i].y - deformation->from[i].y) > LEAST_GAP)
      return FALSE;
  return TRUE;
}

void
anim_deformation_get_box (AnimDeformation *deformation, AnimPoint *out_low, AnimPoint *out_high)
{
  *out_low = *out_high = deformation->from[0];
  for (const AnimPoint *point = deformation->from; point < deformation->to; point++)
    {
      *out_low = (AnimPoint){ MIN (out_low->x, point->x), MIN (out_low->y, point->y) };
      *out_high = (AnimPoint){ MAX (out_high->x, point->x), MAX (out_high->y, point->y) };
    }
}

GArray *
anim_deformation_list_lines (AnimDeformation *grid, gboolean down)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (double));

  for (int i = 0; i < (down ? grid->rows : grid->columns); i++)
    g_array_append_vals (lines, &(double){ anim_deformation_get_line (grid, down, i) }, 1);
  return lines;
}

int
anim_grid_find_cell (AnimDeformation *grid, gboolean down, double at, double *out_part)
{
  int low = 0;
  int high = (down ? grid->rows : grid->columns) - 1;

  while (high - low > 1)
    {
      int middle = (low + high) / 2;

      *(anim_deformation_get_line (grid, down, middle) <= at ? &low : &high) = middle;
    }

  double start = anim_deformation_get_line (grid, down, low);
  double part = (at - start) / MAX (anim_deformation_get_line (grid, down, high) - start, LEAST_GAP);

  *out_part = CLAMP (part, 0, 1);
  return low;
}

int
anim_deform_choose_spacing (int width, int height)
{
  int spacing = 4;

  while (spacing * 320 < MAX (width, height))
    spacing *= 2;
  return spacing;
}

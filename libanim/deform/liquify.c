#include "deform/liquify.h"

#include "base/error.h"
#include "deform/shifts.h"

#include <glib/gi18n-lib.h>

/* In radii. Short steps keep the grid from folding over. */
#define DAB_SPACING 0.1

/* What one dab at full strength does at its centre: a part of the size, and radians. */
#define DAB_EFFECT 0.08

#define MOST_DABS 20000

/* Points lie on this fraction of a pixel, which keeps files short. */
#define PRECISION 64

const char *const anim_liquify_mode_names[] = {
  "push", "grow", "shrink", "twirl", "twirl-back", "restore", NULL
};

static inline AnimPoint
shift_of (AnimDeformation *grid, int index)
{
  return (AnimPoint){ grid->to[index].x - grid->from[index].x, grid->to[index].y - grid->from[index].y };
}

AnimPoint
anim_liquify_get_shift (AnimDeformation *liquify, const AnimDeformOptions *options, AnimPoint point)
{
  double u = 0;
  double v = 0;
  int top = anim_deformation_get_node (liquify, anim_grid_find_cell (liquify, FALSE, point.x, &u),
                                       anim_grid_find_cell (liquify, TRUE, point.y, &v));
  int bottom = top + liquify->columns;

  return anim_point_between (anim_point_between (shift_of (liquify, top), shift_of (liquify, top + 1), u),
                             anim_point_between (shift_of (liquify, bottom), shift_of (liquify, bottom + 1), u),
                             v);
}

/* The base's lines, and more until they pass low and high, or are too many. A grid at rest starts afresh. */
static GArray *
extend_lines (AnimDeformation *base, gboolean down, double low, double high, int spacing)
{
  GArray *lines = anim_deformation_list_lines (base, down);

  if (anim_deformation_is_at_rest (base))
    g_array_index (g_array_set_size (lines, 1), double, 0) = floor (low / spacing) * spacing;
  while (lines->len <= ANIM_MAX_LIQUIFY_LINES && g_array_index (lines, double, 0) > low)
    g_array_prepend_vals (lines,
                          &(double){ floor (g_array_index (lines, double, 0) / spacing - 0.5) * spacing }, 1);
  while (lines->len <= ANIM_MAX_LIQUIFY_LINES && g_array_index (lines, double, lines->len - 1) < high)
    g_array_append_vals (
        lines, &(double){ ceil (g_array_index (lines, double, lines->len - 1) / spacing + 0.5) * spacing }, 1);
  return lines;
}

static AnimDeformationDraft *
draft_covering (AnimDeformation *base, AnimRect area, int spacing, GError **error)
{
  g_autoptr (GArray) across = extend_lines (base, FALSE, area.x, area.x + area.width, spacing);
  g_autoptr (GArray) down = extend_lines (base, TRUE, area.y, area.y + area.height, spacing);
  AnimDeformationDraft *grid =
      anim_deformation_draft_new_grid (ANIM_DEFORM_LIQUIFY, (double *) across->data, (int) across->len,
                                       (double *) down->data, (int) down->len, error);

  for (int i = 0; grid && i < grid->n_points; i++)
    {
      AnimPoint shift = anim_liquify_get_shift (base, NULL, grid->from[i]);

      grid->to[i] = (AnimPoint){ grid->from[i].x + shift.x, grid->from[i].y + shift.y };
    }
  return grid;
}

/* Evenly spaced, so that the result does not depend on how often the pen reports. */
static GArray *
list_dabs (const AnimPoint *path, int length, double spacing, gboolean to_the_end)
{
  GArray *dabs = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimPoint)), path, 1);
  AnimPoint last = path[0];

  for (int i = 1; i < length; i++)
    while (dabs->len <= MOST_DABS && hypot (path[i].x - last.x, path[i].y - last.y) >= spacing)
      {
        last = anim_point_between (last, path[i], spacing / hypot (path[i].x - last.x, path[i].y - last.y));
        g_array_append_val (dabs, last);
      }
  return to_the_end ? g_array_append_vals (dabs, path + length - 1, 1) : dabs;
}

/* dab[1] is the next one. */
static AnimPoint
apply_dab (AnimLiquifyMode mode, const AnimPoint *dab, double weight, AnimPoint rest, AnimPoint point)
{
  if (mode == ANIM_LIQUIFY_PUSH)
    return (AnimPoint){ point.x + (dab[1].x - dab[0].x) * weight, point.y + (dab[1].y - dab[0].y) * weight };
  if (mode == ANIM_LIQUIFY_RESTORE)
    return anim_point_between (point, rest, 4 * DAB_EFFECT * weight);
  if (mode == ANIM_LIQUIFY_GROW || mode == ANIM_LIQUIFY_SHRINK)
    return anim_point_between (point, *dab, (mode == ANIM_LIQUIFY_GROW ? -1 : 1) * DAB_EFFECT * weight);

  AnimPoint arm = anim_point_turn ((AnimPoint){ point.x - dab->x, point.y - dab->y },
                                   (mode == ANIM_LIQUIFY_TWIRL ? 2 : -2) * DAB_EFFECT * weight);

  return (AnimPoint){ dab->x + arm.x, dab->y + arm.y };
}

static AnimPoint
apply_dabs (const AnimLiquifyBrush *brush, GArray *dabs, double radius, AnimPoint rest, AnimPoint point)
{
  const AnimPoint *first = (const AnimPoint *) dabs->data;
  gboolean moved = FALSE;

  for (const AnimPoint *dab = first; dab < first + dabs->len - (brush->mode == ANIM_LIQUIFY_PUSH); dab++)
    {
      double inside =
          radius * radius - (point.x - dab->x) * (point.x - dab->x) - (point.y - dab->y) * (point.y - dab->y);

      if (inside <= 0)
        continue;
      inside /= radius * radius;
      point = apply_dab (brush->mode, dab, inside * inside * brush->strength, rest, point);
      moved = TRUE;
    }
  return moved ? (AnimPoint){ round (point.x * PRECISION) / PRECISION, round (point.y * PRECISION) / PRECISION }
               : point;
}

AnimDeformation *
anim_liquify_stroke (AnimDeformation *base, const AnimLiquifyBrush *brush, const AnimPoint *path, int length,
                     GError **error)
{
  if (length < 1)
    return anim_deformation_ref (base);

  /* A smaller brush would fall between the points. */
  double radius = fmin (fmax (brush->size / 2, 1.5 * brush->spacing), ANIM_MAX_LIQUIFY_LINES * brush->spacing);
  g_autoptr (GArray) dabs = list_dabs (path, length, radius * DAB_SPACING, brush->mode == ANIM_LIQUIFY_PUSH);
  AnimRect area = anim_rect_around (path, (guint) length);

  area = anim_rect_grow ((AnimRect){ area.x, area.y, area.width + 1, area.height + 1 }, (int) radius + 1);
  if (dabs->len > MOST_DABS)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("That stroke is too long for so small a brush"));
      return NULL;
    }

  AnimDeformationDraft *grid = draft_covering (base, area, brush->spacing, error);

  for (int i = 0; grid && i < grid->n_points; i++)
    if (anim_rect_contains (area, (int) grid->to[i].x, (int) grid->to[i].y))
      grid->to[i] = apply_dabs (brush, dabs, radius, grid->from[i], grid->to[i]);
  return grid ? anim_deformation_draft_freeze (grid) : NULL;
}

#include "deform/reshape.h"

#include "base/error.h"
#include "deform/shifts.h"

#include <glib/gi18n-lib.h>

/* A place that is within this part of a cell's side from a line of the mesh is on it. */
#define ON_LINE 0.08

static AnimDeformation *
refuse (GError **error, const char *why)
{
  anim_fail (error, ANIM_ERROR_REFUSED, "%s", why);
  return NULL;
}

static AnimDeformation *
finish (AnimDeformationDraft *draft)
{
  return draft ? anim_deformation_draft_freeze (draft) : NULL;
}

static gboolean
check_index (AnimDeformation *base, int index, GError **error)
{
  if (index < 0 || index >= base->n_points)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("This mask has no point %d"), index);
  return TRUE;
}

AnimDeformation *
anim_deformation_move_points (AnimDeformation *base, const int *indices, int count, AnimPoint by,
                              gboolean rests, GError **error)
{
  g_autoptr (AnimDeformationDraft) draft = anim_deformation_draft_new_from (base);

  if (rests && anim_deform_type_is_grid (base->type))
    return refuse (error, _ ("The points of a grid cannot be placed one by one"));
  for (const int *index = indices; index < indices + count; index++)
    {
      gboolean is_node = base->type == ANIM_DEFORM_MESH && *index % ANIM_MESH_STRIDE == ANIM_MESH_NODE;

      if (!check_index (base, *index, error))
        return NULL;
      for (int i = *index; i < *index + (is_node ? ANIM_MESH_STRIDE : 1); i++)
        draft->to[i] = (AnimPoint){ base->to[i].x + by.x, base->to[i].y + by.y };
      if (rests)
        draft->from[*index] = (AnimPoint){ base->from[*index].x + by.x, base->from[*index].y + by.y };
    }
  if (base->type == ANIM_DEFORM_PERSPECTIVE && !anim_perspective_is_convex (draft))
    return refuse (error, _ ("The corners of a perspective cannot cross or bend inwards"));
  return finish (g_steal_pointer (&draft));
}

/* A grid or a warp with the shape of a mapping. Consumes draft, which may be NULL. */
static AnimDeformation *
fit (AnimDeformationDraft *draft, const AnimMapping *mapping)
{
  if (draft && draft->type == ANIM_DEFORM_MESH)
    anim_mesh_fit (draft, mapping);
  for (int i = 0; draft && draft->type != ANIM_DEFORM_MESH && i < draft->n_points; i++)
    draft->to[i] = anim_mapping_map_piece (mapping, anim_mapping_get_top_piece (mapping), draft->from[i]);
  return finish (draft);
}

static AnimMapping
mapping_of (AnimDeformation *base, AnimDeformOptions options)
{
  options.crops = FALSE;
  return anim_mapping_between (base, base, 0, 1, options);
}

static AnimDeformation *
fit_on_lines (AnimDeformType type, GArray *across, GArray *down, const AnimMapping *mapping, GError **error)
{
  return fit (anim_deformation_draft_new_grid (type, (double *) across->data, (int) across->len,
                                               (double *) down->data, (int) down->len, error),
              mapping);
}

static AnimDeformation *
with_point (AnimDeformation *base, int index, AnimPoint from, AnimPoint to, GError **error)
{
  AnimDeformationDraft *draft = anim_deformation_draft_new (base->type, base->n_points + 1, error);

  for (int i = 0; draft && i < draft->n_points; i++)
    {
      draft->from[i] = i == index ? from : base->from[i - (i > index)];
      draft->to[i] = i == index ? to : base->to[i - (i > index)];
    }
  return finish (draft);
}

/* The new corner is on the edge, so the shape stays exactly as it was. */
static AnimDeformation *
split_edge (AnimDeformation *cage, AnimPoint place, GError **error)
{
  double least = G_MAXDOUBLE;
  double part = 0;
  int edge = 0;

  for (int i = 0; i < cage->n_points; i++)
    {
      double distance = 0;
      double along =
          anim_segment_find_nearest (cage->to[i], cage->to[(i + 1) % cage->n_points], place, &distance);

      if (distance < least)
        {
          least = distance;
          part = CLAMP (along, 0.05, 0.95);
          edge = i;
        }
    }

  int next = (edge + 1) % cage->n_points;

  return with_point (cage, edge + 1, anim_point_between (cage->from[edge], cage->from[next], part),
                     anim_point_between (cage->to[edge], cage->to[next], part), error);
}

static AnimDeformation *
split_cell (AnimDeformation *mesh, const AnimMapping *mapping, AnimPoint point, GError **error)
{
  g_autoptr (GArray) across = anim_deformation_list_lines (mesh, FALSE);
  g_autoptr (GArray) down = anim_deformation_list_lines (mesh, TRUE);

  for (int axis = 0; axis < 2; axis++)
    {
      double at = axis ? point.y : point.x;
      double part = 0;
      int cell = anim_grid_find_cell (mesh, axis, at, &part);

      if (part > ON_LINE && part < 1 - ON_LINE)
        g_array_insert_val (axis ? down : across, (guint) cell + 1, at);
    }
  if ((int) (across->len + down->len) == mesh->columns + mesh->rows)
    return refuse (error, _ ("To divide the mesh, choose a place inside it and away from its nodes"));
  return fit_on_lines (mesh->type, across, down, mapping, error);
}

AnimDeformation *
anim_deformation_add_point (AnimDeformation *base, AnimDeformOptions options, AnimPoint place, GError **error)
{
  g_auto (AnimMapping) mapping = mapping_of (base, options);
  AnimPoint point;

  if (base->type == ANIM_DEFORM_PERSPECTIVE || base->type == ANIM_DEFORM_LIQUIFY)
    return refuse (error, _ ("Only a warp, a cage or a mesh can gain and lose points"));
  if (base->type == ANIM_DEFORM_CAGE)
    return split_edge (base, place, error);
  if (!anim_mapping_unmap (&mapping, place, &point))
    return refuse (error, _ ("No part of the layer shows there"));
  return base->type == ANIM_DEFORM_MESH ? split_cell (base, &mapping, point, error)
                                        : with_point (base, base->n_points, point, place, error);
}

static AnimDeformation *
remove_lines (AnimDeformation *mesh, int node, GError **error)
{
  g_auto (AnimMapping) mapping = mapping_of (mesh, (AnimDeformOptions){ 0 });
  g_autoptr (GArray) across = anim_deformation_list_lines (mesh, FALSE);
  g_autoptr (GArray) down = anim_deformation_list_lines (mesh, TRUE);
  int column = node % mesh->columns;
  int row = node / mesh->columns;

  if (column > 0 && column < mesh->columns - 1)
    g_array_remove_index (across, (guint) column);
  if (row > 0 && row < mesh->rows - 1)
    g_array_remove_index (down, (guint) row);
  if ((int) (across->len + down->len) == mesh->columns + mesh->rows)
    return refuse (error, _ ("The corners of a mesh cannot be removed"));
  return fit_on_lines (mesh->type, across, down, &mapping, error);
}

AnimDeformation *
anim_deformation_remove_point (AnimDeformation *base, int index, GError **error)
{
  if (base->type == ANIM_DEFORM_PERSPECTIVE || base->type == ANIM_DEFORM_LIQUIFY)
    return refuse (error, _ ("Only a warp, a cage or a mesh can gain and lose points"));
  if (!check_index (base, index, error))
    return NULL;
  if (base->type == ANIM_DEFORM_MESH)
    return remove_lines (base, index / ANIM_MESH_STRIDE, error);

  AnimDeformationDraft *draft = anim_deformation_draft_new (base->type, base->n_points - 1, error);

  for (int i = 0; draft && i < draft->n_points; i++)
    {
      draft->from[i] = base->from[i + (i >= index)];
      draft->to[i] = base->to[i + (i >= index)];
    }
  return finish (draft);
}

/* Consumes base, which may be NULL. */
static AnimDeformation *
without_point (AnimDeformation *base, int index, GError **error)
{
  g_autoptr (AnimDeformation) old = base;

  return old ? anim_deformation_remove_point (old, index, error) : NULL;
}

/* Each line goes by its node on the edge, and the last goes first, so that the others keep their numbers. */
static AnimDeformation *
without_lines (AnimDeformation *base, const int *indices, int count, GError **error)
{
  g_autofree gboolean *columns = g_new0 (gboolean, base->columns);
  g_autofree gboolean *rows = g_new0 (gboolean, base->rows);
  AnimDeformation *mesh = anim_deformation_ref (base);

  for (int i = 0; i < count; i++)
    {
      columns[indices[i] / ANIM_MESH_STRIDE % base->columns] = TRUE;
      rows[indices[i] / ANIM_MESH_STRIDE / base->columns] = TRUE;
    }
  for (int column = base->columns - 2; mesh && column > 0; column--)
    if (columns[column])
      mesh = without_point (mesh, anim_deformation_get_node (mesh, column, 0), error);
  for (int row = base->rows - 2; mesh && row > 0; row--)
    if (rows[row])
      mesh = without_point (mesh, anim_deformation_get_node (mesh, 0, row), error);
  return mesh == base ? without_point (mesh, indices[0], error) : mesh; /* a corner, which is refused */
}

AnimDeformation *
anim_deformation_remove_points (AnimDeformation *base, const int *indices, int count, GError **error)
{
  g_autofree gboolean *goes = g_new0 (gboolean, base->n_points);

  for (int i = 0; i < count; i++)
    {
      if (!check_index (base, indices[i], error))
        return NULL;
      goes[indices[i]] = TRUE;
    }
  if (base->type == ANIM_DEFORM_MESH && count > 0)
    return without_lines (base, indices, count, error);

  AnimDeformation *shape = anim_deformation_ref (base);

  for (int i = base->n_points - 1; i >= 0; i--)
    if (goes[i])
      shape = without_point (shape, i, error);
  return shape;
}

AnimDeformation *
anim_deformation_divide (AnimDeformation *base, AnimDeformOptions options, int across, int down, GError **error)
{
  g_auto (AnimMapping) mapping = mapping_of (base, options);
  AnimPoint low;
  AnimPoint high;

  if (base->type != ANIM_DEFORM_MESH && base->type != ANIM_DEFORM_WARP)
    return refuse (error, _ ("Only a mesh or a warp can be divided"));
  if (MIN (across, down) < 1 || MAX (across, down) >= ANIM_MAX_MESH_LINES)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("There can be from 1 to %d cells each way"),
                 ANIM_MAX_MESH_LINES - 1);
      return NULL;
    }
  anim_deformation_get_box (base, &low, &high);

  g_autoptr (AnimDeformation) rest =
      anim_deformation_new_in_box (base->type, low, high, across + 1, down + 1, error);

  return rest ? fit (anim_deformation_draft_new_from (rest), &mapping) : NULL;
}

static GArray *
unite_lines (AnimDeformation *a, AnimDeformation *b, gboolean down)
{
  GArray *lines = anim_deformation_list_lines (a, down);
  guint place = 0;

  for (int i = 0; i < (down ? b->rows : b->columns); i++)
    {
      double line = anim_deformation_get_line (b, down, i);

      while (place < lines->len && g_array_index (lines, double, place) < line - 0.01)
        place++;
      if (place == lines->len || g_array_index (lines, double, place) > line + 0.01)
        g_array_insert_val (lines, place, line);
    }
  return lines;
}

/* On the points of the one that has more. */
static AnimDeformation *
mix_on_points (AnimDeformation *own, AnimDeformation *other, double part, AnimDeformOptions options)
{
  g_auto (AnimMapping) mapping = mapping_of (other, options);
  AnimDeformationDraft *draft = anim_deformation_draft_new_from (own);

  for (int i = 0; i < draft->n_points; i++)
    draft->to[i] = anim_point_between (
        own->to[i], anim_mapping_map_piece (&mapping, anim_mapping_get_top_piece (&mapping), own->from[i]),
        part);
  return finish (draft);
}

AnimDeformation *
anim_deformation_new_mixed (AnimDeformation *a, AnimDeformation *b, double part, AnimDeformOptions options)
{
  AnimDeformation *mixed =
      a == b || part == 0 ? anim_deformation_ref (a) : anim_deformation_new_between (a, b, part);

  if (!mixed && anim_deform_type_is_grid (a->type))
    {
      g_auto (AnimMapping) mapping = anim_mapping_between (a, b, part, 1, options);
      g_autoptr (GArray) across = unite_lines (a, b, FALSE);
      g_autoptr (GArray) down = unite_lines (a, b, TRUE);

      mixed = fit_on_lines (a->type, across, down, &mapping, NULL);
    }
  if (mixed)
    return mixed;
  return a->n_points > b->n_points ? mix_on_points (a, b, part, options)
                                   : mix_on_points (b, a, 1 - part, options);
}

/* Each cell of a mesh is a Coons patch between four cubic Bezier edges. */
#include "deform/shifts.h"

/* Along the edge that leaves one node by a handle and reaches another by the opposite one. */
static AnimPoint
shift_along (AnimDeformation *mesh, int first, int last, int handle, double t)
{
  int points[] = { first, first + handle, last + handle - 1, last };
  double weights[] = { (1 - t) * (1 - t) * (1 - t), 3 * (1 - t) * (1 - t) * t, 3 * (1 - t) * t * t, t * t * t };
  AnimPoint shift = { 0 };

  for (int i = 0; i < 4; i++)
    {
      shift.x += weights[i] * (mesh->to[points[i]].x - mesh->from[points[i]].x);
      shift.y += weights[i] * (mesh->to[points[i]].y - mesh->from[points[i]].y);
    }
  return shift;
}

/* What an edge adds to the straight line between its ends. */
static AnimPoint
bulge_along (AnimDeformation *mesh, int first, int last, int handle, double t)
{
  AnimPoint curved = shift_along (mesh, first, last, handle, t);
  AnimPoint to = anim_point_between (mesh->to[first], mesh->to[last], t);
  AnimPoint from = anim_point_between (mesh->from[first], mesh->from[last], t);

  return (AnimPoint){ curved.x - to.x + from.x, curved.y - to.y + from.y };
}

AnimPoint
anim_mesh_get_shift (AnimDeformation *mesh, const AnimDeformOptions *options, AnimPoint point)
{
  double u = 0;
  double v = 0;
  int column = anim_grid_find_cell (mesh, FALSE, point.x, &u);
  int row = anim_grid_find_cell (mesh, TRUE, point.y, &v);
  int top = anim_deformation_get_node (mesh, column, row);
  int bottom = anim_deformation_get_node (mesh, column, row + 1);
  const int next = ANIM_MESH_STRIDE;
  AnimPoint ruled = anim_point_between (shift_along (mesh, top, top + next, ANIM_MESH_RIGHT, u),
                                        shift_along (mesh, bottom, bottom + next, ANIM_MESH_RIGHT, u), v);
  AnimPoint bulge = anim_point_between (bulge_along (mesh, top, bottom, ANIM_MESH_DOWN, v),
                                        bulge_along (mesh, top + next, bottom + next, ANIM_MESH_DOWN, v), u);

  return (AnimPoint){ ruled.x + bulge.x, ruled.y + bulge.y };
}

/* A line across a Coons patch is itself a cubic, which four of its points decide. So a mesh that only gains
 * lines keeps its shape exactly. */
void
anim_mesh_fit (AnimDeformationDraft *mesh, const AnimMapping *mapping)
{
  static const double weights[] = { -5.0 / 6, 3, -1.5, 1.0 / 3 };

  for (int i = 0; i < mesh->n_points; i++)
    {
      AnimPoint node = mesh->from[i - i % ANIM_MESH_STRIDE];

      mesh->to[i] = (AnimPoint){ 0 };
      for (int third = 0; third < 4; third++)
        {
          AnimPoint on_edge = anim_mapping_map_piece (mapping, anim_mapping_get_top_piece (mapping),
                                                      anim_point_between (node, mesh->from[i], third));

          mesh->to[i].x += weights[third] * on_edge.x;
          mesh->to[i].y += weights[third] * on_edge.y;
        }
    }
}

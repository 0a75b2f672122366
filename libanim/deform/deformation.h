/* A change of shape, given by points of the plane and where they go. Deformations never change. */
#pragma once

#include "base/matrix.h"

#define ANIM_MAX_CONTROL_POINTS 1024 /* of a warp or a cage */
#define ANIM_MAX_MESH_LINES 65       /* each way */
#define ANIM_MAX_LIQUIFY_LINES 1024

typedef enum
{
  ANIM_DEFORM_PERSPECTIVE, /* four corners, in order round the edge */
  ANIM_DEFORM_WARP,        /* any number of pins */
  ANIM_DEFORM_CAGE,        /* a polygon */
  ANIM_DEFORM_MESH,        /* a grid of nodes, row by row, each followed by its handles */
  ANIM_DEFORM_LIQUIFY,     /* a fine grid, row by row */
  ANIM_N_DEFORM_TYPES
} AnimDeformType;

/* The points of one node of a mesh. */
enum
{
  ANIM_MESH_NODE,
  ANIM_MESH_LEFT,
  ANIM_MESH_RIGHT,
  ANIM_MESH_UP,
  ANIM_MESH_DOWN,
  ANIM_MESH_STRIDE
};

typedef struct AnimDeformationData
{
  AnimDeformType type;
  int columns, rows; /* how many lines a grid has; 0 for the other types */
  int n_points;
  guint64 key; /* once frozen: equal for equal deformations */
  AnimPoint *from, *to;
} AnimDeformationDraft;

typedef const struct AnimDeformationData AnimDeformation;

static inline gboolean
anim_deform_type_is_grid (AnimDeformType type)
{
  return type == ANIM_DEFORM_MESH || type == ANIM_DEFORM_LIQUIFY;
}

/* These refuse too few and too many. A grid starts at rest, on lines that must be in order. */
AnimDeformationDraft *anim_deformation_draft_new (AnimDeformType type, int n_points, GError **error);
AnimDeformationDraft *anim_deformation_draft_new_grid (AnimDeformType type, const double *across, int columns,
                                                       const double *down, int rows, GError **error);
AnimDeformationDraft *anim_deformation_draft_new_from (AnimDeformation *base);

/* Consumes draft, and brings its points within the limits of the plane. */
AnimDeformation *anim_deformation_draft_freeze (AnimDeformationDraft *draft);

AnimDeformation *anim_deformation_ref (AnimDeformation *deformation);
void anim_deformation_unref (AnimDeformation *deformation);

/* At rest, with points spread evenly from one corner of a box to the other. Perspective and cages have the
 * corners alone. */
AnimDeformation *anim_deformation_new_in_box (AnimDeformType type, AnimPoint low, AnimPoint high, int columns,
                                              int rows, GError **error);
AnimDeformation *anim_deformation_new_at_rest (AnimDeformation *base);
AnimDeformation *anim_deformation_new_rescaled (AnimDeformation *base, AnimPoint factor, AnimPoint shift);

/* Point by point. NULL if the points of the two do not correspond. */
AnimDeformation *anim_deformation_new_between (AnimDeformation *a, AnimDeformation *b, double part);

gboolean anim_deformation_is_at_rest (AnimDeformation *deformation);

/* The corners of the box around the points at rest. */
void anim_deformation_get_box (AnimDeformation *deformation, AnimPoint *out_low, AnimPoint *out_high);

/* The index of the point where two lines of a grid cross. */
static inline int
anim_deformation_get_node (AnimDeformation *grid, int column, int row)
{
  return (row * grid->columns + column) * (grid->type == ANIM_DEFORM_MESH ? ANIM_MESH_STRIDE : 1);
}

/* Where a column of a grid lies at rest, or if `down` a row. */
static inline double
anim_deformation_get_line (AnimDeformation *grid, gboolean down, int index)
{
  return down ? grid->from[anim_deformation_get_node (grid, 0, index)].y
              : grid->from[anim_deformation_get_node (grid, index, 0)].x;
}

/* An array of double, with all of those. */
GArray *anim_deformation_list_lines (AnimDeformation *grid, gboolean down);

/* The pixels between the points at which deformations are worked out, on a canvas of that size. */
int anim_deform_choose_spacing (int width, int height);

/* perspective.c. A matrix that flattens the plane if three corners are in line. */
AnimMatrix anim_perspective_get_matrix (AnimDeformation *perspective);

/* Whether its corners make a shape that a flat picture can be seen as. */
gboolean anim_perspective_is_convex (AnimDeformation *perspective);

/* How far along the segment from a to b its nearest point to `point` lies, from 0 to 1. */
static inline double
anim_segment_find_nearest (AnimPoint a, AnimPoint b, AnimPoint point, double *out_squared_distance)
{
  AnimPoint way = { b.x - a.x, b.y - a.y };
  double along =
      ((point.x - a.x) * way.x + (point.y - a.y) * way.y) / MAX (way.x * way.x + way.y * way.y, 1e-18);
  double part = CLAMP (along, 0, 1);
  AnimPoint gap = { a.x + way.x * part - point.x, a.y + way.y * part - point.y };

  *out_squared_distance = gap.x * gap.x + gap.y * gap.y;
  return part;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimDeformation, anim_deformation_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimDeformationDraft, anim_deformation_unref)

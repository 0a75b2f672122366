/* Flat-shaded triangles with a depth buffer. Edges are smoothed by drawing once for each of eight places within
 * a pixel, so that those where two surfaces cut each other are too. */
#include "render/rig-scene.h"

#define N_SAMPLES 8
#define FARTHEST_PIXEL 1e7

typedef struct
{
  const AnimSight *sight;
  AnimRect limit;
  GArray *triangles;
  AnimPoint low, high;
} Gathering;

/* Both sides are lit, from the viewer's upper left. */
static guint32
shade (const AnimVector *corners, AnimColour colour)
{
  AnimVector normal = anim_vector_cross (anim_vector_add (corners[1], corners[0], -1),
                                         anim_vector_add (corners[2], corners[0], -1));
  double facing =
      (-0.38 * normal.x + 0.6 * normal.y + 0.7 * normal.z) / copysign (anim_vector_length (normal), normal.z);
  double light = isfinite (facing) ? 0.62 + 0.38 * facing : 0.62;
  const double channels[] = { colour.r, colour.g, colour.b };
  guint32 packed = 0xff;

  for (int c = 0; c < 3; c++) /* neither black nor white would show a shape */
    packed = packed << 8 | (guint32) lround (255 * light * (0.2 + 0.72 * CLAMP (channels[c], 0, 1)));
  return packed;
}

static void
add_seen (Gathering *all, const AnimVector corners[3], guint32 colour)
{
  RigTriangle triangle = { .colour = colour };
  AnimPoint low = { INFINITY, INFINITY };
  AnimPoint high = { -INFINITY, -INFINITY };

  for (int i = 0; i < 3; i++)
    {
      AnimPoint at = anim_sight_project (all->sight, corners[i]);

      if (!(fabs (at.x) < FARTHEST_PIXEL && fabs (at.y) < FARTHEST_PIXEL && fabs (corners[i].z) < FLT_MAX))
        return;
      triangle.x[i] = (float) at.x;
      triangle.y[i] = (float) at.y;
      triangle.depth[i] =
          (float) (all->sight->nearest > 0 ? all->sight->nearest / -corners[i].z : corners[i].z);
      low = (AnimPoint){ fmin (low.x, at.x), fmin (low.y, at.y) };
      high = (AnimPoint){ fmax (high.x, at.x), fmax (high.y, at.y) };
    }
  if (high.x < all->limit.x || high.y < all->limit.y || low.x > all->limit.x + all->limit.width
      || low.y > all->limit.y + all->limit.height)
    return;
  all->low = (AnimPoint){ fmin (low.x, all->low.x), fmin (low.y, all->low.y) };
  all->high = (AnimPoint){ fmax (high.x, all->high.x), fmax (high.y, all->high.y) };
  g_array_append_val (all->triangles, triangle);
}

/* What is nearer than the sight sees is cut off. */
static void
add_triangle (Gathering *all, const AnimVector corners[3], AnimColour colour)
{
  guint32 shaded = shade (corners, colour);
  AnimVector kept[4];
  int count = 0;

  for (int i = 0; i < 3; i++)
    {
      AnimVector from = corners[i];
      AnimVector to = corners[(i + 1) % 3];

      if (anim_sight_sees (all->sight, from))
        kept[count++] = from;
      if (anim_sight_sees (all->sight, from) != anim_sight_sees (all->sight, to))
        kept[count++] = anim_vector_add (from, anim_vector_add (to, from, -1),
                                         (-all->sight->nearest - from.z) / (to.z - from.z));
    }
  for (int i = 2; i < count; i++)
    add_seen (all, (AnimVector[]){ kept[0], kept[i - 1], kept[i] }, shaded);
}

static void
add_mesh (Gathering *all, const double *pose, const AnimSpace *worlds, const AnimNode *node,
          const AnimMesh *mesh)
{
  g_autofree AnimVector *vertices = anim_pose_dup_vertices (pose, worlds, node, mesh);

  for (guint i = 0; i < mesh->n_vertices; i++)
    vertices[i] = anim_space_apply (&all->sight->to_eye, vertices[i]);
  for (gsize i = 0; i < mesh->n_triangles; i++)
    {
      const guint32 *at = mesh->corners + 3 * i;

      add_triangle (all, (AnimVector[]){ vertices[at[0]], vertices[at[1]], vertices[at[2]] }, mesh->colour);
    }
}

/* A ridge on top points to its front, so that a quarter of a turn can be told from none. */
static void
add_box (Gathering *all, const double *pose, const AnimSpace *worlds, const AnimNode *node)
{
  static const AnimColour colours[] = { { 0.95, 0.55, 0.2 }, { 0.3, 0.65, 0.95 }, { 0.45, 0.8, 0.4 },
                                        { 0.85, 0.45, 0.8 }, { 0.95, 0.8, 0.25 }, { 0.35, 0.8, 0.8 } };
  double size = node->size;
  AnimSpace maps[] = { anim_space_scale ((AnimVector){ size, size, size }),
                       anim_space_multiply (
                           anim_space_move ((AnimVector){ 0, size / 2, -size / 4 }),
                           anim_space_scale ((AnimVector){ size / 5, size / 8, size * 0.6 })) };

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    {
      AnimMesh box = { .colour = i == 0 ? colours[(gsize) node->index % G_N_ELEMENTS (colours)]
                                        : (AnimColour){ 1, 1, 1 } };

      anim_mesh_make_box (&box, maps[i]);
      add_mesh (all, pose, worlds, node, &box);
      g_free (box.positions);
      g_free (box.corners);
    }
}

GArray *
rig_solids_new (const RigScene *scene, const AnimSpace *worlds, AnimRect limit, AnimRect *inout_extent)
{
  const AnimRig *rig = scene->source->rig;
  Gathering all = { &scene->sight,
                    limit,
                    g_array_new (FALSE, FALSE, sizeof (RigTriangle)),
                    { INFINITY, INFINITY },
                    { -INFINITY, -INFINITY } };

  for (int i = 0; i < (int) rig->nodes->len; i++)
    {
      const AnimNode *node = anim_rig_get_node (rig, i);

      if ((node->meshes->len == 0 && node->figure != ANIM_FIGURE_BOX) || !anim_pose_draws (rig, scene->pose, i))
        continue;
      if (node->figure == ANIM_FIGURE_BOX)
        add_box (&all, scene->pose, worlds, node);
      for (guint m = 0; m < node->meshes->len && scene->style != ANIM_RIG_BONES && !rig->is_flat; m++)
        add_mesh (&all, scene->pose, worlds, node, node->meshes->pdata[m]);
    }
  if (all.triangles->len > 0)
    *inout_extent = anim_rect_unite (
        *inout_extent,
        anim_rect_intersect (anim_rect_grow (anim_rect_around ((AnimPoint[]){ all.low, all.high }, 2), 1),
                             limit));
  return all.triangles;
}

typedef struct
{
  AnimRect area;
  float *depths;
  guint32 *colours;
} Buffers;

/* Where an edge crosses a row. Its ends are in order, so that two triangles that share it leave no gap. */
static double
cross_row (const RigTriangle *t, int upper, int lower, double y)
{
  return t->x[upper]
         + ((double) t->x[lower] - t->x[upper]) * (y - t->y[upper]) / ((double) t->y[lower] - t->y[upper]);
}

static void
fill_triangle (const RigTriangle *t, const Buffers *to, AnimPoint sample)
{
  int top = t->y[0] <= t->y[1] ? 0 : 1;
  int bottom = 1 - top;
  int middle = 2;

  if (t->y[2] < t->y[top])
    middle = top, top = 2;
  else if (t->y[2] > t->y[bottom])
    middle = bottom, bottom = 2;

  AnimVector normal = anim_vector_cross ((AnimVector){ (double) t->x[1] - t->x[0], (double) t->y[1] - t->y[0],
                                                       (double) t->depth[1] - t->depth[0] },
                                         (AnimVector){ (double) t->x[2] - t->x[0], (double) t->y[2] - t->y[0],
                                                       (double) t->depth[2] - t->depth[0] });
  int end_row = (int) fmin (ceil (t->y[bottom] - sample.y), to->area.y + to->area.height);

  for (int row = (int) fmax (ceil (t->y[top] - sample.y), to->area.y); row < end_row && normal.z != 0; row++)
    {
      double y = row + sample.y;
      double a = cross_row (t, top, bottom, y);
      double b = y < t->y[middle] ? cross_row (t, top, middle, y) : cross_row (t, middle, bottom, y);
      double slope = -normal.x / normal.z;
      double base = t->depth[0] - (y - t->y[0]) * normal.y / normal.z + (sample.x - t->x[0]) * slope;
      int end = (int) fmin (ceil (fmax (a, b) - sample.x), to->area.x + to->area.width);
      gssize start = (gssize) (row - to->area.y) * to->area.width - to->area.x;

      for (int x = (int) fmax (ceil (fmin (a, b) - sample.x), to->area.x); x < end; x++)
        {
          float depth = (float) (base + x * slope);

          if (depth > to->depths[start + x])
            {
              to->depths[start + x] = depth;
              to->colours[start + x] = t->colour;
            }
        }
    }
}

static gboolean
may_touch (const RigTriangle *t, AnimRect area)
{
  return MAX (MAX (t->x[0], t->x[1]), t->x[2]) >= (float) area.x
         && MIN (MIN (t->x[0], t->x[1]), t->x[2]) <= (float) (area.x + area.width)
         && MAX (MAX (t->y[0], t->y[1]), t->y[2]) >= (float) area.y
         && MIN (MIN (t->y[0], t->y[1]), t->y[2]) <= (float) (area.y + area.height);
}

void
rig_solids_draw (GArray *triangles, AnimRect area, guint32 *pixels)
{
  /* No two are in one row, column or diagonal. */
  static const int rows[N_SAMPLES] = { 3, 6, 2, 7, 1, 4, 0, 5 };
  g_autoptr (GPtrArray) near = g_ptr_array_new ();
  gsize count = anim_rect_count (area);

  for (guint i = 0; i < triangles->len; i++)
    if (may_touch (&g_array_index (triangles, RigTriangle, i), area))
      g_ptr_array_add (near, &g_array_index (triangles, RigTriangle, i));
  if (near->len == 0)
    return;

  g_autofree float *depths = g_new (float, count);
  g_autofree guint32 *colours = g_new (guint32, count);
  g_autofree guint64 *sums = g_new0 (guint64, count); /* of 16 bits for each of blue, red, green and alpha */

  for (int s = 0; s < N_SAMPLES; s++)
    {
      memset (colours, 0, count * sizeof *colours);
      for (gsize i = 0; i < count; i++)
        depths[i] = -FLT_MAX;
      for (guint i = 0; i < near->len; i++)
        fill_triangle (near->pdata[i], &(Buffers){ area, depths, colours },
                       (AnimPoint){ (s + 0.5) / N_SAMPLES, (rows[s] + 0.5) / N_SAMPLES });
      for (gsize i = 0; i < count; i++)
        sums[i] += (colours[i] & 0xff00ff) | (guint64) (colours[i] & 0xff00ff00) << 24;
    }
  for (gsize i = 0; i < count; i++)
    {
      guint64 mean = (sums[i] + 0x0001000100010001U * (N_SAMPLES / 2)) / N_SAMPLES & 0x00ff00ff00ff00ffU;

      pixels[i] = (guint32) (mean | mean >> 24);
    }
}

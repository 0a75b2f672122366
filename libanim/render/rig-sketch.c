/* What is drawn over a rig's solids. Sizes are in lines, of which the picture is LINES high. */
#include "base/text.h"
#include "render/rig-marks.h"

#define LINES 360.0
#define EM 8.0
#define MOST_NAMES 200
#define MOST_TRIPODS 40 /* joints that all show their axes; of more, only those at the ends do */
#define GROUND_CELLS 4  /* to each side */

static const AnimColour bone = { 0.62, 0.72, 0.86, 1 };

static void
mark_clear (gpointer mark)
{
  cairo_path_destroy (((RigMark *) mark)->path);
}

static void
add_line (RigSketch *sketch, AnimVector from, AnimVector to, AnimColour colour, double lines)
{
  sketch_trace_line (sketch, from, to);
  sketch_finish_mark (sketch, none, colour, lines);
}

static void
add_dot (RigSketch *sketch, AnimVector in_world, double lines, AnimColour fill)
{
  AnimPoint at;

  if (!sketch_find_point (sketch, in_world, &at))
    return;
  cairo_arc (sketch->cr, at.x, at.y, lines * sketch->line, 0, 2 * G_PI);
  sketch_finish_mark (sketch, fill, ink, fmin (lines, 1.2));
}

/* Wide near its head and pointed at its tail. */
static void
add_bone (RigSketch *sketch, AnimVector head, AnimVector tail)
{
  AnimPoint a;
  AnimPoint b;

  if (!sketch_find_point (sketch, head, &a) || !sketch_find_point (sketch, tail, &b)
      || hypot (b.x - a.x, b.y - a.y) < 1)
    return;

  AnimPoint along = { b.x - a.x, b.y - a.y };
  double width = fmin (0.12, 3.5 * sketch->line / hypot (along.x, along.y));

  cairo_move_to (sketch->cr, a.x, a.y);
  cairo_line_to (sketch->cr, a.x + 0.15 * along.x - width * along.y, a.y + 0.15 * along.y + width * along.x);
  cairo_line_to (sketch->cr, b.x, b.y);
  cairo_line_to (sketch->cr, a.x + 0.15 * along.x + width * along.y, a.y + 0.15 * along.y - width * along.x);
  cairo_close_path (sketch->cr);
  sketch_finish_mark (sketch, bone, ink, 1);
}

/* It goes down until it covers no other. */
static void
add_name (RigSketch *sketch, const AnimNode *node)
{
  double em = fmax (EM * sketch->line, 9);
  gboolean is_box = node->figure == ANIM_FIGURE_BOX;
  AnimVector anchor = anim_space_get_column (&sketch->worlds[node->index], 3);
  AnimPoint at;

  anchor.y += is_box ? 0.8 * node->size : 0;
  if (sketch->labels->len >= MOST_NAMES || !sketch_find_point (sketch, anchor, &at))
    return;

  double width = sketch_trace_text (sketch, node->name, at, em);
  AnimRect place = { (int) (at.x + (is_box ? -width / 2 : 0.6 * em)), (int) (at.y - 1.5 * em), (int) width + 1,
                     (int) (1.2 * em) };

  cairo_new_path (sketch->cr);
  for (guint i = 0; i < sketch->labels->len; i++)
    if (anim_rect_count (anim_rect_intersect (place, g_array_index (sketch->labels, AnimRect, i))) > 0)
      {
        place.y = g_array_index (sketch->labels, AnimRect, i).y + place.height;
        i = G_MAXUINT;
      }
  g_array_append_val (sketch->labels, place);
  sketch_trace_text (sketch, node->name, (AnimPoint){ place.x, place.y + em }, em);
  sketch_finish_mark (sketch, ink, paper, 0.25 * em / sketch->line);
}

static void
add_axes (RigSketch *sketch, const AnimNode *node)
{
  static const AnimColour colours[] = { { 0.85, 0.2, 0.2, 1 }, { 0.2, 0.65, 0.25, 1 }, { 0.2, 0.4, 0.9, 1 } };
  AnimSpace axes = anim_space_without_scale (sketch->worlds[node->index]);
  AnimVector origin = anim_space_get_column (&axes, 3);

  for (int axis = 0; axis < 3; axis++)
    {
      double rest = *anim_node_get_rest (node, ANIM_SLOT_SCALE + axis);
      double growth =
          rest == 0 ? 1 : fabs (*anim_pose_get (sketch->scene->pose, node, ANIM_SLOT_SCALE + axis) / rest);

      add_line (
          sketch, origin,
          anim_vector_add (origin, anim_space_get_column (&axes, axis), 0.1 * sketch->scene->radius * growth),
          colours[axis], 1.2);
    }
}

static void
add_camera (RigSketch *sketch, const AnimNode *node)
{
  AnimSpace world = anim_space_without_scale (anim_space_multiply (sketch->worlds[node->index], node->aim));
  double size = 0.05 * sketch->scene->radius;
  const AnimVector rim[] = { { -1.3, 1, -3 }, { 1.3, 1, -3 }, { 1.3, -1, -3 }, { -1.3, -1, -3 } };

  world = anim_space_multiply (world, anim_space_scale ((AnimVector){ size, size, size }));
  for (int i = 0; i < 4; i++)
    {
      add_line (sketch, anim_space_get_column (&world, 3), anim_space_apply (&world, rim[i]), ink, 0.6);
      add_line (sketch, anim_space_apply (&world, rim[i]), anim_space_apply (&world, rim[(i + 1) % 4]), ink,
                i == 0 ? 1.6 : 0.6);
    }
}

static void
add_joint (RigSketch *sketch, const AnimNode *node, gboolean with_axes)
{
  const AnimSpace *world = &sketch->worlds[node->index];
  const AnimNode *parent = node->parent < 0 ? NULL : anim_rig_get_node (sketch->rig, node->parent);
  AnimVector origin = anim_space_get_column (world, 3);

  if (parent && parent->size > 0)
    add_line (sketch,
              anim_space_apply (&sketch->worlds[parent->index], anim_node_get_tip (sketch->rig, parent)),
              origin, ink, 0.4);
  else if (parent && parent->figure == ANIM_FIGURE_JOINT)
    add_bone (sketch, anim_space_get_column (&sketch->worlds[parent->index], 3), origin);
  if (node->size > 0)
    add_bone (sketch, origin, anim_space_apply (world, anim_node_get_tip (sketch->rig, node)));
  if (with_axes && !sketch->rig->is_flat && (node->size == 0 || !parent))
    add_axes (sketch, node);
}

/* A flat rig's model is a scene's shapes. */
static gboolean
needs_sticks (const AnimRig *rig)
{
  return rig->n_triangles == 0 && !rig->is_flat;
}

static void
add_figure (RigSketch *sketch)
{
  const RigScene *scene = sketch->scene;
  int count = (int) sketch->rig->nodes->len;
  gboolean has_sticks = scene->style != ANIM_RIG_MODEL || needs_sticks (sketch->rig);
  g_autofree gboolean *is_parent = g_new0 (gboolean, (gsize) count + 1);
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();

  for (int i = 0; i < count; i++)
    {
      AnimNode *node = anim_rig_get_node (sketch->rig, i);

      is_parent[node->parent + 1] = TRUE;
      if (i != scene->camera && (node->figure < ANIM_FIGURE_WIDGET || node->lens)
          && anim_pose_draws (sketch->rig, scene->pose, i))
        g_ptr_array_add (shown, node);
    }
  for (guint i = 0; i < shown->len && has_sticks; i++)
    {
      const AnimNode *node = shown->pdata[i];

      if (node->lens)
        add_camera (sketch, node);
      if (node->figure == ANIM_FIGURE_JOINT)
        add_joint (sketch, node, !node->lens && (count <= MOST_TRIPODS || !is_parent[node->index + 1]));
    }
  for (guint i = 0; i < shown->len; i++)
    {
      const AnimNode *node = shown->pdata[i];
      AnimVector origin = anim_space_get_column (&sketch->worlds[node->index], 3);

      if (node->figure == ANIM_FIGURE_LIGHT)
        add_dot (sketch, origin, 5, sketch_colour_of (sketch, node));
      else if (node->figure == ANIM_FIGURE_JOINT && has_sticks)
        add_dot (sketch, origin, 1.8, paper);
    }
  for (guint i = 0; i < shown->len; i++)
    {
      const AnimNode *node = shown->pdata[i];

      if (node->figure > ANIM_FIGURE_NONE
          || (scene->names && (node->figure == ANIM_FIGURE_JOINT || node->lens)))
        add_name (sketch, node);
    }
}

static void
add_trail (RigSketch *sketch)
{
  GArray *trail = sketch->scene->trail;

  for (guint i = 1; i < trail->len; i++)
    add_line (sketch, g_array_index (trail, AnimVector, i - 1), g_array_index (trail, AnimVector, i), accent,
              0.8);
  for (guint i = 0; i < trail->len; i++)
    add_dot (sketch, g_array_index (trail, AnimVector, i), 0.9, accent);
  if (trail->len > 0)
    add_dot (sketch, g_array_index (trail, AnimVector, sketch->scene->trail_now), 2.6, accent);
}

/* A grid, by which a camera's move can be read. Its lines are in pieces, so that those behind the eye drop out.
 */
static void
add_ground (RigSketch *sketch)
{
  const RigScene *scene = sketch->scene;
  double step = exp2 (round (log2 (scene->radius / 3)));
  int reach = scene->camera < 0 ? GROUND_CELLS : 4 * GROUND_CELLS;
  AnimPoint first = { round (scene->centre.x / step), round (scene->centre.z / step) };
  int counts[ANIM_N_FIGURES] = { 0 };

  anim_pose_count_figures (sketch->rig, scene->pose, counts);
  if (!sketch->rig->has_stand_ins
      || counts[ANIM_FIGURE_JOINT] + counts[ANIM_FIGURE_BOX] + counts[ANIM_FIGURE_LIGHT] == 0)
    return;
  for (int x = -reach; x <= reach; x++)
    for (int z = -reach; z <= reach; z++)
      {
        AnimVector at = { (first.x + x) * step, 0, (first.y + z) * step };

        if (x < reach)
          sketch_trace_line (sketch, at, (AnimVector){ at.x + step, 0, at.z });
        if (z < reach)
          sketch_trace_line (sketch, at, (AnimVector){ at.x, 0, at.z + step });
      }
  sketch_finish_mark (sketch, none, (AnimColour){ 0.75, 0.77, 0.82, 1 }, 0.5);
  g_array_index (sketch->marks, RigMark, sketch->marks->len - 1).is_behind = TRUE;
}

GArray *
rig_sketch_new (const RigScene *scene, const AnimSpace *worlds, AnimRect limit, AnimRect *inout_extent)
{
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 0, 0);
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (AnimRect));
  RigSketch sketch = { scene,
                       scene->source->rig,
                       worlds,
                       limit,
                       fmax (fmin (scene->size.x, scene->size.y) / LINES, 0.8),
                       cairo_create (nowhere),
                       g_array_new (FALSE, FALSE, sizeof (RigMark)),
                       labels };

  g_array_set_clear_func (sketch.marks, mark_clear);
  add_ground (&sketch);
  add_trail (&sketch);
  add_figure (&sketch);
  sketch_add_screen (&sketch);
  cairo_destroy (sketch.cr);
  cairo_surface_destroy (nowhere);
  for (guint i = 0; i < sketch.marks->len; i++)
    *inout_extent = anim_rect_unite (*inout_extent, g_array_index (sketch.marks, RigMark, i).reach);
  return sketch.marks;
}

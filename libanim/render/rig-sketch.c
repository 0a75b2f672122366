/* What is drawn over a rig's solids. Sizes are in lines, of which the picture is LINES high. */
#include "base/text.h"
#include "render/rig-scene.h"
#include "vector/lettering.h"

#define LINES 360.0
#define EM 8.0
#define MOST_NAMES 200
#define MOST_TRIPODS 40 /* joints that all show their axes; of more, only those at the ends do */
#define GROUND_CELLS 4  /* to each side */
#define SCREEN_WIDTH 320.0
#define SCREEN_HEIGHT 240.0

static const AnimColour ink = { 0.15, 0.17, 0.22, 1 };
static const AnimColour paper = { 1, 1, 1, 1 };
static const AnimColour bone = { 0.62, 0.72, 0.86, 1 };
static const AnimColour accent = { 0.95, 0.45, 0.1, 1 };
static const AnimColour none = { 0 };

typedef struct
{
  cairo_path_t *path;
  AnimColour fill, stroke; /* the fill lies over the inner half of the stroke */
  double width;
  AnimRect reach;     /* outside which none of it is drawn */
  gboolean is_behind; /* the solids */
} Mark;

typedef struct
{
  const RigScene *scene;
  const AnimRig *rig;
  const AnimSpace *worlds;
  AnimRect limit;
  double line; /* in pixels */
  cairo_t *cr; /* only holds the path */
  GArray *marks;
  GArray *labels; /* AnimRect */
} Sketch;

static void
mark_clear (gpointer mark)
{
  cairo_path_destroy (((Mark *) mark)->path);
}

static void
finish_mark (Sketch *sketch, AnimColour fill, AnimColour stroke, double lines)
{
  AnimPoint corners[2];

  cairo_path_extents (sketch->cr, &corners[0].x, &corners[0].y, &corners[1].x, &corners[1].y);

  AnimRect reach = anim_rect_grow (anim_rect_around (corners, 2), (int) ceil (lines * sketch->line) + 1);

  g_array_append_vals (sketch->marks,
                       &(Mark){ cairo_copy_path (sketch->cr), fill, stroke, lines * sketch->line,
                                anim_rect_intersect (reach, sketch->limit) },
                       1);
  cairo_new_path (sketch->cr);
}

static gboolean
find_point (const Sketch *sketch, AnimVector in_world, AnimPoint *out_point)
{
  AnimVector seen = anim_space_apply (&sketch->scene->sight.to_eye, in_world);

  *out_point = anim_sight_project (&sketch->scene->sight, seen);
  return anim_sight_sees (&sketch->scene->sight, seen) && fabs (out_point->x) < ANIM_MAX_COORDINATE
         && fabs (out_point->y) < ANIM_MAX_COORDINATE;
}

static void
trace_line (Sketch *sketch, AnimVector from, AnimVector to)
{
  AnimPoint a;
  AnimPoint b;

  if (!find_point (sketch, from, &a) || !find_point (sketch, to, &b))
    return;
  cairo_move_to (sketch->cr, a.x, a.y);
  cairo_line_to (sketch->cr, b.x, b.y);
}

static void
add_line (Sketch *sketch, AnimVector from, AnimVector to, AnimColour colour, double lines)
{
  trace_line (sketch, from, to);
  finish_mark (sketch, none, colour, lines);
}

static void
add_dot (Sketch *sketch, AnimVector in_world, double lines, AnimColour fill)
{
  AnimPoint at;

  if (!find_point (sketch, in_world, &at))
    return;
  cairo_arc (sketch->cr, at.x, at.y, lines * sketch->line, 0, 2 * G_PI);
  finish_mark (sketch, fill, ink, fmin (lines, 1.2));
}

/* Wide near its head and pointed at its tail. */
static void
add_bone (Sketch *sketch, AnimVector head, AnimVector tail)
{
  AnimPoint a;
  AnimPoint b;

  if (!find_point (sketch, head, &a) || !find_point (sketch, tail, &b) || hypot (b.x - a.x, b.y - a.y) < 1)
    return;

  AnimPoint along = { b.x - a.x, b.y - a.y };
  double width = fmin (0.12, 3.5 * sketch->line / hypot (along.x, along.y));

  cairo_move_to (sketch->cr, a.x, a.y);
  cairo_line_to (sketch->cr, a.x + 0.15 * along.x - width * along.y, a.y + 0.15 * along.y + width * along.x);
  cairo_line_to (sketch->cr, b.x, b.y);
  cairo_line_to (sketch->cr, a.x + 0.15 * along.x + width * along.y, a.y + 0.15 * along.y - width * along.x);
  cairo_close_path (sketch->cr);
  finish_mark (sketch, bone, ink, 1);
}

/* at is the start of its baseline. Gives its width. */
static double
trace_text (Sketch *sketch, const char *text, AnimPoint at, double em)
{
  g_autofree char *start = anim_text_dup_start (text, 40);
  double advance = 0;
  g_autoptr (GArray) outline = anim_lettering_set (&(AnimLettering){ start, (char *) "Sans" }, &advance);

  cairo_save (sketch->cr);
  cairo_translate (sketch->cr, at.x, at.y);
  cairo_scale (sketch->cr, em, em);
  anim_spline_trace (outline, sketch->cr);
  cairo_restore (sketch->cr);
  return advance * em;
}

/* It goes down until it covers no other. */
static void
add_name (Sketch *sketch, const AnimNode *node)
{
  double em = fmax (EM * sketch->line, 9);
  gboolean is_box = node->figure == ANIM_FIGURE_BOX;
  AnimVector anchor = anim_space_get_column (&sketch->worlds[node->index], 3);
  AnimPoint at;

  anchor.y += is_box ? 0.8 * node->size : 0;
  if (sketch->labels->len >= MOST_NAMES || !find_point (sketch, anchor, &at))
    return;

  double width = trace_text (sketch, node->name, at, em);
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
  trace_text (sketch, node->name, (AnimPoint){ place.x, place.y + em }, em);
  finish_mark (sketch, ink, paper, 0.25 * em / sketch->line);
}

static void
add_axes (Sketch *sketch, const AnimNode *node)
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
add_camera (Sketch *sketch, const AnimNode *node)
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

static AnimColour
colour_of (const Sketch *sketch, const AnimNode *node)
{
  const double *rgb = anim_pose_get (sketch->scene->pose, node, ANIM_SLOT_COLOUR);

  return (AnimColour){ rgb[0] / node->full_colour, rgb[1] / node->full_colour, rgb[2] / node->full_colour, 1 };
}

static void
add_joint (Sketch *sketch, const AnimNode *node, gboolean with_axes)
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
add_figure (Sketch *sketch)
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
        add_dot (sketch, origin, 5, colour_of (sketch, node));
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
add_trail (Sketch *sketch)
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

/* A named plate, with a bar if the node has a level. at and scale place the screen's pixels. */
static void
add_widget (Sketch *sketch, const AnimNode *node, AnimPoint at, double scale)
{
  double level = *anim_pose_get (sketch->scene->pose, node, ANIM_SLOT_LEVEL);
  AnimColour colour = node->figure == ANIM_FIGURE_METER ? accent : colour_of (sketch, node);
  double width = fmax (trace_text (sketch, node->name, at, 10 * scale) + 8 * scale, 96 * scale);

  cairo_new_path (sketch->cr);
  cairo_rectangle (sketch->cr, at.x, at.y, width, 16 * scale);
  finish_mark (sketch, level < 0 ? colour : (AnimColour){ 0.7, 0.72, 0.78, 1 }, ink, scale / sketch->line);
  cairo_rectangle (sketch->cr, at.x, at.y, width * CLAMP (level / fmax (node->size, 1e-9), 0, 1), 16 * scale);
  finish_mark (sketch, colour, none, 0);
  trace_text (sketch, node->name, (AnimPoint){ at.x + 4 * scale, at.y + 11.5 * scale }, 10 * scale);
  finish_mark (sketch, level < 0 && colour.r + 2 * colour.g + colour.b < 1.6 ? paper : ink, none, 0);
}

/* Where the screen and its meters go, which together are that large at a scale of 1. They fill the picture if
 * there is nothing else in it, or else the room that is left for them, or else a corner. */
static double
place_screen (const Sketch *sketch, AnimPoint size, gboolean alone, AnimPoint *out_corner)
{
  const RigScene *scene = sketch->scene;
  double room = alone ? scene->size.x : 2 * (scene->middle.x - scene->sight.middle.x);
  double margin = 8 * sketch->line;
  gboolean has_room = room > 4 * margin;
  double scale =
      has_room ? fmin ((room - 2 * margin) / SCREEN_WIDTH, 0.9 * scene->size.y / fmax (size.y, SCREEN_HEIGHT))
               : 0.45 * fmin (scene->size.x / SCREEN_WIDTH, scene->size.y / SCREEN_HEIGHT);

  out_corner->x =
      scene->middle.x + scene->size.x / 2 - (has_room ? (room + size.x * scale) / 2 : size.x * scale + margin);
  out_corner->y =
      scene->middle.y + (has_room ? -size.y * scale / 2 : scene->size.y / 2 - size.y * scale - margin);
  return scale;
}

static void
add_screen (Sketch *sketch)
{
  const double *pose = sketch->scene->pose;
  int counts[ANIM_N_FIGURES] = { 0 };
  AnimRect whole = sketch->limit;
  AnimPoint corner;
  int meters = 0;

  anim_pose_count_figures (sketch->rig, pose, counts);

  double height = counts[ANIM_FIGURE_WIDGET] > 0 ? SCREEN_HEIGHT : 0;
  double scale = place_screen (
      sketch, (AnimPoint){ height > 0 ? SCREEN_WIDTH : 100, height + 20 * counts[ANIM_FIGURE_METER] },
      counts[ANIM_FIGURE_JOINT] + counts[ANIM_FIGURE_BOX] + counts[ANIM_FIGURE_LIGHT] == 0, &corner);
  AnimRect screen = anim_rect_around (
      (AnimPoint[]){ corner, { corner.x + SCREEN_WIDTH * scale, corner.y + height * scale } }, 2);

  if (height > 0)
    {
      cairo_rectangle (sketch->cr, screen.x, screen.y, screen.width, screen.height);
      finish_mark (sketch, (AnimColour){ 0.22, 0.24, 0.3, 1 }, ink, 1.5);
    }
  for (int i = 0; i < (int) sketch->rig->nodes->len; i++)
    {
      const AnimNode *node = anim_rig_get_node (sketch->rig, i);
      const double *own = anim_pose_get (pose, node, ANIM_SLOT_TRANSLATION);
      gboolean is_meter = node->figure == ANIM_FIGURE_METER;

      if (node->figure < ANIM_FIGURE_WIDGET || !anim_pose_draws (sketch->rig, pose, i))
        continue;

      AnimPoint at = is_meter ? (AnimPoint){ 0, height + 4 + 20 * meters++ }
                              : (AnimPoint){ CLAMP (own[0], -1e4, 1e4), CLAMP (own[1], -1e4, 1e4) };

      sketch->limit = is_meter ? whole : anim_rect_intersect (screen, whole);
      add_widget (sketch, node, (AnimPoint){ corner.x + at.x * scale, corner.y + at.y * scale }, scale);
    }
  sketch->limit = whole;
}

/* A grid, by which a camera's move can be read. Its lines are in pieces, so that those behind the eye drop out.
 */
static void
add_ground (Sketch *sketch)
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
          trace_line (sketch, at, (AnimVector){ at.x + step, 0, at.z });
        if (z < reach)
          trace_line (sketch, at, (AnimVector){ at.x, 0, at.z + step });
      }
  finish_mark (sketch, none, (AnimColour){ 0.75, 0.77, 0.82, 1 }, 0.5);
  g_array_index (sketch->marks, Mark, sketch->marks->len - 1).is_behind = TRUE;
}

GArray *
rig_sketch_new (const RigScene *scene, const AnimSpace *worlds, AnimRect limit, AnimRect *inout_extent)
{
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 0, 0);
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (AnimRect));
  Sketch sketch = { scene,
                    scene->source->rig,
                    worlds,
                    limit,
                    fmax (fmin (scene->size.x, scene->size.y) / LINES, 0.8),
                    cairo_create (nowhere),
                    g_array_new (FALSE, FALSE, sizeof (Mark)),
                    labels };

  g_array_set_clear_func (sketch.marks, mark_clear);
  add_ground (&sketch);
  add_trail (&sketch);
  add_figure (&sketch);
  add_screen (&sketch);
  cairo_destroy (sketch.cr);
  cairo_surface_destroy (nowhere);
  for (guint i = 0; i < sketch.marks->len; i++)
    *inout_extent = anim_rect_unite (*inout_extent, g_array_index (sketch.marks, Mark, i).reach);
  return sketch.marks;
}

void
rig_sketch_draw (GArray *marks, AnimRect area, cairo_t *cr)
{
  cairo_translate (cr, -area.x, -area.y);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < marks->len; i++)
    {
      const Mark *mark = &g_array_index (marks, Mark, i);

      if (anim_rect_count (anim_rect_intersect (mark->reach, area)) == 0)
        continue;
      cairo_reset_clip (cr);
      cairo_rectangle (cr, mark->reach.x, mark->reach.y, mark->reach.width, mark->reach.height);
      cairo_clip (cr);
      cairo_set_operator (cr, mark->is_behind ? CAIRO_OPERATOR_DEST_OVER : CAIRO_OPERATOR_OVER);
      cairo_append_path (cr, mark->path);
      cairo_set_line_width (cr, mark->width);
      cairo_set_source_rgba (cr, mark->stroke.r, mark->stroke.g, mark->stroke.b, mark->stroke.a);
      cairo_stroke_preserve (cr);
      cairo_set_source_rgba (cr, mark->fill.r, mark->fill.g, mark->fill.b, mark->fill.a);
      cairo_fill (cr);
    }
}

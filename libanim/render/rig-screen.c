/* The widgets and meters of a rig's sketch, on a screen of their own. */
#include "render/rig-marks.h"

#define SCREEN_WIDTH 320.0
#define SCREEN_HEIGHT 240.0

/* A named plate, with a bar if the node has a level. at and scale place the screen's pixels. */
static void
add_widget (RigSketch *sketch, const AnimNode *node, AnimPoint at, double scale)
{
  double level = *anim_pose_get (sketch->scene->pose, node, ANIM_SLOT_LEVEL);
  AnimColour colour = node->figure == ANIM_FIGURE_METER ? accent : sketch_colour_of (sketch, node);
  double width = fmax (sketch_trace_text (sketch, node->name, at, 10 * scale) + 8 * scale, 96 * scale);

  cairo_new_path (sketch->cr);
  cairo_rectangle (sketch->cr, at.x, at.y, width, 16 * scale);
  sketch_finish_mark (sketch, level < 0 ? colour : (AnimColour){ 0.7, 0.72, 0.78, 1 }, ink,
                      scale / sketch->line);
  cairo_rectangle (sketch->cr, at.x, at.y, width * CLAMP (level / fmax (node->size, 1e-9), 0, 1), 16 * scale);
  sketch_finish_mark (sketch, colour, none, 0);
  sketch_trace_text (sketch, node->name, (AnimPoint){ at.x + 4 * scale, at.y + 11.5 * scale }, 10 * scale);
  sketch_finish_mark (sketch, level < 0 && colour.r + 2 * colour.g + colour.b < 1.6 ? paper : ink, none, 0);
}

/* Where the screen and its meters go, which together are that large at a scale of 1. They fill the picture if
 * there is nothing else in it, or else the room that is left for them, or else a corner. */
static double
place_screen (const RigSketch *sketch, AnimPoint size, gboolean alone, AnimPoint *out_corner)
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

void
sketch_add_screen (RigSketch *sketch)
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
      sketch_finish_mark (sketch, (AnimColour){ 0.22, 0.24, 0.3, 1 }, ink, 1.5);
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

#include "render/rig-marks.h"

#include "base/text.h"
#include "vector/lettering.h"

void
sketch_finish_mark (RigSketch *sketch, AnimColour fill, AnimColour stroke, double lines)
{
  AnimPoint corners[2];

  cairo_path_extents (sketch->cr, &corners[0].x, &corners[0].y, &corners[1].x, &corners[1].y);

  AnimRect reach = anim_rect_grow (anim_rect_around (corners, 2), (int) ceil (lines * sketch->line) + 1);

  g_array_append_vals (sketch->marks,
                       &(RigMark){ cairo_copy_path (sketch->cr), fill, stroke, lines * sketch->line,
                                   anim_rect_intersect (reach, sketch->limit) },
                       1);
  cairo_new_path (sketch->cr);
}

gboolean
sketch_find_point (const RigSketch *sketch, AnimVector in_world, AnimPoint *out_point)
{
  AnimVector seen = anim_space_apply (&sketch->scene->sight.to_eye, in_world);

  *out_point = anim_sight_project (&sketch->scene->sight, seen);
  return anim_sight_sees (&sketch->scene->sight, seen) && fabs (out_point->x) < ANIM_MAX_COORDINATE
         && fabs (out_point->y) < ANIM_MAX_COORDINATE;
}

void
sketch_trace_line (RigSketch *sketch, AnimVector from, AnimVector to)
{
  AnimPoint a;
  AnimPoint b;

  if (!sketch_find_point (sketch, from, &a) || !sketch_find_point (sketch, to, &b))
    return;
  cairo_move_to (sketch->cr, a.x, a.y);
  cairo_line_to (sketch->cr, b.x, b.y);
}

double
sketch_trace_text (RigSketch *sketch, const char *text, AnimPoint at, double em)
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

AnimColour
sketch_colour_of (const RigSketch *sketch, const AnimNode *node)
{
  const double *rgb = anim_pose_get (sketch->scene->pose, node, ANIM_SLOT_COLOUR);

  return (AnimColour){ rgb[0] / node->full_colour, rgb[1] / node->full_colour, rgb[2] / node->full_colour, 1 };
}

void
rig_sketch_draw (GArray *marks, AnimRect area, cairo_t *cr)
{
  cairo_translate (cr, -area.x, -area.y);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < marks->len; i++)
    {
      const RigMark *mark = &g_array_index (marks, RigMark, i);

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

/* Commands that draw gradients and shapes. */
#include "editor/editor-private.h"
#include "editor/tools.h"
#include "ops/draw.h"

#include <glib/gi18n.h>

static void
draw_gradient (PbEditor *self, int amount, GVariant *ends)
{
  AnimGradient gradient = { pb_point_from_parameter (ends, 0), pb_point_from_parameter (ends, 2),
                            pb_editor_use_colour (self),
                            .radial = g_settings_get_boolean (self->options, "gradient-radial") };

  if (g_settings_get_boolean (self->options, "gradient-to-other"))
    gradient.last = pb_settings_get_colour (self->options, "other-colour");
  gradient.first.a *= g_settings_get_double (self->options, "gradient-opacity") / 100;
  gradient.last.a *= g_settings_get_double (self->options, "gradient-opacity") / 100;
  pb_editor_start_work (self, _ ("Gradient"), PB_WORK_DRAWS, anim_work_draw_gradient,
                        g_memdup2 (&gradient, sizeof gradient), g_free);
}

static void
draw_shape (PbEditor *self, int amount, GVariant *kind_corners)
{
  static const char *const titles[] = { N_ ("Line"), N_ ("Rectangle"), N_ ("Ellipse") };
  int kind = pb_editor_read_name (self, anim_shape_names, kind_corners, 0);
  AnimShape shape = { kind,
                      pb_point_from_parameter (kind_corners, 1),
                      pb_point_from_parameter (kind_corners, 3),
                      pb_tool_get_brush (pb_tool_get (self->options, FALSE), self->options, 1),
                      g_settings_get_boolean (self->options, "shape-filled"),
                      g_settings_get_boolean (self->options, "smooth-edges") };

  if (kind < 0)
    return;
  pb_editor_use_colour (self);
  pb_editor_start_work (self, _ (titles[kind]), PB_WORK_DRAWS, anim_work_draw_shape,
                        g_memdup2 (&shape, sizeof shape), g_free);
}

const PbEditorAction pb_draw_actions[] = {
  { "draw-gradient", "(dddd)", draw_gradient },
  { "draw-shape", "(sdddd)", draw_shape },
  { NULL },
};

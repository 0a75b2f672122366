#include "easel.h"

#include "doc/edit-layers.h"
#include "doc/edit-params.h"
#include "paint/stroke.h"
#include "pixel/colour.h"

#include <math.h>

AnimBrush
demo_brush (const char *colour, double size, double hardness)
{
  AnimBrush brush = { .size = size, .hardness = hardness };

  anim_colour_parse (colour, &brush.colour);
  return brush;
}

static void
advance (Easel *easel, AnimDoc *edited)
{
  if (!edited)
    g_error ("An edit of the demo was refused");
  anim_doc_unref (easel->doc);
  easel->doc = edited;
}

void
easel_set_pose (Easel *easel, AnimPoint origin, double angle, AnimPoint scale)
{
  easel->origin = origin;
  easel->angle = angle;
  easel->scale = scale;
}

AnimId
easel_add_layer (Easel *easel, const AnimKind *kind, gboolean animated, AnimId parent, const char *name)
{
  advance (easel, anim_doc_add_layer (easel->doc, kind, animated, (AnimPlace){ parent, G_MAXINT },
                                      &easel->at.layer, NULL));
  advance (easel, anim_doc_rename_layer (easel->doc, easel->at.layer, name, NULL));
  easel_set_pose (easel, (AnimPoint){ 0, 0 }, 0, (AnimPoint){ 1, 1 });
  easel->at.frame = 0;
  return easel->at.layer;
}

void
easel_set (Easel *easel, int param, double value)
{
  advance (easel, anim_doc_set_param (easel->doc, (AnimCell){ easel->at.layer, param, 0 },
                                      (AnimValue){ { value } }, FALSE, NULL));
}

void
easel_key (Easel *easel, int param, int frame, AnimValue value, const char *easing)
{
  AnimCell key = { easel->at.layer, param, frame };

  advance (easel, anim_doc_key_param (easel->doc, key, NULL));
  advance (easel, anim_doc_set_param (easel->doc, key, value, FALSE, NULL));

  g_autoptr (AnimSelection) selection = anim_selection_new ();
  AnimWay way;

  anim_way_parse (easing ? easing : "linear", &way);
  anim_selection_add_frames (selection, anim_doc_get_track (easel->doc, key.layer, param), frame, frame + 1);
  advance (easel, anim_doc_set_way (easel->doc, selection, &way, NULL));
}

void
easel_stroke (Easel *easel, AnimBrush brush, const AnimPenSample *points, gsize n_points)
{
  g_auto (AnimPaintTarget) target = { 0 };

  if (!anim_paint_target_init (&target, easel->doc, easel->at, ANIM_AUTO_KEY_BLANK, NULL))
    g_error ("A stroke of the demo was refused");

  g_autoptr (AnimStroke) stroke = anim_stroke_new (&target, &brush);

  for (gsize i = 0; i < n_points; i++)
    {
      double x = points[i].x * easel->scale.x;
      double y = points[i].y * easel->scale.y;

      anim_stroke_add (stroke,
                       (AnimPenSample){ easel->origin.x + x * cos (easel->angle) - y * sin (easel->angle),
                                        easel->origin.y + x * sin (easel->angle) + y * cos (easel->angle),
                                        points[i].pressure });
    }

  g_autoptr (AnimSurface) surface = anim_stroke_snapshot (stroke, NULL);

  advance (easel, anim_doc_put_surface (easel->doc, &target, surface, NULL));
}

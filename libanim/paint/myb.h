/* A MyPaint brush, as read from a .myb file. libmypaint's own reader ends the program on bad input, so it is
 * only ever given the checked numbers. Each is made once and lasts as long as the program. */
#pragma once

#include "paint/brush.h"

#include <json-glib/json-glib.h>
#include <mypaint-brush.h>

#define ANIM_MYB_MAX_POINTS 64

typedef struct
{
  MyPaintBrushSetting setting;
  MyPaintBrushInput input;
  int n_points; /* two or more, with x never going back */
  float points[ANIM_MYB_MAX_POINTS][2];
} AnimMybCurve;

struct AnimMybData
{
  char *json; /* all of the file, with its author's notes */
  float values[MYPAINT_BRUSH_SETTINGS_COUNT];
  GArray *curves; /* AnimMybCurve */
};

/* Any thread may call this. Settings and inputs that this libmypaint does not know are left out. */
AnimMyb *anim_myb_from_json (JsonNode *root, GError **error);

gboolean anim_myb_varies (AnimMyb *myb, MyPaintBrushSetting setting);
gboolean anim_myb_uses (AnimMyb *myb, MyPaintBrushSetting setting);
gboolean anim_myb_feels_tilt (AnimMyb *myb);
gboolean anim_myb_is_eraser (AnimMyb *myb);

float anim_myb_curve_at (const AnimMybCurve *curve, float x);

/* What full pressure adds to the logarithm of the radius. Our sizes include it. */
double anim_myb_get_swell (AnimMyb *myb);

/* Whether what the brush leaves depends on what is there already. */
gboolean anim_brush_reworks (const AnimBrush *brush);

/* libmypaint's brush for a brush of that kind, with its size, colour and the rest, ready for a first sample. */
MyPaintBrush *anim_myb_brush_new (const AnimBrush *brush);

/* It makes no more dabs, even in the middle of a move. */
void anim_myb_brush_stop (MyPaintBrush *dabs);

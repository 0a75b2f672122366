/* Turns one of our brushes into one of libmypaint's. */
#include "paint/myb.h"

#define N_BUCKETS 256

/* libmypaint draws nothing at a hardness of 0. */
#define SOFTEST 0.02

/* How far into its stroke a brush stays for the whole of a shape. */
#define SETTLED_STROKE 0.3F

static const MyPaintBrushSetting reworking[] = {
  MYPAINT_BRUSH_SETTING_SMUDGE,   MYPAINT_BRUSH_SETTING_ERASER,    MYPAINT_BRUSH_SETTING_LOCK_ALPHA,
  MYPAINT_BRUSH_SETTING_COLORIZE, MYPAINT_BRUSH_SETTING_POSTERIZE, MYPAINT_BRUSH_SETTING_PAINT_MODE,
};

/* What would round a shape's corners, or make its start differ from the rest. */
static const MyPaintBrushSetting lagging[] = {
  MYPAINT_BRUSH_SETTING_SLOW_TRACKING_PER_DAB, MYPAINT_BRUSH_SETTING_TRACKING_NOISE,
  MYPAINT_BRUSH_SETTING_OFFSET_BY_SPEED,       MYPAINT_BRUSH_SETTING_SPEED1_SLOWNESS,
  MYPAINT_BRUSH_SETTING_SPEED2_SLOWNESS,       MYPAINT_BRUSH_SETTING_CUSTOM_INPUT_SLOWNESS,
};

gboolean
anim_brush_reworks (const AnimBrush *brush)
{
  for (gsize i = 0; brush->kind == ANIM_BRUSH_MYPAINT && !brush->erases && i < G_N_ELEMENTS (reworking); i++)
    if (anim_myb_uses (brush->myb, reworking[i]))
      return TRUE;
  return FALSE;
}

static void
turn_off (MyPaintBrush *dabs, const MyPaintBrushSetting *settings, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      mypaint_brush_set_base_value (dabs, settings[i], 0);
      for (int input = 0; input < MYPAINT_BRUSH_INPUTS_COUNT; input++)
        mypaint_brush_set_mapping_n (dabs, settings[i], input, 0);
    }
}

static void
set_curve (MyPaintBrush *dabs, const AnimBrush *brush, const AnimMybCurve *curve)
{
  float scale = curve->setting == MYPAINT_BRUSH_SETTING_OPAQUE ? (float) (1 - brush->dryness) : 1;
  gboolean level = brush->exact && curve->input == MYPAINT_BRUSH_INPUT_STROKE;

  mypaint_brush_set_mapping_n (dabs, curve->setting, curve->input, curve->n_points);
  for (int i = 0; i < curve->n_points; i++)
    mypaint_brush_set_mapping_point (
        dabs, curve->setting, curve->input, i, curve->points[i][0],
        scale * (level ? anim_myb_curve_at (curve, SETTLED_STROKE) : curve->points[i][1]));
}

static void
set_colour (MyPaintBrush *dabs, AnimColour colour)
{
  double most = fmax (colour.r, fmax (colour.g, colour.b));
  double range = most - fmin (colour.r, fmin (colour.g, colour.b));
  double sixths = 0;

  if (range > 0 && most == colour.r)
    sixths = 6 + (colour.g - colour.b) / range;
  else if (range > 0)
    sixths = most == colour.g ? 2 + (colour.b - colour.r) / range : 4 + (colour.r - colour.g) / range;
  mypaint_brush_set_base_value (dabs, MYPAINT_BRUSH_SETTING_COLOR_H, (float) fmod (sixths / 6, 1));
  mypaint_brush_set_base_value (dabs, MYPAINT_BRUSH_SETTING_COLOR_S, (float) (most > 0 ? range / most : 0));
  mypaint_brush_set_base_value (dabs, MYPAINT_BRUSH_SETTING_COLOR_V, (float) most);
}

static int
draw_nothing (MyPaintSurface2 *surface, float x, float y, float radius, float red, float green, float blue,
              float opaque, float hardness, float alpha, float ratio, float angle, float lock_alpha,
              float colorize, float posterize, float levels, float paint)
{
  return 0;
}

static void
pick_nothing (MyPaintSurface2 *surface, float x, float y, float radius, float *out_red, float *out_green,
              float *out_blue, float *out_alpha, float paint)
{
  *out_red = *out_green = *out_blue = *out_alpha = 0;
}

/* libmypaint 1.6 reads parts of a new brush that only a stroke initialises. */
static void
warm_up (MyPaintBrush *dabs)
{
  MyPaintSurface2 nowhere = { .draw_dab_pigment = draw_nothing, .get_color_pigment = pick_nothing };

  mypaint_brush_reset (dabs);
  mypaint_brush_stroke_to_2 (dabs, &nowhere, 0, 0, 0, 0, 0, 10, 1, 0, 0);
  mypaint_brush_stroke_to_2 (dabs, &nowhere, 0, 0, 0.5F, 0, 0, 0.001, 1, 0, 0);
  mypaint_brush_reset (dabs);
  mypaint_brush_new_stroke (dabs);
}

MyPaintBrush *
anim_myb_brush_new (const AnimBrush *brush)
{
  AnimMyb *myb = brush->myb;
  MyPaintBrush *dabs =
      mypaint_brush_new_with_buckets (anim_myb_uses (myb, MYPAINT_BRUSH_SETTING_SMUDGE_BUCKET) ? N_BUCKETS : 0);
  double softest = MIN (SOFTEST, myb->values[MYPAINT_BRUSH_SETTING_HARDNESS]);

  for (int id = 0; id < MYPAINT_BRUSH_SETTINGS_COUNT; id++)
    mypaint_brush_set_base_value (dabs, id, myb->values[id]);
  for (guint i = 0; i < myb->curves->len; i++)
    set_curve (dabs, brush, &g_array_index (myb->curves, AnimMybCurve, i));
  mypaint_brush_set_base_value (dabs, MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC,
                                (float) (log (brush->size / 2) - anim_myb_get_swell (myb)));
  mypaint_brush_set_base_value (dabs, MYPAINT_BRUSH_SETTING_HARDNESS, (float) MAX (brush->hardness, softest));
  mypaint_brush_set_base_value (dabs, MYPAINT_BRUSH_SETTING_OPAQUE,
                                myb->values[MYPAINT_BRUSH_SETTING_OPAQUE] * (float) (1 - brush->dryness));
  /* Our smoothing takes its place, and unlike it ends the line at the pen. */
  mypaint_brush_set_base_value (dabs, MYPAINT_BRUSH_SETTING_SLOW_TRACKING, 0);
  set_colour (dabs, brush->colour);
  if (brush->erases) /* the stroke erases with what the brush paints */
    turn_off (dabs, reworking, G_N_ELEMENTS (reworking));
  if (brush->exact)
    turn_off (dabs, lagging, G_N_ELEMENTS (lagging));
  warm_up (dabs);
  return dabs;
}

void
anim_myb_brush_stop (MyPaintBrush *dabs)
{
  static const MyPaintBrushSetting spacing[] = { MYPAINT_BRUSH_SETTING_DABS_PER_BASIC_RADIUS,
                                                 MYPAINT_BRUSH_SETTING_DABS_PER_ACTUAL_RADIUS,
                                                 MYPAINT_BRUSH_SETTING_DABS_PER_SECOND };

  turn_off (dabs, spacing, G_N_ELEMENTS (spacing));
}

/* The filters: a row for each, and the GEGL operations that it is made of. */
#include "effect/filter-graph.h"
#include "effect/tones.h"

#include <glib/gi18n-lib.h>

#define PREMULTIPLIED "RaGaBaA float"
#define STRAIGHT "RGBA float"
#define PERCEPTUAL "R'G'B'A float"

#define NUMBER(name, title, initial, lowest, highest, suffix)                                                  \
  {                                                                                                            \
    name, title, ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, initial, lowest, highest, suffix                    \
  }
#define COLOUR(name, title, grey)                                                                              \
  {                                                                                                            \
    name, title, ANIM_PARAM_COLOUR, ANIM_PARAM_KEYABLE, 3, grey, 0, 1                                          \
  }

#define LEVELS                                                                                                 \
  NUMBER ("black", N_ ("Black Point"), 0, 0, 255, NULL),                                                       \
      NUMBER ("white", N_ ("White Point"), 255, 0, 255, NULL),                                                 \
      NUMBER ("gamma", N_ ("Gamma"), 1, 0.1, 10, NULL),                                                        \
      NUMBER ("output-black", N_ ("Output Black"), 0, 0, 255, NULL),                                           \
      NUMBER ("output-white", N_ ("Output White"), 255, 0, 255, NULL)
#define HUE_AND_SATURATION                                                                                     \
  NUMBER ("hue", N_ ("Hue"), 0, -180, 180, "°"), NUMBER ("saturation", N_ ("Saturation"), 0, -100, 100, "%")
#define LIGHTNESS NUMBER ("lightness", N_ ("Lightness"), 0, -100, 100, "%")

/* A radius is where a blur is seen to end, which is three standard deviations out. Its tail is cut at four. */
static double
deviation_of (AnimValue radius)
{
  return radius.v[0] / 3;
}

static double
reach_of_blur (const AnimValue *values)
{
  return 4 * deviation_of (values[0]) + 2;
}

static void
build_blur (AnimFilterGraph *graph, const AnimValue *values)
{
  anim_filter_graph_add (graph, "gegl:gaussian-blur", "std-dev-x", deviation_of (values[0]), "std-dev-y",
                         deviation_of (values[0]), NULL);
}

/* GEGL's motion blur takes a sample for every pixel of its length. So it draws only a short piece of the
 * streak, and that is doubled until it is long enough, by averaging two shifted copies of the picture. */
static double
find_piece (const AnimValue *values, int *out_doublings)
{
  double piece = values[0].v[0] + 1;

  for (*out_doublings = 0; piece > 6; ++*out_doublings)
    piece /= 2;
  return piece;
}

/* out = (in (p + by) + in (p - by)) / 2, bilinear, wherever both lie within the picture. */
static void
average_shifted (const float *restrict in, float *restrict out, int width, int height, AnimPoint by)
{
  int x = (int) floor (by.x);
  int y = (int) floor (by.y);
  float right = (float) (by.x - x);
  float down = (float) (by.y - y);
  const float weights[] = { (1 - right) * (1 - down) / 2, right * (1 - down) / 2, (1 - right) * down / 2,
                            right * down / 2 };
  gssize row = 4 * (gssize) width;
  gssize first = y * row + 4 * x;
  const gssize steps[] = { first, first + 4, first + row, first + row + 4 };

  for (int line = abs (y) + 1; line < height - abs (y) - 1; line++)
    for (gssize i = line * row + 4 * (abs (x) + 1); i < (line + 1) * row - 4 * (abs (x) + 1); i++)
      {
        float sum = 0;

        for (int n = 0; n < 4; n++)
          sum += (in[i + steps[n]] + in[i - steps[n]]) * weights[n];
        out[i] = sum;
      }
}

static void
prepare_motion_blur (float *pixels, int width, int height, const AnimValue *values)
{
  int doublings = 0;
  double piece = find_piece (values, &doublings);
  gsize bytes = 4 * sizeof *pixels * width * height;
  g_autofree float *before = g_malloc (bytes);

  for (int i = 0; i < doublings; i++)
    {
      memcpy (before, pixels, bytes);
      average_shifted (before, pixels, width, height,
                       anim_point_turn ((AnimPoint){ ldexp (piece, i - 1), 0 }, values[1].v[0] * G_PI / 180));
    }
}

static double
reach_of_motion_blur (const AnimValue *values)
{
  int doublings = 0;

  find_piece (values, &doublings);
  return values[0].v[0] / 2 + 2 * doublings + 2;
}

/* GEGL's length runs from the first sample to the last, which is one step short of the piece. */
static void
build_motion_blur (AnimFilterGraph *graph, const AnimValue *values)
{
  double piece = find_piece (values, &(int){ 0 });

  anim_filter_graph_add (graph, "gegl:motion-blur-linear", "length", piece - piece / ceil (piece), "angle",
                         values[1].v[0], NULL);
}

/* An unsharp mask, as a mix that leads away from the blurred picture. GEGL's own leaves alpha alone, and so
 * does nothing to a line on a transparent layer. */
static void
build_sharpen (AnimFilterGraph *graph, const AnimValue *values)
{
  build_blur (graph, values);
  anim_filter_graph_add (graph, "gegl:mix", "ratio", 1 + values[1].v[0] / 100, NULL);
  if (!graph->missing)
    gegl_node_connect (graph->source, "output", graph->last, "aux");
}

static void
build_levels (AnimFilterGraph *graph, const AnimValue *values)
{
  double black = values[0].v[0] / 255;

  anim_filter_graph_add (graph, "gegl:levels", "in-low", black, "in-high",
                         MAX (values[1].v[0] / 255, black + 0.001), NULL);
  anim_filter_graph_add (graph, "gegl:rgb-clip", NULL);
  if (values[2].v[0] != 1)
    anim_filter_graph_add (graph, "gegl:gamma", "value", 1 / values[2].v[0], NULL);
  anim_filter_graph_add (graph, "gegl:levels", "out-low", values[3].v[0] / 255, "out-high",
                         values[4].v[0] / 255, NULL);
}

static void
build_hue_saturation (AnimFilterGraph *graph, const AnimValue *values)
{
  if (values[0].v[0] != 0 || values[2].v[0] != 0)
    anim_filter_graph_add (graph, "gegl:hue-chroma", "hue", values[0].v[0], "lightness", values[2].v[0], NULL);
  if (values[1].v[0] != 0)
    anim_filter_graph_add (graph, "gegl:saturation", "scale", 1 + values[1].v[0] / 100, NULL);
}

/* Half a step down, so that a grey of just that level is white however it was rounded. */
static void
build_threshold (AnimFilterGraph *graph, const AnimValue *values)
{
  anim_filter_graph_add (graph, "gegl:threshold", "value", (values[0].v[0] - 0.5) / 255, NULL);
}

static void
build_colour_to_alpha (AnimFilterGraph *graph, const AnimValue *values)
{
  g_autoptr (GObject) colour = G_OBJECT (anim_filter_graph_new_colour (graph, values[0]));
  double clear = values[1].v[0] / 100;

  anim_filter_graph_add (graph, "gegl:color-to-alpha", "color", colour, "transparency-threshold", clear,
                         "opacity-threshold", MAX (values[2].v[0] / 100, clear + 0.001), NULL);
}

static double
reach_of_shadow (const AnimValue *values)
{
  return MAX (fabs (values[0].v[0]), fabs (values[1].v[0])) + reach_of_blur (&values[2]);
}

/* Not gegl:dropshadow, whose opacity stops at 1 in newer versions, where a glow's goes to 2. */
static void
build_shadow (AnimFilterGraph *graph, const AnimValue *values)
{
  g_autoptr (GObject) colour = G_OBJECT (anim_filter_graph_new_colour (graph, values[4]));
  double deviation = deviation_of (values[2]);

  anim_filter_graph_add (graph, "gegl:src-in", NULL);
  if (!graph->missing)
    gegl_node_connect (gegl_node_new_child (graph->root, "operation", "gegl:color", "value", colour, NULL),
                       "output", graph->last, "aux");
  anim_filter_graph_add (graph, "gegl:gaussian-blur", "std-dev-x", deviation, "std-dev-y", deviation,
                         "clip-extent", FALSE, "abyss-policy", 0, NULL);
  anim_filter_graph_add (graph, "gegl:opacity", "value", values[3].v[0] / 100, NULL);
  anim_filter_graph_add (graph, "gegl:translate", "x", values[0].v[0], "y", values[1].v[0], NULL);
  anim_filter_graph_add (graph, "gegl:over", NULL);
  if (!graph->missing)
    gegl_node_connect (graph->source, "output", graph->last, "aux");
}

static void
build_glow (AnimFilterGraph *graph, const AnimValue *values)
{
  build_shadow (graph, (AnimValue[]){ { { 0 } }, { { 0 } }, values[0], values[1], values[2] });
}

static double
reach_of_pixelate (const AnimValue *values)
{
  return values[0].v[0];
}

static void
build_pixelate (AnimFilterGraph *graph, const AnimValue *values)
{
  int size = (int) lround (values[0].v[0]);

  anim_filter_graph_add (graph, "gegl:pixelize", "size-x", size, "size-y", size, NULL);
}

static void
build_invert (AnimFilterGraph *graph, const AnimValue *values)
{
  anim_filter_graph_add (graph, "gegl:invert-linear", NULL);
}

const AnimFilter anim_filters[] = {
  { "blur",
    N_ ("Blur"),
    build_blur,
    reach_of_blur,
    PREMULTIPLIED,
    { NUMBER ("radius", N_ ("Radius"), 8, 0, 300, " px") },
    { 1 },
    .is_round = TRUE },
  { "motion-blur",
    N_ ("Motion Blur"),
    build_motion_blur,
    reach_of_motion_blur,
    PREMULTIPLIED,
    { NUMBER ("length", N_ ("Length"), 20, 0, 300, " px"), NUMBER ("angle", N_ ("Angle"), 0, -180, 180, "°") },
    { 0 },
    prepare_motion_blur },
  { "sharpen",
    N_ ("Sharpen"),
    build_sharpen,
    reach_of_blur,
    STRAIGHT,
    { NUMBER ("radius", N_ ("Radius"), 4, 0, 100, " px"), NUMBER ("amount", N_ ("Amount"), 80, 0, 500, "%") },
    { 1 } },
  { "levels", N_ ("Levels"), build_levels, NULL, STRAIGHT, { LEVELS }, { 0, 0, 2 } },
  { "lightness-levels", N_ ("Levels of Lightness"), .format = PERCEPTUAL, .params = { LEVELS },
    .digits = { 0, 0, 2 }, .prepare = anim_tones_level_lightness },
  { "curves", N_ ("Tone Curves"), .format = PERCEPTUAL,
    .params = { COLOUR ("black", N_ ("Black"), 0), COLOUR ("shadows", N_ ("Shadows"), 0.25),
                COLOUR ("midtones", N_ ("Midtones"), 0.5), COLOUR ("highlights", N_ ("Highlights"), 0.75),
                COLOUR ("white", N_ ("White"), 1) },
    .prepare = anim_tones_follow_curves, .own_values = TRUE },
  { "hue-saturation",
    N_ ("Hue and Saturation"),
    build_hue_saturation,
    NULL,
    PERCEPTUAL,
    { HUE_AND_SATURATION, LIGHTNESS } },
  { "adjust-hsl", N_ ("Adjust HSL"), .format = PERCEPTUAL, .params = { HUE_AND_SATURATION, LIGHTNESS },
    .prepare = anim_tones_adjust_hsl, .own_values = TRUE },
  { "adjust-hsv", N_ ("Adjust HSV"), .format = PERCEPTUAL,
    .params = { HUE_AND_SATURATION, NUMBER ("value", N_ ("Value"), 0, -100, 100, "%") },
    .prepare = anim_tones_adjust_hsv, .own_values = TRUE },
  { "colourise", N_ ("Colourise"), .format = PERCEPTUAL,
    .params = { NUMBER ("hue", N_ ("Hue"), 30, 0, 360, "°"),
                NUMBER ("saturation", N_ ("Saturation"), 40, 0, 100, "%"), LIGHTNESS },
    .prepare = anim_tones_colourise, .own_values = TRUE },
  { "greyscale", N_ ("Greyscale"), .format = PERCEPTUAL,
    .params = { NUMBER ("from-red", N_ ("From Red"), 21.26, -200, 200, "%"),
                NUMBER ("from-green", N_ ("From Green"), 71.52, -200, 200, "%"),
                NUMBER ("from-blue", N_ ("From Blue"), 7.22, -200, 200, "%") },
    .digits = { 2, 2, 2 }, .prepare = anim_tones_make_grey, .own_values = TRUE },
  { "invert", N_ ("Invert"), build_invert, .format = STRAIGHT, .own_values = TRUE },
  { "posterise", N_ ("Posterise"), .prepare = anim_tones_posterise, .format = PERCEPTUAL,
    .params = { NUMBER ("steps", N_ ("Steps"), 4, 1, 128, NULL) }, .own_values = TRUE },
  { "threshold",
    N_ ("Threshold"),
    build_threshold,
    NULL,
    PERCEPTUAL,
    { NUMBER ("level", N_ ("Level"), 128, 0, 255, NULL) } },
  { "colour-to-alpha",
    N_ ("Colour to Alpha"),
    build_colour_to_alpha,
    NULL,
    PERCEPTUAL,
    { COLOUR ("colour", N_ ("Colour"), 1), NUMBER ("tolerance", N_ ("Tolerance"), 0, 0, 99, "%"),
      NUMBER ("opaque", N_ ("Opaque Beyond"), 100, 1, 100, "%") } },
  { "drop-shadow",
    N_ ("Drop Shadow"),
    build_shadow,
    reach_of_shadow,
    PREMULTIPLIED,
    { NUMBER ("x", N_ ("Across"), 12, -300, 300, " px"), NUMBER ("y", N_ ("Down"), 12, -300, 300, " px"),
      NUMBER ("radius", N_ ("Blur Radius"), 12, 0, 300, " px"),
      NUMBER ("opacity", N_ ("Opacity"), 50, 0, 100, "%"), COLOUR ("colour", N_ ("Colour"), 0) },
    { 0, 0, 1 } },
  { "glow",
    N_ ("Glow"),
    build_glow,
    reach_of_blur,
    PREMULTIPLIED,
    { NUMBER ("radius", N_ ("Radius"), 24, 0, 300, " px"),
      NUMBER ("intensity", N_ ("Intensity"), 100, 0, 200, "%"), COLOUR ("colour", N_ ("Colour"), 1) },
    { 1 },
    .is_round = TRUE },
  { "pixelate",
    N_ ("Pixelate"),
    build_pixelate,
    reach_of_pixelate,
    PREMULTIPLIED,
    { NUMBER ("size", N_ ("Size"), 8, 1, 256, " px") } },
  { NULL },
};

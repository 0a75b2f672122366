/* The kinds of shape, and their parameters. */
#include "doc/shape.h"

#include "base/limits.h"

#include <glib/gi18n-lib.h>

#define FAR ANIM_MAX_COORDINATE
#define NUMBER(name, title, count, initial, lowest, highest, suffix)                                           \
  {                                                                                                            \
    name, title, ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, count, initial, lowest, highest, suffix                \
  }
#define COLOUR(name, title)                                                                                    \
  {                                                                                                            \
    name, title, ANIM_PARAM_COLOUR, ANIM_PARAM_KEYABLE, 4, 1, 0, 1                                             \
  }
#define SWITCH(name, title)                                                                                    \
  {                                                                                                            \
    name, title, ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1                                                              \
  }
#define HIDDEN(name, title, count, lowest, highest)                                                            \
  {                                                                                                            \
    name, title, ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, count, 0, lowest, highest                             \
  }
#define CHOICE(name, initial, highest, title, names, titles)                                                   \
  {                                                                                                            \
    name, title, ANIM_PARAM_CHOICE, 0, 1, initial, 0, highest, NULL, names, titles                             \
  }

const char *const anim_part_names[] = { "fill", "stroke", NULL };
const char *const anim_spread_names[] = { "pad", "repeat", "reflect", NULL };

static const char *const paint_names[] = { "none", "colour", "linear", "radial", NULL };
static const char *const fill_titles[] = { N_ ("No Fill"), N_ ("Flat Fill"), N_ ("Linear Gradient Fill"),
                                           N_ ("Radial Gradient Fill"), NULL };
static const char *const stroke_titles[] = { N_ ("No Stroke"), N_ ("Flat Stroke"),
                                             N_ ("Linear Gradient Stroke"), N_ ("Radial Gradient Stroke"),
                                             NULL };
static const char *const cap_names[] = { "butt", "round", "square", NULL };
static const char *const cap_titles[] = { N_ ("Butt Caps"), N_ ("Round Caps"), N_ ("Square Caps"), NULL };
static const char *const join_names[] = { "miter", "round", "bevel", NULL };
static const char *const join_titles[] = { N_ ("Mitre Joins"), N_ ("Round Joins"), N_ ("Bevel Joins"), NULL };

/* In the order of their indices. */
#define PLACE_PARAMS                                                                                           \
  NUMBER ("x", N_ ("Position X"), 1, 0, -FAR, FAR, NULL),                                                      \
      NUMBER ("y", N_ ("Position Y"), 1, 0, -FAR, FAR, NULL),                                                  \
      NUMBER ("position", N_ ("Position"), 2, 0, -FAR, FAR, NULL),                                             \
      NUMBER ("rotation", N_ ("Rotation"), 1, 0, -FAR, FAR, "°"),                                              \
      NUMBER ("scale", N_ ("Scale"), 2, 100, -FAR, FAR, "%"),                                                  \
      NUMBER ("skew", N_ ("Skew"), 1, 0, -89.99, 89.99, "°"),                                                  \
      NUMBER ("stretch", N_ ("Stretch"), 2, 100, 0.001, FAR, "%"),                                             \
      NUMBER ("pivot", N_ ("Pivot"), 2, 0, -FAR, FAR, NULL),                                                   \
      NUMBER ("scale-x", N_ ("Scale X"), 1, 100, -FAR, FAR, "%"),                                              \
      NUMBER ("scale-y", N_ ("Scale Y"), 1, 100, -FAR, FAR, "%"),                                              \
      HIDDEN ("separate", N_ ("Separate Axes"), 1, 0, 7), HIDDEN ("anchor", N_ ("Anchor"), 2, -FAR, FAR),      \
      NUMBER ("form", N_ ("Form"), 1, 0, 0, FAR, NULL),                                                        \
      HIDDEN ("passes-opacity", N_ ("Pass Through"), 1, 0, 1), HIDDEN ("carry", N_ ("Place"), 4, -FAR, FAR),   \
      HIDDEN ("carry-offset", N_ ("Place"), 2, -FAR, FAR)

#define STYLE_PARAMS                                                                                           \
  CHOICE ("fill-type", ANIM_PAINT_COLOUR, ANIM_PAINT_RADIAL, N_ ("Fill Type"), paint_names, fill_titles),      \
      COLOUR ("fill", N_ ("Fill Colour")), COLOUR ("fill-end", N_ ("Fill Gradient’s End")),                    \
      CHOICE ("stroke-type", ANIM_PAINT_NONE, ANIM_PAINT_RADIAL, N_ ("Stroke Type"), paint_names,              \
              stroke_titles),                                                                                  \
      COLOUR ("stroke", N_ ("Stroke Colour")), COLOUR ("stroke-end", N_ ("Stroke Gradient’s End")),            \
      NUMBER ("stroke-width", N_ ("Stroke Width"), 1, 1, 0, FAR, NULL),                                        \
      NUMBER ("dash", N_ ("Dash"), 1, 0, 0, FAR, NULL), NUMBER ("gap", N_ ("Gap"), 1, 0, 0, FAR, NULL),        \
      NUMBER ("dash-offset", N_ ("Dash Offset"), 1, 0, -FAR, FAR, NULL),                                       \
      CHOICE ("caps", 0, 2, N_ ("Caps"), cap_names, cap_titles),                                               \
      CHOICE ("joins", 0, 2, N_ ("Joins"), join_names, join_titles),                                           \
      NUMBER ("mitre-limit", N_ ("Mitre Limit"), 1, 4, 1, 100, NULL), SWITCH ("even-odd", N_ ("Even-Odd")),    \
      SWITCH ("stroke-behind", N_ ("Stroke Behind")),                                                          \
      NUMBER ("trim-start", N_ ("Trim Start"), 1, 0, 0, 100, "%"),                                             \
      NUMBER ("trim-end", N_ ("Trim End"), 1, 100, 0, 100, "%"),                                               \
      NUMBER ("trim-offset", N_ ("Trim Offset"), 1, 0, -FAR, FAR, "%"),                                        \
  {                                                                                                            \
    "trim-order", N_ ("Place in Trim Sequence"), ANIM_PARAM_NUMBER, ANIM_PARAM_WHOLE, 1, 0, 0, ANIM_MAX_SHAPES \
  }

#define BOX_PARAMS                                                                                             \
  NUMBER ("size", N_ ("Size"), 2, 100, 0, FAR, NULL), NUMBER ("width", N_ ("Width"), 1, 100, 0, FAR, NULL),    \
      NUMBER ("height", N_ ("Height"), 1, 100, 0, FAR, NULL)

static const AnimParamSpec group_params[] = { PLACE_PARAMS };
static const AnimParamSpec path_params[] = { PLACE_PARAMS, STYLE_PARAMS };
static const AnimParamSpec box_params[] = { PLACE_PARAMS, STYLE_PARAMS, BOX_PARAMS };
static const AnimParamSpec rectangle_params[] = { PLACE_PARAMS, STYLE_PARAMS, BOX_PARAMS,
                                                  NUMBER ("corner", N_ ("Corner Radius"), 1, 0, 0, FAR, NULL) };
static const AnimParamSpec text_params[] = { PLACE_PARAMS, STYLE_PARAMS,
                                             NUMBER ("font-size", N_ ("Font Size"), 1, 16, 0, FAR, NULL) };

G_STATIC_ASSERT (ANIM_N_COMMON_PARAMS + G_N_ELEMENTS (rectangle_params) == ANIM_SHAPE_CORNER + 1);

static const struct
{
  int pair, first;
  AnimSeparation bit;
} separable[] = { { ANIM_SHAPE_POSITION, ANIM_SHAPE_X, ANIM_SEPARATE_POSITION },
                  { ANIM_SHAPE_SCALE, ANIM_SHAPE_SCALE_X, ANIM_SEPARATE_SCALE },
                  { ANIM_SHAPE_SIZE, ANIM_SHAPE_WIDTH, ANIM_SEPARATE_SIZE } };

int
anim_shape_find_axes (AnimLayer *shape, int param)
{
  for (gsize i = 0; i < G_N_ELEMENTS (separable); i++)
    if (param == separable[i].pair && anim_layer_get_setting (shape, ANIM_SHAPE_SEPARATE) & separable[i].bit
        && separable[i].first < anim_kind_count_params (shape->kind))
      return separable[i].first;
  return -1;
}

static gboolean
uses (AnimLayer *shape, int param)
{
  for (gsize i = 0; i < G_N_ELEMENTS (separable); i++)
    if (param == separable[i].first || param == separable[i].first + 1)
      return anim_shape_find_axes (shape, separable[i].pair) >= 0;
  if (param == ANIM_SHAPE_FORM)
    return anim_shape_get_figure (shape)->forms != NULL;
  return anim_shape_find_axes (shape, param) < 0;
}

#define KIND(kind_name, kind_title, params)                                                                    \
  {                                                                                                            \
    .name = (kind_name), .title = (kind_title), .family = &anim_kind_shape_group,                              \
    .unused_params = ~ANIM_PARAM_BIT (ANIM_PARAM_OPACITY), .own_params = (params),                             \
    .n_own_params = G_N_ELEMENTS (params), .uses = uses                                                        \
  }

const AnimKind anim_kind_shape_group = KIND ("shape-group", N_ ("Group"), group_params);
const AnimKind anim_kind_path = KIND ("path", N_ ("Path"), path_params);
const AnimKind anim_kind_rectangle = KIND ("rectangle", N_ ("Rectangle"), rectangle_params);
const AnimKind anim_kind_ellipse = KIND ("ellipse", N_ ("Ellipse"), box_params);
const AnimKind anim_kind_image = KIND ("image", N_ ("Image"), box_params);
const AnimKind anim_kind_text = KIND ("text", N_ ("Text"), text_params);

const AnimKind *
anim_shape_kind_find (const char *name)
{
  static const AnimKind *const kinds[] = { &anim_kind_shape_group, &anim_kind_path, &anim_kind_rectangle,
                                           &anim_kind_ellipse,     &anim_kind_text, &anim_kind_image };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (kinds[i]->name, name) == 0)
      return kinds[i];
  return NULL;
}

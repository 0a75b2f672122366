#include "doc/shape.h"

#include "base/error.h"
#include "base/identity.h"
#include "base/limits.h"
#include "base/text.h"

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
  NUMBER ("position", N_ ("Position"), 2, 0, -FAR, FAR, NULL),                                                 \
      NUMBER ("rotation", N_ ("Rotation"), 1, 0, -FAR, FAR, "°"),                                              \
      NUMBER ("scale", N_ ("Scale"), 2, 100, -FAR, FAR, "%"),                                                  \
      NUMBER ("skew", N_ ("Skew"), 1, 0, -89.99, 89.99, "°"),                                                  \
      NUMBER ("stretch", N_ ("Stretch"), 2, 100, 0.001, FAR, "%"),                                             \
      NUMBER ("pivot", N_ ("Pivot"), 2, 0, -FAR, FAR, NULL)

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
      SWITCH ("stroke-behind", N_ ("Stroke Behind"))

static const AnimParamSpec group_params[] = { PLACE_PARAMS };
static const AnimParamSpec path_params[] = { PLACE_PARAMS, STYLE_PARAMS };
static const AnimParamSpec ellipse_params[] = { PLACE_PARAMS, STYLE_PARAMS,
                                                NUMBER ("size", N_ ("Size"), 2, 100, 0, FAR, NULL) };
static const AnimParamSpec rectangle_params[] = { PLACE_PARAMS, STYLE_PARAMS,
                                                  NUMBER ("size", N_ ("Size"), 2, 100, 0, FAR, NULL),
                                                  NUMBER ("corner", N_ ("Corner Radius"), 1, 0, 0, FAR, NULL) };
static const AnimParamSpec text_params[] = { PLACE_PARAMS, STYLE_PARAMS,
                                             NUMBER ("font-size", N_ ("Font Size"), 1, 16, 0, FAR, NULL) };

G_STATIC_ASSERT (ANIM_N_COMMON_PARAMS + G_N_ELEMENTS (rectangle_params) == ANIM_SHAPE_CORNER + 1);

#define KIND(kind_name, kind_title, params)                                                                    \
  {                                                                                                            \
    .name = (kind_name), .title = (kind_title), .family = &anim_kind_shape_group,                              \
    .unused_params = ~ANIM_PARAM_BIT (ANIM_PARAM_OPACITY), .own_params = (params),                             \
    .n_own_params = G_N_ELEMENTS (params)                                                                      \
  }

const AnimKind anim_kind_shape_group = KIND ("shape-group", N_ ("Group"), group_params);
const AnimKind anim_kind_path = KIND ("path", N_ ("Path"), path_params);
const AnimKind anim_kind_rectangle = KIND ("rectangle", N_ ("Rectangle"), rectangle_params);
const AnimKind anim_kind_ellipse = KIND ("ellipse", N_ ("Ellipse"), ellipse_params);
const AnimKind anim_kind_text = KIND ("text", N_ ("Text"), text_params);

const AnimKind *
anim_shape_kind_find (const char *name)
{
  static const AnimKind *const kinds[] = { &anim_kind_shape_group, &anim_kind_path, &anim_kind_rectangle,
                                           &anim_kind_ellipse, &anim_kind_text };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_strcmp0 (kinds[i]->name, name) == 0)
      return kinds[i];
  return NULL;
}

AnimLayerDraft *
anim_shape_draft_new (const AnimKind *kind, AnimId id, const char *name)
{
  AnimLayerDraft *draft = anim_layer_draft_new (kind, id, name ? name : _ (kind->title));

  draft->usual_way.segment = ANIM_SEGMENT_LINEAR; /* so that keyed colours blend */
  return draft;
}

static void
figure_clear (gpointer data)
{
  AnimFigure *figure = data;

  g_clear_pointer (&figure->spline, g_array_unref);
  g_clear_pointer (&figure->more_dashes, g_array_unref);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    g_clear_pointer (&figure->gradients[part].stops, g_array_unref);
  g_free (figure->lettering.text);
  g_free (figure->lettering.font);
}

static const AnimContentType figure_type = { "figure", figure_clear };

const AnimFigure *
anim_shape_get_figure (AnimLayer *shape)
{
  static const AnimFigure none = { { &figure_type } };

  return shape->figure ? (const AnimFigure *) shape->figure : &none;
}

static GArray *
share (GArray *array)
{
  return array ? g_array_ref (array) : NULL;
}

AnimFigure *
anim_shape_draft_edit_figure (AnimLayerDraft *draft)
{
  AnimFigure *figure = g_atomic_rc_box_dup (sizeof *figure, (AnimFigure *) anim_shape_get_figure (draft));

  figure->serial = anim_serial_next ();
  share (figure->spline);
  share (figure->more_dashes);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    share (figure->gradients[part].stops);
  figure->lettering.text = g_strdup (figure->lettering.text);
  figure->lettering.font = g_strdup (figure->lettering.font);
  anim_content_unref (draft->figure);
  draft->figure = &figure->content;
  return figure;
}

void
anim_shape_draft_take_spline (AnimLayerDraft *draft, GArray *spline)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  g_clear_pointer (&figure->spline, g_array_unref);
  figure->spline = spline;
}

gboolean
anim_shape_draft_set_lettering (AnimLayerDraft *draft, const AnimLettering *lettering, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (lettering->text, "\n", -1);

  if (g_utf8_strlen (lettering->text, -1) > ANIM_MAX_LETTERS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("A text can have at most %d letters"), ANIM_MAX_LETTERS);
  for (char **line = lines; *line; line++)
    {
      g_autofree char *raw = *line;

      *line = anim_text_make_name (raw);
    }

  AnimLettering clean = { g_strjoinv ("\n", lines), anim_text_make_name (lettering->font), lettering->align,
                          lettering->spacing };

  anim_shape_draft_take_spline (draft, anim_lettering_set (&clean, NULL));

  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  g_free (figure->lettering.text);
  g_free (figure->lettering.font);
  figure->lettering = clean;
  return TRUE;
}

void
anim_shape_draft_set_point (AnimLayerDraft *draft, int param, AnimPoint point)
{
  anim_layer_draft_set_value (draft, param, (AnimValue){ { point.x, point.y } });
}

void
anim_shape_draft_copy_style (AnimLayerDraft *draft, AnimLayer *from)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  anim_shape_draft_copy_params (draft, from, ANIM_SHAPE_FILL_TYPE, ANIM_SHAPE_STROKE_BEHIND);
  g_clear_pointer (&figure->more_dashes, g_array_unref);
  figure->more_dashes = share (anim_shape_get_figure (from)->more_dashes);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    {
      g_clear_pointer (&figure->gradients[part].stops, g_array_unref);
      figure->gradients[part] = anim_shape_get_figure (from)->gradients[part];
      share (figure->gradients[part].stops);
    }
}

void
anim_shape_draft_copy_params (AnimLayerDraft *draft, AnimLayer *from, int first, int last)
{
  for (int param = first; param <= last; param++)
    {
      AnimCurve *curve = from->params[param].curve;

      draft->params[param].value = from->params[param].value;
      anim_layer_draft_take_curve (draft, param, curve ? anim_curve_ref (curve) : NULL);
    }
}

AnimLayerDraft *
anim_shape_copy (AnimLayer *shape, AnimId *inout_last_id)
{
  AnimLayerDraft *copy = anim_layer_draft_new_from (shape);

  copy->id = shape->id == ANIM_NO_ID ? ANIM_NO_ID : ++*inout_last_id;
  g_ptr_array_set_size (copy->children, 0);
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    anim_layer_draft_take_child (copy, -1, anim_shape_copy (anim_layer_get_child (shape, i), inout_last_id));
  return copy;
}

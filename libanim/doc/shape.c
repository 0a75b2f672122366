#include "doc/shape.h"

#include "base/error.h"
#include "base/identity.h"
#include "base/limits.h"
#include "base/text.h"
#include "doc/edit-layers.h"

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

gboolean
anim_shape_is_bound (AnimLayer *shape)
{
  for (int p = 0; p < anim_kind_count_params (shape->kind); p++)
    if (shape->params[p].driven || shape->params[p].clock)
      return TRUE;
  return FALSE;
}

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
  g_clear_pointer (&figure->texture, g_array_unref);
  g_clear_pointer (&figure->forms, g_ptr_array_unref);
  anim_content_unref ((AnimContent *) figure->image);
  g_free (figure->origin);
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

static AnimFigure *
figure_copy (const AnimFigure *base)
{
  AnimFigure *figure = g_atomic_rc_box_dup (sizeof *figure, (AnimFigure *) base);

  figure->serial = anim_serial_next ();
  share (figure->spline);
  share (figure->more_dashes);
  share (figure->texture);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    share (figure->gradients[part].stops);
  if (figure->forms)
    g_ptr_array_ref (figure->forms);
  anim_content_ref ((AnimContent *) figure->image);
  figure->origin = g_strdup (figure->origin);
  figure->lettering.text = g_strdup (figure->lettering.text);
  figure->lettering.font = g_strdup (figure->lettering.font);
  return figure;
}

AnimFigure *
anim_shape_draft_edit_figure (AnimLayerDraft *draft)
{
  AnimFigure *figure = figure_copy (anim_shape_get_figure (draft));

  anim_content_unref (draft->figure);
  draft->figure = &figure->content;
  return figure;
}

int
anim_shape_find_form (AnimLayer *shape, AnimTime time)
{
  GPtrArray *forms = anim_shape_get_figure (shape)->forms;

  return forms ? (int) fmin (floor (anim_layer_evaluate (shape, ANIM_SHAPE_FORM, time).v[0] + 1e-9), forms->len)
               : 0;
}

const AnimFigure *
anim_shape_get_form (AnimLayer *shape, AnimTime time)
{
  int form = anim_shape_find_form (shape, time);

  return form > 0 ? anim_shape_get_figure (shape)->forms->pdata[form - 1] : anim_shape_get_figure (shape);
}

/* Gives the draft a figure with a list of forms of its own. */
static AnimFigure *
edit_forms (AnimLayerDraft *draft)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);
  g_autoptr (GPtrArray) shared = figure->forms;

  figure->forms = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_content_unref);
  for (guint i = 0; shared && i < shared->len; i++)
    g_ptr_array_add (figure->forms, (gpointer) anim_content_ref (shared->pdata[i]));
  return figure;
}

void
anim_shape_draft_swap_form (AnimLayerDraft *draft, int form)
{
  if (form == 0)
    return;

  AnimFigure *figure = edit_forms (draft);
  g_autoptr (AnimContent) shared = figure->forms->pdata[form - 1];
  AnimFigure *other = figure->forms->pdata[form - 1] = figure_copy ((const AnimFigure *) shared);
  AnimFigure had = *figure;

  figure->spline = other->spline;
  figure->lettering = other->lettering;
  figure->image = other->image;
  other->spline = had.spline;
  other->lettering = had.lettering;
  other->image = had.image;
}

void
anim_shape_draft_add_form (AnimLayerDraft *draft, AnimLayer *from)
{
  g_ptr_array_add (edit_forms (draft)->forms, figure_copy (anim_shape_get_figure (from)));
}

void
anim_shape_draft_set_image (AnimLayerDraft *draft, AnimImage *image)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);
  g_autoptr (AnimContent) old = (AnimContent *) figure->image;

  figure->image = (AnimImage *) anim_content_ref ((AnimContent *) image);
}

void
anim_shape_draft_set_origin (AnimLayerDraft *draft, const char *origin)
{
  char *copy = g_strdup (origin);
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  g_free (figure->origin);
  figure->origin = copy;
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
  int first = anim_shape_find_axes (draft, param);

  anim_layer_draft_set_value (draft, first < 0 ? param : first, (AnimValue){ { point.x, point.y } });
  if (first >= 0)
    anim_layer_draft_set_number (draft, first + 1, point.y);
}

void
anim_shape_draft_map_point (AnimLayerDraft *draft, int param, AnimPoint scale, AnimPoint shift)
{
  int first = anim_shape_find_axes (draft, param);

  anim_layer_draft_map_param (draft, first < 0 ? param : first, (AnimValue){ { scale.x, scale.y } },
                              (AnimValue){ { shift.x, first < 0 ? shift.y : 0 } });
  if (first >= 0)
    anim_layer_draft_map_param (draft, first + 1, (AnimValue){ { scale.y } }, (AnimValue){ { shift.y } });
}

gboolean
anim_shape_param_has_keys (AnimLayer *shape, int param)
{
  int first = anim_shape_find_axes (shape, param);

  return first < 0 ? anim_param_varies (&shape->params[param])
                   : anim_param_varies (&shape->params[first]) || anim_param_varies (&shape->params[first + 1]);
}

void
anim_shape_draft_copy_style (AnimLayerDraft *draft, AnimLayer *from)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (draft);

  anim_shape_draft_copy_params (draft, from, ANIM_SHAPE_FILL_TYPE, ANIM_SHAPE_TRIM_ORDER);
  draft->mixes_in_oklab = from->mixes_in_oklab;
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
      anim_layer_draft_copy_param (draft, from, param);
      draft->params[param].driven = anim_content_ref (from->params[param].driven);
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

gboolean
anim_shape_is_circle (AnimLayer *shape)
{
  const AnimParam *size = shape->kind == &anim_kind_ellipse ? &shape->params[ANIM_SHAPE_SIZE] : NULL;
  gboolean round = size && (size->curve || size->value.v[0] == size->value.v[1]);

  for (int i = 0; round && size->curve && i < size->curve->n_keys; i++)
    round = size->curve->keys[i].value.v[0] == size->curve->keys[i].value.v[1];
  return round;
}

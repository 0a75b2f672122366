/* The tree of elements: groups, references, viewports and clipping. */
#include "base/error.h"
#include "doc/shape-geometry.h"
#include "io/svg/svg-reader.h"

#include <glib/gi18n-lib.h>

#define NEVER_DRAWN                                                                                               \
  "defs title desc metadata style linearGradient radialGradient clipPath mask marker pattern filter symbol view " \
  "color-profile cursor"
#define BASIC_SHAPES "path rect circle ellipse line polyline polygon"

static AnimLayerDraft *read_element (SvgReader *reader, const xmlNode *node, const SvgStyle *around,
                                     const xmlNode *user);

void
svg_transform_shape (SvgReader *reader, AnimLayerDraft *shape, cairo_matrix_t matrix)
{
  cairo_matrix_t wanted = anim_affine_then (anim_shape_get_matrix (shape, ANIM_TIME_ZERO), matrix);

  anim_shape_draft_place (shape, wanted);

  cairo_matrix_t left =
      anim_affine_then (anim_affine_invert (wanted), anim_shape_get_matrix (shape, ANIM_TIME_ZERO));

  if (!anim_affine_is_flat (wanted)
      && fabs (left.xx - 1) + fabs (left.yy - 1) + fabs (left.xy) + fabs (left.yx)
                 + (fabs (left.x0) + fabs (left.y0)) / 100
             > 1e-2)
    svg_note (reader, _ ("Some shapes are too large, too thin or too far away to keep their places"));
}

/* Consumes shape, which may be NULL. */
static AnimLayerDraft *
wrap (SvgReader *reader, AnimLayerDraft *shape)
{
  AnimLayerDraft *group = svg_new_shape (reader, &anim_kind_shape_group);

  if (shape)
    anim_layer_draft_take_child (group, -1, shape);
  return group;
}

/* A group of one shape is that shape, and one of none is nothing. Consumes shape, which is a plain group if it
 * is a group at all. */
static AnimLayerDraft *
unwrap (AnimLayerDraft *shape)
{
  if (!shape || !anim_shape_is_group (shape) || anim_layer_count_children (shape) > 1)
    return shape;

  g_autoptr (AnimLayerDraft) group = shape;

  return anim_layer_count_children (group) == 1 ? g_ptr_array_steal_index (group->children, 0) : NULL;
}

AnimLayerDraft *
svg_read_children (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  AnimLayerDraft *group = wrap (reader, NULL);

  for (const xmlNode *child = node->children; child && svg_spend (reader, 1); child = child->next)
    {
      AnimLayerDraft *shape = svg_is_element (child) ? read_element (reader, child, style, NULL) : NULL;

      if (shape)
        anim_layer_draft_take_child (group, -1, shape);
    }
  return group;
}

/* Consumes shape and spline. */
static AnimLayerDraft *
clip (SvgReader *reader, AnimLayerDraft *shape, GArray *spline, gboolean even_odd)
{
  AnimLayerDraft *group = wrap (reader, shape);

  reader->n_knots += spline->len;
  if (spline->len > ANIM_MAX_KNOTS && !reader->error)
    anim_fail (&reader->error, ANIM_ERROR_LIMIT, _ ("A path can have at most %d points"), ANIM_MAX_KNOTS);
  anim_shape_draft_take_spline (group, spline);
  anim_shape_draft_edit_figure (group)->clips_even_odd = even_odd;
  return group;
}

static void
add_outlines (SvgReader *reader, GArray *spline, AnimLayer *shape, cairo_matrix_t around)
{
  cairo_matrix_t matrix = anim_affine_then (anim_shape_get_matrix (shape, ANIM_TIME_ZERO), around);

  for (int i = 0; i < anim_layer_count_children (shape); i++)
    add_outlines (reader, spline, anim_layer_get_child (shape, i), matrix);
  if (anim_shape_is_group (shape) && anim_shape_get_figure (shape)->spline)
    svg_note (reader, _ ("A clipping path is drawn without the one that clips it"));
  if (anim_shape_is_group (shape))
    return;

  g_autoptr (GArray) outline = anim_shape_ref_outline (shape, ANIM_TIME_ZERO);
  AnimBox own = anim_spline_measure (outline, matrix);
  AnimBox others = svg_spend (reader, spline->len / 16) ? anim_spline_measure (spline, ANIM_NO_AFFINE) : own;

  if (own.low.x < others.high.x && others.low.x < own.high.x && own.low.y < others.high.y
      && others.low.y < own.high.y)
    svg_note (reader, _ ("The shapes of a clipping path were joined, and may leave holes where they overlap"));
  anim_spline_add_spline (spline, outline, matrix);
}

static gboolean
enter (SvgReader *reader, const xmlNode *node)
{
  if (g_ptr_array_find (reader->open, node, NULL))
    {
      svg_note (reader, _ ("A reference that leads back to itself was left out"));
      return FALSE;
    }
  if (reader->open->len >= 2 * ANIM_MAX_SHAPE_NESTING && !reader->error)
    anim_fail (&reader->error, ANIM_ERROR_LIMIT, _ ("Shapes can be nested at most %d deep"),
               ANIM_MAX_SHAPE_NESTING);
  if (reader->n_knots > ANIM_MAX_SVG_KNOTS && !reader->error)
    anim_fail (&reader->error, ANIM_ERROR_LIMIT, _ ("An SVG can have at most %d points"), ANIM_MAX_SVG_KNOTS);
  if (!svg_spend (reader, 16))
    return FALSE;
  g_ptr_array_add (reader->open, (gpointer) node);
  return TRUE;
}

static void
leave (SvgReader *reader)
{
  g_ptr_array_set_size (reader->open, (int) reader->open->len - 1);
}

static gboolean
clips_even_odd (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  const xmlNode *first = xmlFirstElementChild ((xmlNode *) node);

  return first
         && svg_keyword (reader, svg_style_of (reader, first, style).of[SVG_CLIP_RULE], "nonzero evenodd");
}

/* Consumes shape. */
static AnimLayerDraft *
apply_clip_path (SvgReader *reader, AnimLayerDraft *shape, const SvgStyle *style)
{
  const char *link = style->of[SVG_CLIP_PATH];
  const xmlNode *node = link && !g_str_equal (link, "none") ? svg_follow (reader, link) : NULL;

  if (node && !anim_xml_is (node, "clipPath"))
    svg_note_value (reader, link);
  if (!node || !anim_xml_is (node, "clipPath") || !enter (reader, node))
    return shape;

  SvgStyle own = svg_style_in_place (reader, node, style->viewport);
  g_autoptr (AnimLayerDraft) parts = svg_read_children (reader, node, &own);
  cairo_matrix_t matrix = svg_transform (reader, own.of[SVG_TRANSFORM]);
  GArray *spline = anim_spline_new ();

  if (svg_keyword (reader, anim_xml_text (node, "clipPathUnits", NULL), "userSpaceOnUse objectBoundingBox"))
    matrix = anim_affine_then (anim_affine_onto (anim_shape_measure (
                                   shape, ANIM_TIME_ZERO, anim_shape_get_matrix (shape, ANIM_TIME_ZERO))),
                               matrix);
  add_outlines (reader, spline, parts, matrix);
  shape = apply_clip_path (reader, clip (reader, shape, spline, clips_even_odd (reader, node, &own)), &own);
  leave (reader);
  return shape;
}

/* An <svg> or a <symbol>. The element that uses it, which may be NULL, can give it a size. */
static AnimLayerDraft *
read_viewport (SvgReader *reader, const xmlNode *node, const SvgStyle *style, const xmlNode *user)
{
  AnimPoint low = svg_point (reader, style, node, "x", "y");
  AnimPoint size = {
    svg_length (reader, style, anim_xml_text (user, "width", anim_xml_text (node, "width", NULL)), SVG_ACROSS,
                style->viewport.x),
    svg_length (reader, style, anim_xml_text (user, "height", anim_xml_text (node, "height", NULL)), SVG_DOWN,
                style->viewport.y)
  };
  AnimBox view = { { 0, 0 }, size };
  SvgStyle inside = *style;

  if (size.x <= 0 || size.y <= 0)
    return NULL;

  /* Without a viewBox, the programs that write symbols do not cut them off. */
  gboolean cuts = svg_view_box (reader, node, &view) || anim_xml_is (node, "svg");

  inside.viewport = anim_box_get_size (view);

  AnimLayerDraft *shape = unwrap (svg_read_children (reader, node, &inside));

  if (shape)
    svg_transform_shape (
        reader, shape, anim_affine_then (svg_fit_view_box (node, view, size), anim_affine_move (low.x, low.y)));
  if (!shape || !cuts || svg_is_among (style->of[SVG_OVERFLOW], "visible auto"))
    return shape;

  GArray *edge = anim_spline_new ();

  anim_spline_add_box (edge, (AnimBox){ low, { low.x + size.x, low.y + size.y } }, (AnimPoint){ 0 });
  return clip (reader, shape, edge, FALSE);
}

static AnimLayerDraft *
read_switch (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  for (const xmlNode *child = node->children; child; child = child->next)
    if (svg_is_element (child) && !svg_is_among ((const char *) child->name, NEVER_DRAWN " foreignObject")
        && !anim_xml_text (child, "requiredExtensions", NULL)
        && strstr (anim_xml_text (child, "systemLanguage", "en"), "en"))
      return read_element (reader, child, style, NULL);
  svg_note (reader, _ ("<%s> is not supported, and was left out"), "switch");
  return NULL;
}

static AnimLayerDraft *
read_content (SvgReader *reader, const xmlNode *node, const SvgStyle *style, const xmlNode *user)
{
  const char *name = (const char *) node->name;
  gboolean is_basic = svg_is_among (name, BASIC_SHAPES);

  if (svg_is_among (style->of[SVG_DISPLAY], "none")
      || (is_basic && svg_is_among (style->of[SVG_VISIBILITY], "hidden collapse")))
    svg_note (reader, _ ("Hidden parts were left out"));
  else if (is_basic)
    return svg_read_basic_shape (reader, node, style);
  else if (svg_is_among (name, "g a"))
    return unwrap (svg_read_children (reader, node, style));
  else if (svg_is_among (name, "svg symbol"))
    return read_viewport (reader, node, style, user);
  else if (g_str_equal (name, "text"))
    return unwrap (svg_read_text (reader, node, style));
  else if (g_str_equal (name, "switch"))
    return read_switch (reader, node, style);
  else if (g_str_equal (name, "use"))
    {
      const xmlNode *used = svg_follow (reader, anim_xml_text (node, "href", ""));

      return used ? read_element (reader, used, style, node) : NULL;
    }
  else
    svg_note (reader, _ ("<%s> is not supported, and was left out"), name);
  return NULL;
}

static AnimLayerDraft *
read_element (SvgReader *reader, const xmlNode *node, const SvgStyle *around, const xmlNode *user)
{
  if ((svg_is_among ((const char *) node->name, NEVER_DRAWN) && !(user && anim_xml_is (node, "symbol")))
      || !enter (reader, node))
    return NULL;

  SvgStyle style = svg_style_of (reader, node, around);
  AnimLayerDraft *shape = read_content (reader, node, &style, user);
  const char *name = anim_xml_text (node, "label", anim_xml_text (node, "id", NULL));
  AnimPoint shift = anim_xml_is (node, "use") ? svg_point (reader, &style, node, "x", "y") : (AnimPoint){ 0 };

  if (shape && !reader->error)
    {
      shape = apply_clip_path (reader, shape, &style);
      anim_layer_draft_set_number (shape, ANIM_PARAM_OPACITY,
                                   shape->params[ANIM_PARAM_OPACITY].value.v[0]
                                       * svg_fraction (reader, style.of[SVG_OPACITY], 1));
      svg_transform_shape (reader, shape,
                           anim_affine_then (anim_affine_move (shift.x, shift.y),
                                             svg_transform (reader, style.of[SVG_TRANSFORM])));
      if (name && (g_str_equal (shape->name, _ (shape->kind->title)) || anim_xml_is (node, "use")))
        anim_layer_draft_set_name (shape, name);
    }
  leave (reader);
  return shape;
}

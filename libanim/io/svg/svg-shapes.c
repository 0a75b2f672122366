/* Paths and the basic shapes. */
#include "base/error.h"
#include "io/svg/svg-reader.h"
#include "vector/path-data.h"

#include <glib/gi18n-lib.h>

AnimLayerDraft *
svg_new_shape (SvgReader *reader, const AnimKind *kind)
{
  if (kind != &anim_kind_shape_group && ++reader->n_shapes > ANIM_MAX_SHAPES && !reader->error)
    anim_fail (&reader->error, ANIM_ERROR_LIMIT, _ ("A drawing can have at most %d shapes"), ANIM_MAX_SHAPES);
  return anim_shape_draft_new (kind, ++reader->last_id, NULL);
}

/* Consumes spline. */
static AnimLayerDraft *
path_new (SvgReader *reader, GArray *spline, const SvgStyle *style)
{
  g_autoptr (AnimLayerDraft) shape = svg_new_shape (reader, &anim_kind_path);

  anim_shape_draft_take_spline (shape, spline);
  svg_paint_shape (reader, shape, style, (AnimPoint){ 0 });
  reader->n_knots += spline->len;
  return spline->len > 0 ? g_steal_pointer (&shape) : NULL;
}

static AnimLayerDraft *
read_path (SvgReader *reader, const xmlNode *node, const char *data, const SvgStyle *style)
{
  g_autoptr (GError) error = NULL;
  GArray *spline = anim_spline_new ();

  if (!anim_spline_parse (spline, data, &error) && error->code == ANIM_ERROR_LIMIT && !reader->error)
    reader->error = g_steal_pointer (&error);
  if (error)
    svg_note (reader, _ ("The <%s> on line %ld has a mistake, and is drawn as far as that"),
              (const char *) node->name, xmlGetLineNo (node));
  return path_new (reader, spline, style);
}

static AnimLayerDraft *
box_new (SvgReader *reader, const AnimKind *kind, AnimPoint middle, AnimPoint size, const SvgStyle *style)
{
  if (size.x <= 0 || size.y <= 0)
    return NULL;

  AnimLayerDraft *shape = svg_new_shape (reader, kind);

  if (fmax (fmax (size.x, size.y), fmax (fabs (middle.x), fabs (middle.y))) > ANIM_MAX_COORDINATE)
    svg_note (reader, _ ("Some shapes are too large, too thin or too far away to keep their places"));
  anim_shape_draft_set_point (shape, ANIM_SHAPE_POSITION, middle);
  anim_shape_draft_set_point (shape, ANIM_SHAPE_SIZE, size);
  svg_paint_shape (reader, shape, style, middle);
  return shape;
}

/* One that is missing is the same as the other. */
static AnimPoint
read_radii (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  double x = svg_length (reader, style, anim_xml_text (node, "rx", NULL), SVG_ACROSS, -1);
  double y = svg_length (reader, style, anim_xml_text (node, "ry", NULL), SVG_DOWN, x);

  return (AnimPoint){ fmax (x < 0 ? y : x, 0), fmax (y, 0) };
}

/* With oval corners it is a path. */
static AnimLayerDraft *
read_rectangle (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  AnimPoint low = svg_point (reader, style, node, "x", "y");
  AnimPoint size = svg_point (reader, style, node, "width", "height");
  AnimPoint high = { low.x + size.x, low.y + size.y };
  AnimPoint corner = read_radii (reader, node, style);

  corner = (AnimPoint){ fmin (corner.x, size.x / 2), fmin (corner.y, size.y / 2) };
  if (corner.x > 0 && corner.y > 0 && fabs (corner.x - corner.y) > 1e-6 * corner.x)
    {
      GArray *spline = anim_spline_new ();

      anim_spline_add_box (spline, (AnimBox){ low, high }, corner);
      return path_new (reader, spline, style);
    }

  AnimLayerDraft *shape =
      box_new (reader, &anim_kind_rectangle, anim_point_between (low, high, 0.5), size, style);

  if (shape)
    anim_layer_draft_set_number (shape, ANIM_SHAPE_CORNER, fmin (corner.x, corner.y));
  return shape;
}

static AnimLayerDraft *
read_ellipse (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  double r = svg_length (reader, style, anim_xml_text (node, "r", NULL), SVG_SLANTED, 0);
  AnimPoint radii = anim_xml_is (node, "circle") ? (AnimPoint){ r, r } : read_radii (reader, node, style);

  return box_new (reader, &anim_kind_ellipse, svg_point (reader, style, node, "cx", "cy"),
                  (AnimPoint){ 2 * radii.x, 2 * radii.y }, style);
}

AnimLayerDraft *
svg_read_basic_shape (SvgReader *reader, const xmlNode *node, const SvgStyle *style)
{
  if (anim_xml_is (node, "path"))
    return read_path (reader, node, anim_xml_text (node, "d", ""), style);
  if (anim_xml_is (node, "rect"))
    return read_rectangle (reader, node, style);
  if (anim_xml_is (node, "circle") || anim_xml_is (node, "ellipse"))
    return read_ellipse (reader, node, style);
  if (anim_xml_is (node, "line"))
    {
      GArray *spline = anim_spline_new ();

      anim_spline_move_to (spline, svg_point (reader, style, node, "x1", "y1"));
      anim_spline_line_to (spline, svg_point (reader, style, node, "x2", "y2"));
      return path_new (reader, spline, style);
    }

  const char *points = anim_xml_text (node, "points", "");
  g_autofree char *data = g_strconcat ("M", points, anim_xml_is (node, "polygon") ? "Z" : "", NULL);

  return *points ? read_path (reader, node, data, style) : NULL;
}

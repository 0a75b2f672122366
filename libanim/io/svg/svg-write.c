/* Writes shapes as the plainest SVG that shows them: text goes as its outlines. */
#include "doc/shape-geometry.h"
#include "io/svg/svg.h"
#include "io/xml.h"
#include "pixel/colour.h"
#include "vector/path-data.h"

/* Krita draws no dot for a dash of no length. */
#define SHORTEST_DASH 0.01

typedef struct
{
  xmlNode *defs;
  AnimTime time;
  GHashTable *ids;
} Writer;

static void
set_matrix (xmlNode *node, const char *attribute, cairo_matrix_t m)
{
  anim_xml_set_numbers (node, attribute, (double[]){ m.xx, m.yx, m.xy, m.yy, m.x0, m.y0 }, 6);

  g_autofree char *text = g_strdup_printf ("matrix(%s)", anim_xml_text (node, attribute, ""));

  anim_xml_set_text (node, attribute, text);
}

/* Made unique, and lent. */
static const char *
set_id (const Writer *writer, xmlNode *node, const char *name)
{
  char *id = g_strdup (name);

  for (guint number = g_hash_table_size (writer->ids); !*id || g_hash_table_contains (writer->ids, id);
       number++)
    {
      g_free (id);
      id = g_strdup_printf ("%s-%u", name, number);
    }
  g_hash_table_add (writer->ids, id);
  anim_xml_set_text (node, "id", id);
  return id;
}

/* Adds an element to the definitions, and points an attribute of user at it. */
static xmlNode *
define (const Writer *writer, const char *element, xmlNode *user, const char *attribute)
{
  xmlNode *node = anim_xml_add (writer->defs, element);
  g_autofree char *link = g_strdup_printf ("url(#%s)", set_id (writer, node, element));

  anim_xml_set_text (user, attribute, link);
  return node;
}

static void
set_colour (xmlNode *node, const char *attribute, const char *opacity, AnimColour colour)
{
  g_autofree char *text = anim_colour_to_string ((AnimColour){ colour.r, colour.g, colour.b, 1 });

  anim_xml_set_text (node, attribute, text);
  if (colour.a < 1)
    anim_xml_set_number (node, opacity, colour.a);
}

static void
set_point (xmlNode *node, const char *x, const char *y, AnimPoint point)
{
  anim_xml_set_number (node, x, point.x);
  anim_xml_set_number (node, y, point.y);
}

/* Krita places a gradient truly only by its ends, as parts of the shape's box. */
static void
place_linear (xmlNode *node, cairo_matrix_t matrix)
{
  cairo_matrix_t back = anim_affine_invert (matrix);
  double slope = back.xx * back.xx + back.xy * back.xy;

  set_point (node, "x1", "y1", (AnimPoint){ matrix.x0, matrix.y0 });
  set_point (node, "x2", "y2", (AnimPoint){ matrix.x0 + back.xx / slope, matrix.y0 + back.xy / slope });
}

static void
place_radial (xmlNode *node, cairo_matrix_t matrix, AnimPoint focus)
{
  double radius = hypot (matrix.xx, matrix.yx);
  cairo_matrix_t oval = {
    matrix.xx / radius, matrix.yx / radius, matrix.xy / radius, matrix.yy / radius, 0, 0
  };
  cairo_matrix_t circle = anim_affine_then (matrix, anim_affine_invert (oval));

  set_point (node, "cx", "cy", (AnimPoint){ circle.x0, circle.y0 });
  set_point (node, "fx", "fy", anim_affine_map (circle, focus));
  anim_xml_set_number (node, "r", radius);
  set_matrix (node, "gradientTransform", oval);
}

static void
write_paint (const Writer *writer, xmlNode *node, AnimLayer *shape, AnimShapePart part)
{
  g_autoptr (GArray) list = anim_shape_list_stops (shape, part, writer->time);
  const AnimShapeGradient *gradient = &anim_shape_get_figure (shape)->gradients[part];
  const AnimStop *stops = (AnimStop *) list->data;
  gboolean linear = anim_layer_get_setting (shape, ANIM_PART_PARAM (part)) == ANIM_PAINT_LINEAR;
  cairo_matrix_t matrix = anim_shape_get_gradient_matrix (shape, part, writer->time);

  if (list->len == 0)
    return;
  if (list->len == 1 || anim_affine_is_flat (matrix))
    {
      set_colour (node, anim_part_names[part], part == ANIM_FILL_PART ? "fill-opacity" : "stroke-opacity",
                  stops[list->len - 1].colour);
      return;
    }

  xmlNode *element = define (writer, linear ? "linearGradient" : "radialGradient", node, anim_part_names[part]);
  cairo_matrix_t box = anim_affine_onto (anim_shape_measure (shape, writer->time, ANIM_NO_AFFINE));

  matrix = anim_affine_then (matrix, anim_affine_invert (box));
  if (linear)
    place_linear (element, matrix);
  else
    place_radial (element, matrix, gradient->focus);
  anim_xml_set_text (element, "gradientUnits",
                     anim_affine_is_flat (box) ? "userSpaceOnUse" : "objectBoundingBox");
  anim_xml_set_text (element, "spreadMethod", anim_spread_names[gradient->spread]);
  for (guint i = 0; i < list->len; i++)
    {
      xmlNode *stop = anim_xml_add (element, "stop");

      anim_xml_set_number (stop, "offset", stops[i].offset);
      set_colour (stop, "stop-color", "stop-opacity", stops[i].colour);
    }
}

static void
set_choice (xmlNode *node, const char *attribute, AnimLayer *shape, int param)
{
  anim_xml_set_text (
      node, attribute,
      anim_kind_get_param (shape->kind, param)->choice_names[anim_layer_get_setting (shape, param)]);
}

static void
write_stroke (const Writer *writer, xmlNode *node, AnimLayer *shape)
{
  g_autoptr (GArray) dashes = anim_shape_list_dashes (shape, writer->time);

  write_paint (writer, node, shape, ANIM_STROKE_PART);
  anim_xml_set_number (node, "stroke-width",
                       anim_shape_get_number (shape, ANIM_SHAPE_STROKE_WIDTH, writer->time));
  anim_xml_set_number (node, "stroke-miterlimit",
                       anim_shape_get_number (shape, ANIM_SHAPE_MITRE_LIMIT, writer->time));
  set_choice (node, "stroke-linecap", shape, ANIM_SHAPE_CAPS);
  set_choice (node, "stroke-linejoin", shape, ANIM_SHAPE_JOINS);
  if (dashes->len == 0)
    return;
  for (double *dash = (double *) dashes->data; dash + 1 < (double *) dashes->data + dashes->len; dash += 2)
    if (dash[0] == 0 && dash[1] > SHORTEST_DASH)
      {
        dash[0] += SHORTEST_DASH;
        dash[1] -= SHORTEST_DASH;
      }
  anim_xml_set_numbers (node, "stroke-dasharray", (double *) dashes->data, (int) dashes->len);
  anim_xml_set_number (node, "stroke-dashoffset",
                       anim_shape_get_number (shape, ANIM_SHAPE_DASH_OFFSET, writer->time));
}

static xmlNode *
add_path (xmlNode *parent, GArray *spline)
{
  xmlNode *node = anim_xml_add (parent, "path");
  g_autofree char *data = anim_spline_to_string (spline);

  anim_xml_set_text (node, "d", data);
  return node;
}

static xmlNode *
add_outline (const Writer *writer, xmlNode *parent, AnimLayer *shape)
{
  g_autoptr (GArray) outline = anim_shape_ref_outline (shape, writer->time);
  gboolean is_rectangle = shape->kind == &anim_kind_rectangle;
  xmlNode *node = is_rectangle || shape->kind == &anim_kind_ellipse
                      ? anim_xml_add (parent, is_rectangle ? "rect" : "ellipse")
                      : NULL;
  AnimPoint size = node ? anim_shape_get_point (shape, ANIM_SHAPE_SIZE, writer->time) : (AnimPoint){ 0 };
  AnimPoint radius = { size.x / 2, size.y / 2 };

  if (is_rectangle)
    {
      anim_xml_set_number (node, "x", -radius.x);
      anim_xml_set_number (node, "y", -radius.y);
      anim_xml_set_number (node, "width", size.x);
      anim_xml_set_number (node, "height", size.y);
      radius.x = radius.y =
          fmin (fmin (radius.x, radius.y), anim_shape_get_number (shape, ANIM_SHAPE_CORNER, writer->time));
    }
  if (node)
    {
      anim_xml_set_number (node, "rx", radius.x);
      anim_xml_set_number (node, "ry", radius.y);
    }
  else
    node = add_path (parent, outline);
  anim_xml_set_text (node, "fill", "none");
  anim_xml_set_text (node, "fill-rule",
                     anim_layer_get_setting (shape, ANIM_SHAPE_EVEN_ODD) ? "evenodd" : "nonzero");
  return node;
}

/* Not every reader knows paint-order, so a stroke behind its fill is a shape of its own. */
static void
write_shape (const Writer *writer, xmlNode *parent, AnimLayer *shape, cairo_matrix_t around)
{
  const AnimFigure *figure = anim_shape_get_figure (shape);
  gboolean is_group = anim_shape_is_group (shape);
  gboolean is_split = !is_group && anim_layer_get_setting (shape, ANIM_SHAPE_STROKE_BEHIND);
  xmlNode *node = is_group || is_split ? anim_xml_add (parent, "g") : add_outline (writer, parent, shape);

  set_id (writer, node, shape->name);
  set_matrix (node, "transform", anim_affine_then (anim_shape_get_matrix (shape, writer->time), around));
  if (anim_layer_get_strength (shape, writer->time) < 1)
    anim_xml_set_number (node, "opacity", anim_layer_get_strength (shape, writer->time));
  if (is_group && figure->spline)
    anim_xml_set_text (add_path (define (writer, "clipPath", node, "clip-path"), figure->spline), "clip-rule",
                       figure->clips_even_odd ? "evenodd" : "nonzero");
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    write_shape (writer, node, anim_layer_get_child (shape, i), ANIM_NO_AFFINE);
  if (is_group)
    return;
  write_stroke (writer, is_split ? add_outline (writer, node, shape) : node, shape);
  write_paint (writer, is_split ? add_outline (writer, node, shape) : node, shape, ANIM_FILL_PART);
}

GBytes *
anim_svg_write (AnimShapes *shapes, AnimTime time, AnimBox page)
{
  g_autoptr (xmlDoc) xml = anim_xml_new ("svg");
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  xmlNode *root = xmlDocGetRootElement (xml);
  Writer writer = { anim_xml_add (root, "defs"), time, ids };
  AnimPoint size = anim_box_get_size (page);

  anim_xml_set_text (root, "xmlns", "http://www.w3.org/2000/svg");
  anim_xml_set_numbers (root, "viewBox", (double[]){ 0, 0, size.x, size.y }, 4);
  for (int side = 0; side < 2; side++)
    {
      g_autoptr (GString) length = g_string_new (NULL);

      anim_append_number (length, side ? size.y : size.x);
      anim_xml_set_text (root, side ? "height" : "width", g_string_append (length, "pt")->str);
    }
  for (int i = 0; shapes && i < anim_layer_count_children (shapes->root); i++)
    write_shape (&writer, root, anim_layer_get_child (shapes->root, i),
                 anim_affine_move (-page.low.x, -page.low.y));
  return anim_xml_dump (xml);
}

/* Fills, strokes and gradients. */
#include "base/error.h"
#include "io/svg/svg-reader.h"

#include <glib/gi18n-lib.h>

/* A gradient, and those that it takes what it lacks from. */
typedef struct
{
  const xmlNode *nodes[16];
  int count;
} Lineage;

static gboolean
is_gradient (const xmlNode *node)
{
  return anim_xml_is (node, "linearGradient") || anim_xml_is (node, "radialGradient");
}

static Lineage
trace_lineage (SvgReader *reader, const xmlNode *node)
{
  Lineage lineage = { 0 };

  while (is_gradient (node) && lineage.count < (int) G_N_ELEMENTS (lineage.nodes))
    {
      const char *link = anim_xml_text (node, "href", NULL);

      lineage.nodes[lineage.count++] = node;
      node = link ? svg_follow (reader, link) : NULL;
    }
  return lineage;
}

static const char *
inherit (const Lineage *lineage, const char *attribute, const char *fallback)
{
  for (int i = lineage->count - 1; i >= 0; i--)
    fallback = anim_xml_text (lineage->nodes[i], attribute, fallback);
  return fallback;
}

static GArray *
read_stops (SvgReader *reader, const Lineage *lineage, double opacity)
{
  GArray *stops = g_array_new (FALSE, FALSE, sizeof (AnimStop));
  const xmlNode *node = NULL;
  double offset = 0;

  for (int i = 0; i < lineage->count && !node; i++)
    node = anim_xml_child (lineage->nodes[i], "stop");

  SvgStyle around = node ? svg_style_in_place (reader, node->parent, (AnimPoint){ 1, 1 }) : (SvgStyle){ 0 };

  for (; node && svg_spend (reader, 1); node = anim_xml_next (node))
    {
      SvgStyle style = svg_style_of (reader, node, &around);
      AnimColour colour = svg_colour (reader, &style, style.of[SVG_STOP_COLOR]);

      colour.a *= opacity * svg_fraction (reader, style.of[SVG_STOP_OPACITY], 1);
      offset = fmax (offset, svg_fraction (reader, anim_xml_text (node, "offset", NULL), 0));
      g_array_append_vals (stops, &(AnimStop){ offset, colour }, 1);
      if (stops->len > ANIM_MAX_STOPS && !reader->error)
        anim_fail (&reader->error, ANIM_ERROR_LIMIT, _ ("A gradient can have at most %d stops"),
                   ANIM_MAX_STOPS);
    }
  return stops;
}

static AnimPoint
read_point (SvgReader *reader, const Lineage *lineage, const SvgStyle *units, const char *x, const char *y,
            AnimPoint fallback)
{
  return (AnimPoint){ svg_length (reader, units, inherit (lineage, x, NULL), SVG_ACROSS, fallback.x),
                      svg_length (reader, units, inherit (lineage, y, NULL), SVG_DOWN, fallback.y) };
}

static void
place_linear (SvgReader *reader, const Lineage *lineage, const SvgStyle *units, AnimShapeGradient *gradient)
{
  AnimPoint from = read_point (reader, lineage, units, "x1", "y1", (AnimPoint){ 0 });
  AnimPoint to = read_point (reader, lineage, units, "x2", "y2", (AnimPoint){ units->viewport.x, 0 });

  gradient->matrix =
      (cairo_matrix_t){ to.x - from.x, to.y - from.y, from.y - to.y, to.x - from.x, from.x, from.y };
}

static void
place_radial (SvgReader *reader, const Lineage *lineage, const SvgStyle *units, AnimShapeGradient *gradient)
{
  AnimPoint centre = read_point (reader, lineage, units, "cx", "cy",
                                 (AnimPoint){ units->viewport.x / 2, units->viewport.y / 2 });
  AnimPoint focus = read_point (reader, lineage, units, "fx", "fy", centre);
  double radius = fmax (0, svg_length (reader, units, inherit (lineage, "r", "50%"), SVG_SLANTED, 0));
  double reach = fmax (radius, hypot (focus.x - centre.x, focus.y - centre.y) / 0.999);

  gradient->matrix = (cairo_matrix_t){ radius, 0, 0, radius, centre.x, centre.y };
  if (reach > 0)
    gradient->focus = (AnimPoint){ (focus.x - centre.x) / reach, (focus.y - centre.y) / reach };
  if (svg_length (reader, units, inherit (lineage, "fr", NULL), SVG_SLANTED, 0) != 0)
    svg_note (reader, _ ("“%s” is not supported, so what has it is drawn without"), "fr");
}

static void
set_gradient (SvgReader *reader, AnimLayerDraft *shape, AnimShapePart part, const xmlNode *node,
              const SvgStyle *style, AnimPoint origin)
{
  Lineage lineage = trace_lineage (reader, node);
  double opacity =
      svg_fraction (reader, style->of[part == ANIM_FILL_PART ? SVG_FILL_OPACITY : SVG_STROKE_OPACITY], 1);
  g_autoptr (GArray) stops = read_stops (reader, &lineage, opacity);
  gboolean linear = anim_xml_is (node, "linearGradient");
  int param = ANIM_PART_PARAM (part);
  SvgStyle units = *style;

  if (stops->len == 0)
    return;
  anim_layer_draft_set_number (shape, param,
                               stops->len == 1 ? ANIM_PAINT_COLOUR
                               : linear        ? ANIM_PAINT_LINEAR
                                               : ANIM_PAINT_RADIAL);
  anim_layer_draft_set_value (shape, param + 1,
                              anim_value_from_colour (g_array_index (stops, AnimStop, 0).colour));
  anim_layer_draft_set_value (shape, param + 2,
                              anim_value_from_colour (g_array_index (stops, AnimStop, stops->len - 1).colour));

  AnimShapeGradient *gradient = &anim_shape_draft_edit_figure (shape)->gradients[part];

  gradient->placed = TRUE;
  gradient->stops = g_steal_pointer (&stops);
  gradient->spread = svg_keyword (reader, inherit (&lineage, "spreadMethod", NULL), "pad repeat reflect");
  gradient->follows_box =
      svg_keyword (reader, inherit (&lineage, "gradientUnits", NULL), "objectBoundingBox userSpaceOnUse") == 0;
  if (gradient->follows_box)
    units.viewport = (AnimPoint){ 1, 1 };
  (linear ? place_linear : place_radial) (reader, &lineage, &units, gradient);
  gradient->matrix = anim_affine_then (gradient->matrix,
                                       svg_transform (reader, inherit (&lineage, "gradientTransform", NULL)));
  if (!gradient->follows_box)
    gradient->matrix = anim_affine_then (gradient->matrix, anim_affine_move (-origin.x, -origin.y));
}

static void
set_paint (SvgReader *reader, AnimLayerDraft *shape, AnimShapePart part, const SvgStyle *style,
           AnimPoint origin)
{
  SvgProperty property = part == ANIM_FILL_PART ? SVG_FILL : SVG_STROKE;
  const char *value = style->of[property] ? style->of[property] : part == ANIM_FILL_PART ? "black" : "none";
  const xmlNode *server = g_str_has_prefix (value, "url(") ? svg_follow (reader, value) : NULL;

  anim_layer_draft_set_number (shape, ANIM_PART_PARAM (part), ANIM_PAINT_NONE);
  anim_layer_draft_set_value (shape, ANIM_PART_PARAM (part) + 1, (AnimValue){ { 0, 0, 0, 1 } });
  if (is_gradient (server))
    {
      set_gradient (reader, shape, part, server, style, origin);
      return;
    }
  if (server)
    svg_note (reader, _ ("<%s> is not supported, and was left out"), (const char *) server->name);
  if (g_str_has_prefix (value, "url(")) /* a colour may follow, to use in its place */
    {
      value += strcspn (value, ")");
      value += strspn (value, ") ");
    }
  if (!*value || g_str_equal (value, "none"))
    return;

  AnimColour colour = svg_colour (reader, style, value);

  colour.a *= svg_fraction (reader, style->of[property + 1], 1);
  anim_layer_draft_set_number (shape, ANIM_PART_PARAM (part), ANIM_PAINT_COLOUR);
  anim_layer_draft_set_value (shape, ANIM_PART_PARAM (part) + 1, anim_value_from_colour (colour));
}

static void
set_dashes (SvgReader *reader, AnimLayerDraft *shape, const SvgStyle *style)
{
  g_autoptr (GArray) dashes = svg_list_lengths (reader, style, style->of[SVG_DASHARRAY], SVG_SLANTED);
  gboolean valid = dashes->len <= ANIM_MAX_DASHES / 2;

  for (guint i = 0, count = dashes->len; valid && i < count; i++)
    {
      double length = g_array_index (dashes, double, i);

      valid = length >= 0;
      if (count % 2 == 1)
        g_array_append_val (dashes, length);
    }
  if (!valid)
    svg_note_value (reader, style->of[SVG_DASHARRAY]);
  if (!valid || dashes->len == 0)
    return;
  anim_layer_draft_set_number (shape, ANIM_SHAPE_DASH, g_array_index (dashes, double, 0));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_GAP, g_array_index (dashes, double, 1));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_DASH_OFFSET,
                               svg_length (reader, style, style->of[SVG_DASHOFFSET], SVG_SLANTED, 0));
  if (dashes->len > 2)
    anim_shape_draft_edit_figure (shape)->more_dashes = g_array_ref (g_array_remove_range (dashes, 0, 2));
}

void
svg_paint_shape (SvgReader *reader, AnimLayerDraft *shape, const SvgStyle *style, AnimPoint origin)
{
  const char *order = style->of[SVG_PAINT_ORDER] ? style->of[SVG_PAINT_ORDER] : "";
  const char *stroke = strstr (order, "stroke");
  const char *fill = strstr (order, "fill");

  for (int part = 0; part < ANIM_N_PARTS; part++)
    set_paint (reader, shape, part, style, origin);
  set_dashes (reader, shape, style);
  anim_layer_draft_set_number (shape, ANIM_SHAPE_STROKE_WIDTH,
                               svg_length (reader, style, style->of[SVG_STROKE_WIDTH], SVG_SLANTED, 1));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_MITRE_LIMIT,
                               svg_length (reader, style, style->of[SVG_MITERLIMIT], SVG_SLANTED, 4));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_CAPS,
                               svg_keyword (reader, style->of[SVG_LINECAP], "butt round square"));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_JOINS,
                               svg_keyword (reader, style->of[SVG_LINEJOIN], "miter round bevel"));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_EVEN_ODD,
                               svg_keyword (reader, style->of[SVG_FILL_RULE], "nonzero evenodd"));
  anim_layer_draft_set_number (shape, ANIM_SHAPE_STROKE_BEHIND, stroke && (!fill || stroke < fill));
}

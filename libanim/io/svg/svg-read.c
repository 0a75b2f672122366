/* Reads an SVG document. */
#include "base/error.h"
#include "base/text.h"
#include "doc/shape-geometry.h"
#include "io/svg/svg-reader.h"

#include <glib/gi18n-lib.h>
#include <libxml/entities.h>

#define MOST_NOTES 100
#define MOST_STEPS 10000000

void
svg_note (SvgReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = anim_text_format_line (format, arguments);
  va_end (arguments);

  if (reader->notes->len > MOST_NOTES
      || g_ptr_array_find_with_equal_func (reader->notes, text, g_str_equal, NULL))
    return;
  g_ptr_array_add (
      reader->notes,
      g_strdup (reader->notes->len < MOST_NOTES ? text : _ ("There is more than this list can hold")));
}

void
svg_note_value (SvgReader *reader, const char *value)
{
  svg_note (reader, _ ("The value “%.60s” could not be used"), value);
}

gboolean
svg_spend (SvgReader *reader, gsize steps)
{
  reader->n_steps += (gint64) steps;
  if (reader->n_steps > MOST_STEPS && !reader->error)
    anim_fail (&reader->error, ANIM_ERROR_LIMIT,
               _ ("The SVG has too many elements, references and style rules"));
  return !reader->error;
}

static void
survey (SvgReader *reader, const xmlNode *node)
{
  const char *id = anim_xml_text (node, "id", NULL);

  if (id && !g_hash_table_contains (reader->elements, id))
    g_hash_table_insert (reader->elements, (gpointer) id, (gpointer) node);
  if (svg_is_among ((const char *) node->name,
                    "animate animateTransform animateMotion animateColor set script"))
    svg_note (reader, _ ("<%s> is not supported, and was left out"), (const char *) node->name);
  if (anim_xml_is (node, "style"))
    {
      xmlChar *sheet = xmlNodeGetContent (node);

      svg_add_style_sheet (reader, sheet ? (const char *) sheet : "");
      xmlFree (sheet);
    }
  for (const xmlNode *child = node->children; child; child = child->next)
    if (svg_is_element (child))
      survey (reader, child);
}

/* Illustrator abbreviates its namespaces with entities, and nothing is lost by those. */
static gboolean
loses_entities (const xmlDoc *xml)
{
  for (const xmlNode *node = xml->intSubset ? xml->intSubset->children : NULL; node; node = node->next)
    if (node->type == XML_ENTITY_DECL
        && xmlStrncmp (((const xmlEntity *) node)->content, BAD_CAST "http://", 7) != 0)
      return TRUE;
  return FALSE;
}

static xmlDoc *
parse (GBytes *bytes, GError **error)
{
  g_autoptr (xmlDoc) xml = anim_xml_parse_picture (bytes, error);

  if (!xml || anim_xml_is (xmlDocGetRootElement (xml), "svg"))
    return g_steal_pointer (&xml);
  anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is not an SVG file"));
  return NULL;
}

/* A side that is missing, or a percentage, follows the viewBox. */
static AnimPoint
read_page_size (SvgReader *reader, const xmlNode *node, const AnimBox *view)
{
  const SvgStyle none = { .em = 16 };
  AnimPoint size = svg_point (reader, &none, node, "width", "height");
  AnimPoint inner = view ? anim_box_get_size (*view) : (AnimPoint){ 300, 150 };
  double scale = !view ? 1 : size.x > 0 ? size.x / inner.x : size.y > 0 ? size.y / inner.y : 1;

  return (AnimPoint){ size.x > 0 ? size.x : inner.x * scale, size.y > 0 ? size.y : inner.y * scale };
}

static cairo_matrix_t
fit_page (AnimPoint size, AnimSvgOptions options)
{
  double scale = options.scale > 0 ? options.scale : 1;

  if (options.fit.x == 0)
    return (cairo_matrix_t){ scale, 0, 0, scale, 0, 0 };
  scale = fmin (scale, fmin (options.fit.x / size.x, options.fit.y / size.y));
  return (cairo_matrix_t){ scale,
                           0,
                           0,
                           scale,
                           round ((options.fit.x - size.x * scale) / 2),
                           round ((options.fit.y - size.y * scale) / 2) };
}

/* A group that only holds all the rest would be in the way of selecting them. */
static void
lift_into (SvgReader *reader, AnimLayerDraft *root, AnimLayerDraft *shape, cairo_matrix_t matrix)
{
  g_autoptr (AnimLayerDraft) owned = shape;
  gboolean plain = anim_shape_is_group (shape) && !anim_shape_get_figure (shape)->spline
                   && anim_layer_get_strength (shape, ANIM_TIME_ZERO) == 1;

  if (!plain)
    {
      svg_transform_shape (reader, shape, matrix);
      anim_layer_draft_take_child (root, -1, g_steal_pointer (&owned));
      return;
    }
  matrix = anim_affine_then (anim_shape_get_matrix (shape, ANIM_TIME_ZERO), matrix);
  if (anim_layer_count_children (shape) == 1)
    lift_into (reader, root, g_ptr_array_steal_index (shape->children, 0), matrix);
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    {
      svg_transform_shape (reader, shape->children->pdata[i], matrix);
      anim_layer_draft_take_child (root, -1, anim_layer_ref (anim_layer_get_child (shape, i)));
    }
}

static void
read_page (SvgReader *reader, const xmlNode *node, AnimSvgOptions options, AnimSvg *svg)
{
  AnimBox view = ANIM_EMPTY_BOX;
  gboolean has_view = svg_view_box (reader, node, &view);
  AnimPoint size = read_page_size (reader, node, has_view ? &view : NULL);
  SvgStyle style = svg_style_in_place (reader, node, has_view ? anim_box_get_size (view) : size);
  AnimLayerDraft *all = svg_read_children (reader, node, &style);
  AnimLayerDraft *root = anim_shapes_root_new ();
  cairo_matrix_t matrix = anim_affine_then (has_view ? svg_fit_view_box (node, view, size) : ANIM_NO_AFFINE,
                                            svg_transform (reader, style.of[SVG_TRANSFORM]));
  AnimBox drawn = anim_shape_measure (all, ANIM_TIME_ZERO, matrix);
  double scale = options.scale > 0 ? options.scale : 1;

  if (!has_view && !anim_xml_text (node, "width", NULL) && !anim_box_is_empty (drawn))
    size = (AnimPoint){ fmax (drawn.high.x, 1), fmax (drawn.high.y, 1) };
  if (options.fit.x > 0
      && (fmin (drawn.low.x, drawn.low.y) < -1 || fmax (drawn.high.x - size.x, drawn.high.y - size.y) > 1))
    svg_note (reader, _ ("What lies beyond the edge of its page is not cut off"));
  if (style.of[SVG_CLIP_PATH] && !g_str_equal (style.of[SVG_CLIP_PATH], "none"))
    svg_note_value (reader, style.of[SVG_CLIP_PATH]);
  anim_layer_draft_set_number (all, ANIM_PARAM_OPACITY, 100 * svg_fraction (reader, style.of[SVG_OPACITY], 1));
  lift_into (reader, root, all, anim_affine_then (matrix, fit_page (size, options)));
  svg->root = root;
  svg->size = (AnimPoint){ size.x * scale, size.y * scale };
}

AnimSvg *
anim_svg_read (GBytes *bytes, AnimSvgOptions options, AnimId *inout_last_id, GError **error)
{
  g_autoptr (xmlDoc) xml = parse (bytes, error);

  if (!xml)
    return NULL;

  g_autoptr (AnimSvg) svg = g_new0 (AnimSvg, 1);
  g_autoptr (GHashTable) elements = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) rules =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) fonts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GStringChunk) strings = g_string_chunk_new (4096);
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  SvgReader reader = {
    *inout_last_id, elements, rules, fonts, strings, g_ptr_array_new_with_free_func (g_free), open
  };

  svg->notes = reader.notes;
  for (const xmlNode *node = xml->children; node; node = node->next)
    if (node->type == XML_PI_NODE && g_str_equal (node->name, "xml-stylesheet"))
      svg_note (&reader, _ ("A style sheet in another file was not applied"));
  if (loses_entities (xml))
    svg_note (&reader, _ ("Its XML entities are not expanded, so the text or style in them was left out"));
  survey (&reader, xmlDocGetRootElement (xml));
  read_page (&reader, xmlDocGetRootElement (xml), options, svg);
  *inout_last_id = reader.last_id;
  if (!reader.error)
    return g_steal_pointer (&svg);
  g_propagate_error (error, reader.error);
  return NULL;
}

void
anim_svg_free (AnimSvg *svg)
{
  g_clear_pointer (&svg->root, anim_layer_unref);
  g_ptr_array_unref (svg->notes);
  g_free (svg);
}

gboolean
anim_svg_fill_layer (const AnimSvg *svg, AnimLayerDraft *layer, AnimDocDraft *doc, GError **error)
{
  g_autoptr (AnimContent) content = anim_shapes_new_checked (anim_layer_ref (svg->root), error);

  if (!content)
    return FALSE;

  anim_layer_draft_take_still (layer,
                               anim_drawing_new_with_content (anim_doc_draft_new_id (doc), "1", content));
  return TRUE;
}

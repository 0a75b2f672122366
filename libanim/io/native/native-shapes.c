/* Stores the shapes of a vector drawing. */
#include "base/error.h"
#include "doc/shapes.h"
#include "io/image-file.h"
#include "io/native/native.h"
#include "vector/path-data.h"

#include <glib/gi18n-lib.h>

static void
write_gradient (xmlNode *parent, const AnimShapeGradient *gradient, AnimShapePart part)
{
  const cairo_matrix_t *m = &gradient->matrix;

  if (!gradient->placed && !gradient->stops)
    return;

  xmlNode *node = anim_xml_add (parent, "gradient");

  anim_xml_set_text (node, "of", anim_part_names[part]);
  anim_xml_set_text (node, "spread", anim_spread_names[gradient->spread]);
  anim_xml_set_numbers (node, "focus", (double[]){ gradient->focus.x, gradient->focus.y }, 2);
  anim_xml_set_number (node, "follows-box", gradient->follows_box);
  if (gradient->placed)
    anim_xml_set_numbers (node, "matrix", (double[]){ m->xx, m->yx, m->xy, m->yy, m->x0, m->y0 }, 6);
  for (guint i = 0; gradient->stops && i < gradient->stops->len; i++)
    {
      const AnimStop *stop = &g_array_index (gradient->stops, AnimStop, i);
      xmlNode *element = anim_xml_add (node, "stop");

      anim_xml_set_number (element, "offset", stop->offset);
      anim_xml_set_numbers (element, "colour", anim_value_from_colour (stop->colour).v, 4);
    }
}

static void
write_spline (xmlNode *node, const char *attribute, GArray *spline)
{
  g_autofree char *data = spline ? anim_spline_to_string (spline) : NULL;

  if (data)
    anim_xml_set_text (node, attribute, data);
}

static void
write_figure (const NativeWriter *writer, xmlNode *node, const AnimFigure *figure)
{
  if (figure->lettering.text)
    {
      anim_xml_set_text (node, "text", figure->lettering.text);
      anim_xml_set_text (node, "font", figure->lettering.font);
      anim_xml_set_text (node, "align", anim_align_names[figure->lettering.align]);
      anim_xml_set_number (node, "spacing", figure->lettering.spacing);
    }
  else
    write_spline (node, "outline", figure->spline);
  write_spline (node, "texture", figure->texture);
  if (figure->image && g_bytes_get_size (figure->image->bytes) > 0)
    native_write_entry (writer, node, "image", figure->image->bytes);
  if (figure->origin)
    native_write_path (node, "origin", figure->origin);
  for (guint i = 0; figure->forms && i < figure->forms->len; i++)
    write_figure (writer, anim_xml_add (node, "form"), figure->forms->pdata[i]);
  if (figure->clips_even_odd)
    anim_xml_set_number (node, "clips-even-odd", TRUE);
  for (int part = 0; part < ANIM_N_PARTS; part++)
    write_gradient (node, &figure->gradients[part], part);
  for (guint i = 0; figure->more_dashes && i < figure->more_dashes->len; i++)
    anim_xml_set_number (anim_xml_add (node, "dash"), "length", g_array_index (figure->more_dashes, double, i));
}

static void write_children (const NativeWriter *writer, xmlNode *parent, AnimLayer *group);

static void
write_shape (const NativeWriter *writer, xmlNode *parent, gconstpointer group, int index)
{
  AnimLayer *shape = anim_layer_get_child (group, index);
  xmlNode *node = anim_xml_add (parent, "shape");

  anim_xml_set_text (node, "kind", shape->kind->name);
  anim_xml_set_number (node, "id", shape->id);
  anim_xml_set_text (node, "name", shape->name);
  native_write_params (writer, node, shape);
  if (shape->mixes_in_oklab)
    anim_xml_set_number (node, "oklab", TRUE);
  write_figure (writer, node, anim_shape_get_figure (shape));
  write_children (writer, node, shape);
}

static void
write_children (const NativeWriter *writer, xmlNode *parent, AnimLayer *group)
{
  writer->write_list (
      writer, parent,
      &(NativeList){ group, anim_layer_count_children (group), native_identify_child, write_shape });
}

static void
write_shapes (const NativeWriter *writer, xmlNode *node, AnimContent *content)
{
  write_children (writer, node, ((AnimShapes *) content)->root);
}

static void
read_gradient (const xmlNode *node, AnimFigure *figure, GError **error)
{
  AnimShapeGradient *gradient = &figure->gradients[native_read_choice (node, "of", anim_part_names, error)];
  double m[6] = { 1, 0, 0, 1, 0, 0 };
  double focus[2] = { 0 };

  anim_xml_numbers (node, "matrix", m, 6, error);
  anim_xml_numbers (node, "focus", focus, 2, error);
  g_clear_pointer (&gradient->stops, g_array_unref);
  *gradient = (AnimShapeGradient){ anim_xml_text (node, "matrix", NULL) != NULL,
                                   anim_xml_int (node, "follows-box", FALSE, FALSE, TRUE, error),
                                   { m[0], m[1], m[2], m[3], m[4], m[5] },
                                   { focus[0], focus[1] },
                                   native_read_choice (node, "spread", anim_spread_names, error) };
  if (anim_xml_child (node, "stop"))
    gradient->stops = g_array_new (FALSE, FALSE, sizeof (AnimStop));
  for (const xmlNode *stop = anim_xml_child (node, "stop"); gradient->stops && stop && !*error;
       stop = anim_xml_next (stop))
    {
      const AnimParamSpec *spec = anim_kind_get_param (&anim_kind_path, ANIM_SHAPE_FILL);
      AnimValue colour = { 0 };

      anim_xml_numbers (stop, "colour", colour.v, 4, error);
      g_array_append_vals (gradient->stops,
                           &(AnimStop){ anim_xml_number (stop, "offset", 0, error),
                                        anim_value_to_colour (anim_param_spec_clamp (spec, colour)) },
                           1);
      if (gradient->stops->len > ANIM_MAX_STOPS && !*error)
        anim_fail (error, ANIM_ERROR_LIMIT, _ ("A gradient can have at most %d stops"), ANIM_MAX_STOPS);
    }
}

static void
read_dashes (const xmlNode *node, AnimFigure *figure, GError **error)
{
  if (anim_xml_child (node, "dash"))
    figure->more_dashes = g_array_new (FALSE, FALSE, sizeof (double));
  for (const xmlNode *dash = anim_xml_child (node, "dash"); figure->more_dashes && dash;
       dash = anim_xml_next (dash))
    {
      double length = anim_xml_number (dash, "length", 0, error);

      if (length < 0 || figure->more_dashes->len == ANIM_MAX_DASHES)
        anim_xml_reject (dash, "length", error);
      g_array_append_val (figure->more_dashes, length);
    }
}

/* Lends it. An image shape without an entry has a placeholder. */
static AnimImage *
read_image (NativeReader *reader, const char *entry, GError **error)
{
  AnimContent *image = g_hash_table_lookup (reader->images, entry);
  g_autoptr (GBytes) bytes =
      !image && *entry ? reader->read_entry (reader, entry, ANIM_MAX_CLIP_BYTES, error) : NULL;

  if (image || *error)
    return (AnimImage *) image;
  image = bytes ? anim_image_decode (bytes, error) : &anim_image_draft_new (NULL)->content;
  g_hash_table_insert (reader->images, g_strdup (entry), (gpointer) image);
  return (AnimImage *) image;
}

static void
read_figure (NativeReader *reader, const xmlNode *node, AnimLayerDraft *shape, GError **error)
{
  AnimFigure *figure = anim_shape_draft_edit_figure (shape);
  const char *outline = anim_xml_text (node, "outline", NULL);
  AnimLettering lettering = { (char *) anim_xml_text (node, "text", ""),
                              (char *) anim_xml_text (node, "font", ""),
                              native_read_choice (node, "align", anim_align_names, error),
                              anim_xml_number (node, "spacing", 0, error) };

  figure->clips_even_odd = anim_xml_int (node, "clips-even-odd", FALSE, FALSE, TRUE, error);
  for (const xmlNode *gradient = anim_xml_child (node, "gradient"); gradient;
       gradient = anim_xml_next (gradient))
    read_gradient (gradient, figure, error);
  read_dashes (node, figure, error);
  figure->origin = g_uri_unescape_string (anim_xml_text (node, "origin", NULL), NULL);
  if (!*error && anim_xml_text (node, "texture", NULL))
    anim_spline_parse (figure->texture = anim_spline_new (), anim_xml_text (node, "texture", ""), error);
  if (!*error && (shape->kind == &anim_kind_image || figure->texture))
    figure->image = (AnimImage *) anim_content_ref (
        (AnimContent *) read_image (reader, anim_xml_text (node, "image", ""), error));
  if (!*error && shape->kind == &anim_kind_text)
    anim_shape_draft_set_lettering (shape, &lettering, error);
  else if (!*error && outline)
    anim_spline_parse (figure->spline = anim_spline_new (), outline, error);
}

static void
read_forms (NativeReader *reader, const xmlNode *node, AnimLayerDraft *shape, GError **error)
{
  for (const xmlNode *form = anim_xml_child (node, "form"); form && !*error; form = anim_xml_next (form))
    {
      g_autoptr (AnimLayerDraft) other = anim_shape_draft_new (shape->kind, ANIM_NO_ID, "");
      GPtrArray *forms = anim_shape_get_figure (shape)->forms;

      read_figure (reader, form, other, error);
      if (forms && forms->len >= ANIM_MAX_FORMS && !*error)
        anim_fail (error, ANIM_ERROR_LIMIT, _ ("A shape can have at most %d forms"), ANIM_MAX_FORMS);
      anim_shape_draft_add_form (shape, other);
    }
}

static void
read_children (NativeReader *reader, const xmlNode *parent, AnimLayerDraft *group, GError **error)
{
  for (const xmlNode *node = anim_xml_child (parent, "shape"); node && !*error; node = anim_xml_next (node))
    {
      const AnimKind *kind = anim_shape_kind_find (anim_xml_text (node, "kind", NULL));

      if (!kind || !anim_shape_is_group (group))
        {
          anim_xml_reject (node, "kind", error);
          return;
        }

      AnimLayerDraft *shape = anim_shape_draft_new (kind, native_read_new_id (reader, node, error),
                                                    anim_xml_text (node, "name", ""));

      native_read_params (node, shape, error);
      shape->mixes_in_oklab = anim_xml_int (node, "oklab", FALSE, FALSE, TRUE, error);
      read_figure (reader, node, shape, error);
      read_forms (reader, node, shape, error);
      read_children (reader, node, shape, error);
      anim_layer_draft_take_child (group, -1, shape);
    }
}

static AnimContent *
read_shapes (NativeReader *reader, const xmlNode *node, GError **error)
{
  g_autoptr (AnimLayerDraft) root = anim_shapes_root_new ();

  read_children (reader, node, root, error);
  return *error ? NULL : anim_shapes_new_checked (g_steal_pointer (&root), error);
}

const NativeContent native_shapes = { &anim_content_shapes, read_shapes, write_shapes };

static void
check_fonts (AnimOpened *opened, AnimLayer *node, GHashTable *seen)
{
  const AnimLettering *lettering = &anim_shape_get_figure (node)->lettering;

  if (lettering->font && g_hash_table_add (seen, lettering->font) && !anim_lettering_has_font (lettering))
    anim_opened_warn (opened, _ ("The font “%.80s” is not installed, so another stands in"), lettering->font);
  for (int i = 0; i < anim_layer_count_children (node); i++)
    check_fonts (opened, anim_layer_get_child (node, i), seen);
  for (guint i = 0; node->sheet && i < node->sheet->drawings->len; i++)
    if (anim_drawing_get_shapes (node->sheet->drawings->pdata[i]))
      check_fonts (opened, anim_drawing_get_shapes (node->sheet->drawings->pdata[i])->root, seen);
}

void
native_warn_of_fonts (AnimOpened *opened)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  check_fonts (opened, opened->doc->root, seen);
}

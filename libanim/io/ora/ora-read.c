#include "base/error.h"
#include "base/text.h"
#include "io/cels/cel-reader.h"
#include "io/ora/ora.h"
#include "io/xml.h"

#include <glib/gi18n-lib.h>

gboolean
ora_recognise (const AnimInput *input)
{
  g_autoptr (GBytes) type = input->zip ? anim_zip_read (input->zip, "mimetype", 100, NULL) : NULL;
  g_autofree char *text = type ? g_strndup (g_bytes_get_data (type, NULL), g_bytes_get_size (type)) : NULL;

  return text ? strstr (text, ORA_MIME_TYPE) != NULL : input->zip && anim_zip_has (input->zip, ORA_STACK);
}

static gboolean
says (const xmlNode *node, const char *attribute, const char *value)
{
  return g_ascii_strcasecmp (anim_xml_text (node, attribute, ""), value) == 0;
}

/* Older programs spell some modes in other ways. */
static const char *
get_blend_name (const xmlNode *node)
{
  static const char *const spellings[][2] = {
    { ORA_ATOP, "svg:src-over" },
    { "svg:add", "svg:plus" },
    { "svg:exclusion", "krita:exclusion" },
    { "krita:erase", "svg:dst-out" },
    { "krita:linear_dodge", "svg:plus" },
    { "krita:soft_light_svg", "svg:soft-light" },
    { "krita:hard_light", "svg:hard-light" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (says (node, "composite-op", spellings[i][0]))
      return spellings[i][1];
  return anim_xml_text (node, "composite-op", "svg:src-over");
}

static void
read_style (CelReader *reader, const xmlNode *node, AnimLayerDraft *layer)
{
  anim_layer_draft_set_number (layer, ANIM_PARAM_OPACITY,
                               100 * anim_xml_number (node, "opacity", 1, &reader->error));
  anim_layer_draft_set_number (layer, ANIM_PARAM_VISIBLE, !says (node, "visibility", "hidden"));
  anim_layer_draft_set_number (layer, ANIM_PARAM_LOCKED, says (node, "edit-locked", "true"));
  anim_layer_draft_set_number (layer, ANIM_PARAM_INHERIT_ALPHA,
                               says (node, "alpha-preserve", "true") || says (node, "composite-op", ORA_ATOP));
  cel_reader_set_blend (reader, layer, get_blend_name (node), ora_name_blend);
  if (says (node, "selected", "true"))
    reader->opened->cursor.layer = layer->id;
}

static void
read_layer (CelReader *reader, const xmlNode *node, AnimLayerDraft *parent, int depth)
{
  const char *name = anim_xml_text (node, "name", "");
  CelEntry entry = { .name = "", .wanted = anim_xml_text (node, "src", ""), .opacity = 1 };
  gboolean is_svg = anim_path_has_extension (entry.wanted, "svg");
  AnimLayerDraft *layer = is_svg ? cel_reader_add_svg (reader, parent, name, entry.wanted, depth)
                                 : cel_reader_add_layer (reader, parent, &anim_kind_paint, name, depth);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (CelEntry));

  if (!layer)
    return;
  read_style (reader, node, layer);
  entry.corner = (AnimPoint){ anim_xml_number (node, "x", 0, &reader->error),
                              anim_xml_number (node, "y", 0, &reader->error) };
  if (is_svg)
    anim_layer_draft_set_value (layer, ANIM_PARAM_OFFSET, (AnimValue){ { entry.corner.x, entry.corner.y } });
  else if (!reader->error && (entry.file = cel_files_get (reader->files, entry.wanted, &reader->error)))
    cel_reader_fill_layer (reader, layer, g_array_append_val (entries, entry), FALSE);
}

static void read_children (CelReader *reader, const xmlNode *stack, AnimLayerDraft *parent, int depth);

/* As in Krita, it passes through unless it says otherwise, and its own x and y mean nothing. */
static void
read_group (CelReader *reader, const xmlNode *node, AnimLayerDraft *parent, int depth)
{
  AnimLayerDraft *group =
      cel_reader_add_layer (reader, parent, &anim_kind_group, anim_xml_text (node, "name", ""), depth);

  if (!group)
    return;
  read_style (reader, node, group);
  anim_layer_draft_set_number (group, ANIM_GROUP_PARAM_PASS_THROUGH,
                               !says (node, "isolation", "isolate")
                                   && group->params[ANIM_PARAM_OPACITY].value.v[0] == 100
                                   && anim_layer_get_setting (group, ANIM_PARAM_BLEND) == ANIM_BLEND_NORMAL
                                   && !anim_layer_get_setting (group, ANIM_PARAM_INHERIT_ALPHA));
  read_children (reader, node, group, depth + 1);
}

static void
read_children (CelReader *reader, const xmlNode *stack, AnimLayerDraft *parent, int depth)
{
  for (const xmlNode *node = stack->last; node && !reader->error; node = node->prev)
    if (anim_xml_is (node, "stack"))
      read_group (reader, node, parent, depth);
    else if (anim_xml_is (node, "layer"))
      read_layer (reader, node, parent, depth);
    else if (node->type == XML_ELEMENT_NODE)
      anim_opened_warn (reader->opened, _ ("“%s” is left out: layers of the type “%s” are not supported"),
                        anim_xml_text (node, "name", ""), (const char *) node->name);
}

gboolean
ora_read (const AnimInput *input, AnimOpened *opened, GError **error)
{
  g_autoptr (xmlDoc) xml = anim_xml_read (input->zip, ORA_STACK, error);
  const xmlNode *image = xml ? xmlDocGetRootElement (xml) : NULL;
  const xmlNode *stack = anim_xml_child (image, "stack");

  if (!xml)
    return FALSE;
  if (!anim_xml_is (image, "image") || !stack)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The part “%s” describes no stack of layers"), ORA_STACK);

  CelReader reader = cel_reader_begin (input->path, input->zip, opened);
  int width = anim_xml_int (image, "w", 0, 0, G_MAXINT, &reader.error);
  int height = anim_xml_int (image, "h", 0, 0, G_MAXINT, &reader.error);

  if (!reader.error && anim_doc_check_size (width, height, &reader.error))
    {
      reader.doc->width = width;
      reader.doc->height = height;
      read_children (&reader, stack, reader.root, 0);
    }
  opened->has_no_rate = TRUE;
  return cel_reader_end (&reader, error);
}

/* The elements and entries of a Krita document that is being written. */
#include "base/text.h"
#include "io/kra/kra-writer.h"

void
kra_note (KraWriter *writer, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *line = anim_text_format_line (format, arguments);
  va_end (arguments);

  if (g_hash_table_add (writer->noted, g_strdup (line)))
    g_ptr_array_add (writer->notes, g_steal_pointer (&line));
}

char *
kra_dup_uuid (AnimId id)
{
  return g_strdup_printf ("{7e9ba400-0000-4000-8000-%012x}", id);
}

/* A group's masks are listed among its layers. */
static xmlNode *
provide_list (xmlNode *owner)
{
  const char *name =
      g_str_equal (anim_xml_text (owner, "nodetype", "grouplayer"), "grouplayer") ? "layers" : "masks";
  xmlNode *list = anim_xml_child (owner, name);

  return list ? list : anim_xml_add (owner, name);
}

KraNode *
kra_add_node (KraWriter *writer, KraNode *parent, const char *nodetype, const char *name, AnimId id)
{
  const char *element = g_str_has_suffix (nodetype, "mask") ? "mask" : "layer";
  gboolean first = id != ANIM_NO_ID && g_hash_table_add (writer->written, GUINT_TO_POINTER (id));
  g_autofree char *uuid = kra_dup_uuid (first ? id : anim_doc_draft_new_id (writer->scratch));
  xmlNode *list = provide_list (parent->xml);
  KraNode *node = g_new0 (KraNode, 1);

  g_ptr_array_add (writer->nodes, node);
  node->xml = anim_xml_add (list, element);
  if (list->children != node->xml)
    xmlAddPrevSibling (list->children, node->xml);
  node->file = g_strdup_printf ("%s%u", element, writer->nodes->len);
  node->origin = parent->origin;
  node->transformed = parent->transformed;
  node->buried = parent->buried || g_str_equal (anim_xml_text (parent->xml, "visible", "1"), "0");
  if (first && node->buried)
    g_hash_table_add (writer->buried, GUINT_TO_POINTER (id));
  anim_xml_set_text (node->xml, "nodetype", nodetype);
  anim_xml_set_text (node->xml, "name", name);
  anim_xml_set_text (node->xml, "filename", node->file);
  anim_xml_set_text (node->xml, "uuid", uuid);
  anim_xml_set_number (node->xml, "visible", TRUE);
  anim_xml_set_number (node->xml, "x", 0);
  anim_xml_set_number (node->xml, "y", 0);
  if (first && id == writer->current)
    anim_xml_set_text (node->xml, "selected", "true");
  return node;
}

void
kra_node_free (KraNode *node)
{
  g_clear_pointer (&node->keys, xmlFreeDoc);
  g_free (node->file);
  g_free (node);
}

xmlDoc *
kra_xml_new (const char *root)
{
  xmlDoc *xml = anim_xml_new (root);

  xmlCreateIntSubset (xml, BAD_CAST root, NULL, NULL);
  return xml;
}

xmlNode *
kra_add_value (xmlNode *parent, const char *name, double value)
{
  xmlNode *element = anim_xml_add (parent, name);

  anim_xml_set_text (element, "type", "value");
  anim_xml_set_number (element, "value", value);
  return element;
}

xmlNode *
kra_add_point (xmlNode *parent, const char *name, AnimPoint point)
{
  xmlNode *element = anim_xml_add (parent, name);

  anim_xml_set_text (element, "type", "pointf");
  anim_xml_set_number (element, "x", point.x);
  anim_xml_set_number (element, "y", point.y);
  return element;
}

void
kra_add_entry (KraWriter *writer, const KraNode *node, const char *suffix, GBytes *bytes)
{
  g_autofree char *name = g_strconcat (KRA_IMAGE_NAME "/layers/", node->file, suffix, NULL);

  anim_zip_writer_add (writer->zip, name, bytes, TRUE);
}

void
kra_add_xml_entry (KraWriter *writer, const KraNode *node, const char *suffix, xmlDoc *xml)
{
  g_autoptr (GBytes) bytes = anim_xml_dump (xml);

  kra_add_entry (writer, node, suffix, bytes);
}

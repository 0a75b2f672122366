#include "io/xml.h"

#include "base/error.h"
#include "base/limits.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>
#include <math.h>

static gpointer
init_parser (gpointer unused)
{
  xmlInitParser ();
  return NULL;
}

xmlDoc *
anim_xml_parse_with (GBytes *bytes, const char *name, int options, GError **error)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, init_parser, NULL);

  xmlParserCtxt *parser = xmlNewParserCtxt ();
  xmlDoc *doc = xmlCtxtReadMemory (parser, g_bytes_get_data (bytes, NULL), (int) g_bytes_get_size (bytes), NULL,
                                   NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | options);
  const xmlError *cause = xmlCtxtGetLastError (parser);

  if (!doc)
    {
      g_autofree char *message = g_utf8_make_valid (cause && cause->message ? cause->message : "", -1);
      int line = cause ? cause->line : 1;

      g_strstrip (g_strdelimit (message, "\n", ' '));
      if (name)
        anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The part “%s” is not valid XML: line %d: %s"), name, line,
                   message);
      else
        anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is not valid XML: line %d: %s"), line, message);
    }
  xmlFreeParserCtxt (parser);
  return doc;
}

xmlDoc *
anim_xml_parse (GBytes *bytes, const char *name, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (name, -1);
  g_autoptr (xmlDoc) doc = anim_xml_parse_with (bytes, shown, XML_PARSE_NOBLANKS, error);

  if (doc && doc->intSubset && doc->intSubset->entities)
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                 _ ("The part “%s” declares XML entities, which are not allowed"), shown);
      return NULL;
    }
  return g_steal_pointer (&doc);
}

xmlDoc *
anim_xml_read (AnimZip *zip, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = anim_zip_read (zip, name, ANIM_MAX_XML_BYTES, error);

  return bytes ? anim_xml_parse (bytes, name, error) : NULL;
}

gboolean
anim_xml_is (const xmlNode *node, const char *name)
{
  return node && node->type == XML_ELEMENT_NODE && g_str_equal ((const char *) node->name, name);
}

static xmlNode *
find_from (xmlNode *node, const char *name)
{
  while (node && !anim_xml_is (node, name))
    node = node->next;
  return node;
}

xmlNode *
anim_xml_child (const xmlNode *node, const char *name)
{
  return node ? find_from (node->children, name) : NULL;
}

xmlNode *
anim_xml_next (const xmlNode *node)
{
  return find_from (node->next, (const char *) node->name);
}

const char *
anim_xml_text (const xmlNode *node, const char *attribute, const char *fallback)
{
  for (const xmlAttr *at = node ? node->properties : NULL; at; at = at->next)
    if (g_str_equal ((const char *) at->name, attribute))
      return at->children && at->children->content ? (const char *) at->children->content : "";
  return fallback;
}

void
anim_xml_reject (const xmlNode *node, const char *attribute, GError **error)
{
  const char *text = anim_xml_text (node, attribute, "");
  g_autofree char *start = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), 40));

  if (!*error)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("“%s” is not a possible value for “%s” of <%s>"), start, attribute,
               (const char *) node->name);
}

void
anim_xml_numbers (const xmlNode *node, const char *attribute, double *out_numbers, int count, GError **error)
{
  anim_xml_numbers_below (node, attribute, out_numbers, count, ANIM_XML_MAX_NUMBER, error);
}

void
anim_xml_numbers_below (const xmlNode *node, const char *attribute, double *out_numbers, int count,
                        double limit, GError **error)
{
  g_autofree char *text = g_strdup (anim_xml_text (node, attribute, NULL));
  char *at = text;

  if (!text)
    return;
  g_strstrip (g_strdelimit (text, ",", '.')); /* Krita has saved numbers in the user's locale */
  for (int i = 0; i < count; i++)
    {
      char *end = NULL;
      double number = g_ascii_strtod (at, &end);

      if (end == at || !(fabs (number) < limit) || *end != (i + 1 < count ? ' ' : '\0'))
        {
          anim_xml_reject (node, attribute, error);
          return;
        }
      out_numbers[i] = number;
      at = end;
    }
}

double
anim_xml_number (const xmlNode *node, const char *attribute, double fallback, GError **error)
{
  anim_xml_numbers (node, attribute, &fallback, 1, error);
  return fallback;
}

int
anim_xml_int (const xmlNode *node, const char *attribute, int fallback, int lowest, int highest, GError **error)
{
  double number = trunc (anim_xml_number (node, attribute, fallback, error));

  if (number >= lowest && number <= highest)
    return (int) number;
  if (!*error)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("“%s” of <%s> is %.0f, past the limits of %d to %d"), attribute,
               node ? (const char *) node->name : "", number, lowest, highest);
  return fallback;
}

xmlNode *
anim_xml_add (xmlNode *parent, const char *name)
{
  return xmlNewChild (parent, NULL, BAD_CAST name, NULL);
}

void
anim_xml_set_text (xmlNode *node, const char *attribute, const char *text)
{
  xmlSetProp (node, BAD_CAST attribute, BAD_CAST text);
}

void
anim_xml_set_numbers (xmlNode *node, const char *attribute, const double *numbers, int count)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < count; i++)
    {
      if (g_ascii_strtod (g_ascii_formatd (number, sizeof number, "%.15g", numbers[i]), NULL) != numbers[i])
        g_ascii_dtostr (number, sizeof number, numbers[i]);
      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", number);
    }
  anim_xml_set_text (node, attribute, text->str);
}

void
anim_xml_set_number (xmlNode *node, const char *attribute, double number)
{
  anim_xml_set_numbers (node, attribute, &number, 1);
}

GBytes *
anim_xml_dump (xmlDoc *xml)
{
  xmlChar *text = NULL;
  int size = 0;

  xmlDocDumpFormatMemoryEnc (xml, &text, &size, "UTF-8", TRUE);
  return g_bytes_new_with_free_func (text, (gsize) size, (GDestroyNotify) xmlFree, text);
}

#include "io/xml.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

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
  g_autofree char *start = anim_text_dup_start (text, 40);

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

xmlDoc *
anim_xml_new (const char *root)
{
  xmlDoc *xml = xmlNewDoc (BAD_CAST "1.0");

  xmlDocSetRootElement (xml, xmlNewNode (NULL, BAD_CAST root));
  return xml;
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

#include "io/xml-salvage.h"

#include "base/error.h"
#include "base/limits.h"

#include <glib/gi18n-lib.h>

#define MAX_DEPTH 250
#define MAX_ATTRIBUTES 64
#define MAX_ITEMS 2000000

/* libxml2's own recovery gives up on a tag at its first fault, and then puts what follows in the wrong parent.
 * This keeps every attribute that still looks like one. Text between tags is dropped. */
typedef struct
{
  xmlDoc *xml;
  xmlNode *open[MAX_DEPTH];
  int depth, n_items;
} Tree;

static gboolean
is_in_name (char letter)
{
  return g_ascii_isalnum (letter) || letter == '-' || letter == '_';
}

static char *
dup_name (const char *text)
{
  gsize length = 0;

  while (is_in_name (text[length]))
    length++;
  return g_strndup (text, length);
}

static char *
unescape (const char *value, gsize length)
{
  static const char *const escapes[][2] = { { "&lt;", "<" },   { "&gt;", ">" },  { "&quot;", "\"" },
                                            { "&apos;", "'" }, { "&#9;", "\t" }, { "&#10;", "\n" },
                                            { "&amp;", "&" } };
  GString *text = g_string_new_len (value, (gssize) length);

  for (char *at = text->str; *at; at++)
    *at = (guchar) *at < ' ' ? ' ' : *at;

  g_autofree char *raw = g_string_free (text, FALSE);
  char *plain = g_utf8_make_valid (raw, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (escapes) && strchr (plain, '&'); i++)
    {
      g_auto (GStrv) pieces = g_strsplit (plain, escapes[i][0], -1);

      g_free (plain);
      plain = g_strjoinv (escapes[i][1], pieces);
    }
  return plain;
}

static void
read_attributes (Tree *tree, xmlNode *node, const char *tag)
{
  const char *at = tag;

  for (int count = 0; count < MAX_ATTRIBUTES && (at = strstr (at, "=\"")); count++, tree->n_items++)
    {
      const char *start = at;
      const char *value = at + 2;

      while (start > tag && is_in_name (start[-1]))
        start--;
      at = strchr (value, '"');
      if (!at)
        return;

      g_autofree char *name = dup_name (start);
      g_autofree char *text = unescape (value, (gsize) (at - value));

      if (*name && !anim_xml_text (node, name, NULL))
        anim_xml_set_text (node, name, text);
      at -= at[-1] == '='; /* its own closing quote is lost, and that was the next one's opening */
    }
}

/* An end tag that matches nothing has lost its name, or its start. */
static void
close_element (Tree *tree, const char *name)
{
  int depth = tree->depth;

  while (depth > 0 && !anim_xml_is (tree->open[depth - 1], name))
    depth--;
  tree->depth = MAX (depth > 0 ? depth - 1 : tree->depth - 1, MIN (tree->depth, 1));
}

/* tag is what lies between the angle brackets. */
static void
read_tag (Tree *tree, const char *tag)
{
  g_autofree char *name = dup_name (tag + (*tag == '/'));

  if (*tag == '/')
    close_element (tree, name);
  if (*tag == '/' || !*name || tree->depth == MAX_DEPTH)
    return;

  xmlNode *node = tree->depth > 0 ? anim_xml_add (tree->open[tree->depth - 1], name)
                                  : xmlNewDocNode (tree->xml, NULL, BAD_CAST name, NULL);

  if (tree->depth == 0)
    xmlDocSetRootElement (tree->xml, node);
  read_attributes (tree, node, tag);
  if (tree->depth == 0 || !g_str_has_suffix (tag, "/"))
    tree->open[tree->depth++] = node;
}

/* A tag that is cut off would count as one with fewer attributes, so it is left out. */
static xmlDoc *
parse_remains (GBytes *remains)
{
  g_autoptr (xmlDoc) xml = xmlNewDoc (BAD_CAST "1.0");
  Tree tree = { xml };
  gsize size = 0;
  const char *text = g_bytes_get_data (remains, &size);
  gsize start = 0;

  for (gsize i = 0; i < size && tree.n_items < MAX_ITEMS; i++)
    {
      if (start > 0 && (text[i] == '>' || text[i] == '<'))
        {
          g_autofree char *tag = g_strndup (text + start, i - start);

          read_tag (&tree, tag);
          tree.n_items++;
          start = 0;
        }
      start = text[i] == '<' ? i + 1 : start;
    }
  return xmlDocGetRootElement (xml) ? g_steal_pointer (&xml) : NULL;
}

xmlDoc *
anim_xml_salvage (AnimZip *zip, const char *name, AnimDamage *damage, GError **error)
{
  g_autoptr (GError) failure = NULL;
  xmlDoc *xml = anim_xml_read (zip, name, &failure);

  if (xml)
    return xml;
  if (!damage || failure->code != ANIM_ERROR_DAMAGED)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }

  g_autoptr (GBytes) remains = anim_zip_read_remains (zip, name, ANIM_MAX_XML_BYTES);

  xml = parse_remains (remains);
  anim_damage_absorb (damage, &failure, "%s",
                      xml ? _ ("Some layers, keys or settings may be missing or wrong")
                          : _ ("Some layers, keys or settings are lost"));
  return xml;
}

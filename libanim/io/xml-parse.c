/* libxml2's parser, kept from fetching, from expanding entities and from its slow cases. */
#include "base/error.h"
#include "base/limits.h"
#include "io/xml.h"

#include <glib/gi18n-lib.h>
#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <libxml/parser.h>

/* libxml2 goes through all of these for each element. */
#define MOST_NAMESPACES 256 /* in scope */
#define MOST_DEFAULTS 16    /* of attributes, in the DOCTYPE */

#define MOST_NAMES 200000 /* past which its table of them no longer grows */

typedef struct
{
  gboolean bears_entities;
  int n_defaults;
  GError *error;
} Guard;

static gpointer
init_parser (gpointer unused)
{
  xmlInitParser ();
  return NULL;
}

static Guard *
guard_of (gpointer parser)
{
  return ((xmlParserCtxt *) parser)->_private;
}

/* Takes cause. */
static void
stop (gpointer parser, AnimError code, char *cause)
{
  if (!guard_of (parser)->error)
    anim_fail (&guard_of (parser)->error, code, "%s", cause);
  g_free (cause);
  xmlStopParser (parser);
}

static void
declare_entity (gpointer parser, const xmlChar *name, int type, const xmlChar *public_id,
                const xmlChar *system_id, xmlChar *content)
{
  if (guard_of (parser)->bears_entities && type == XML_INTERNAL_GENERAL_ENTITY)
    xmlSAX2EntityDecl (parser, name, type, public_id, system_id, content);
  else
    stop (parser, ANIM_ERROR_UNSUPPORTED, g_strdup (_ ("It declares XML entities, which are not allowed")));
}

/* The parser asks only for those that are not XML's own five, and is never given their text. */
static xmlEntity *
get_entity (gpointer data, const xmlChar *name)
{
  xmlParserCtxt *parser = data;

  return !parser->inSubset && xmlGetDocEntity (parser->myDoc, name) ? xmlGetPredefinedEntity (BAD_CAST "amp")
                                                                    : NULL;
}

static void
declare_attribute (gpointer parser, const xmlChar *element, const xmlChar *name, int type, int presence,
                   const xmlChar *fallback, xmlEnumeration *choices)
{
  xmlFreeEnumeration (choices);
  if (fallback && ++guard_of (parser)->n_defaults > MOST_DEFAULTS)
    stop (parser, ANIM_ERROR_LIMIT,
          g_strdup_printf (_ ("Its XML has more than the limit of %d default attributes"), MOST_DEFAULTS));
}

static void
start_element (gpointer data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri, int n_namespaces,
               const xmlChar **namespaces, int n_attributes, int n_defaulted, const xmlChar **attributes)
{
  xmlParserCtxt *parser = data;

  /* Newer libxml2 deprecates these and has no call in their place. Before 2.12 a namespace counts twice. */
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  int in_scope = parser->nsNr / (LIBXML_VERSION < 21200 ? 2 : 1);
  int depth = parser->nodeNr;
  G_GNUC_END_IGNORE_DEPRECATIONS

  if (in_scope > MOST_NAMESPACES)
    stop (parser, ANIM_ERROR_LIMIT,
          g_strdup_printf (_ ("Its XML has more than the limit of %d namespaces"), MOST_NAMESPACES));
  else if (depth >= ANIM_MAX_XML_DEPTH)
    stop (parser, ANIM_ERROR_LIMIT,
          g_strdup_printf (_ ("Its XML is nested more than %d deep"), ANIM_MAX_XML_DEPTH));
  else if (xmlDictSize (parser->dict) > MOST_NAMES)
    stop (parser, ANIM_ERROR_LIMIT,
          g_strdup_printf (_ ("Its XML has more than the limit of %d different names"), MOST_NAMES));
  else
    xmlSAX2StartElementNs (parser, name, prefix, uri, n_namespaces, namespaces, n_attributes, n_defaulted,
                           attributes);
}

static void
fail_syntax (xmlParserCtxt *parser, const char *name, GError **error)
{
  const xmlError *cause = xmlCtxtGetLastError (parser);
  g_autofree char *message = g_utf8_make_valid (cause && cause->message ? cause->message : "", -1);
  int line = cause ? cause->line : 1;

  g_strstrip (g_strdelimit (message, "\n", ' '));
  if (name)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The part “%s” is not valid XML: line %d: %s"), name, line,
               message);
  else
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is not valid XML: line %d: %s"), line, message);
}

/* name is that of a part, or NULL; options are libxml2's. */
static xmlDoc *
parse (GBytes *bytes, const char *name, int options, Guard guard, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  g_autoptr (xmlDoc) doc = NULL;

  g_once (&once, init_parser, NULL);

  xmlParserCtxt *parser = xmlNewParserCtxt ();

  parser->_private = &guard;
  parser->sax->entityDecl = declare_entity;
  parser->sax->getEntity = get_entity;
  parser->sax->attributeDecl = declare_attribute;
  parser->sax->startElementNs = start_element;
  if (anim_xml_check_limits (bytes, &guard.error))
    doc = xmlCtxtReadMemory (parser, g_bytes_get_data (bytes, NULL), (int) g_bytes_get_size (bytes), NULL, NULL,
                             XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | options);

  /* Out of memory, it gives the tree as far as it got. */
  gboolean is_whole = doc && !guard.error && parser->errNo != XML_ERR_NO_MEMORY;

  if (guard.error && name)
    g_prefix_error (&guard.error, _ ("The part “%s”: "), name);
  if (guard.error)
    g_propagate_error (error, guard.error);
  else if (!is_whole)
    fail_syntax (parser, name, error);
  xmlFreeParserCtxt (parser);
  return is_whole ? g_steal_pointer (&doc) : NULL;
}

xmlDoc *
anim_xml_parse_picture (GBytes *bytes, GError **error)
{
  return parse (bytes, NULL, XML_PARSE_BIG_LINES, (Guard){ .bears_entities = TRUE }, error);
}

xmlDoc *
anim_xml_parse (GBytes *bytes, const char *name, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (name, -1);

  return parse (bytes, shown, XML_PARSE_NOBLANKS, (Guard){ 0 }, error);
}

xmlDoc *
anim_xml_read (AnimZip *zip, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = anim_zip_read (zip, name, ANIM_MAX_XML_BYTES, error);

  return bytes ? anim_xml_parse (bytes, name, error) : NULL;
}

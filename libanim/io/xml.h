/* Reading XML safely, writing it, and its attributes as numbers. */
#pragma once

#include "io/zip-reader.h"

#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)

/* These fetch nothing, and refuse a file that declares entities. */
xmlDoc *anim_xml_parse (GBytes *bytes, const char *name, GError **error);
xmlDoc *anim_xml_read (AnimZip *zip, const char *name, GError **error);

/* For SVG. It keeps blank text, and lets entities be declared within the file, but each use of one reads as a
 * lone "&". */
xmlDoc *anim_xml_parse_picture (GBytes *bytes, GError **error);

/* What all of those do first, without building anything. A writer can ask it whether its text will be read. */
gboolean anim_xml_check_limits (GBytes *bytes, GError **error);

/* Namespaces are ignored. A NULL node has no name, children or attributes, so lookups can be chained. */
gboolean anim_xml_is (const xmlNode *node, const char *name);
xmlNode *anim_xml_child (const xmlNode *node, const char *name);

/* The next sibling with node's name. */
xmlNode *anim_xml_next (const xmlNode *node);

/* Lends an attribute, or gives fallback. */
const char *anim_xml_text (const xmlNode *node, const char *attribute, const char *fallback);

/* These give fallback for a missing attribute. One that is no number, or is out of range, sets *error unless
 * that is set already, so a run of them needs a single check. error must not be NULL. */
double anim_xml_number (const xmlNode *node, const char *attribute, double fallback, GError **error);
int anim_xml_int (const xmlNode *node, const char *attribute, int fallback, int lowest, int highest,
                  GError **error);

/* Far beyond any real value, and small enough that no arithmetic on it overflows. */
#define ANIM_XML_MAX_NUMBER 1e15

/* Exactly count numbers with spaces between; out_numbers is left alone if the attribute is missing. */
void anim_xml_numbers (const xmlNode *node, const char *attribute, double *out_numbers, int count,
                       GError **error);
void anim_xml_numbers_below (const xmlNode *node, const char *attribute, double *out_numbers, int count,
                             double limit, GError **error);

/* Reports an attribute's value as wrong, unless *error is set already. */
void anim_xml_reject (const xmlNode *node, const char *attribute, GError **error);

/* Writing. */

/* A document with an empty root element of that name. */
xmlDoc *anim_xml_new (const char *root);
xmlNode *anim_xml_add (xmlNode *parent, const char *name);
void anim_xml_set_text (xmlNode *node, const char *attribute, const char *text);

/* With as few digits as read back exactly, and spaces between. */
void anim_xml_set_numbers (xmlNode *node, const char *attribute, const double *numbers, int count);
void anim_xml_set_number (xmlNode *node, const char *attribute, double number);

GBytes *anim_xml_dump (xmlDoc *xml);

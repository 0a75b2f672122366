/* The settings of a filter or a fill: named pieces of text, some of them XML themselves. */
#pragma once

#include "io/kra/kra-reader.h"
#include "io/kra/kra-writer.h"

/* From name to text; empty if the node has no settings. */
GHashTable *kra_settings_read (KraReader *reader, const xmlNode *node, GError **error);

/* These give fallback for what is missing or is not of their type. "true" and "false" are numbers. */
double kra_settings_get_number (GHashTable *settings, const char *name, double fallback);

/* In the document's own colour space, unless it names sRGB. FALSE if it is in a model that cannot be read. */
gboolean kra_settings_get_colour (const KraReader *reader, GHashTable *settings, const char *name,
                                  AnimColour *out_srgb);

xmlDoc *kra_settings_new (int version);
void kra_settings_set_text (xmlDoc *settings, const char *name, const char *text);
void kra_settings_set_number (xmlDoc *settings, const char *name, double number);
void kra_settings_set_colour (const KraWriter *writer, xmlDoc *settings, const char *name, AnimColour srgb);

#include "io/kra/kra-settings.h"

#include "pixel/colour.h"

GHashTable *
kra_settings_read (KraReader *reader, const xmlNode *node, GError **error)
{
  GHashTable *settings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) xmlFree);
  g_autofree char *entry = kra_layer_entry (reader, anim_xml_text (node, "filename", ""), ".filterconfig");
  g_autoptr (xmlDoc) xml =
      !*error && anim_zip_has (reader->zip, entry) ? anim_xml_read (reader->zip, entry, error) : NULL;

  for (const xmlNode *param = anim_xml_child (xml ? xmlDocGetRootElement (xml) : NULL, "param"); param;
       param = anim_xml_next (param))
    g_hash_table_insert (settings, g_strdup (anim_xml_text (param, "name", "")), xmlNodeGetContent (param));
  return settings;
}

double
kra_settings_get_number (GHashTable *settings, const char *name, double fallback)
{
  const char *text = g_hash_table_lookup (settings, name);
  char *end = NULL;

  if (!text)
    return fallback;
  if (g_str_equal (text, "true") || g_str_equal (text, "false"))
    return *text == 't';

  double number = g_ascii_strtod (text, &end);

  return isfinite (number) && end != text ? number : fallback;
}

gboolean
kra_settings_get_colour (const KraReader *reader, GHashTable *settings, const char *name, AnimColour *out_srgb)
{
  const char *text = g_hash_table_lookup (settings, name);

  if (!text || *text != '<')
    return text && anim_colour_parse (text, out_srgb);

  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (xmlDoc) xml = anim_xml_parse (bytes, name, NULL);
  const xmlNode *root = xml ? xmlDocGetRootElement (xml) : NULL;
  const xmlNode *grey = anim_xml_child (root, "Gray");
  const xmlNode *srgb = anim_xml_child (root, "sRGB");
  const xmlNode *model = anim_xml_child (root, "RGB");
  g_autoptr (GError) error = NULL;

  if (!model)
    model = grey ? grey : srgb;

  AnimColour colour = { anim_xml_number (model, grey ? "g" : "r", 0, &error),
                        anim_xml_number (model, "g", 0, &error),
                        anim_xml_number (model, grey ? "g" : "b", 0, &error), 1 };
  const char *space = anim_xml_text (model, "space", "");
  gboolean is_srgb =
      model == srgb || strstr (space, "sRGB-elle-V2-srgbtrc") || g_str_equal (space, "sRGB built-in");

  *out_srgb = is_srgb ? colour : anim_profile_colour_to_srgb (reader->doc->profile, colour);
  return model && !error;
}

xmlDoc *
kra_settings_new (int version)
{
  xmlDoc *settings = kra_xml_new ("params");

  anim_xml_set_number (xmlDocGetRootElement (settings), "version", version);
  return settings;
}

void
kra_settings_set_text (xmlDoc *settings, const char *name, const char *text)
{
  xmlNode *param = xmlNewTextChild (xmlDocGetRootElement (settings), NULL, BAD_CAST "param", BAD_CAST text);

  anim_xml_set_text (param, "name", name);
  anim_xml_set_text (param, "type", "string");
}

void
kra_settings_set_number (xmlDoc *settings, const char *name, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  kra_settings_set_text (settings, name, g_ascii_formatd (text, sizeof text, "%.10g", number));
}

void
kra_settings_set_colour (const KraWriter *writer, xmlDoc *settings, const char *name, AnimColour srgb)
{
  AnimColour own = anim_profile_colour_from_srgb (writer->doc->profile, srgb);
  g_autoptr (xmlDoc) xml = kra_xml_new ("color");
  xmlNode *root = xmlDocGetRootElement (xml);
  xmlNode *rgb = anim_xml_add (root, "RGB");

  anim_xml_set_text (root, "channeldepth", writer->doc->deep ? "U16" : "U8");
  anim_xml_set_number (rgb, "r", own.r);
  anim_xml_set_number (rgb, "g", own.g);
  anim_xml_set_number (rgb, "b", own.b);
  anim_xml_set_text (rgb, "space", writer->profile_name);

  g_autoptr (GBytes) bytes = anim_xml_dump (xml);
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  kra_settings_set_text (settings, name, strstr (text, "<!DOCTYPE"));
}

#include "resources.h"

#include "locations.h"

#include <glib/gi18n.h>
#include <math.h>

char *
pb_find_data_file (const char *name)
{
  g_autofree char *folder = pb_find_folder (PB_FOLDER_DATA);

  return g_build_filename (folder, name, NULL);
}

/* The program's own comes before the system's, which may be that of another version. */
static GSettingsSchema *
require_schema (void)
{
  g_autofree char *folder = pb_find_folder (PB_FOLDER_SCHEMAS);
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) own =
      g_settings_schema_source_new_from_directory (folder, system, TRUE, NULL);
  GSettingsSchemaSource *source = own ? own : system;
  GSettingsSchema *schema = source ? g_settings_schema_source_lookup (source, PEGBAR_APP_ID, TRUE) : NULL;

  if (schema)
    return schema;

  g_autofree char *name = g_filename_display_name (folder);

  g_printerr (
      _ ("pegbar: The settings schema is missing. Install Pegbar again, or run glib-compile-schemas on %s\n"),
      name);
  exit (EXIT_FAILURE);
}

/* A schema's range lets it through. This handler is the first, so the others never read it. */
static void
refuse_not_a_number (GSettings *settings, const char *key)
{
  g_autoptr (GVariant) value = g_settings_get_value (settings, key);

  if (g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE) && isnan (g_variant_get_double (value)))
    g_settings_reset (settings, key);
}

GSettings *
pb_settings_new (void)
{
  g_autoptr (GSettingsSchema) schema = require_schema ();
  GSettings *settings = g_settings_new_full (schema, NULL, NULL);

  g_settings_delay (settings);
  g_signal_connect (settings, "changed", G_CALLBACK (refuse_not_a_number), NULL);
  return settings;
}

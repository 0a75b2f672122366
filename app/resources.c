#include "resources.h"

#include <math.h>

char *
pb_find_data_file (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  /* The build folder is some way above the program, or above a test. */
  for (char *slash = NULL; program && (slash = strrchr (program, '/')) != NULL;)
    {
      *slash = '\0';

      g_autofree char *marker = g_build_filename (program, "meson-info", NULL);

      if (*program && g_file_test (marker, G_FILE_TEST_IS_DIR))
        return g_build_filename (program, "data", name, NULL);
    }
  return g_build_filename (PEGBAR_DATADIR, name, NULL);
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
  g_autofree char *folder = pb_find_data_file (".");
  GSettingsSchemaSource *installed = g_settings_schema_source_get_default ();
  g_autoptr (GSettingsSchemaSource) built =
      g_settings_schema_source_new_from_directory (folder, installed, TRUE, NULL);
  g_autoptr (GSettingsSchema) schema =
      g_settings_schema_source_lookup (built ? built : installed, PEGBAR_APP_ID, TRUE);

  if (!schema)
    g_error ("The settings schema %s is not installed", PEGBAR_APP_ID);

  GSettings *settings = g_settings_new_full (schema, NULL, NULL);

  g_settings_delay (settings);
  g_signal_connect (settings, "changed", G_CALLBACK (refuse_not_a_number), NULL);
  return settings;
}

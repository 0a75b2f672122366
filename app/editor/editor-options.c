/* A command that waits behind work must use the colour and the tool options that it was given with, so a change
 * to the settings reaches the commands' copy of them only in its turn. */
#include "editor/editor-private.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

typedef struct
{
  GSettings *options;
  const char *key; /* interned */
  GVariant *value;
} Change;

static void
make_change (gpointer data)
{
  Change *change = data;

  g_settings_set_value (change->options, change->key, change->value);
  g_variant_unref (change->value);
  g_object_unref (change->options);
  g_free (change);
}

static void
on_setting_changed (PbEditor *self, const char *key)
{
  Change change = { g_object_ref (self->options), g_intern_string (key),
                    g_settings_get_value (self->settings, key) };

  pb_editor_after_waiting (self, make_change, g_memdup2 (&change, sizeof change));
}

void
pb_editor_init_options (PbEditor *self)
{
  g_autoptr (GSettingsBackend) memory = g_memory_settings_backend_new ();
  g_autoptr (GSettingsSchema) schema = NULL;

  g_object_get (self->settings, "settings-schema", &schema, NULL);
  self->options = g_settings_new_full (schema, memory, NULL);

  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);

  for (char **key = keys; *key; key++)
    on_setting_changed (self, *key);
  g_signal_connect_object (self->settings, "changed", G_CALLBACK (on_setting_changed), self, G_CONNECT_SWAPPED);
}

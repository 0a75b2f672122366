#include "brushes/brush-choice.h"

#include "editor/brush-library.h"

#define TWEAKS "brush-tweaks"
#define FAVOURITES "favourite-brushes"

/* tweaked may be NULL. Only differences are kept, so a later version's better defaults still arrive. */
static void
store_tweaks (GSettings *settings, const AnimPreset *preset, const AnimPreset *tweaked)
{
  g_autoptr (GVariant) old = g_settings_get_value (settings, TWEAKS);
  g_auto (GVariantDict) all = G_VARIANT_DICT_INIT (old);
  g_auto (GVariantBuilder) changes = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{sd}"));
  gboolean any = FALSE;

  for (int i = 0; tweaked && i < ANIM_N_OPTIONS; i++)
    if (tweaked->options[i] != preset->options[i])
      {
        g_variant_builder_add (&changes, "{sd}", anim_options[i].name, tweaked->options[i]);
        any = TRUE;
      }
  g_variant_dict_remove (&all, preset->id);
  if (any)
    g_variant_dict_insert_value (&all, preset->id, g_variant_builder_end (&changes));
  g_settings_set_value (settings, TWEAKS, g_variant_dict_end (&all));
}

static void
load_options (GSettings *settings, const AnimPreset *preset)
{
  g_autoptr (GVariant) all = g_settings_get_value (settings, TWEAKS);
  g_autoptr (GVariant) changes = g_variant_lookup_value (all, preset->id, G_VARIANT_TYPE ("a{sd}"));

  for (int i = 0; i < ANIM_N_OPTIONS; i++)
    {
      const AnimOptionInfo *info = &anim_options[i];
      g_autofree char *key = pb_tool_dup_key (pb_tool_get_painting (preset->erases), info->name);
      double value = preset->options[i];

      if (changes)
        g_variant_lookup (changes, info->name, "d", &value);
      g_settings_set_double (settings, key, fmin (fmax (value, info->lowest), info->highest));
    }
}

static char *
dup_chosen_id (GSettings *settings, gboolean erases)
{
  g_autofree char *key = pb_tool_dup_key (pb_tool_get_painting (erases), "preset");

  return g_settings_get_string (settings, key);
}

void
pb_settings_use_preset (GSettings *settings, const AnimPreset *preset)
{
  const PbTool *tool = pb_tool_get_painting (preset->erases);
  g_autofree char *key = pb_tool_dup_key (tool, "preset");
  g_autofree char *old_id = dup_chosen_id (settings, preset->erases);
  const AnimPreset *old = pb_brush_library_lookup (old_id);
  AnimPreset tweaked = pb_tool_get_preset (tool, settings);

  if (old)
    store_tweaks (settings, old, &tweaked);
  load_options (settings, preset);
  g_settings_set_string (settings, key, preset->id);
}

void
pb_settings_reset_preset (GSettings *settings, const AnimPreset *preset)
{
  g_autofree char *chosen = dup_chosen_id (settings, preset->erases);

  store_tweaks (settings, preset, NULL);
  if (g_str_equal (chosen, preset->id))
    load_options (settings, preset);
}

void
pb_settings_replace_lost_presets (GSettings *settings)
{
  for (int erases = FALSE; erases <= TRUE; erases++)
    {
      g_autofree char *id = dup_chosen_id (settings, erases);
      const char *usable = pb_tool_get_preset (pb_tool_get_painting (erases), settings).id;

      if (!g_str_equal (id, usable))
        pb_settings_use_preset (settings, pb_brush_library_lookup (usable));
    }
}

gboolean
pb_settings_is_favourite (GSettings *settings, const char *id)
{
  g_auto (GStrv) ids = g_settings_get_strv (settings, FAVOURITES);

  return g_strv_contains ((const char *const *) ids, id);
}

void
pb_settings_toggle_favourite (GSettings *settings, const char *id)
{
  g_auto (GStrv) old = g_settings_get_strv (settings, FAVOURITES);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (char **each = old; *each; each++)
    if (!g_str_equal (*each, id))
      g_strv_builder_add (builder, *each);
  if (!pb_settings_is_favourite (settings, id))
    g_strv_builder_add (builder, id);

  g_auto (GStrv) ids = g_strv_builder_end (builder);

  g_settings_set_strv (settings, FAVOURITES, (const char *const *) ids);
}

#include "dockers/layout.h"

#define MOST_SIDE 16384

static gboolean
is_listed (GSettings *settings, const char *key, const char *docker)
{
  g_auto (GStrv) names = g_settings_get_strv (settings, key);

  return g_strv_contains ((const char *const *) names, docker);
}

static void
set_listed (GSettings *settings, const char *key, const char *docker, gboolean listed)
{
  g_auto (GStrv) names = g_settings_get_strv (settings, key);
  GVariantBuilder kept = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_STRING_ARRAY);

  for (char **name = names; *name; name++)
    if (!g_str_equal (*name, docker))
      g_variant_builder_add (&kept, "s", *name);
  if (listed)
    g_variant_builder_add (&kept, "s", docker);
  g_settings_set (settings, key, "as", &kept);
}

PbDockerState
pb_layout_get_state (GSettings *settings, const char *docker)
{
  return (PbDockerState){ is_listed (settings, "open-dockers", docker),
                          is_listed (settings, "detached-dockers", docker) };
}

void
pb_layout_set_state (GSettings *settings, const char *docker, PbDockerState state)
{
  set_listed (settings, "open-dockers", docker, state.open);
  set_listed (settings, "detached-dockers", docker, state.detached);
}

PbSize
pb_layout_get_size (GSettings *settings, const char *docker)
{
  g_autoptr (GVariant) sizes = g_settings_get_value (settings, "docker-sizes");
  g_autoptr (GVariant) usual = g_settings_get_default_value (settings, "docker-sizes");
  PbSize size = { 0 };

  if (!g_variant_lookup (sizes, docker, "(ii)", &size.width, &size.height))
    g_variant_lookup (usual, docker, "(ii)", &size.width, &size.height);
  return (PbSize){ CLAMP (size.width, 1, MOST_SIDE), CLAMP (size.height, 1, MOST_SIDE) };
}

void
pb_layout_set_size (GSettings *settings, const char *docker, PbSize size)
{
  g_autoptr (GVariantIter) sizes = NULL;
  GVariantBuilder kept = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{s(ii)}"));
  const char *name = NULL;
  PbSize other = { 0 };

  g_settings_get (settings, "docker-sizes", "a{s(ii)}", &sizes);
  while (g_variant_iter_next (sizes, "{&s(ii)}", &name, &other.width, &other.height))
    if (!g_str_equal (name, docker))
      g_variant_builder_add (&kept, "{s(ii)}", name, other.width, other.height);
  g_variant_builder_add (&kept, "{s(ii)}", docker, size.width, size.height);
  g_settings_set (settings, "docker-sizes", "a{s(ii)}", &kept);
}

void
pb_layout_reset (GSettings *settings)
{
  static const char *const keys[] = { "open-dockers", "detached-dockers", "docker-sizes",     "sidebar-width",
                                      "clips-width",  "timeline-height",  "properties-height" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    g_settings_reset (settings, keys[i]);
}

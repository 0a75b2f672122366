#include "base/path.h"

#include <string.h>

char *
anim_path_make_relative (const char *to, const char *from)
{
  g_autofree char *target = g_canonicalize_filename (to, NULL);
  g_autofree char *origin = g_canonicalize_filename (from, NULL);
  GString *way = g_string_new (NULL);
  gsize shared = 0;

  for (gsize i = 0; target[i] && target[i] == origin[i]; i++)
    if (target[i] == '/')
      shared = i + 1;
  for (const char *slash = strchr (origin + shared, '/'); slash; slash = strchr (slash + 1, '/'))
    g_string_append (way, "../");
  return g_string_free (g_string_append (way, target + shared), FALSE);
}

char *
anim_path_make_absolute (const char *path, const char *from)
{
  g_autofree char *origin = g_canonicalize_filename (from, NULL);
  g_autofree char *folder = g_path_get_dirname (origin);

  return g_canonicalize_filename (path, folder);
}

char *
anim_path_dup_display_stem (const char *path)
{
  char *stem = g_filename_display_basename (path);
  char *dot = strrchr (stem, '.');

  if (dot && dot > stem)
    *dot = '\0';
  return stem;
}

#include "locations.h"

#include <glib/gi18n.h>
#include <locale.h>

static const struct
{
  const char *installed; /* under the prefix, unless it is absolute */
  const char *built;
} folders[] = {
  [PB_FOLDER_DATA] = { PEGBAR_DATADIR "/pegbar", "data" },
  [PB_FOLDER_SCHEMAS] = { PEGBAR_DATADIR "/glib-2.0/schemas", "data" },
  [PB_FOLDER_LOCALE] = { PEGBAR_LOCALEDIR, "po" },
};

static gboolean
has_folder (const char *parent, const char *name)
{
  g_autofree char *path = g_canonicalize_filename (name, parent);

  return g_file_test (path, G_FILE_TEST_IS_DIR);
}

static char *
find_prefix (const char *program)
{
  g_autofree char *prefix = g_canonicalize_filename ("../..", program);

  return has_folder (prefix, folders[PB_FOLDER_DATA].installed) ? g_steal_pointer (&prefix) : NULL;
}

/* It is some way above a program, or above a test. */
static char *
find_build_folder (const char *program)
{
  g_autofree char *folder = g_strdup (program);

  for (char *slash = NULL; (slash = strrchr (folder, '/')) != NULL && slash != folder;)
    {
      *slash = '\0';
      if (has_folder (folder, "meson-info"))
        return g_steal_pointer (&folder);
    }
  return NULL;
}

char *
pb_find_folder (PbFolder folder)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *prefix = program ? find_prefix (program) : NULL;
  g_autofree char *build = program && !prefix ? find_build_folder (program) : NULL;

  if (build)
    return g_build_filename (build, folders[folder].built, NULL);
  return g_canonicalize_filename (folders[folder].installed, prefix ? prefix : PEGBAR_PREFIX);
}

void
pb_use_translations (void)
{
  g_autofree char *folder = pb_find_folder (PB_FOLDER_LOCALE);

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

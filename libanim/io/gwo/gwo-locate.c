/* Finding a weapon's pack from its JSON, and its JSON in a pack. */
#include "base/error.h"
#include "base/text.h"
#include "io/gwo/gwo-pack.h"
#include "io/text-file.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES ((gsize) 64 << 10)
#define MOST_LEVELS 4 /* of folders between a pack and a weapon's JSON */
#define MOST_NAMED 5

static gboolean
is_render (const char *head)
{
  return anim_json_head_find (head, "gltf_model") == '"'
         || anim_json_head_find (head, "animation_sources") == '['
         || anim_json_head_find (head, "animation_controller") == '{'
         || anim_json_head_find (head, "animation_machine") == '{';
}

static gboolean
is_gameplay (const char *head)
{
  return anim_json_head_find (head, "render") == '"'
         && g_regex_match_simple ("\"render\"\\s*:\\s*\"[^\"]{1,1000}\\.json\"", head,
                                  G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void
collect (GPtrArray *paths, const char *folder, gboolean (*is_wanted) (const char *head), int levels)
{
  g_autoptr (GDir) listing = folder && levels > 0 ? g_dir_open (folder, 0, NULL) : NULL;

  for (const char *each = NULL; listing && (each = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, each, NULL);
      g_autoptr (GBytes) head = *each != '.' && anim_path_has_extension (each, "json")
                                    ? anim_file_read_start (path, HEAD_BYTES, NULL)
                                    : NULL;

      if (head && is_wanted (g_bytes_get_data (head, NULL)))
        g_ptr_array_add (paths, g_steal_pointer (&path));
      else if (*each != '.')
        collect (paths, path, is_wanted, levels - 1);
    }
}

/* The paths of their gameplay JSON files, or if there are none, of their render JSON files. */
static GPtrArray *
list_weapons (const char *pack)
{
  g_autofree char *folder = anim_folder_dup_child (pack, "weapons");
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  collect (paths, folder, is_gameplay, MOST_LEVELS);
  if (paths->len == 0)
    collect (paths, folder, is_render, MOST_LEVELS);
  anim_texts_sort (paths);
  return paths;
}

gboolean
anim_gwo_recognise (const char *path, const char *head, gsize size)
{
  g_autoptr (GPtrArray) weapons = head ? NULL : list_weapons (path);

  return head ? is_render (head) || is_gameplay (head) : weapons->len > 0;
}

/* The nearest folder above that has “assets” or “weapons” in it, or else the file's own. */
static char *
dup_pack (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  for (int level = 0; level <= MOST_LEVELS; level++)
    {
      g_autofree char *assets = anim_folder_dup_child (folder, "assets");
      g_autofree char *weapons = anim_folder_dup_child (folder, "weapons");
      g_autofree char *below = g_steal_pointer (&folder);

      if (assets || (weapons && g_str_has_prefix (path, weapons) && path[strlen (weapons)] == '/'))
        return g_steal_pointer (&below);
      folder = g_path_get_dirname (below);
    }
  return g_path_get_dirname (path);
}

static const char *
get_name_in (const char *pack, const char *path)
{
  return path + strlen (pack) + (path[strlen (pack)] == '/');
}

static gboolean
names_render (const char *gameplay, const char *render)
{
  g_autoptr (GBytes) bytes = anim_file_read_start (gameplay, 16 * HEAD_BYTES, NULL);
  g_autoptr (AnimLiteralTree) tree = bytes ? anim_literal_parse_json (bytes, NULL) : NULL;
  const char *name = tree ? anim_gwo_get_text (&tree->root, "render") : NULL;

  return name && g_ascii_strcasecmp (name, render) == 0;
}

/* A render JSON is opened through the first gameplay JSON that names it. */
static char *
dup_main (const char *pack, const char *path)
{
  g_autoptr (GBytes) head = anim_file_read_start (path, HEAD_BYTES, NULL);
  g_autoptr (GPtrArray) weapons =
      head && is_render (g_bytes_get_data (head, NULL)) ? list_weapons (pack) : NULL;

  for (guint i = 0; weapons && i < weapons->len; i++)
    if (names_render (weapons->pdata[i], get_name_in (pack, path)))
      return g_strdup (get_name_in (pack, weapons->pdata[i]));
  return g_strdup (get_name_in (pack, path));
}

static void
fail_to_choose (const char *pack, GPtrArray *weapons, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < MIN (weapons->len, MOST_NAMED); i++)
    {
      g_autofree char *name = g_filename_display_name (get_name_in (pack, weapons->pdata[i]));

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
    }
  anim_fail (error, ANIM_ERROR_AMBIGUOUS, _ ("This pack has %u weapons. Open the JSON file of one: %s%s"),
             weapons->len, names->str, weapons->len > MOST_NAMED ? "…" : "");
}

char *
anim_gwo_locate (const char *path, char **out_main, GError **error)
{
  g_autoptr (GPtrArray) weapons = g_file_test (path, G_FILE_TEST_IS_DIR) ? list_weapons (path) : NULL;

  if (weapons && weapons->len != 1)
    {
      fail_to_choose (path, weapons, error);
      return NULL;
    }

  char *pack = weapons ? g_strdup (path) : dup_pack (path);

  *out_main = weapons ? g_strdup (get_name_in (pack, weapons->pdata[0])) : dup_main (pack, path);
  return pack;
}

#include "paint/preset-file.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "paint/myb.h"
#include "paint/mypaint-folder.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define FORMAT_KEY "pegbar-brush"
#define FORMAT_VERSION 1
#define MOST_NESTING 32

static const char *const kind_names[ANIM_N_BRUSH_KINDS] = { "ink", "pencil", "pixel", "airbrush", "mypaint" };

static gboolean
check_size (guint64 size, GError **error)
{
  return size <= ANIM_MAX_PRESET_BYTES
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("This file is too large to be a brush"));
}

static char *
read_text (const char *path, gsize *out_size, GError **error)
{
  GStatBuf status;
  char *text = NULL;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));
  else if (!S_ISREG (status.st_mode))
    anim_fail (error, ANIM_ERROR_IO, _ ("This is not a file"));
  else if (check_size ((guint64) status.st_size, error))
    g_file_get_contents (path, &text, out_size, error);
  return text;
}

/* json-glib recurses once for each level, without a limit. It also takes comments and single quotes, which are
 * not JSON and could hide brackets from this count; and further values after the first, which it leaks. */
static gboolean
is_plain_and_shallow (const char *text)
{
  gboolean quoted = FALSE;
  int depth = 0;

  for (const char *at = text; *at && depth >= 0 && depth <= MOST_NESTING; at++)
    if (quoted && *at == '\\' && at[1])
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted && strchr ("'/#", *at))
      return FALSE;
    else if (!quoted && strchr ("]}", *at) && --depth == 0)
      return at[1 + strspn (at + 1, " \t\r\n")] == '\0';
    else if (!quoted)
      depth += *at == '[' || *at == '{';
  return depth >= 0 && depth <= MOST_NESTING;
}

static gboolean
check_text (const char *text, gsize size, GError **error)
{
  if (size == 0)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is empty"));
  if (text[strspn (text, " \t\r\n")] != '{')
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, "%s",
                      strstr (text, "radius_logarithmic") || g_str_has_prefix (text, "# mypaint")
                          ? _ ("This brush is in MyPaint’s old text format. Save it again in a current MyPaint")
                          : _ ("This is not a MyPaint brush"));
  if (!g_utf8_validate_len (text, size, NULL))
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The brush is not UTF-8 text"));
  return is_plain_and_shallow (text)
         || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The brush is not plain JSON, or is nested too deeply"));
}

/* Gives an object. */
static JsonNode *
read_json (const char *path, GError **error)
{
  gsize size = 0;
  g_autofree char *text = read_text (path, &size, error);
  gsize mark = text && g_str_has_prefix (text, "\xef\xbb\xbf") ? 3 : 0;
  g_autoptr (JsonParser) parser = json_parser_new ();

  if (!text || !check_text (text + mark, size - mark, error))
    return NULL;
  if (json_parser_load_from_data (parser, text + mark, (gssize) (size - mark), NULL)
      && json_parser_get_root (parser) && JSON_NODE_HOLDS_OBJECT (json_parser_get_root (parser)))
    return json_node_copy (json_parser_get_root (parser));
  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The brush is cut short, or is not valid JSON"));
  return NULL;
}

static JsonNode *
get_value (JsonObject *object, const char *name, GType type)
{
  JsonNode *node = json_object_get_member (object, name);

  return node && json_node_get_value_type (node) == type ? node : NULL;
}

static gboolean
read_options (JsonObject *object, AnimPreset *preset, GError **error)
{
  for (int i = 0; i < ANIM_N_OPTIONS; i++)
    {
      const AnimOptionInfo *info = &anim_options[i];

      preset->options[i] = anim_json_get_number (json_object_get_member (object, info->name));
      if (!(preset->options[i] >= info->lowest && preset->options[i] <= info->highest))
        return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("“%s” must be a number from %g to %g"), info->name,
                          info->lowest, info->highest);
    }
  return TRUE;
}

static gboolean
read_own (JsonObject *object, AnimPreset *out_preset, GError **error)
{
  JsonNode *name = get_value (object, "name", G_TYPE_STRING);
  JsonNode *kind = get_value (object, "kind", G_TYPE_STRING);
  JsonNode *erases = get_value (object, "erases", G_TYPE_BOOLEAN);
  AnimPreset preset = { .erases = erases && json_node_get_boolean (erases) };

  if (anim_json_get_number (json_object_get_member (object, FORMAT_KEY)) != FORMAT_VERSION)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This brush is from a newer version of Pegbar"));
  while (kind && preset.kind < ANIM_N_BRUSH_KINDS
         && !g_str_equal (kind_names[preset.kind], json_node_get_string (kind)))
    preset.kind++;
  if (!name || !kind || preset.kind == ANIM_N_BRUSH_KINDS)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The brush has no name, or is of no known kind"));
  if (preset.kind == ANIM_BRUSH_MYPAINT)
    preset.myb = anim_myb_from_json (json_object_get_member (object, "mypaint"), error);
  if ((preset.kind == ANIM_BRUSH_MYPAINT && !preset.myb) || !read_options (object, &preset, error))
    return FALSE;
  *out_preset = anim_preset_as_own (preset, json_node_get_string (name));
  return TRUE;
}

static gboolean
read_myb (const char *path, JsonNode *root, AnimPreset *out_preset, GError **error)
{
  AnimMyb *myb = anim_myb_from_json (root, error);
  g_autofree char *name = g_strdelimit (anim_path_dup_display_stem (path), "_", ' ');

  name[0] = g_ascii_toupper (name[0]);
  if (myb)
    *out_preset = anim_preset_as_own (anim_preset_from_myb (myb), name);
  return myb != NULL;
}

gboolean
anim_preset_read (const char *path, AnimPreset *out_preset, GError **error)
{
  g_autoptr (JsonNode) root = read_json (path, error);
  JsonObject *object = root ? json_node_get_object (root) : NULL;

  if (object
      && (json_object_has_member (object, FORMAT_KEY) ? read_own (object, out_preset, error)
                                                      : read_myb (path, root, out_preset, error)))
    return TRUE;
  anim_error_name_file (error, path);
  return FALSE;
}

static char *
dup_own_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "pegbar", "brushes", NULL);
}

/* The digest keeps names apart whatever they hold, and however the disk treats letter case. */
static char *
dup_own_path (const AnimPreset *preset)
{
  g_autofree char *folder = dup_own_folder ();
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, preset->name, -1);
  g_autofree char *hint =
      g_strcanon (g_strndup (preset->name, 40), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

  return g_strdup_printf ("%s/%s-%.12s.json", folder, hint, digest);
}

static char *
print (const AnimPreset *preset)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);

  json_object_set_int_member (object, FORMAT_KEY, FORMAT_VERSION);
  json_object_set_string_member (object, "name", preset->name);
  json_object_set_string_member (object, "kind", kind_names[preset->kind]);
  json_object_set_boolean_member (object, "erases", preset->erases);
  for (int i = 0; i < ANIM_N_OPTIONS; i++)
    json_object_set_double_member (object, anim_options[i].name, preset->options[i]);
  if (preset->myb)
    json_object_set_member (object, "mypaint", json_from_string (preset->myb->json, NULL));
  return anim_json_print (root, TRUE);
}

gboolean
anim_preset_save (const AnimPreset *preset, GError **error)
{
  g_autofree char *path = dup_own_path (preset);
  g_autofree char *text = print (preset);

  /* What could not be read back is not written. */
  if (!check_size (strlen (text), error) || !check_text (text, strlen (text), error))
    {
      anim_error_name_file (error, path);
      return FALSE;
    }

  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, ANIM_DURABLE, error);

  return file && anim_atomic_file_write (file, text, strlen (text), error)
         && anim_atomic_file_commit (file, error);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(char *const *) a, *(char *const *) b);
}

/* extension may be NULL. */
static GPtrArray *
list_folder (const char *folder, const char *extension)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name = NULL; listing && (name = g_dir_read_name (listing)) != NULL;)
    if (name[0] != '.' && (!extension || anim_path_has_extension (name, extension)))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

/* By what the files hold, since the user may have copied one in under another name. */
gboolean
anim_preset_delete (const AnimPreset *preset, GError **error)
{
  g_autofree char *folder = dup_own_folder ();
  g_autoptr (GPtrArray) paths = list_folder (folder, "json");
  AnimPreset found;

  for (guint i = 0; i < paths->len; i++)
    if (anim_preset_read (paths->pdata[i], &found, NULL) && g_str_equal (found.id, preset->id)
        && g_unlink (paths->pdata[i]) != 0)
      return anim_fail_errno (error, paths->pdata[i], errno);
  return TRUE;
}

static gboolean
read_listed (const char *path, AnimPreset *out_preset, GPtrArray *out_problems)
{
  g_autoptr (GError) error = NULL;

  if (!anim_preset_read (path, out_preset, &error))
    g_ptr_array_add (out_problems, g_strdup (error->message));
  return error == NULL;
}

/* Of two files with one name in them, the one that saving would write counts. */
void
anim_presets_add_own (GArray *presets, GPtrArray *out_problems)
{
  g_autofree char *folder = dup_own_folder ();
  g_autoptr (GPtrArray) paths = list_folder (folder, "json");
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  AnimPreset preset;

  for (guint i = 0; i < paths->len; i++)
    {
      if (!read_listed (paths->pdata[i], &preset, out_problems))
        continue;

      g_autofree char *usual = dup_own_path (&preset);

      if ((g_str_equal (usual, paths->pdata[i]) || !g_file_test (usual, G_FILE_TEST_EXISTS))
          && g_hash_table_add (listed, (gpointer) preset.id))
        g_array_append_val (presets, preset);
    }
}

static void
add_set (GArray *presets, const char *folder, GPtrArray *out_problems)
{
  g_autoptr (GPtrArray) paths = list_folder (folder, "myb");
  g_autofree char *set = g_filename_display_basename (folder);
  AnimPreset preset;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *stem = anim_path_dup_display_stem (paths->pdata[i]);
      g_autofree char *id = g_strdup_printf ("mypaint/%s/%s", set, stem);

      if (!read_listed (paths->pdata[i], &preset, out_problems))
        continue;
      preset.id = g_intern_string (id);
      preset.set = g_intern_string (set);
      g_array_append_val (presets, preset);
    }
}

static char *
find_mypaint_folder (void)
{
  for (const char *const *data = g_get_system_data_dirs (); *data; data++)
    {
      g_autofree char *folder = g_build_filename (*data, "mypaint-data", "2.0", "brushes", NULL);

      if (g_file_test (folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&folder);
    }
  return g_strdup (ANIM_MYPAINT_FOLDER);
}

void
anim_presets_add_mypaint (GArray *presets, GPtrArray *out_problems)
{
  g_autofree char *folder = find_mypaint_folder ();
  g_autoptr (GPtrArray) sets = list_folder (folder, NULL);

  for (guint i = 0; i < sets->len; i++)
    add_set (presets, sets->pdata[i], out_problems);
}

#include "paint/preset-file.h"

#include "base/error.h"
#include "base/path.h"
#include "paint/brush-json.h"
#include "paint/myb.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define FORMAT_KEY "pegbar-brush"
#define FORMAT_VERSION 1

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
  return anim_brush_json_is_safe (text)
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

      preset->options[i] = anim_brush_json_get_number (json_object_get_member (object, info->name));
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

  if (anim_brush_json_get_number (json_object_get_member (object, FORMAT_KEY)) != FORMAT_VERSION)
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

char *
anim_preset_print (const AnimPreset *preset, GError **error)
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

  g_autofree char *text = anim_brush_json_print (root, TRUE);

  return check_size (strlen (text), error) && check_text (text, strlen (text), error) ? g_steal_pointer (&text)
                                                                                      : NULL;
}

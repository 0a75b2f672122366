/* An animation file that is opened on its own, with its model if that is at hand. */
#include "base/error.h"
#include "io/bedrock/bedrock-private.h"
#include "io/gwo/gwo.h"

#include <glib/gi18n-lib.h>

#define MOST_LEVELS 3 /* of folders below animations/ */

static gboolean
recognise (const char *path, const char *head, gsize size)
{
  return head && anim_json_head_find (head, "animations") == '{'
         && (anim_json_head_find (head, "format_version") || strstr (head, "\"bones\""));
}

/* “pistol” for pistol.animation.json. */
static char *
dup_stem (const char *name)
{
  static const char *const endings[] = { ".animation", ".anim", "_animation" };
  char *stem = g_path_get_basename (name);
  char *dot = strrchr (stem, '.');

  if (dot && dot > stem)
    *dot = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      gsize length = strlen (stem) - MIN (strlen (stem), strlen (endings[i]));

      if (length > 0 && g_ascii_strcasecmp (stem + length, endings[i]) == 0)
        stem[length] = '\0';
    }
  return stem;
}

static void
add_models_in (GPtrArray *names, const char *folder, const char *stem)
{
  g_autofree char *start = g_build_filename (folder, stem, NULL);

  g_ptr_array_add (names, g_strconcat (start, ".geo.json", NULL));
  g_ptr_array_add (names, g_strconcat (start, "_geo.json", NULL));
}

/* Where the model of a file may be, the likeliest first. main is only a file's name, or starts with the folder
 * of animations. */
static GPtrArray *
list_models (const char *main)
{
  static const char *const tops[] = { "geo", "models", "geo_models" };
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *stem = dup_stem (main);
  g_autofree char *folder = g_path_get_dirname (main);
  const char *below = strchr (folder, '/') ? strchr (folder, '/') + 1 : "";
  const char *const kinds[] = { below, "", "entity", "item", "gun", "block", "blocks", "armor" };

  if (!strchr (main, '/'))
    add_models_in (names, "", stem);
  for (gsize k = 0; strchr (main, '/') && k < G_N_ELEMENTS (kinds); k++)
    for (gsize t = 0; t < G_N_ELEMENTS (tops); t++)
      {
        g_autofree char *place = g_build_filename (tops[t], kinds[k], NULL);

        add_models_in (names, place, stem);
      }
  return names;
}

/* With its name in any letter case. */
static gboolean
is_there (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *wanted = g_path_get_basename (path);
  g_autofree char *found = anim_folder_dup_child (folder, wanted);

  return found != NULL;
}

static gboolean
has_model (const char *folder, const char *main)
{
  g_autoptr (GPtrArray) names = list_models (main);
  gboolean found = FALSE;

  for (guint i = 0; i < names->len && !found; i++)
    {
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

      found = is_there (path);
    }
  return found;
}

/* The folder above animations/ if the model is only found from there, and otherwise the file's own. */
static char *
locate (const char *path, char **out_main, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  *out_main = g_path_get_basename (path);
  for (int level = has_model (folder, *out_main) ? MOST_LEVELS : 0; level < MOST_LEVELS; level++)
    {
      g_autofree char *inner = g_steal_pointer (&folder);
      g_autofree char *name = g_path_get_basename (inner);

      folder = g_path_get_dirname (inner);

      const char *main = path + strlen (folder) + (path[strlen (folder)] == '/');

      if (g_ascii_strcasecmp (name, "animations") == 0 && has_model (folder, main))
        {
          g_free (*out_main);
          *out_main = g_strdup (main);
          return g_steal_pointer (&folder);
        }
    }
  return g_path_get_dirname (path);
}

/* The clips are worth having even if the model is damaged. */
static gboolean
read_model (AnimClipReader *reader, GError **error)
{
  g_autoptr (GPtrArray) names = list_models (reader->source->main);
  g_autoptr (GError) failure = NULL;
  guint i = 0;

  while (i < names->len && !anim_clip_reader_load (reader, names->pdata[i], NULL, NULL))
    i++;
  if (i == names->len)
    {
      g_autofree char *model = g_path_get_basename (names->pdata[0]);

      anim_clip_reader_warn (reader, _ ("There is no model “%s”, so the bones are shown side by side"), model);
    }
  else if (!anim_bedrock_read_model (reader, names->pdata[i], &failure) && failure->code != ANIM_ERROR_LIMIT)
    anim_clip_reader_warn (reader, _ ("The model is left out: %s"), failure->message);
  else if (failure)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  return TRUE;
}

static gboolean
read_file (AnimClipReader *reader, GError **error)
{
  AnimClipSourceDraft *source = reader->source;

  if (!anim_clip_reader_load (reader, source->main, NULL, error) || !read_model (reader, error))
    return FALSE;
  source->own = anim_bedrock_read_clips (reader, source->main, (AnimRate){ 0 }, error);
  source->free_own = (GDestroyNotify) anim_bedrock_free;
  if (source->own)
    anim_gwo_dress_library (reader);
  return source->own != NULL;
}

static gboolean
write_file (AnimClipWriter *writer, GError **error)
{
  anim_bedrock_write (writer, writer->library->source->own, FALSE);
  return TRUE;
}

const AnimClipFormat anim_clip_format_bedrock = {
  .name = "bedrock",
  .title = N_ ("Bedrock animations"),
  .extensions = (const char *const[]){ "json", NULL },
  .recognise = recognise,
  .locate = locate,
  .read = read_file,
  .write = write_file,
  .lint = anim_gwo_lint_bedrock,
};

/* The names of exported files. They are only text, except for the last run of # in a sequence's. */
#include "io/export/export-part.h"

#include "base/text.h"

#define MAX_PASS_NAME 40 /* characters, of which a file's name has room for 60 at the least */

static const char *
find_name (const char *path)
{
  const char *slash = strrchr (path, G_DIR_SEPARATOR);

  return slash ? slash + 1 : path;
}

/* In the file's own name: a folder may be called "take #2". Gives its length, or 0. */
static int
find_marks (const char *path, const char **out_first)
{
  const char *last = strrchr (find_name (path), '#');

  for (*out_first = last; last && *out_first > path && (*out_first)[-1] == '#';)
    --*out_first;
  return last ? (int) (last - *out_first + 1) : 0;
}

gboolean
export_path_is_numbered (const char *path)
{
  return strchr (find_name (path), '#') != NULL;
}

char *
export_dup_frame_path (const AnimExport *job, int frame)
{
  const char *marks = NULL;
  int digits = job->exporter->is_sequence ? find_marks (job->path, &marks) : 0;
  int first_file = anim_export_get_option (job, ANIM_EXPORT_FIRST_FILE);

  if (digits == 0)
    return g_strdup (job->path);
  return g_strdup_printf ("%.*s%0*d%s", (int) (marks - job->path), job->path, digits,
                          frame + (first_file >= 0 ? first_file - job->first_frame : job->first_number),
                          marks + digits);
}

char *
export_dup_with_extension (const char *path, const char *extension)
{
  return g_strdup_printf ("%.*s.%s", (int) (strrchr (path, '.') - path), path, extension);
}

/* walk_####.png has walk.wav, and ####.png has sound.wav. */
char *
export_dup_wav_path (const AnimExport *job)
{
  const char *name = find_name (job->path);
  const char *end = NULL;

  if (find_marks (job->path, &end) == 0)
    end = strrchr (name, '.');
  while (end > name && strchr ("_-. ", end[-1]))
    end--;
  return g_strdup_printf ("%.*s%s.wav", (int) (end - job->path), job->path, end > name ? "" : "sound");
}

/* It can be copied to any file system, and leads out of no folder. */
static char *
dup_safe_name (const char *layer_name)
{
  char *name = anim_text_dup_start (layer_name, MAX_PASS_NAME);

  g_strstrip (g_strdelimit (name, "/\\:*?\"<>|", '_'));
  if (*name == '.')
    *name = '_';
  if (*name)
    return name;
  g_free (name);
  return g_strdup ("_");
}

char *
export_dup_pass_path (const AnimExport *job, const char *layer_name, GHashTable *taken)
{
  g_autofree char *safe = dup_safe_name (layer_name);
  g_autofree char *pass = g_strdup (safe);
  const char *at = job->exporter->is_sequence ? find_name (job->path) : strrchr (job->path, '.');

  for (int n = 2; !g_hash_table_add (taken, g_utf8_casefold (pass, -1)); n++)
    {
      g_free (pass);
      pass = g_strdup_printf ("%s %d", safe, n);
    }
  return g_strdup_printf (job->exporter->is_sequence ? "%.*s%s/%s" : "%.*s_%s%s", (int) (at - job->path),
                          job->path, pass, at);
}

gboolean
export_part_list_files (const AnimExportPart *part, AnimExportFileFunc func, gpointer data)
{
  const AnimExport *job = &part->job;

  if (job->exporter == &anim_exporter_sheet)
    {
      g_autofree char *picture = export_dup_with_extension (job->path, "png");
      g_autofree char *json = export_dup_with_extension (job->path, "json");

      return func (picture, data) && func (json, data);
    }
  for (int i = 0; i < (job->exporter->is_sequence ? anim_export_count_frames (job) : 1); i++)
    {
      g_autofree char *path = export_dup_frame_path (job, job->first_frame + i);

      if (!func (path, data))
        return FALSE;
    }
  return TRUE;
}

#include "dialogs/export-path.h"

#include "doc/rig-layer.h"
#include "editor/editor-file.h"

static gboolean
is_numbered (const char *path)
{
  const char *name = strrchr (path, '/');

  return strchr (name ? name : path, '#') != NULL;
}

/* A shot that is a video, or is named after one, must not be offered that video's name; nor a weapon its JSON
 * file's. */
static char *
dup_stem (PbEditor *editor)
{
  g_autofree char *stem = pb_editor_dup_stem (editor, g_get_home_dir ());
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (pb_editor_get_shot (editor)->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      const char *path = layer->link ? anim_linked_file_get_path (anim_layer_get_link (layer)->file) : "";

      if ((g_str_has_prefix (path, stem) && strchr ("./", path[strlen (stem)]))
          || (anim_layer_get_library (layer)
              && g_str_has_suffix (anim_layer_get_library (layer)->source->main, ".json")))
        return g_strconcat (stem, "_export", NULL);
    }
  return g_steal_pointer (&stem);
}

char *
pb_export_path_suggest (PbEditor *editor, const AnimExporter *exporter)
{
  g_autofree char *stem = dup_stem (editor);
  g_autofree char *name = g_path_get_basename (stem);

  return exporter->is_sequence ? g_strdup_printf ("%s/%s_####.%s", stem, name, exporter->extension)
                               : g_strdup_printf ("%s.%s", stem, exporter->extension);
}

static char *
dup_with_ending (const char *stem, const AnimExporter *exporter)
{
  return g_strconcat (stem, exporter->is_sequence && !is_numbered (stem) ? "_####." : ".", exporter->extension,
                      NULL);
}

char *
pb_export_path_complete (PbEditor *editor, const AnimExporter *exporter, const char *typed)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));
  g_autofree char *stem = dup_stem (editor);
  g_autofree char *folder = g_path_get_dirname (stem);
  g_autofree char *name = g_path_get_basename (stem);
  g_autofree char *named = g_strconcat (text, !*text || g_str_has_suffix (text, "/") ? name : "", NULL);
  gboolean in_home = g_str_has_prefix (named, "~/");
  g_autofree char *path =
      g_canonicalize_filename (named + (in_home ? 2 : 0), in_home ? g_get_home_dir () : folder);

  return anim_exporter_find (path) ? g_steal_pointer (&path) : dup_with_ending (path, exporter);
}

char *
pb_export_path_convert (PbEditor *editor, const char *path, const AnimExporter *from, const AnimExporter *to)
{
  g_autofree char *suggested = pb_export_path_suggest (editor, from);
  g_autofree char *stem = g_strndup (path, strrchr (path, '.') - path);

  if (g_str_equal (path, suggested))
    return pb_export_path_suggest (editor, to);
  if (from->is_sequence && !to->is_sequence && g_str_has_suffix (stem, "#"))
    for (char *end = stem + strlen (stem) - 1; end > stem && strchr ("#_-. /", *end); end--)
      *end = '\0';
  return dup_with_ending (stem, to);
}

const AnimExporter *
pb_export_path_find_format (const char *typed, const AnimExporter *current)
{
  g_autofree char *text = g_strstrip (g_strdup (typed));
  const AnimExporter *found = anim_exporter_find (text);

  return !found || (anim_exporter_takes_path (current, text) && !is_numbered (text)) ? current : found;
}

/* The files that the program is given. It also stands in for the file chooser, which could lead anywhere. */
#include "io/export/export.h"
#include "random-use.h"
#include "wrap.h"

ANIM_WRAP (anim_export_run);
ANIM_WRAP (pb_file_chooser_is_showing);
ANIM_WRAP (pb_file_chooser_show);

/* By a word in the action's name or the chooser's title. The first that fits counts. */
static const struct
{
  const char *word, *endings;
  gboolean writes;
} purposes[] = {
  { "save-clips", ".glb .gltf .json .stf .asset .fmtion", TRUE },
  { "save clips", ".glb .json .stf .asset .fmtion ", TRUE },
  { "motion", ".glb .gltf .asset", TRUE },
  { "export to", ".png .gif .mp4", TRUE },
  { "save as", ".pegbar .pegbar .pegbar  .fmtion", TRUE },
  { "save", "", TRUE },
  { "export", "", TRUE },
  { "clips", ".fmtion .stf .asset .glb .animation.json .render.json .splashpack" },
  { "svg", ".svg" },
  { "palette", ".gpl" },
  { "lip", ".tsv" },
  { "brush", ".myb" },
  { "sound", ".wav" },
  { "open",
    ".kra .kra .kra .pegbar .pegbar .pegbar .fmtion .fmtion .stf .asset .glb .animation.json .render.json .mov .png .svg .frames" },
  { "", ".png .png .mov .svg .frames" },
};

static char *folder;
static GPtrArray *inputs;
static int n_exported;

static struct
{
  GtkWindow *parent; /* weak; NULL unless one is open */
  const char *title;
  PbPathFunc func;
  gpointer data;
} chooser;

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static void
gather (GPtrArray *paths, const char *parent)
{
  g_autoptr (GDir) dir = g_dir_open (parent, 0, NULL);

  for (const char *name = NULL; dir && (name = g_dir_read_name (dir)) != NULL;)
    {
      char *path = g_build_filename (parent, name, NULL);

      g_ptr_array_add (paths, path);
      gather (paths, path);
    }
}

static GPtrArray *
list_files (const char *name)
{
  g_autofree char *parent = g_build_filename (folder, name, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  gather (paths, parent);
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

void
find_files (void)
{
  folder = g_get_current_dir ();
  inputs = list_files ("in");
  if (inputs->len == 0 || !g_str_equal (folder, g_get_home_dir ()))
    g_error ("Run this in a folder that is also HOME and has inputs in in/, as random_use.py does");
}

void
forget_files (void)
{
  g_clear_pointer (&inputs, g_ptr_array_unref);
  g_clear_pointer (&folder, g_free);
}

static char *
pick_output (const char *ending)
{
  static const char *const stems[] = { "a", "b", "<b>&%s 'c\"", MNEMONIC_NAME, "線画", "not UTF-8 \xff" };

  return g_strconcat (folder, "/out/", one_in (20) ? "missing/" : "", PICK (stems), ending, NULL);
}

static char *
pick_input (const char *ending)
{
  g_autoptr (GPtrArray) written = one_in (5) ? list_files ("out") : NULL;
  g_autoptr (GPtrArray) fitting = g_ptr_array_new ();
  GPtrArray *paths = written ? written : inputs;

  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_suffix (paths->pdata[i], ending))
      g_ptr_array_add (fitting, paths->pdata[i]);
  return fitting->len > 0 ? g_strdup (pick_from (fitting)) : pick_output (ending);
}

char *
pick_path (const char *purpose)
{
  g_autofree char *lower = g_ascii_strdown (purpose, -1);
  gsize i = 0;

  while (!strstr (lower, purposes[i].word))
    i++;
  if (purposes[i].writes)
    return pick_output (pick_word (purposes[i].endings));
  return pick_input (one_in (15) ? "" : pick_word (purposes[i].endings));
}

char *
pick_export_path (void)
{
  int count = 0;

  while (anim_exporters[count])
    count++;

  const AnimExporter *exporter = anim_exporters[pick (count)];
  g_autofree char *ending = g_strconcat (exporter->is_sequence ? "-###." : ".", exporter->extension, NULL);
  g_autofree char *path = pick_output (ending);

  return g_utf8_make_valid (path, -1);
}

gboolean
wrapped_pb_file_chooser_is_showing (GtkWindow *parent)
{
  return chooser.parent == parent;
}

void
wrapped_pb_file_chooser_show (GtkWindow *parent, const char *title, GtkFileChooserAction action,
                              GtkFileFilter *filter, const char *suggestion, PbPathFunc func, gpointer data)
{
  if (chooser.parent == parent)
    return;
  answer_file_chooser ();
  g_set_weak_pointer (&chooser.parent, parent);
  chooser.title = g_intern_string (title);
  chooser.func = func;
  chooser.data = data;
}

gboolean
answer_file_chooser (void)
{
  if (!chooser.parent)
    return FALSE;

  g_autofree char *path = one_in (8) ? NULL : pick_path (chooser.title);

  note ("choose %s for “%s”", path ? path + strlen (folder) : "nothing", chooser.title);
  g_clear_weak_pointer (&chooser.parent);
  chooser.func (path, chooser.data);
  return TRUE;
}

gboolean
wrapped_anim_export_run (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error)
{
  g_assert (g_str_has_prefix (job->path, g_get_home_dir ()));

  gboolean done = real_anim_export_run (doc, job, progress, error);

  g_atomic_int_add (&n_exported, done);
  return done;
}

int
count_exports (void)
{
  return g_atomic_int_get (&n_exported);
}

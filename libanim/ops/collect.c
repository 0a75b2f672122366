#include "ops/collect.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "doc/edit-links.h"
#include "doc/edit-strips.h"
#include "media/sequence.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHUNK_BYTES ((gsize) 1 << 20)
#define FOLDER_SUFFIX " media"

typedef struct
{
  char *folder;
  GHashTable *moves; /* from old paths to new */
  AnimProgress *progress;
  int n_copied, n_missing;
} Collecting;

typedef int Descriptor;

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Descriptor, close, -1) /* NOLINT(readability-non-const-parameter) */

static int
open_to_read (const char *path)
{
  return open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
}

static gboolean
are_same (const char *a, const char *b, AnimProgress *progress)
{
  g_auto (Descriptor) first = open_to_read (a);
  g_auto (Descriptor) second = open_to_read (b);
  g_autofree char *bytes = g_malloc (2 * CHUNK_BYTES);

  while (first >= 0 && second >= 0 && anim_progress_check (progress, NULL))
    {
      ssize_t got = read (first, bytes, CHUNK_BYTES);

      if (got < 0 || read (second, bytes + CHUNK_BYTES, CHUNK_BYTES) != got
          || memcmp (bytes, bytes + CHUNK_BYTES, (gsize) got) != 0)
        return FALSE;
      if (got == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
exists (const char *path)
{
  return lstat (path, &(struct stat){ 0 }) == 0;
}

static gboolean
copy_file (Collecting *job, const char *from, const char *to, GError **error)
{
  g_auto (Descriptor) source = open_to_read (from);

  if (source < 0)
    return anim_fail_errno (error, from, errno);

  g_autoptr (AnimAtomicFile) copy = anim_atomic_file_new (to, ANIM_DURABLE, error);
  g_autofree char *bytes = g_malloc (CHUNK_BYTES);

  for (ssize_t got = 1; copy && got > 0;)
    {
      got = read (source, bytes, CHUNK_BYTES);
      if (got < 0)
        return anim_fail_errno (error, from, errno);
      if (!anim_progress_check (job->progress, error)
          || !anim_atomic_file_write (copy, bytes, (gsize) got, error))
        return FALSE;
    }
  return copy && anim_atomic_file_commit (copy, error);
}

/* Whether a folder holds nothing that would be replaced, or be taken for part of the sequence. */
static gboolean
can_take (const char *folder, GPtrArray *paths, gboolean is_sequence, AnimProgress *progress)
{
  guint n_there = 0;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_path_get_basename (paths->pdata[i]);
      g_autofree char *there = g_build_filename (folder, name, NULL);

      if (exists (there) && !are_same (paths->pdata[i], there, progress))
        return FALSE;
      n_there += exists (there);
    }

  g_autoptr (GDir) listing = is_sequence ? g_dir_open (folder, 0, NULL) : NULL;
  guint n_all = 0;

  while (listing && g_dir_read_name (listing))
    n_all++;
  return n_all <= n_there && (!exists (folder) || g_file_test (folder, G_FILE_TEST_IS_DIR));
}

/* Files keep their names, so a sequence, and a second file of one name, get a folder of their own. */
static char *
choose_folder (const Collecting *job, GPtrArray *paths, gboolean is_sequence)
{
  g_autofree char *stem = (is_sequence ? anim_sequence_dup_name : anim_path_dup_display_stem) (paths->pdata[0]);

  g_strdelimit (stem, "/.", '_');
  for (int number = is_sequence;; number++)
    {
      g_autofree char *name =
          number > 1 ? g_strdup_printf ("%s %d", stem, number) : g_strdup (number ? stem : NULL);
      g_autofree char *folder = g_build_filename (job->folder, name, NULL);

      if (can_take (folder, paths, is_sequence, job->progress))
        return g_steal_pointer (&folder);
    }
}

static GPtrArray *
list_paths (AnimLink *link, GError **error)
{
  const char *path = anim_linked_file_get_path (link->file);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  if (link->facts.type != ANIM_MEDIA_SEQUENCE)
    {
      g_ptr_array_add (paths, g_strdup (path));
      return g_steal_pointer (&paths);
    }

  g_autoptr (AnimSequence) sequence = anim_sequence_find (path, FALSE, error);

  for (guint i = 0; sequence && i < sequence->pictures->len; i++)
    g_ptr_array_add (paths, anim_sequence_dup_path (sequence, i));
  return sequence ? g_steal_pointer (&paths) : NULL;
}

static gboolean
collect_link (Collecting *job, AnimLink *link, GError **error)
{
  g_autoptr (GPtrArray) paths = list_paths (link, error);
  g_autofree char *folder = paths ? choose_folder (job, paths, link->facts.type == ANIM_MEDIA_SEQUENCE) : NULL;

  for (guint i = 0; paths && i < paths->len; i++)
    {
      g_autofree char *name = g_path_get_basename (paths->pdata[i]);
      g_autofree char *copy = g_build_filename (folder, name, NULL);

      if (!exists (copy) && !copy_file (job, paths->pdata[i], copy, error))
        return FALSE;
      if (i == 0)
        g_hash_table_insert (job->moves, g_strdup (paths->pdata[i]), g_steal_pointer (&copy));
      job->n_copied++;
    }
  return paths != NULL;
}

/* The copies are the same media, so the facts stand. */
static AnimDoc *
follow_moves (AnimDoc *doc, GHashTable *moves)
{
  g_autoptr (AnimDoc) pictures = anim_doc_relink (doc, moves);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  AnimDocDraft *draft = anim_doc_draft_new_from (pictures);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      AnimLink *old = anim_layer_get_link (layer);
      const char *to = old ? g_hash_table_lookup (moves, anim_linked_file_get_path (old->file)) : NULL;
      g_autoptr (AnimContent) link = to ? anim_link_new (to, NULL, &old->facts) : NULL;

      if (link)
        anim_doc_draft_relink_strip (draft, layer->id, link, NULL);
    }
  return anim_doc_draft_freeze (draft);
}

static char *
describe (const Collecting *job)
{
  g_autofree char *folder = g_filename_display_basename (job->folder);
  GString *text = g_string_new (NULL);

  if (job->n_copied > 0)
    g_string_printf (text,
                     g_dngettext (GETTEXT_PACKAGE, "%d file is now in “%s”.", "%d files are now in “%s”.",
                                  (gulong) job->n_copied),
                     job->n_copied, folder);
  else if (job->n_missing == 0)
    g_string_assign (text, _ ("Every linked file is beside the document already."));
  if (job->n_missing > 0)
    g_string_append_printf (
        g_string_append (text, text->len > 0 ? " " : ""),
        g_dngettext (GETTEXT_PACKAGE, "%d linked file is missing, and could not be collected.",
                     "%d linked files are missing, and could not be collected.", (gulong) job->n_missing),
        job->n_missing);
  return g_string_free (text, FALSE);
}

AnimDoc *
anim_doc_collect_files (AnimDoc *doc, const char *document_path, AnimProgress *progress, char **out_notice,
                        GError **error)
{
  g_autofree char *stem = anim_path_dup_display_stem (document_path);
  g_autofree char *name = g_strconcat (stem, FOLDER_SUFFIX, NULL);
  g_autofree char *folder = anim_path_make_absolute (name, document_path);
  g_autoptr (GHashTable) moves = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) links = anim_doc_list_links (doc);
  Collecting job = { folder, moves, progress };

  anim_progress_start (progress, (int) links->len);
  for (guint i = 0; i < links->len; i++)
    {
      const char *path = anim_linked_file_get_path (((AnimLink *) links->pdata[i])->file);
      g_autofree char *way = anim_path_make_relative (path, document_path);

      if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
        job.n_missing++;
      else if (g_str_has_prefix (way, "../") && !collect_link (&job, links->pdata[i], error))
        return NULL;
      anim_progress_advance (progress, 1);
    }
  *out_notice = describe (&job);
  return g_hash_table_size (moves) > 0 ? follow_moves (doc, moves) : anim_doc_ref (doc);
}

/* Files dropped on the window. A document opens; anything else joins the shot, or starts one on the welcome
 * view. */
#include "base/error.h"
#include "base/text.h"
#include "media/sequence.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

#define MOST_FILES 24

typedef void (*TakeFunc) (PbWindow *self, const char *path);

typedef struct
{
  char *path;
  TakeFunc take; /* NULL for a picture whose sequence an earlier one brings */
} Dropped;

typedef struct
{
  PbWindow *window;
  gboolean has_shot;
  GArray *files; /* Dropped */
} Drop;

static void
dropped_clear (gpointer dropped)
{
  g_free (((Dropped *) dropped)->path);
}

static void
drop_free (gpointer drop)
{
  g_array_unref (((Drop *) drop)->files);
  g_free (drop);
}

static void
link_media (PbWindow *self, const char *path)
{
  pb_editor_run (self->editor, "new-reference", g_variant_new_bytestring (path));
}

static void
link_folder (PbWindow *self, const char *path)
{
  pb_window_choose_sequence (self, path, "win.new-reference");
}

static void
import_clips (PbWindow *self, const char *path)
{
  pb_editor_run (self->editor, "import-clips", g_variant_new_bytestring (path));
}

/* These are no documents, and have nothing in them to be recognised by. */
static TakeFunc
find_by_extension (const char *path)
{
  static const struct
  {
    const char *extension;
    TakeFunc take;
  } kinds[] = {
    { "gpl", pb_window_import_palette },  { "kpl", pb_window_import_palette },
    { "myb", pb_window_load_brush },      { "json", pb_window_load_brush },
    { "dat", pb_window_import_lip_sync }, { "tsv", pb_window_import_lip_sync },
    { "txt", pb_window_import_lip_sync },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (anim_path_has_extension (path, kinds[i].extension))
      return kinds[i].take;
  return NULL;
}

/* What cannot be read is opened, for the error that this gives. */
static TakeFunc
choose_use (const char *path, gboolean has_shot)
{
  const AnimFormat *format = anim_format_find_reader (path);
  TakeFunc other = !format || format == &anim_format_media ? find_by_extension (path) : NULL;

  if (other)
    return other;
  if (has_shot && format == &anim_format_svg)
    return pb_window_import_svg;
  if (has_shot && format == &anim_format_clips)
    return import_clips;
  if (has_shot && format == &anim_format_media)
    return g_file_test (path, G_FILE_TEST_IS_DIR) ? link_folder : link_media;
  return pb_window_open_beside;
}

/* NULL unless the file stands for one. */
static AnimSequence *
find_sequence (const char *path)
{
  AnimMediaFacts facts;
  g_autofree char *first = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                               ? anim_media_find (path, ANIM_USUAL_RATE, FALSE, &facts, NULL)
                               : NULL;

  return first && facts.type == ANIM_MEDIA_SEQUENCE ? anim_sequence_find (first, TRUE, NULL) : NULL;
}

static gboolean
is_brought (GPtrArray *sequences, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);

  for (guint i = 0; i < sequences->len; i++)
    {
      const AnimSequence *sequence = sequences->pdata[i];

      if (g_str_equal (folder, sequence->folder) && anim_sequence_would_take (sequence, name))
        return TRUE;
    }
  return FALSE;
}

static gboolean
look_at_files (gpointer data, AnimProgress *progress, GError **error)
{
  Drop *drop = data;
  g_autoptr (GPtrArray) sequences = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_sequence_free);

  for (guint i = 0; i < drop->files->len; i++)
    {
      Dropped *file = &g_array_index (drop->files, Dropped, i);

      if (!anim_progress_check (progress, error))
        return FALSE;
      if (is_brought (sequences, file->path))
        continue;

      AnimSequence *sequence = i + 1 < drop->files->len ? find_sequence (file->path) : NULL;

      file->take = choose_use (file->path, drop->has_shot);
      if (sequence)
        g_ptr_array_add (sequences, sequence);
    }
  return TRUE;
}

/* Each may become a window, and a slip of the hand should not open hundreds. */
static void
take_files (gpointer data, const GError *error)
{
  Drop *drop = data;
  guint count = 0;

  for (guint i = 0; !error && i < drop->files->len; i++)
    count += g_array_index (drop->files, Dropped, i).take != NULL;
  if (count > MOST_FILES)
    {
      g_autoptr (GError) refusal = g_error_new (
          ANIM_ERROR, ANIM_ERROR_REFUSED,
          _ ("%u separate files were dropped, and Pegbar takes at most %d at a time"), count, MOST_FILES);

      pb_window_show_error (drop->window, _ ("Too Many Files"), refusal);
      return;
    }
  for (guint i = 0; !error && i < drop->files->len; i++)
    {
      const Dropped *file = &g_array_index (drop->files, Dropped, i);

      if (file->take)
        file->take (drop->window, file->path);
    }
}

static gboolean
on_drop (PbWindow *self, const GValue *value)
{
  static const PbJobKind job = { N_ ("Looking at the files"), look_at_files, take_files, drop_free };
  Drop drop = { self, self->welcome == NULL, g_array_new (FALSE, FALSE, sizeof (Dropped)) };

  g_array_set_clear_func (drop.files, dropped_clear);
  for (GSList *link = g_value_get_boxed (value); link; link = link->next)
    g_array_append_vals (drop.files, &(Dropped){ pb_file_dup_path (link->data) }, 1);
  pb_jobs_start (self->jobs, &job, g_memdup2 (&drop, sizeof drop));
  return TRUE;
}

void
pb_window_take_drops (PbWindow *self, GtkWindow *window)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_object (target, "drop", G_CALLBACK (on_drop), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (target));
}

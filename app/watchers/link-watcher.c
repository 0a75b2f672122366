#include "watchers/link-watcher.h"

#include "base/identity.h"
#include "ops/link-media.h"
#include "watchers/folder-monitors.h"

#define INTERVAL_MS 500

/* Long enough for the canvas to have found out that a file is unreadable. */
#define LOOKS_AFTER_STIRRING 6

struct _PbLinkWatcher
{
  GObject parent_instance;

  PbEditor *editor;
  GPtrArray *files;
  guint64 state;        /* of the files, when that was last announced */
  GHashTable *monitors; /* NULL before the first look */
  guint timer;
  int looks_left;
  int searches_left; /* of the next looks, how many find the folders again */
  gboolean looking;
};

G_DEFINE_FINAL_TYPE (PbLinkWatcher, pb_link_watcher, G_TYPE_OBJECT)

static guint changed_signal;

GPtrArray *
pb_list_broken_files (AnimDoc *doc)
{
  GPtrArray *files = anim_doc_list_linked_files (doc);

  for (guint i = files->len; i-- > 0;)
    {
      g_autoptr (GError) failure = anim_linked_file_dup_failure (files->pdata[i]);

      if (!failure)
        g_ptr_array_remove_index (files, i);
    }
  return files;
}

static void
announce (PbLinkWatcher *self)
{
  guint64 state = 0;

  for (guint i = 0; i < self->files->len; i++)
    {
      g_autoptr (GError) failure = anim_linked_file_dup_failure (self->files->pdata[i]);

      state = anim_key_mix (anim_key_mix (state, anim_linked_file_get_version (self->files->pdata[i])),
                            failure != NULL);
    }
  if (state == self->state)
    return;
  self->state = state;
  self->searches_left = LOOKS_AFTER_STIRRING;
  g_signal_emit (self, changed_signal, 0);
}

typedef struct
{
  AnimDoc *doc;
  gboolean finds_folders;
  GHashTable *earlier, *monitors;
} Look;

/* Gives whether a strip's file has changed its length. */
static void
look (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Look *job = data;
  g_autoptr (GPtrArray) links = anim_doc_list_links (job->doc);
  gboolean stale = FALSE;

  job->monitors =
      job->finds_folders ? pb_folder_monitors_new (links, job->earlier) : g_hash_table_ref (job->earlier);
  for (guint i = 0; i < links->len; i++)
    {
      AnimLink *link = links->pdata[i];
      guint64 version = anim_linked_file_get_version (link->file);

      anim_linked_file_check (link->file);
      stale = stale || (version != anim_linked_file_get_version (link->file) && anim_link_is_stale (link));
    }
  g_task_return_boolean (task, stale);
}

static void
on_folder_changed (PbLinkWatcher *self)
{
  self->searches_left = LOOKS_AFTER_STIRRING;
  pb_link_watcher_stir (self);
}

static void
listen_to (gpointer folder, gpointer monitor, gpointer self)
{
  g_signal_handlers_disconnect_by_data (monitor, self);
  g_signal_connect_object (monitor, "changed", G_CALLBACK (on_folder_changed), self, G_CONNECT_SWAPPED);
}

static void
on_looked (GObject *source, GAsyncResult *result, gpointer watcher)
{
  g_autoptr (PbLinkWatcher) self = watcher;
  g_autofree Look *job = g_task_get_task_data (G_TASK (result));

  anim_doc_unref (job->doc);
  g_clear_pointer (&self->monitors, g_hash_table_unref);
  self->monitors = job->monitors;
  g_hash_table_foreach (self->monitors, listen_to, self);
  self->looking = FALSE;
  if (self->editor)
    announce (self);
  if (self->editor && g_task_propagate_boolean (G_TASK (result), NULL))
    pb_editor_run (self->editor, "reload-files", NULL);
}

static gboolean
start_looking (gpointer watcher)
{
  PbLinkWatcher *self = watcher;

  if (self->looking)
    return G_SOURCE_CONTINUE;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_looked, g_object_ref (self));
  Look job = { anim_doc_ref (pb_editor_get_shot (self->editor)), self->searches_left > 0 || !self->monitors,
               self->monitors };

  self->looking = TRUE;
  self->searches_left = MAX (self->searches_left - 1, 0);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), NULL);
  g_task_run_in_thread (task, look);
  if (--self->looks_left > 0)
    return G_SOURCE_CONTINUE;
  self->timer = 0;
  return G_SOURCE_REMOVE;
}

/* With no files, one more look drops the monitors. */
void
pb_link_watcher_stir (PbLinkWatcher *self)
{
  if (!self->editor || (self->files->len == 0 && !(self->monitors && g_hash_table_size (self->monitors) > 0)))
    return;
  self->looks_left = LOOKS_AFTER_STIRRING;
  if (!self->timer)
    self->timer = g_timeout_add (INTERVAL_MS, start_looking, self);
}

static void
on_editor_changed (PbLinkWatcher *self, guint changes)
{
  if (changes & PB_CHANGE_DOC)
    {
      g_clear_pointer (&self->files, g_ptr_array_unref);
      self->files = anim_doc_list_linked_files (pb_editor_get_shot (self->editor));
      announce (self);
    }
  pb_link_watcher_stir (self);
}

static void
pb_link_watcher_dispose (GObject *object)
{
  PbLinkWatcher *self = PB_LINK_WATCHER (object);

  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_clear_pointer (&self->files, g_ptr_array_unref);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (pb_link_watcher_parent_class)->dispose (object);
}

/* Not sooner, since a look borrows them. */
static void
pb_link_watcher_finalize (GObject *object)
{
  g_clear_pointer (&PB_LINK_WATCHER (object)->monitors, g_hash_table_unref);
  G_OBJECT_CLASS (pb_link_watcher_parent_class)->finalize (object);
}

static void
pb_link_watcher_class_init (PbLinkWatcherClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_link_watcher_dispose;
  G_OBJECT_CLASS (class)->finalize = pb_link_watcher_finalize;
  changed_signal =
      g_signal_new ("changed", PB_TYPE_LINK_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pb_link_watcher_init (PbLinkWatcher *self)
{
}

PbLinkWatcher *
pb_link_watcher_new (PbEditor *editor)
{
  PbLinkWatcher *self = g_object_new (PB_TYPE_LINK_WATCHER, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_swapped (editor, "changed", G_CALLBACK (on_editor_changed), self);
  on_editor_changed (self, PB_CHANGE_DOC);
  return self;
}

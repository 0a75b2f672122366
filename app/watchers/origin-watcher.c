#include "watchers/origin-watcher.h"

#include "editor/editor-file.h"

struct _PbOriginWatcher
{
  GObject parent_instance;

  PbEditor *editor;
  AnimOrigin watched;
  GFileMonitor *monitor; /* NULL until the first look */
  guint64 round;         /* a look that began in an earlier one is out of date */
  gboolean looking, looks_again, is_missing;
  int pauses;
  gboolean is_lost; /* and nothing else says that the file lacks the work */
};

G_DEFINE_FINAL_TYPE (PbOriginWatcher, pb_origin_watcher, G_TYPE_OBJECT)

static guint lost_signal;

typedef struct
{
  char *path;
  guint64 round;
  gboolean wants_monitor;
  GFileMonitor *monitor;
  AnimStamp stamp;
} Look;

static void
look_free (gpointer data)
{
  Look *look = data;

  g_clear_object (&look->monitor);
  g_free (look->path);
  g_free (look);
}

/* Even making a monitor touches the disk. */
static void
look_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Look *look = data;
  char resolved[PATH_MAX];

  if (look->wants_monitor && realpath (look->path, resolved))
    {
      g_autoptr (GFile) file = g_file_new_for_path (resolved);

      look->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
    }
  look->stamp = anim_stamp_of_path (look->path);
  g_task_return_boolean (task, TRUE);
}

void
pb_origin_watcher_judge (PbOriginWatcher *self, AnimStamp stamp)
{
  AnimOrigin origin = *pb_editor_get_origin (self->editor);
  gboolean is_lost = anim_stamp_exists (origin.stamp) && !anim_stamp_equal (stamp, origin.stamp);

  self->is_missing = is_lost && !anim_stamp_exists (stamp);
  if (is_lost == self->is_lost || (is_lost && origin.lacks_work)
      || anim_damage_count (pb_editor_get_damage (self->editor)) > 0)
    return;
  self->is_lost = origin.lacks_work = is_lost;
  pb_editor_set_origin (self->editor, &origin);
  if (is_lost)
    g_signal_emit (self, lost_signal, 0);
}

static void
on_looked (GObject *watcher, GAsyncResult *result, gpointer unused)
{
  PbOriginWatcher *self = PB_ORIGIN_WATCHER (watcher);
  Look *look = g_task_get_task_data (G_TASK (result));

  self->looking = FALSE;
  if (self->editor && look->round == self->round)
    {
      if (look->monitor)
        {
          self->monitor = g_steal_pointer (&look->monitor);
          g_signal_connect_object (self->monitor, "changed", G_CALLBACK (pb_origin_watcher_look), self,
                                   G_CONNECT_SWAPPED);
        }
      pb_origin_watcher_judge (self, look->stamp);
    }
  if (self->looks_again)
    pb_origin_watcher_look (self);
}

void
pb_origin_watcher_look (PbOriginWatcher *self)
{
  self->looks_again = self->looking;
  if (!self->editor || self->looking || self->pauses > 0 || !anim_stamp_exists (self->watched.stamp))
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_looked, NULL);
  Look look = { g_strdup (self->watched.path), self->round, self->monitor == NULL };

  self->looking = TRUE;
  g_task_set_task_data (task, g_memdup2 (&look, sizeof look), look_free);
  g_task_run_in_thread (task, look_in_thread);
}

gboolean
pb_origin_watcher_is_missing (PbOriginWatcher *self)
{
  return self->is_missing;
}

void
pb_origin_watcher_set_paused (PbOriginWatcher *self, gboolean paused)
{
  self->pauses += paused ? 1 : -1;
  self->round++;
  pb_origin_watcher_look (self);
}

static void
on_editor_changed (PbOriginWatcher *self, guint changes)
{
  const AnimOrigin *origin = pb_editor_get_origin (self->editor);

  if (!(changes & PB_CHANGE_LOADED)
      && (!(changes & PB_CHANGE_FILE)
          || (g_strcmp0 (origin->path, self->watched.path) == 0
              && anim_stamp_equal (origin->stamp, self->watched.stamp))))
    return;
  anim_origin_set (&self->watched, origin);
  g_clear_object (&self->monitor);
  self->is_lost = self->is_missing = FALSE;
  self->round++;
  pb_origin_watcher_look (self);
}

static void
pb_origin_watcher_dispose (GObject *object)
{
  PbOriginWatcher *self = PB_ORIGIN_WATCHER (object);

  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_object (&self->editor);
  g_clear_object (&self->monitor);
  anim_origin_set (&self->watched, NULL);
  G_OBJECT_CLASS (pb_origin_watcher_parent_class)->dispose (object);
}

static void
pb_origin_watcher_class_init (PbOriginWatcherClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_origin_watcher_dispose;
  lost_signal =
      g_signal_new ("lost", PB_TYPE_ORIGIN_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pb_origin_watcher_init (PbOriginWatcher *self)
{
}

PbOriginWatcher *
pb_origin_watcher_new (PbEditor *editor)
{
  PbOriginWatcher *self = g_object_new (PB_TYPE_ORIGIN_WATCHER, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_swapped (editor, "changed", G_CALLBACK (on_editor_changed), self);
  return self;
}

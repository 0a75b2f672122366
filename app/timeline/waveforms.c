#include "timeline/waveforms.h"

/* Microseconds of reading between one showing and the next. */
#define SLICE 120000

typedef struct
{
  guint64 version; /* of the file */
  double origin, seconds;
  AnimPeaks *peaks;
} Entry;

struct _PbWaveforms
{
  GObject parent_instance;

  GArray *entries;
  gboolean working;
};

G_DEFINE_FINAL_TYPE (PbWaveforms, pb_waveforms, G_TYPE_OBJECT)

static guint ready_signal;

static void start_work (PbWaveforms *self);

static void
work (GTask *task, gpointer self, gpointer peaks, GCancellable *cancellable)
{
  gint64 until = g_get_monotonic_time () + SLICE;

  while (anim_peaks_extend (peaks) && g_get_monotonic_time () < until)
    ;
  g_task_return_boolean (task, TRUE);
}

static void
on_worked (GObject *object, GAsyncResult *result, gpointer unused)
{
  PB_WAVEFORMS (object)->working = FALSE;
  start_work (PB_WAVEFORMS (object));
  g_signal_emit (object, ready_signal, 0);
}

/* The shortest first, so that a line of dialogue does not wait for an hour of music. */
static void
start_work (PbWaveforms *self)
{
  AnimPeaks *next = NULL;

  for (guint i = 0; i < self->entries->len && !self->working; i++)
    {
      AnimPeaks *peaks = g_array_index (self->entries, Entry, i).peaks;
      double unread = anim_peaks_get_unread (peaks);

      if (unread > 0 && (!next || unread < anim_peaks_get_unread (next)))
        next = peaks;
    }
  if (!next)
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_worked, NULL);

  self->working = TRUE;
  g_task_set_task_data (task, anim_peaks_ref (next), (GDestroyNotify) anim_peaks_unref);
  g_task_run_in_thread (task, work);
}

AnimPeaks *
pb_waveforms_get (PbWaveforms *self, AnimLink *link)
{
  Entry wanted = { anim_linked_file_get_version (link->file), link->facts.origin, link->facts.seconds };

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      if (entry->version == wanted.version && entry->origin == wanted.origin
          && entry->seconds == wanted.seconds)
        return entry->peaks;
    }
  wanted.peaks = anim_peaks_new (anim_linked_file_get_path (link->file), wanted.origin, wanted.seconds);
  g_array_append_val (self->entries, wanted);
  start_work (self);
  return wanted.peaks;
}

static gboolean
has_version (gconstpointer file, gconstpointer entry)
{
  return anim_linked_file_get_version ((AnimLinkedFile *) file) == ((const Entry *) entry)->version;
}

void
pb_waveforms_prune (PbWaveforms *self, AnimDoc *doc)
{
  g_autoptr (GPtrArray) files = doc && self->entries->len > 0 ? anim_doc_list_linked_files (doc) : NULL;

  for (guint i = self->entries->len; i-- > 0;)
    if (!files
        || !g_ptr_array_find_with_equal_func (files, &g_array_index (self->entries, Entry, i), has_version,
                                              NULL))
      g_array_remove_index_fast (self->entries, i);
}

static void
entry_clear (gpointer entry)
{
  anim_peaks_unref (((Entry *) entry)->peaks);
}

static void
pb_waveforms_finalize (GObject *object)
{
  g_array_unref (PB_WAVEFORMS (object)->entries);
  G_OBJECT_CLASS (pb_waveforms_parent_class)->finalize (object);
}

static void
pb_waveforms_class_init (PbWaveformsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_waveforms_finalize;
  ready_signal =
      g_signal_new ("ready", PB_TYPE_WAVEFORMS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pb_waveforms_init (PbWaveforms *self)
{
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, entry_clear);
}

PbWaveforms *
pb_waveforms_new (void)
{
  return g_object_new (PB_TYPE_WAVEFORMS, NULL);
}

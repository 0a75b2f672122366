#include "timeline/thumbnails.h"

#include "doc/file-layer.h"
#include "render/drawing-thumbnail.h"

/* Pictures are made at twice their size, for screens at scale 2. */
#define SCALE 2
#define MOST_KEPT 2000 /* 67 MB */
/* Older requests are for drawings that have scrolled out of view. */
#define MOST_WAITING 256
#define BATCH 6

typedef struct
{
  AnimId id;
  guint64 wanted; /* the serial of the surface last asked for */
  cairo_surface_t *picture;
  GList link;
} Entry;

typedef struct
{
  AnimDoc *doc;
  AnimDrawing *drawing;
  guint32 *pixels;
} Request;

struct _PbThumbnails
{
  GObject parent_instance;

  GHashTable *entries;
  GQueue used;    /* Entry, least recently first */
  GQueue waiting; /* Request, newest first */
  gboolean working;
};

G_DEFINE_FINAL_TYPE (PbThumbnails, pb_thumbnails, G_TYPE_OBJECT)

static guint ready_signal;

static void start_work (PbThumbnails *self);

static void
entry_free (gpointer data)
{
  g_clear_pointer (&((Entry *) data)->picture, cairo_surface_destroy);
  g_free (data);
}

static void
request_free (gpointer data)
{
  Request *request = data;

  anim_doc_unref (request->doc);
  anim_drawing_unref (request->drawing);
  g_free (request->pixels);
  g_free (request);
}

static guint64
serial_of (AnimDrawing *drawing)
{
  AnimLink *link = anim_drawing_get_link (drawing);

  return link ? anim_linked_file_get_version (link->file) : anim_surface_get_serial (drawing->surface);
}

/* NULL if the request is out of date. */
static Entry *
entry_for (PbThumbnails *self, const Request *request)
{
  Entry *entry = g_hash_table_lookup (self->entries, GUINT_TO_POINTER (request->drawing->id));

  return entry && entry->wanted == serial_of (request->drawing) ? entry : NULL;
}

static void
work (GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  GPtrArray *batch = data;

  for (guint i = 0; i < batch->len; i++)
    {
      Request *request = batch->pdata[i];

      request->pixels = anim_drawing_thumbnail_new (request->doc, request->drawing, PB_THUMBNAIL_WIDTH * SCALE,
                                                    PB_THUMBNAIL_HEIGHT * SCALE);
    }
  g_task_return_boolean (task, TRUE);
}

static cairo_surface_t *
picture_new (const guint32 *pixels)
{
  cairo_surface_t *picture =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, PB_THUMBNAIL_WIDTH * SCALE, PB_THUMBNAIL_HEIGHT * SCALE);

  memcpy (cairo_image_surface_get_data (picture), pixels,
          sizeof *pixels * PB_THUMBNAIL_WIDTH * PB_THUMBNAIL_HEIGHT * SCALE * SCALE);
  cairo_surface_mark_dirty (picture);
  cairo_surface_set_device_scale (picture, SCALE, SCALE);
  return picture;
}

static void
on_worked (GObject *object, GAsyncResult *result, gpointer unused)
{
  PbThumbnails *self = PB_THUMBNAILS (object);
  GPtrArray *batch = g_task_get_task_data (G_TASK (result));

  for (guint i = 0; i < batch->len; i++)
    {
      Entry *entry = entry_for (self, batch->pdata[i]);

      if (!entry)
        continue;
      g_clear_pointer (&entry->picture, cairo_surface_destroy);
      entry->picture = picture_new (((Request *) batch->pdata[i])->pixels);
    }
  self->working = FALSE;
  start_work (self);
  g_signal_emit (self, ready_signal, 0);
}

static void
start_work (PbThumbnails *self)
{
  if (self->working || g_queue_is_empty (&self->waiting))
    return;

  g_autoptr (GTask) task = g_task_new (self, NULL, on_worked, NULL);
  GPtrArray *batch = g_ptr_array_new_with_free_func (request_free);

  while (batch->len < BATCH && !g_queue_is_empty (&self->waiting))
    g_ptr_array_add (batch, g_queue_pop_head (&self->waiting));
  self->working = TRUE;
  g_task_set_task_data (task, batch, (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, work);
}

static void
ask (PbThumbnails *self, AnimDoc *doc, AnimDrawing *drawing)
{
  Request request = { anim_doc_ref (doc), anim_drawing_ref (drawing) };

  g_queue_push_head (&self->waiting, g_memdup2 (&request, sizeof request));
  if (self->waiting.length > MOST_WAITING)
    {
      Request *oldest = g_queue_pop_tail (&self->waiting);
      Entry *entry = entry_for (self, oldest);

      if (entry)
        entry->wanted = 0;
      request_free (oldest);
    }
  start_work (self);
}

cairo_surface_t *
pb_thumbnails_get (PbThumbnails *self, AnimDoc *doc, AnimDrawing *drawing)
{
  Entry *entry = g_hash_table_lookup (self->entries, GUINT_TO_POINTER (drawing->id));

  if (entry)
    g_queue_unlink (&self->used, &entry->link);
  else
    {
      entry = g_new0 (Entry, 1);
      entry->id = drawing->id;
      entry->link.data = entry;
      g_hash_table_insert (self->entries, GUINT_TO_POINTER (drawing->id), entry);
    }
  g_queue_push_tail_link (&self->used, &entry->link);
  if (self->used.length > MOST_KEPT)
    g_hash_table_remove (self->entries,
                         GUINT_TO_POINTER (((Entry *) g_queue_pop_head_link (&self->used)->data)->id));
  if (entry->wanted != serial_of (drawing))
    {
      entry->wanted = serial_of (drawing);
      ask (self, doc, drawing);
    }
  return entry->picture;
}

void
pb_thumbnails_forget (PbThumbnails *self)
{
  g_queue_init (&self->used);
  g_hash_table_remove_all (self->entries);
  g_queue_clear_full (&self->waiting, request_free);
}

static void
pb_thumbnails_finalize (GObject *object)
{
  pb_thumbnails_forget (PB_THUMBNAILS (object));
  g_hash_table_unref (PB_THUMBNAILS (object)->entries);
  G_OBJECT_CLASS (pb_thumbnails_parent_class)->finalize (object);
}

static void
pb_thumbnails_class_init (PbThumbnailsClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_thumbnails_finalize;
  ready_signal =
      g_signal_new ("ready", PB_TYPE_THUMBNAILS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pb_thumbnails_init (PbThumbnails *self)
{
  self->entries = g_hash_table_new_full (NULL, NULL, NULL, entry_free);
}

PbThumbnails *
pb_thumbnails_new (void)
{
  return g_object_new (PB_TYPE_THUMBNAILS, NULL);
}

/* Keys on the system's clipboard. Within a process they pass as they are; to another they go as a .pegbar file,
 * written and read off the main thread when it is asked for. */
#include "base/error.h"
#include "io/format.h"
#include "window/window-private.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define MIME_TYPE "application/x-pegbar-keys"

typedef struct
{
  AnimDoc *doc;
  gboolean was_cut; /* so pasting it back is a move, and clones stay clones */
} PbClipping;

static PbClipping *
clipping_copy (PbClipping *clipping)
{
  anim_doc_ref (clipping->doc);
  return g_memdup2 (clipping, sizeof *clipping);
}

static void
clipping_free (PbClipping *clipping)
{
  anim_doc_unref (clipping->doc);
  g_free (clipping);
}

GType pb_clipping_get_type (void);
G_DEFINE_BOXED_TYPE (PbClipping, pb_clipping, clipping_copy, clipping_free)

/* A name in a private folder. */
static char *
scratch_path_new (GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("pegbar-XXXXXX", error);

  return folder ? g_build_filename (folder, "clipboard.pegbar", NULL) : NULL;
}

static void
remove_scratch (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_remove (path);
  g_rmdir (folder);
}

static void
write_clipping (GTask *task, gpointer serializer, gpointer doc, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autofree char *path = scratch_path_new (&error);
  char *bytes = NULL;
  gsize size = 0;

  if (path && anim_format_native.write (doc, (AnimCursor){ 0 }, path, NULL, &error)
      && g_file_get_contents (path, &bytes, &size, &error))
    g_task_return_pointer (task, g_memory_input_stream_new_from_data (bytes, (gssize) size, g_free),
                           g_object_unref);
  else
    g_task_return_error (task, error);
  if (path)
    remove_scratch (path);
}

static void
on_sent (GObject *stream, GAsyncResult *result, gpointer serializer)
{
  GError *error = NULL;

  if (g_output_stream_splice_finish (G_OUTPUT_STREAM (stream), result, &error) < 0)
    gdk_content_serializer_return_error (serializer, error);
  else
    gdk_content_serializer_return_success (serializer);
}

static void
on_written (GObject *object, GAsyncResult *result, gpointer unused)
{
  GdkContentSerializer *serializer = GDK_CONTENT_SERIALIZER (object);
  GError *error = NULL;
  g_autoptr (GInputStream) bytes = g_task_propagate_pointer (G_TASK (result), &error);

  if (bytes)
    g_output_stream_splice_async (gdk_content_serializer_get_output_stream (serializer), bytes, 0,
                                  G_PRIORITY_DEFAULT, gdk_content_serializer_get_cancellable (serializer),
                                  on_sent, serializer);
  else
    gdk_content_serializer_return_error (serializer, error);
}

void
pb_clipboard_send (GdkContentSerializer *serializer, GTaskThreadFunc func, gpointer data,
                   GDestroyNotify free_data)
{
  g_autoptr (GTask) task = g_task_new (serializer, NULL, on_written, NULL);

  g_task_set_task_data (task, data, free_data);
  g_task_run_in_thread (task, func);
}

static void
serialize (GdkContentSerializer *serializer)
{
  const PbClipping *clipping = g_value_get_boxed (gdk_content_serializer_get_value (serializer));

  pb_clipboard_send (serializer, write_clipping, (gpointer) anim_doc_ref (clipping->doc),
                     (GDestroyNotify) anim_doc_unref);
}

static void
read_clipping (GTask *task, gpointer deserializer, gpointer bytes, GCancellable *cancellable)
{
  GError *error = NULL;
  g_autofree char *path = scratch_path_new (&error);
  gboolean stored = path
                    && g_file_set_contents_full (path, g_bytes_get_data (bytes, NULL),
                                                 (gssize) g_bytes_get_size (bytes), 0, 0600, &error);
  g_autoptr (AnimOpened) opened = stored ? anim_open (path, &error) : NULL;
  if (opened && anim_doc_detach (opened->doc, NULL, 1, NULL, &error))
    g_task_return_pointer (task, (gpointer) anim_doc_ref (opened->doc), (GDestroyNotify) anim_doc_unref);
  else
    g_task_return_error (task, error);
  if (path)
    remove_scratch (path);
}

static void
on_read (GObject *object, GAsyncResult *result, gpointer unused)
{
  GdkContentDeserializer *deserializer = GDK_CONTENT_DESERIALIZER (object);
  GError *error = NULL;
  g_autoptr (AnimDoc) doc = g_task_propagate_pointer (G_TASK (result), &error);

  if (!doc)
    {
      gdk_content_deserializer_return_error (deserializer, error);
      return;
    }
  g_value_set_boxed (gdk_content_deserializer_get_value (deserializer), &(PbClipping){ doc });
  gdk_content_deserializer_return_success (deserializer);
}

static void
on_received (GObject *stream, GAsyncResult *result, gpointer deserializer)
{
  GError *error = NULL;

  if (g_output_stream_splice_finish (G_OUTPUT_STREAM (stream), result, &error) < 0)
    {
      gdk_content_deserializer_return_error (deserializer, error);
      return;
    }

  g_autoptr (GTask) task = g_task_new (deserializer, NULL, on_read, NULL);

  g_task_set_task_data (task, g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (stream)),
                        (GDestroyNotify) g_bytes_unref);
  g_task_run_in_thread (task, read_clipping);
}

static void
deserialize (GdkContentDeserializer *deserializer)
{
  g_autoptr (GOutputStream) bytes = g_memory_output_stream_new_resizable ();

  g_output_stream_splice_async (bytes, gdk_content_deserializer_get_input_stream (deserializer),
                                G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE | G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET,
                                G_PRIORITY_DEFAULT, gdk_content_deserializer_get_cancellable (deserializer),
                                on_received, deserializer);
}

void
pb_window_register_clipboard (void)
{
  gdk_content_register_serializer (pb_clipping_get_type (), MIME_TYPE, serialize, NULL, NULL);
  gdk_content_register_deserializer (MIME_TYPE, pb_clipping_get_type (), deserialize, NULL, NULL);
}

void
pb_window_copy_keys (PbWindow *self, gboolean cuts)
{
  g_autoptr (AnimDoc) doc = pb_editor_copy (self->editor, cuts);

  if (doc)
    gdk_clipboard_set (gtk_widget_get_clipboard (GTK_WIDGET (self)), pb_clipping_get_type (),
                       &(PbClipping){ doc, cuts });
}

static void
paste_clipping (PbEditor *editor, gpointer data)
{
  const PbClipping *clipping = data;

  pb_editor_paste (editor, clipping->doc, clipping->was_cut);
}

static void
finish_paste (GObject *clipboard, GAsyncResult *result, PbWindow *window, gboolean as_clones)
{
  g_autoptr (PbWindow) self = window;
  g_autoptr (GError) error = NULL;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, &error);
  const PbClipping *clipping = value ? g_value_get_boxed (value) : NULL;

  if (!gtk_widget_get_realized (GTK_WIDGET (self))) /* it was closed meanwhile */
    return;
  if (clipping)
    pb_editor_when_free (self->editor, paste_clipping,
                         clipping_copy (&(PbClipping){ clipping->doc, as_clones || clipping->was_cut }),
                         (GDestroyNotify) clipping_free);
  else if (error->domain == ANIM_ERROR)
    pb_window_show_error (self, _ ("The clipboard could not be read"), error);
  else
    pb_window_toast (self, _ ("The clipboard holds no keys and no picture"));
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer window)
{
  finish_paste (clipboard, result, window, FALSE);
}

static void
on_pasted_as_clones (GObject *clipboard, GAsyncResult *result, gpointer window)
{
  finish_paste (clipboard, result, window, TRUE);
}

void
pb_window_paste_keys (PbWindow *self, gboolean as_clones)
{
  gdk_clipboard_read_value_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), pb_clipping_get_type (),
                                  G_PRIORITY_DEFAULT, NULL, as_clones ? on_pasted_as_clones : on_pasted,
                                  g_object_ref (self));
}

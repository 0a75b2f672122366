/* Pixels on the system's clipboard. Within a process they keep their place; to another they go as a PNG. */
#include "base/error.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct AnimCutoutData PbCutout;

static PbCutout *
cutout_copy (PbCutout *cutout)
{
  return (PbCutout *) anim_cutout_ref (cutout);
}

static void
cutout_free (PbCutout *cutout)
{
  anim_cutout_unref (cutout);
}

GType pb_cutout_get_type (void);
G_DEFINE_BOXED_TYPE (PbCutout, pb_cutout, cutout_copy, cutout_free)

static void
write_png (GTask *task, gpointer serializer, gpointer data, GCancellable *cancellable)
{
  AnimCutout *cutout = data;
  GError *error = NULL;
  g_autoptr (GBytes) pixels = anim_cutout_read (cutout, &error);
  g_autoptr (GdkTexture) texture =
      pixels ? gdk_memory_texture_new (cutout->box.width, cutout->box.height, GDK_MEMORY_R8G8B8A8, pixels,
                                       (gsize) cutout->box.width * 4)
             : NULL;
  g_autoptr (GBytes) png = texture ? gdk_texture_save_to_png_bytes (texture) : NULL;

  if (png)
    g_task_return_pointer (task, g_memory_input_stream_new_from_bytes (png), g_object_unref);
  else
    g_task_return_error (task, error);
}

static void
serialize (GdkContentSerializer *serializer)
{
  pb_clipboard_send (serializer, write_png, g_value_dup_boxed (gdk_content_serializer_get_value (serializer)),
                     (GDestroyNotify) cutout_free);
}

void
pb_window_register_pixels (void)
{
  gdk_content_register_serializer (pb_cutout_get_type (), "image/png", serialize, NULL, NULL);
}

static GdkClipboard *
clipboard_of (PbWindow *self)
{
  return gtk_widget_get_clipboard (GTK_WIDGET (self));
}

static gboolean
copy_layer (PbWindow *self, AnimId layer)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimCutout) cutout =
      anim_cutout_new (pb_editor_get_doc (self->editor),
                       (AnimCursor){ pb_editor_get_cursor (self->editor).frame, layer }, &error);

  if (cutout)
    gdk_clipboard_set (clipboard_of (self), pb_cutout_get_type (), cutout);
  else
    pb_window_show_refusal (self, error, ANIM_DRAWINGS);
  return cutout != NULL;
}

void
pb_window_copy_pixels (PbWindow *self)
{
  copy_layer (self, pb_editor_get_cursor (self->editor).layer);
}

void
pb_window_copy_visible (PbWindow *self)
{
  copy_layer (self, ANIM_ROOT_ID);
}

void
pb_window_cut_pixels (PbWindow *self)
{
  if (!pb_editor_check_drawings (self->editor) || !copy_layer (self, pb_editor_get_cursor (self->editor).layer))
    return;
  pb_editor_run_now (self->editor, "clear-pixels", NULL);
  if (anim_selection_count_drawing_keys (pb_editor_get_selection (self->editor)) > 1)
    pb_window_toast (self, _ ("Cut from every selected drawing.\nThe clipboard holds only the one on show."));
}

static void
float_cutout (PbEditor *editor, gpointer cutout)
{
  pb_editor_float_cutout (editor, cutout);
}

typedef struct
{
  GdkTexture *texture;
  int canvas_width, canvas_height;
} Import;

static void
import_free (gpointer import)
{
  g_object_unref (((Import *) import)->texture);
  g_free (import);
}

/* It comes to the middle of the canvas. */
static void
convert_texture (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Import *import = data;
  int width = gdk_texture_get_width (import->texture);
  int height = gdk_texture_get_height (import->texture);
  AnimRect area = { (import->canvas_width - width) / 2, (import->canvas_height - height) / 2, width, height };
  GError *error = NULL;
  g_autofree guint32 *pixels =
      anim_doc_check_size (width, height, &error) ? g_new (guint32, anim_rect_count (area)) : NULL;

  if (pixels)
    gdk_texture_download (import->texture, (guchar *) pixels, (gsize) width * sizeof *pixels);

  AnimCutout *cutout = pixels ? anim_cutout_new_from_pixels (pixels, area, &error) : NULL;

  if (cutout)
    g_task_return_pointer (task, (gpointer) cutout, (GDestroyNotify) cutout_free);
  else
    g_task_return_error (task, error);
}

static void
on_converted (GObject *window, GAsyncResult *result, gpointer unused)
{
  PbWindow *self = PB_WINDOW (window);
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimCutout) cutout = g_task_propagate_pointer (G_TASK (result), &error);

  if (!gtk_widget_get_realized (GTK_WIDGET (self))) /* it was closed meanwhile */
    return;
  if (cutout)
    pb_editor_when_free (self->editor, float_cutout, (gpointer) g_steal_pointer (&cutout),
                         (GDestroyNotify) cutout_free);
  else
    pb_window_show_error (self, _ ("The clipboard could not be read"), error);
}

static void
on_texture_read (GObject *clipboard, GAsyncResult *result, gpointer window)
{
  g_autoptr (PbWindow) self = window;
  g_autoptr (GTask) task = g_task_new (self, NULL, on_converted, NULL);
  GError *error = NULL;
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  Import import = { gdk_clipboard_read_texture_finish (GDK_CLIPBOARD (clipboard), result, &error), doc->width,
                    doc->height };

  if (!import.texture)
    {
      g_task_return_error (task, error);
      return;
    }
  g_task_set_task_data (task, g_memdup2 (&import, sizeof import), import_free);
  g_task_run_in_thread (task, convert_texture);
}

gboolean
pb_window_paste_pixels (PbWindow *self)
{
  GdkContentProvider *own = gdk_clipboard_get_content (clipboard_of (self));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, pb_cutout_get_type ());
  if (own && gdk_content_provider_get_value (own, &value, NULL))
    pb_editor_float_cutout (self->editor, g_value_get_boxed (&value));
  else if (gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard_of (self)),
                                              GDK_TYPE_TEXTURE))
    gdk_clipboard_read_texture_async (clipboard_of (self), NULL, on_texture_read, g_object_ref (self));
  else
    return FALSE;
  return TRUE;
}

/* Importing SVG, and shapes on the clipboard. */
#include "base/error.h"
#include "base/text.h"
#include "dialogs/prompts.h"
#include "editor/editor-shapes.h"
#include "io/svg/svg.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

/* A group of them, as it is on the clipboard. */
typedef AnimLayerDraft PbShapes;

static GType pb_shapes_get_type (void);

G_DEFINE_BOXED_TYPE (PbShapes, pb_shapes, (GBoxedCopyFunc) anim_layer_ref, (GBoxedFreeFunc) anim_layer_unref)

gboolean
pb_window_means_shapes (PbWindow *self)
{
  g_autoptr (GPtrArray) shapes = pb_editor_list_shapes (self->editor);

  return shapes->len > 0 && !anim_layer_is_shape (pb_editor_get_track (self->editor).layer)
         && !pb_timeline_docker_is_in_use (self->timeline);
}

void
pb_window_copy_shapes (PbWindow *self, gboolean cuts)
{
  g_autoptr (AnimLayer) group = pb_editor_copy_shapes (self->editor);

  gdk_clipboard_set (gtk_widget_get_clipboard (GTK_WIDGET (self)), pb_shapes_get_type (), group);
  pb_editor_choose_knot (self->editor, -1);
  if (cuts)
    pb_editor_run_now (self->editor, "delete-shapes", NULL);
}

static void
add_and_show (PbEditor *editor, AnimLayer *group, const char *layer_name, const char *title)
{
  if (!pb_editor_add_shapes (editor, group, layer_name, title))
    return;
  g_settings_set_string (pb_editor_get_settings (editor), "vector-mode", "select");
  g_settings_set_string (pb_editor_get_settings (editor), "tool", "vector");
}

gboolean
pb_window_paste_shapes (PbWindow *self)
{
  GdkContentProvider *own = gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (self)));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, pb_shapes_get_type ());
  if (!own || !gdk_content_provider_get_value (own, &value, NULL))
    return FALSE;
  add_and_show (self->editor, g_value_get_boxed (&value), NULL, _ ("Paste"));
  return TRUE;
}

typedef struct
{
  PbWindow *window;
  char *path;
  AnimPoint canvas;
  AnimSvg *svg;
} Import;

static void
import_free (gpointer data)
{
  Import *import = data;

  g_clear_pointer (&import->svg, anim_svg_free);
  g_free (import->path);
  g_free (import);
}

static gboolean
read_svg (gpointer data, AnimProgress *progress, GError **error)
{
  Import *import = data;

  import->svg =
      anim_svg_read_file (import->path, (AnimSvgOptions){ .fit = import->canvas }, &(AnimId){ 0 }, error);
  if (!import->svg)
    anim_error_name_file (error, import->path);
  return import->svg && anim_progress_check (progress, error);
}

static void
add_imported (PbEditor *editor, gpointer data)
{
  const Import *import = data;
  g_autofree char *name = g_filename_display_basename (import->path);
  g_autofree char *body = g_strdup_printf (_ ("These parts of “%s” differ from the original:"), name);

  if (anim_layer_count_children (import->svg->root) == 0)
    pb_editor_notify (editor, _ ("“%s” has no shapes"), name);
  if (anim_path_has_extension (name, "svg"))
    *strrchr (name, '.') = '\0';
  if (anim_layer_count_children (import->svg->root) > 0)
    add_and_show (editor, import->svg->root, name, _ ("Import SVG"));
  if (import->svg->notes->len > 0)
    pb_window_show_list (import->window, _ ("Not Everything Came Across"), body, import->svg->notes);
}

static void
on_read (gpointer data, const GError *error)
{
  Import *import = data;

  if (error)
    {
      pb_window_show_error (import->window, _ ("Could Not Import the File"), error);
      return;
    }

  Import *kept = g_memdup2 (import, sizeof *import);

  *import = (Import){ 0 };
  pb_editor_settle (kept->window->editor);
  pb_editor_when_free (kept->window->editor, add_imported, kept, import_free);
}

static const PbJobKind import_job = { N_ ("Importing"), read_svg, on_read, import_free };

void
pb_window_import_svg (PbWindow *self, const char *path)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  Import import = { self, g_strdup (path), { doc->width, doc->height } };

  pb_jobs_start (self->jobs, &import_job, g_memdup2 (&import, sizeof import));
}

static void
on_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_import_svg (window, path);
}

static void
import_svg (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, _ ("SVG pictures"));
  gtk_file_filter_add_suffix (filter, "svg");
  pb_file_chooser_show (window, _ ("Import SVG"), GTK_FILE_CHOOSER_ACTION_OPEN, filter,
                        pb_editor_get_source (PB_WINDOW (window)->editor), on_chosen, window);
}

static void
rename_shape (GSimpleAction *action, GVariant *unused, gpointer window)
{
  AnimLayer *shape = pb_editor_get_only_shape (PB_WINDOW (window)->editor);

  if (shape)
    pb_prompt_for_shape_name (window, shape->name);
  else
    pb_window_toast (window, _ ("Select one shape with the vector tool first"));
}

void
pb_window_add_shape_actions (PbWindow *self)
{
  static const GActionEntry actions[] = { { "import-svg", import_svg }, { "rename-shape", rename_shape } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

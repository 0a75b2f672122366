/* Importing a palette file into the shot's palette. */
#include "io/palette/palette-file.h"
#include "widgets/file-chooser.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

typedef struct
{
  PbWindow *window;
  char *path;
  AnimPaletteFile *file;
} Import;

static void
import_free (gpointer data)
{
  Import *import = data;

  g_clear_pointer (&import->file, anim_palette_file_free);
  g_free (import->path);
  g_free (import);
}

static gboolean
read_file (gpointer data, AnimProgress *progress, GError **error)
{
  Import *import = data;

  import->file = anim_palette_file_open (import->path, error);
  return import->file && anim_progress_check (progress, error);
}

/* Those that the palette lacks, as far as it has room, so that importing a file again brings only what is new.
 */
static GVariant *
list_new_swatches (const GArray *palette, AnimPaletteFile *file)
{
  GVariantBuilder list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ss)"));
  guint room = ANIM_MAX_SWATCHES - palette->len;
  guint n_new = 0;

  for (guint i = 0; i < file->swatches->len; i++)
    {
      const AnimSwatch *swatch = anim_palette_get (file->swatches, i);
      g_autofree char *colour = anim_rgb_to_string (swatch->rgb);

      if (anim_palette_find (palette, swatch->rgb, swatch->name) < 0 && n_new++ < room)
        g_variant_builder_add (&list, "(ss)", colour, swatch->name);
    }
  if (n_new > room)
    g_ptr_array_add (
        file->warnings,
        g_strdup_printf (_ ("There was room for %u of the %u new colours, since a palette can have at most %d"),
                         room, n_new, ANIM_MAX_SWATCHES));
  return g_variant_ref_sink (g_variant_builder_end (&list));
}

static void
on_read (gpointer data, const GError *error)
{
  Import *import = data;
  PbWindow *window = import->window;

  if (error)
    {
      pb_window_show_error (window, _ ("Could Not Import the Palette"), error);
      return;
    }

  g_autoptr (GVariant) list = list_new_swatches (pb_editor_get_doc (window->editor)->palette, import->file);
  g_autofree char *name = g_filename_display_basename (import->path);
  guint added = (guint) g_variant_n_children (list);
  guint all = import->file->swatches->len;
  g_autofree char *summary =
      added == all ? g_strdup_printf (
          ngettext ("Added %u colour from “%s”", "Added %u colours from “%s”", added), added, name)
                   : g_strdup_printf (
                       _ ("Added %u of the %u colours in “%s”, leaving out any that the palette had already"),
                       added, all, name);

  pb_editor_run (window->editor, "add-swatches", list);
  if (import->file->warnings->len > 0)
    pb_window_show_list (window, _ ("Not Everything Came Across"), summary, import->file->warnings);
  else
    pb_window_toast (window, summary);
}

void
pb_window_import_palette (PbWindow *self, const char *path)
{
  static const PbJobKind job = { N_ ("Importing a palette"), read_file, on_read, import_free };

  pb_jobs_start (self->jobs, &job, g_memdup2 (&(Import){ self, g_strdup (path) }, sizeof (Import)));
}

static void
on_chosen (const char *path, gpointer window)
{
  if (path)
    pb_window_import_palette (window, path);
}

static void
import_file (GSimpleAction *action, GVariant *path, gpointer window)
{
  pb_window_import_palette (window, g_variant_get_string (path, NULL));
}

static void
ask_for_file (GSimpleAction *action, GVariant *unused, gpointer window)
{
  g_autoptr (GtkFileFilter) palettes = gtk_file_filter_new ();

  gtk_file_filter_set_name (palettes, _ ("GIMP and Krita palettes"));
  gtk_file_filter_add_suffix (palettes, "gpl");
  gtk_file_filter_add_suffix (palettes, "kpl");
  pb_file_chooser_show (window, _ ("Import a Palette"), GTK_FILE_CHOOSER_ACTION_OPEN, palettes,
                        pb_editor_get_source (PB_WINDOW (window)->editor), on_chosen, window);
}

void
pb_window_add_palette_import (PbWindow *self)
{
  static const GActionEntry entries[] = { { "import-palette", ask_for_file },
                                          { "import-palette-file", import_file, "s" } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}

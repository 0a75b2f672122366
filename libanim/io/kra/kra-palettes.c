/* The palettes that a Krita document keeps as its own, each a whole .kpl or .gpl file inside the zip. */
#include "io/kra/kra-reader.h"
#include "io/palette/palette-file.h"

#include <glib/gi18n-lib.h>

/* The picture opens whatever becomes of a palette. */
static void
read_palette (KraReader *reader, const char *entry, const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = anim_zip_read (reader->zip, entry, ANIM_MAX_PALETTE_BYTES, &error);
  g_autoptr (AnimPaletteFile) file = bytes ? anim_palette_file_parse (bytes, &error) : NULL;
  g_autoptr (AnimDoc) added = file ? anim_doc_add_swatches (reader->doc, file->swatches, &error) : NULL;

  if (!added)
    {
      anim_opened_warn (reader->opened, _ ("The palette “%s” was left out: %s"), name, error->message);
      return;
    }
  g_array_unref (reader->doc->palette);
  reader->doc->palette = g_array_ref (added->palette);
  for (guint i = 0; i < file->warnings->len; i++)
    anim_opened_warn (reader->opened, _ ("Palette “%s”: %s"), name, (char *) file->warnings->pdata[i]);
}

void
kra_read_palettes (KraReader *reader, const xmlNode *image, GError **error)
{
  g_autofree char *folder = g_strconcat (reader->folder, "/palettes/", NULL);
  GPtrArray *entries = anim_zip_get_names (reader->zip);

  for (guint i = 0; i < entries->len; i++)
    {
      const char *entry = entries->pdata[i];

      if (g_str_has_prefix (entry, folder) && !g_str_has_suffix (entry, "/"))
        {
          g_autofree char *name = g_utf8_make_valid (entry + strlen (folder), -1);

          read_palette (reader, entry, name);
        }
    }
}

/* Commands on the document's palette. A swatch is named by its index. */
#include "base/error.h"
#include "doc/palette.h"
#include "editor/editor-private.h"
#include "editor/tools.h"
#include "pixel/colour.h"

#include <glib/gi18n.h>

static guint32
current_colour (PbEditor *self)
{
  return anim_rgb_from_colour (pb_settings_get_colour (self->options, "colour"));
}

/* The page is turned to the palette, or nothing would seem to have happened. */
static void
add (PbEditor *self, const GArray *swatches)
{
  g_autoptr (GError) error = NULL;

  if (pb_editor_commit (self, anim_doc_add_swatches (pb_editor_get_doc (self), swatches, &error), &error,
                        pb_editor_edit (self, _ ("Add to the Palette"))))
    g_settings_set_string (self->settings, "colour-page", "palette");
}

static void
add_to_palette (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GArray) swatches = anim_palette_new ();

  anim_palette_append (swatches, current_colour (self), "");
  add (self, swatches);
}

static void
add_swatches (PbEditor *self, int amount, GVariant *list)
{
  g_autoptr (GArray) swatches = anim_palette_new ();

  for (gsize i = 0; i < g_variant_n_children (list); i++)
    {
      g_autofree char *text = NULL;
      g_autofree char *name = NULL;
      g_autoptr (GError) error = NULL;
      AnimColour colour;

      g_variant_get_child (list, i, "(ss)", &text, &name);
      if (!anim_colour_parse (text, &colour))
        {
          anim_fail (&error, ANIM_ERROR_USAGE, _ ("“%s” is not a colour"), text);
          pb_editor_refuse (self, error, ANIM_DRAWINGS);
          return;
        }
      anim_palette_append (swatches, anim_rgb_from_colour (colour), name);
    }
  add (self, swatches);
}

static void
remove_swatch (PbEditor *self, int amount, GVariant *index)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    anim_doc_remove_swatch (pb_editor_get_doc (self), g_variant_get_int32 (index), &error),
                    &error, pb_editor_edit (self, _ ("Remove Swatch")));
}

static void
set_swatch_name (PbEditor *self, int amount, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  const char *name = NULL;
  int index = 0;

  g_variant_get (parameter, "(i&s)", &index, &name);
  pb_editor_commit (self, anim_doc_rename_swatch (pb_editor_get_doc (self), index, name, &error), &error,
                    pb_editor_edit (self, _ ("Rename Swatch")));
}

static void
recolour_swatch (PbEditor *self, int amount, GVariant *index)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    anim_doc_recolour_swatch (pb_editor_get_doc (self), g_variant_get_int32 (index),
                                              current_colour (self), &error),
                    &error, pb_editor_edit (self, _ ("Change Swatch")));
}

static void
move_swatch (PbEditor *self, int amount, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  int index = 0;
  int to = 0;

  g_variant_get (parameter, "(ii)", &index, &to);
  pb_editor_commit (self, anim_doc_move_swatch (pb_editor_get_doc (self), index, to, &error), &error,
                    pb_editor_edit (self, _ ("Move Swatch")));
}

static void
clear_palette (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_commit (self, anim_doc_clear_palette (pb_editor_get_doc (self)), NULL,
                    pb_editor_edit (self, _ ("Clear the Palette")));
}

const PbEditorAction pb_palette_actions[] = {
  { "add-to-palette", NULL, add_to_palette },  { "add-swatches", "a(ss)", add_swatches },
  { "remove-swatch", "i", remove_swatch },     { "set-swatch-name", "(is)", set_swatch_name },
  { "recolour-swatch", "i", recolour_swatch }, { "move-swatch", "(ii)", move_swatch },
  { "clear-palette", NULL, clear_palette },    { NULL },
};

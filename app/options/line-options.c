#include "options/line-options.h"

#include "ops/fill.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

#define LONGEST_NAME 18

static PbReader
reader_of (gpointer button)
{
  return GPOINTER_TO_INT (g_object_get_data (button, "reader"));
}

static const char *
name_reference (PbEditor *editor, AnimId id)
{
  if (id == ANIM_READ_OWN || id == ANIM_READ_VISIBLE)
    return id == ANIM_READ_OWN ? _ ("This layer") : _ ("All visible");
  return anim_doc_get_layer (pb_editor_get_doc (editor), id)->name;
}

static void
append_reference (GMenu *section, GtkMenuButton *button, PbEditor *editor, AnimId id)
{
  pb_menu_append (section, name_reference (editor, id),
                  reader_of (button) == PB_READER_FILL ? "win.fill-reads" : "win.wand-reads",
                  g_variant_new_uint32 (id));
}

static void
list_references (GtkMenuButton *button, gpointer editor)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (pb_editor_get_doc (editor)->root);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) named = g_menu_new ();

  append_reference (menu, button, editor, ANIM_READ_OWN);
  append_reference (menu, button, editor, ANIM_READ_VISIBLE);
  for (guint i = 1; i < layers->len; i++)
    append_reference (named, button, editor, ((AnimLayer *) layers->pdata[i])->id);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (named));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  gtk_popover_set_has_arrow (gtk_menu_button_get_popover (button), FALSE);
  pb_focus_ignore_clicks (GTK_WIDGET (gtk_menu_button_get_popover (button)));
}

static void
show_reference (GtkMenuButton *button, guint changes, PbEditor *editor)
{
  if (!(changes & (PB_CHANGE_DOC | PB_CHANGE_VIEW)))
    return;

  g_autofree char *text = g_strdup_printf (
      _ ("Lines: %s"), name_reference (editor, pb_editor_get_reference (editor, reader_of (button))));

  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), text);
}

void
pb_line_options_add (const PbOptionsPage *page, PbReader reader)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", LONGEST_NAME, NULL);
  GtkMenuButton *button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE,
                                        "tooltip-text", _ ("Where the line art is read from"), NULL);
  gboolean fills = reader == PB_READER_FILL;

  g_object_set_data (G_OBJECT (button), "reader", GINT_TO_POINTER (reader));
  pb_widget_set_name (GTK_WIDGET (button), _ ("Line art to read"));
  gtk_menu_button_set_create_popup_func (button, list_references, page->editor, NULL);
  g_signal_connect_object (page->editor, "changed", G_CALLBACK (show_reference), button, G_CONNECT_SWAPPED);
  show_reference (button, PB_CHANGE_DOC, page->editor);
  gtk_box_append (page->box, GTK_WIDGET (button));
  pb_options_add_field (page, fills ? "fill-gap" : "wand-gap",
                        (PbNumberSpec){ _ ("Gaps"), _ ("Close gaps up to"), _ (" px"), 0, ANIM_MAX_GAP, 0, 2 },
                        _ ("Gaps in the lines up to this wide count as closed"));
  pb_options_add_field (
      page, fills ? "fill-growth" : "wand-growth",
      (PbNumberSpec){ _ ("Grow"), _ ("Grow under the line"), _ (" px"), 0, ANIM_MAX_FILL_GROWTH, 0, 2 },
      _ ("How far it goes under the line, though never past the line’s middle"));
  pb_options_add_field (page, fills ? "fill-tolerance" : "wand-tolerance",
                        (PbNumberSpec){ _ ("Tolerance"), NULL, "%", 0, 100, 0, 1 },
                        _ ("Marks fainter than this are not lines"));
}

#include "layers/source-chooser.h"

#include "doc/clones.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

#define NAME_WIDTH 16 /* characters */

/* Made each time that it opens, so that it has the layers of the moment. */
static void
provide_menu (GtkMenuButton *button, gpointer editor)
{
  AnimDoc *doc = pb_editor_get_doc (editor);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 1; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (anim_doc_check_clone_source (doc, pb_editor_get_cursor (editor).layer, layer->id, NULL))
        pb_menu_append (menu, layer->name, "win.set-property",
                        g_variant_new_parsed ("('source', [%d])", (double) layer->id));
    }
  if (g_menu_model_get_n_items (G_MENU_MODEL (menu)) == 0)
    g_menu_append (menu, _ ("No layer can be cloned"), "win.none");
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
  pb_focus_ignore_clicks (GTK_WIDGET (gtk_menu_button_get_popover (button)));
}

static void
show_source (GtkMenuButton *button, guint changes, PbEditor *editor)
{
  AnimLayer *clone = changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER) ? pb_editor_get_layer (editor) : NULL;
  AnimLayer *source = clone ? anim_clone_get_source (pb_editor_get_doc (editor), clone) : NULL;

  if (clone)
    gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (button)), source ? source->name : _ ("None"));
}

GtkWidget *
pb_source_chooser_new (PbEditor *editor, const char *title)
{
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", NAME_WIDTH,
                                  "max-width-chars", NAME_WIDTH, "xalign", 0.0, "hexpand", TRUE, NULL);
  GtkMenuButton *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "child", name, "always-show-arrow", TRUE, "hexpand", TRUE, NULL);

  pb_widget_set_name (GTK_WIDGET (button), title);
  gtk_menu_button_set_create_popup_func (button, provide_menu, editor, NULL);
  g_signal_connect_object (editor, "changed", G_CALLBACK (show_source), button, G_CONNECT_SWAPPED);
  show_source (button, PB_CHANGE_ALL, editor);
  return GTK_WIDGET (button);
}

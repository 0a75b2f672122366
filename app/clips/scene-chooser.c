#include "clips/scene-chooser.h"

#include "doc/scene.h"
#include "editor/editor-clips.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define SOURCE "source"

static void
on_chosen (GtkDropDown *list, GParamSpec *unused, PbEditor *editor)
{
  GtkStringObject *name = gtk_drop_down_get_selected_item (list);

  if (name)
    pb_editor_run (editor, "choose-scene", g_variant_new_string (gtk_string_object_get_string (name)));
}

static void
on_editor_changed (GtkDropDown *list, guint changes, PbEditor *editor)
{
  AnimLayer *rig = changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER) ? pb_editor_get_rig (editor) : NULL;
  AnimClipSource *source = anim_layer_get_scene (rig) ? anim_layer_get_library (rig)->source : NULL;

  if (changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER))
    gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (list)), source && source->scene->names->len > 1);
  if (!source)
    return;
  g_signal_handlers_block_by_func (list, on_chosen, editor);
  if (source != g_object_get_data (G_OBJECT (list), SOURCE))
    {
      g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

      for (guint i = 0; i < source->scene->names->len; i++)
        gtk_string_list_append (names, source->scene->names->pdata[i]);
      gtk_drop_down_set_model (list, G_LIST_MODEL (names));
      g_object_set_data_full (G_OBJECT (list), SOURCE, (gpointer) anim_clip_source_ref (source),
                              (GDestroyNotify) anim_clip_source_unref);
    }
  gtk_drop_down_set_selected (list, (guint) source->options.scene);
  g_signal_handlers_unblock_by_func (list, on_chosen, editor);
}

/* A long name would widen the docker. */
static void
set_up_label (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                   "width-chars", 12, NULL);

  gtk_list_item_set_child (item, label);
  gtk_expression_bind (
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT,
                                   gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item"), "string"),
      label, "label", item);
}

GtkWidget *
pb_scene_chooser_new (PbEditor *editor)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, "css-classes",
                                 (const char *[]){ "clip-bar", NULL }, NULL);
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_label), NULL);

  GtkWidget *list = g_object_new (GTK_TYPE_DROP_DOWN, "factory", factory, "hexpand", TRUE, "tooltip-text",
                                  _ ("Puts another of the file’s scenes in place of this one"), NULL);

  pb_widget_set_name (list, _ ("Choose a Scene"));
  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", _ ("Scene"), "margin-start", 4, NULL));
  gtk_box_append (GTK_BOX (row), list);
  g_signal_connect_object (list, "notify::selected", G_CALLBACK (on_chosen), editor, 0);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), list, G_CONNECT_SWAPPED);
  return row;
}

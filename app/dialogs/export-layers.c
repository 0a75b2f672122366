#include "dialogs/export-layers.h"

#include "doc/edit-layers.h"
#include "doc/rig-layer.h"

#include <glib/gi18n.h>

#define INDENT 22

static int
find (GArray *left_out, AnimId id)
{
  for (guint i = 0; i < left_out->len; i++)
    if (g_array_index (left_out, AnimId, i) == id)
      return (int) i;
  return -1;
}

static void
choose (GArray *left_out, AnimId id, gboolean wanted)
{
  int index = find (left_out, id);

  if (wanted && index >= 0)
    g_array_remove_index (left_out, index);
  else if (!wanted && index < 0)
    g_array_append_val (left_out, id);
}

static void
on_toggled (GtkCheckButton *tick)
{
  choose (g_object_get_data (G_OBJECT (tick), "left-out"),
          GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (tick), "layer")), gtk_check_button_get_active (tick));
}

static gboolean
is_listed (const AnimExport *job, AnimLayer *layer)
{
  return layer->kind == &anim_kind_sound
         || (job->exporter->largest_side > 0 && anim_export_can_show (job, layer));
}

static GtkWidget *
list_new (AnimLayer *group, const AnimExport *job, GCallback on_change, gpointer data)
{
  GtkWidget *list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  for (int i = anim_layer_count_layers (group) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      if (!is_listed (job, layer))
        continue;

      GtkWidget *tick = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", layer->name, "active",
                                      find (job->left_out, layer->id) < 0, NULL);
      GtkWidget *inside = list_new (layer, job, on_change, data);

      if (*layer->name) /* or it has no label */
        gtk_label_set_ellipsize (GTK_LABEL (gtk_widget_get_last_child (tick)), PANGO_ELLIPSIZE_END);
      g_object_set_data (G_OBJECT (tick), "layer", GUINT_TO_POINTER (layer->id));
      g_object_set_data_full (G_OBJECT (tick), "left-out", g_array_ref (job->left_out),
                              (GDestroyNotify) g_array_unref);
      g_signal_connect (tick, "toggled", G_CALLBACK (on_toggled), NULL);
      g_signal_connect_object (tick, "toggled", on_change, data, G_CONNECT_SWAPPED);
      g_object_bind_property (tick, "active", inside, "sensitive", G_BINDING_SYNC_CREATE);
      gtk_widget_set_margin_start (inside, INDENT);
      gtk_box_append (GTK_BOX (list), tick);
      gtk_box_append (GTK_BOX (list), inside);
    }
  return list;
}

GtkWidget *
pb_export_layers_new (AnimDoc *doc, const AnimExport *job, GCallback on_change, gpointer data)
{
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list_new (doc->root, job, on_change, data),
                       "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                       "max-content-height", 300, "width-request", 300, NULL);
}

static gboolean
leaves_out_guides (AnimDoc *doc, const AnimExport *job)
{
  return job->exporter->largest_side > 0 && !job->options[ANIM_EXPORT_REFERENCES] && anim_doc_has_guides (doc);
}

char *
pb_export_layers_describe (AnimDoc *doc, const AnimExport *job)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);
  const char *name = NULL;
  int count = 0;

  for (guint i = 0; i < job->left_out->len; i++)
    {
      AnimLayer *layer = anim_doc_get_layer (doc, g_array_index (job->left_out, AnimId, i));

      if (layer && is_listed (job, layer))
        {
          name = layer->name;
          count++;
        }
    }
  for (guint i = 0; count == 0 && i < rigs->len; i++)
    if (is_listed (job, rigs->pdata[i]) && !anim_layer_is_hidden (rigs->pdata[i]))
      return g_strdup_printf (_ ("All, with the rig “%s”"), ((AnimLayer *) rigs->pdata[i])->name);
  if (count == 0)
    return g_strdup (leaves_out_guides (doc, job) ? _ ("All but the references") : _ ("All that are visible"));
  if (count == 1)
    return g_strdup_printf (_ ("All but “%s”"), name);
  return g_strdup_printf (ngettext ("All but %d layer", "All but %d layers", (gulong) count), count);
}

void
pb_export_layers_choose_paper (AnimDoc *doc, GArray *left_out, gboolean wanted)
{
  if (anim_doc_find_paper (doc))
    choose (left_out, anim_doc_find_paper (doc)->id, wanted);
}

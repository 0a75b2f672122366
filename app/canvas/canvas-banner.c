/* Says, over the canvas, when it does not show what an export would or a tool will not act as usual, and offers
 * the way back. */
#include "canvas/canvas-banner.h"

#include "doc/edit-params.h"
#include "editor/editor-view.h"

#include <glib/gi18n.h>

static void
show_solo (GtkWidget *button, guint changes, PbEditor *editor)
{
  if (changes & PB_CHANGE_DOC)
    gtk_widget_set_visible (button, anim_doc_has_switch (pb_editor_get_doc (editor), ANIM_PARAM_SOLO));
}

static void
show_off_pegs (GtkWidget *button, guint changes, PbEditor *editor)
{
  gtk_widget_set_visible (button, pb_editor_get_off_pegs (editor)->len > 0);
}

static void
show_selected (GtkWidget *button, guint changes, PbEditor *editor)
{
  gtk_widget_set_visible (button, pb_editor_get_doc (editor)->selected != NULL);
}

static void
show_many (GtkWidget *button, guint changes, PbEditor *editor)
{
  if (!(changes & PB_CHANGE_SELECTION))
    return;

  int count = anim_selection_count_drawing_keys (pb_editor_get_selection (editor));
  g_autofree char *label = g_strdup_printf (ngettext ("%d Key Selected", "%d Keys Selected", count), count);

  gtk_widget_set_visible (button, count > 1);
  if (count > 1)
    gtk_button_set_label (GTK_BUTTON (button), label);
}

static void
add_button (GtkWidget *banner, PbEditor *editor, const char *label, const char *tooltip, const char *action,
            GCallback show)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, "action-name", action, "visible",
                    FALSE, "css-classes", (const char *[]){ "osd", "text-button", NULL }, NULL);

  g_signal_connect_object (editor, "changed", show, button, G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (banner), button);
}

GtkWidget *
pb_canvas_banner_new (PbEditor *editor)
{
  GtkWidget *banner = g_object_new (GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_START, "valign",
                                    GTK_ALIGN_START, "margin-start", 8, "margin-top", 8, "css-classes",
                                    (const char *[]){ "compact", NULL }, NULL);

  add_button (banner, editor, _ ("End Solo"),
              _ ("Only the solo layers are shown here. Exports have every layer."), "win.end-solo",
              G_CALLBACK (show_solo));
  add_button (banner, editor, _ ("Back on the Pegs"),
              _ ("Onion skins have been shifted or turned. No drawing has changed."), "win.reset-pegs",
              G_CALLBACK (show_off_pegs));
  add_button (banner, editor, _ ("Deselect"), _ ("Only the selected pixels can change."),
              "win.select-no-pixels", G_CALLBACK (show_selected));
  add_button (banner, editor, "",
              _ ("Fills, transforms, filters and clearing change all their drawings. Click to select none."),
              "win.select-no-keys", G_CALLBACK (show_many));
  return banner;
}

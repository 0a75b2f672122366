#include "dockers/history-list.h"

#include "widgets/buttons.h"
#include "widgets/string-list.h"

#include <glib/gi18n.h>

#define LEAST_HEIGHT 130

struct _PbHistoryList
{
  GtkBox parent_instance;

  PbEditor *editor;
  GtkWidget *view;
  GtkStringList *rows; /* each a title, a tab and a frame; the first is the state before any step */
  GtkSingleSelection *selection;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (PbHistoryList, pb_history_list, GTK_TYPE_BOX)

static void
update (PbHistoryList *self)
{
  AnimHistory *history = pb_editor_get_history (self->editor);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  g_ptr_array_add (rows, g_strconcat (anim_history_count_forgotten (history) > 0 ? _ ("As far back as is kept")
                                                                                 : _ ("As it was opened"),
                                      "\t", NULL));
  for (guint i = 0; i < anim_history_count_steps (history); i++)
    {
      const AnimEdit *edit = anim_history_get_step (history, i);

      g_ptr_array_add (rows,
                       g_strdup_printf ("%s\t%d", edit->title,
                                        edit->after.frame + pb_editor_get_doc (self->editor)->first_number));
    }
  self->updating = TRUE;
  pb_string_list_set (self->rows, (const char *const *) rows->pdata);
  gtk_single_selection_set_selected (self->selection, anim_history_count_done (history));
  self->updating = FALSE;
  pb_list_view_reveal_selected (self->view);
}

static void
on_editor_changed (PbHistoryList *self, guint changes)
{
  if (changes & PB_CHANGE_DOC && gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self);
}

static void
on_selected (PbHistoryList *self)
{
  guint chosen = gtk_single_selection_get_selected (self->selection);

  if (!self->updating && chosen != GTK_INVALID_LIST_POSITION)
    pb_editor_run (
        self->editor, "go-to-step",
        g_variant_new_uint32 (anim_history_count_forgotten (pb_editor_get_history (self->editor)) + chosen));
}

static void
on_setup (PbHistoryList *self, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                               PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "css-classes",
                                (const char *[]){ "dim-label", "caption", "numeric", NULL }, NULL));
  gtk_list_item_set_child (item, row);
}

static void
on_bind (PbHistoryList *self, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));
  const char *number = strrchr (text, '\t') + 1;
  g_autofree char *title = g_strndup (text, (gsize) (number - 1 - text));
  g_autofree char *frame = *number ? g_strdup_printf (_ ("frame %s"), number) : NULL;

  gtk_label_set_text (GTK_LABEL (gtk_widget_get_first_child (row)), title);
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_last_child (row)), frame ? frame : "");
  gtk_widget_set_focus_on_click (gtk_widget_get_parent (row), FALSE);
  pb_widget_set_name (gtk_widget_get_parent (row), title);
}

static void
pb_history_list_finalize (GObject *object)
{
  g_object_unref (PB_HISTORY_LIST (object)->editor);
  G_OBJECT_CLASS (pb_history_list_parent_class)->finalize (object);
}

static void
pb_history_list_class_init (PbHistoryListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_history_list_finalize;
}

static void
pb_history_list_init (PbHistoryList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), self);
  self->rows = gtk_string_list_new (NULL);
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->rows));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  self->view = gtk_list_view_new (GTK_SELECTION_MODEL (self->selection), factory);
  gtk_widget_add_css_class (self->view, "history");
  pb_widget_set_name (self->view, _ ("Undo steps"));
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling",
                                                FALSE, "height-request", LEAST_HEIGHT, "hexpand", TRUE, NULL));
}

GtkWidget *
pb_history_list_new (PbEditor *editor)
{
  PbHistoryList *self = g_object_new (PB_TYPE_HISTORY_LIST, NULL);

  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (update), NULL);
  return GTK_WIDGET (self);
}

#include "clips/problem-list.h"

#include "io/clips/lint.h"
#include "widgets/buttons.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#define MOST_ROWS 100

#define PB_TYPE_PROBLEM_LIST (pb_problem_list_get_type ())
G_DECLARE_FINAL_TYPE (PbProblemList, pb_problem_list, PB, PROBLEM_LIST, AdwBin)

struct _PbProblemList
{
  AdwBin parent_instance;

  PbEditor *editor; /* NULL once it is disposed of */
  GtkButton *tab;
  GtkListBox *list;
  GPtrArray *rigs; /* the AnimLayer that were last checked, or are being */
  gboolean checking;
};

G_DEFINE_FINAL_TYPE (PbProblemList, pb_problem_list, ADW_TYPE_BIN)

static void check (PbProblemList *self);

static GtkWidget *
label_new (const char *text, const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, "css-classes",
                       (const char *[]){ style, NULL }, NULL);
}

static GtkWidget *
waiver_new (AnimId rig, const char *rule, gboolean waives)
{
  g_autofree char *name = g_strdup_printf (waives ? _ ("Waive %s") : _ ("Restore %s"), rule);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", waives ? _ ("Waive") : _ ("Restore"), "valign",
                                    GTK_ALIGN_START, "focus-on-click", FALSE, "css-classes",
                                    (const char *[]){ "flat", "caption", NULL }, "tooltip-text", name, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(usb)", rig, rule, waives);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.waive-rule");
  return button;
}

static GtkWidget *
add_row (PbProblemList *self, const char *heading, const char *style, GtkWidget *button, const char *body)
{
  GtkGrid *grid = GTK_GRID (gtk_grid_new ());
  GtkWidget *row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", FALSE, "focus-on-click", FALSE, NULL);

  gtk_grid_attach (grid, label_new (heading, style), 0, 0, 1, 1);
  if (button)
    gtk_grid_attach (grid, button, 1, 0, 1, 1);
  if (body)
    gtk_grid_attach (grid, label_new (body, "caption"), 0, 1, 2, 1);
  gtk_list_box_append (self->list, row);
  return row;
}

static void
add_finding (PbProblemList *self, AnimLayer *layer, const AnimFinding *finding)
{
  static const char *const styles[] = { "error", "warning", "accent" };
  static const char *const signs[] = { "✖", "▲", "●" };
  AnimId rig = layer->id;
  const char *clip = finding->spot.clip >= 0
                         ? anim_library_get_info (anim_layer_get_library (layer), finding->spot.clip)->name
                         : "";
  g_autofree char *subject = strstr (finding->subject, clip) ? g_strdup (finding->subject)
                                                             : g_strjoin (": ", clip, finding->subject, NULL);
  g_autofree char *heading = g_strdup_printf ("%s %s %s", signs[finding->level], finding->rule, subject);
  GtkWidget *row =
      add_row (self, heading, styles[finding->level], waiver_new (rig, finding->rule, TRUE), finding->message);
  AnimSpot spot = finding->spot;

  if (spot.clip < 0)
    return;
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (row), TRUE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "(uiiii)", rig, spot.clip, spot.node, spot.channel,
                                    spot.frame);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.go-to-key");
}

static void
add_waivers (PbProblemList *self, AnimLayer *rig)
{
  GPtrArray *rules = anim_layer_get_library (rig)->waived;

  for (guint i = 0; i < MIN (rules->len, MOST_ROWS); i++)
    {
      g_autofree char *heading = g_strdup_printf (_ ("%s is waived"), (const char *) rules->pdata[i]);

      add_row (self, heading, "dim-label", waiver_new (rig->id, rules->pdata[i], FALSE), NULL);
    }
}

/* results has the findings of each of the rigs. */
static void
show_findings (PbProblemList *self, GPtrArray *results)
{
  int count = 0;

  while (gtk_list_box_get_row_at_index (self->list, 0))
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
  for (guint r = 0; r < results->len; r++)
    for (guint i = 0; i < ((GArray *) results->pdata[r])->len; i++)
      {
        const AnimFinding *finding = &g_array_index ((GArray *) results->pdata[r], AnimFinding, i);

        if (!finding->is_waived && count++ < MOST_ROWS)
          add_finding (self, self->rigs->pdata[r], finding);
      }

  g_autofree char *title = count > 0 ? g_strdup_printf (_ ("Problems (%d)"), count) : g_strdup (_ ("Problems"));
  g_autofree char *rest = g_strdup_printf (
      ngettext ("%d more is not listed", "%d more are not listed", (gulong) (count - MOST_ROWS)),
      count - MOST_ROWS);

  if (count == 0 || count > MOST_ROWS)
    add_row (self, count == 0 ? _ ("No problems found") : rest, "dim-label", NULL, NULL);
  for (guint r = 0; r < results->len; r++)
    add_waivers (self, self->rigs->pdata[r]);
  gtk_button_set_label (self->tab, title);
}

static void
lint (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GPtrArray *rigs = data;
  GPtrArray *results = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < rigs->len; i++)
    g_ptr_array_add (results, anim_library_lint (anim_layer_get_library (rigs->pdata[i])));
  g_task_return_pointer (task, results, (GDestroyNotify) g_ptr_array_unref);
}

static void
on_checked (GObject *source, GAsyncResult *result, gpointer list)
{
  g_autoptr (PbProblemList) self = list;
  g_autoptr (GPtrArray) results = g_task_propagate_pointer (G_TASK (result), NULL);

  self->checking = FALSE;
  if (!self->editor)
    return;
  show_findings (self, results);
  check (self);
}

static gboolean
have_same_clips (GPtrArray *a, GPtrArray *b)
{
  gboolean same = a->len == b->len;

  for (guint i = 0; same && i < a->len; i++)
    same = ((AnimLayer *) a->pdata[i])->id == ((AnimLayer *) b->pdata[i])->id
           && ((AnimLayer *) a->pdata[i])->data == ((AnimLayer *) b->pdata[i])->data;
  return same;
}

static void
check (PbProblemList *self)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (pb_editor_get_shot (self->editor));

  if (self->checking || have_same_clips (rigs, self->rigs))
    return;

  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_checked, g_object_ref (self));

  g_ptr_array_unref (self->rigs);
  self->rigs = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_layer_unref);
  for (guint i = 0; i < rigs->len; i++)
    g_ptr_array_add (self->rigs, (gpointer) anim_layer_ref (rigs->pdata[i]));
  self->checking = TRUE;
  g_task_set_task_data (task, g_ptr_array_ref (self->rigs), (GDestroyNotify) g_ptr_array_unref);
  g_task_run_in_thread (task, lint);
}

static void
on_editor_changed (PbProblemList *self, guint changes)
{
  if (changes & PB_CHANGE_DOC)
    check (self);
}

/* A check that is running keeps it after its window has gone. */
static void
let_go (PbProblemList *self)
{
  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  g_clear_object (&self->editor);
}

static void
on_root_changed (PbProblemList *self)
{
  if (!gtk_widget_get_root (GTK_WIDGET (self)))
    let_go (self);
}

static void
pb_problem_list_finalize (GObject *object)
{
  let_go (PB_PROBLEM_LIST (object));
  g_ptr_array_unref (PB_PROBLEM_LIST (object)->rigs);
  G_OBJECT_CLASS (pb_problem_list_parent_class)->finalize (object);
}

static void
pb_problem_list_class_init (PbProblemListClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_problem_list_finalize;
}

static void
pb_problem_list_init (PbProblemList *self)
{
  self->rigs = g_ptr_array_new ();
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "show-separators", TRUE,
                             "css-classes", (const char *[]){ "clip-list", "separators", NULL }, NULL);
  pb_widget_set_name (GTK_WIDGET (self->list), _ ("Problem list"));
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                                   "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  g_signal_connect (self, "notify::root", G_CALLBACK (on_root_changed), NULL);
}

GtkWidget *
pb_problem_list_new (PbEditor *editor, GtkButton *tab)
{
  PbProblemList *self = g_object_new (PB_TYPE_PROBLEM_LIST, NULL);

  self->editor = g_object_ref (editor);
  self->tab = tab;
  g_signal_connect_swapped (editor, "changed", G_CALLBACK (on_editor_changed), self);
  return GTK_WIDGET (self);
}

#include "dialogs/size-dialogs.h"

#include "dialogs/closing.h"
#include "dialogs/prompt-dialog.h"
#include "ops/shot-size.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>

enum
{
  WIDTH,
  HEIGHT,
  PERCENT,
  N_NUMBERS
};

typedef struct
{
  PbEditor *editor;
  const char *action;
  const char *const *choice_names;
  int choice; /* the anchor, or how to resample */
  int old_size[2];

  GtkWindow *dialog;
  GtkGrid *grid;
  int n_rows;
  GtkSpinButton *numbers[N_NUMBERS]; /* only scaling has a percentage, and keeps proportions */
  GtkSpinButton *typed;              /* the last whose text changed, which may not have been taken in yet */
  GtkCheckButton *proportional;
  gboolean following;
} Form;

static void
form_free (gpointer data)
{
  Form *form = data;

  for (int i = 0; i < N_NUMBERS; i++)
    g_clear_object (&form->numbers[i]);
  g_clear_object (&form->proportional);
  g_object_unref (form->editor);
  g_free (form);
}

static int
size_of (const Form *form, int side)
{
  return gtk_spin_button_get_value_as_int (form->numbers[side]);
}

static void
on_accepted (Form *form)
{
  if (form->typed)
    gtk_spin_button_update (form->typed);
  pb_editor_run (
      form->editor, form->action,
      g_variant_new ("(iis)", size_of (form, WIDTH), size_of (form, HEIGHT), form->choice_names[form->choice]));
}

static void
add_row (Form *form, const char *title, GtkWidget *control, GtkWidget *target)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", title, "use-underline", TRUE, "xalign", 0.0,
                                   "mnemonic-widget", target, NULL);

  gtk_grid_attach (form->grid, label, 0, form->n_rows, 1, 1);
  gtk_grid_attach (form->grid, control, 1, form->n_rows++, 1, 1);
}

static void
on_text_changed (GtkSpinButton *spin, Form *form)
{
  if (!form->following)
    form->typed = spin;
}

static void
add_number (Form *form, int which, const char *title, double value, double lowest, double highest)
{
  GtkWidget *spin =
      gtk_spin_button_new (gtk_adjustment_new (value, lowest, highest, 1, 10, 0), 1, which == PERCENT ? 1 : 0);

  form->numbers[which] = g_object_ref_sink (GTK_SPIN_BUTTON (spin));
  g_signal_connect (spin, "changed", G_CALLBACK (on_text_changed), form);
  gtk_widget_set_hexpand (spin, TRUE);
  pb_focus_let_enter_confirm (spin);
  add_row (form, title, spin, spin);
}

static Form *
form_new (GtkWindow *parent, PbEditor *editor, const char *heading, const char *body)
{
  AnimDoc *doc = pb_editor_get_shot (editor);
  Form *form = g_new0 (Form, 1);

  pb_editor_set_playing (editor, FALSE);
  form->editor = g_object_ref (editor);
  form->old_size[WIDTH] = doc->width;
  form->old_size[HEIGHT] = doc->height;
  form->grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
  add_number (form, WIDTH, _ ("_Width"), doc->width, 1, ANIM_MAX_CANVAS);
  add_number (form, HEIGHT, _ ("_Height"), doc->height, 1, ANIM_MAX_CANVAS);
  form->dialog = pb_prompt_dialog_new (parent, heading, body, GTK_WIDGET (form->grid));
  g_signal_connect_swapped (form->dialog, "response::accept", G_CALLBACK (on_accepted), form);
  pb_dialog_keep_for_response (form->dialog, form, form_free);
  return form;
}

static void
present (Form *form)
{
  gtk_window_present (form->dialog);
  gtk_widget_grab_focus (gtk_grid_get_child_at (form->grid, 1, WIDTH));
}

static void
on_chosen (GtkCheckButton *button, Form *form)
{
  if (gtk_check_button_get_active (button))
    form->choice = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (button), "choice"));
}

/* first is the first of the group, or NULL. */
static GtkWidget *
choice_new (Form *form, int choice, GtkWidget *first)
{
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "group", first, "use-underline", TRUE, NULL);

  gtk_check_button_set_active (GTK_CHECK_BUTTON (button), choice == form->choice);
  g_object_set_data (G_OBJECT (button), "choice", GINT_TO_POINTER (choice));
  g_signal_connect (button, "toggled", G_CALLBACK (on_chosen), form);
  return button;
}

void
pb_canvas_size_dialog_show (GtkWindow *parent, PbEditor *editor)
{
  static const char *const titles[] = { N_ ("Top left"),    N_ ("Top"),    N_ ("Top right"),
                                        N_ ("Left"),        N_ ("Centre"), N_ ("Right"),
                                        N_ ("Bottom left"), N_ ("Bottom"), N_ ("Bottom right") };
  Form *form = form_new (parent, editor, _ ("Canvas Size"),
                         _ ("The drawings keep their size. What falls outside the canvas is kept."));
  GtkGrid *anchors = g_object_new (GTK_TYPE_GRID, "row-spacing", 4, "column-spacing", 4, "halign",
                                   GTK_ALIGN_START, "margin-top", 6, NULL);

  form->action = "set-canvas-size";
  form->choice_names = anim_anchor_names;
  form->choice = ANIM_ANCHOR_CENTRE;
  for (int i = 0; i < (int) G_N_ELEMENTS (titles); i++)
    {
      GtkWidget *button = choice_new (form, i, gtk_grid_get_child_at (anchors, 0, 0));

      gtk_widget_set_tooltip_text (button, _ (titles[i]));
      pb_widget_set_name (button, _ (titles[i]));
      gtk_grid_attach (anchors, button, i % 3, i / 3, 1, 1);
    }
  add_row (form, _ ("A_nchor"), GTK_WIDGET (anchors), GTK_WIDGET (anchors));
  present (form);
}

static void
on_scale_changed (GtkSpinButton *changed, Form *form)
{
  if (form->following)
    return;

  double whole[N_NUMBERS] = { form->old_size[WIDTH], form->old_size[HEIGHT], 100 };
  int which = changed == form->numbers[PERCENT] ? PERCENT : changed == form->numbers[HEIGHT];
  double factor = gtk_spin_button_get_value (changed) / whole[which];
  gboolean all = which == PERCENT || gtk_check_button_get_active (form->proportional);

  form->following = TRUE;
  for (int i = 0; i < N_NUMBERS; i++)
    if (i != which && (all || i == PERCENT))
      {
        double exact = whole[i] * factor;

        gtk_spin_button_set_value (form->numbers[i], i == PERCENT ? round (exact * 10) / 10 : round (exact));
      }
  form->following = FALSE;
}

static void
on_proportional_toggled (Form *form)
{
  on_scale_changed (form->numbers[WIDTH], form);
}

void
pb_scale_dialog_show (GtkWindow *parent, PbEditor *editor)
{
  const char *const titles[] = { _ ("_Smooth"), _ ("Nearest pixel, for pixel a_rt") };
  Form *form = form_new (parent, editor, _ ("Scale the Shot"),
                         _ ("Every drawing and every movement is scaled with the canvas."));
  int longer = MAX (form->old_size[WIDTH], form->old_size[HEIGHT]);
  GtkWidget *choices = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  form->action = "scale-shot";
  form->choice_names = anim_resample_names;
  add_number (form, PERCENT, _ ("_Percent"), 100, 0.1, floor (100.0 * ANIM_MAX_CANVAS / longer));
  form->proportional = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("_Keep the proportions"),
                                     "use-underline", TRUE, "active", TRUE, NULL);
  g_object_ref_sink (form->proportional);
  gtk_grid_attach (form->grid, GTK_WIDGET (form->proportional), 0, form->n_rows++, 2, 1);
  for (int i = 0; i < (int) G_N_ELEMENTS (titles); i++)
    {
      GtkWidget *button = choice_new (form, i, gtk_widget_get_first_child (choices));

      gtk_check_button_set_label (GTK_CHECK_BUTTON (button), titles[i]);
      gtk_box_append (GTK_BOX (choices), button);
    }
  gtk_widget_set_margin_top (choices, 6);
  gtk_grid_attach (form->grid, choices, 0, form->n_rows++, 2, 1);
  for (int i = 0; i < N_NUMBERS; i++)
    g_signal_connect (form->numbers[i], "value-changed", G_CALLBACK (on_scale_changed), form);
  g_signal_connect_swapped (form->proportional, "toggled", G_CALLBACK (on_proportional_toggled), form);
  present (form);
}

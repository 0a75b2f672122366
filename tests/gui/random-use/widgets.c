/* Working buttons, fields, lists, menus and dialogs, whichever there are. */
#include "dialogs/export-form.h"
#include "random-use.h"

static gboolean
is_ours (GtkWidget *widget)
{
  return g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Pb");
}

static gboolean
is_menu_item (GtkWidget *widget)
{
  return g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton");
}

/* What is inside these is GTK's own affair. */
static gboolean
is_whole (GtkWidget *widget)
{
  return GTK_IS_COLOR_BUTTON (widget) || GTK_IS_FONT_BUTTON (widget) || GTK_IS_DROP_DOWN (widget)
         || GTK_IS_SPIN_BUTTON (widget) || GTK_IS_WINDOW_CONTROLS (widget);
}

static gboolean
is_usable (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_SWITCH (widget)
         || GTK_IS_TEXT (widget) || GTK_IS_TEXT_VIEW (widget) || GTK_IS_RANGE (widget)
         || GTK_IS_EXPANDER (widget) || GTK_IS_LIST_BOX_ROW (widget) || GTK_IS_LIST_VIEW (widget)
         || GTK_IS_GRID_VIEW (widget) || GTK_IS_DRAWING_AREA (widget) || is_menu_item (widget)
         || (is_whole (widget) && !GTK_IS_WINDOW_CONTROLS (widget))
         || (is_ours (widget) && !GTK_IS_WINDOW (widget));
}

static void
check_label (GtkLabel *label)
{
  if (strstr (gtk_label_get_text (label), MNEMONIC_EATEN))
    g_error ("A name has been taken for a mnemonic in “%s”", gtk_label_get_label (label));
}

static void
gather (GtkWidget *widget, GType type, GPtrArray *found)
{
  if (GTK_IS_LABEL (widget))
    check_label (GTK_LABEL (widget));
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_get_sensitive (widget))
    return;
  if (type ? G_TYPE_CHECK_INSTANCE_TYPE (widget, type) : is_usable (widget))
    g_ptr_array_add (found, g_object_ref (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !is_whole (widget);
       child = gtk_widget_get_next_sibling (child))
    gather (child, type, found);
}

GPtrArray *
list_widgets (GtkWidget *top, GType type)
{
  GPtrArray *found = g_ptr_array_new_with_free_func (g_object_unref);

  gather (top, type, found);
  return found;
}

static char *
pick_typing (GtkEditable *field)
{
  if (gtk_widget_get_ancestor (GTK_WIDGET (field), PB_TYPE_EXPORT_FORM))
    return pick_export_path ();
  return one_in (2) ? g_strdup (pick_name ()) : g_strdup_printf ("%g", pick_number (0, 60));
}

void
type_into (GtkEditable *field)
{
  g_autofree char *text = pick_typing (field);

  note ("type “%s”", text);
  gtk_widget_grab_focus (GTK_WIDGET (field));
  gtk_editable_set_text (field, text);
}

void
press_any_key (GtkWidget *widget)
{
  static const guint keys[] = { GDK_KEY_Left,   GDK_KEY_Right,  GDK_KEY_Up,   GDK_KEY_Down, GDK_KEY_Return,
                                GDK_KEY_Escape, GDK_KEY_Delete, GDK_KEY_Home, GDK_KEY_End,  GDK_KEY_Page_Up,
                                GDK_KEY_F2,     GDK_KEY_Menu,   GDK_KEY_3,    GDK_KEY_space };
  g_autoptr (GtkWidget) held = g_object_ref (widget);
  guint key = PICK (keys);

  note ("press %s in %s", gdk_keyval_name (key), G_OBJECT_TYPE_NAME (widget));
  send_key (widget, key, pick_modifiers (), TRUE);
  send_key (widget, key, 0, FALSE);
}

static void
ask_for_tooltip (GtkWidget *widget)
{
  g_autoptr (GtkTooltip) tooltip = g_object_new (GTK_TYPE_TOOLTIP, NULL);
  gboolean shown = FALSE;

  note ("ask for a tooltip");
  for (int i = 0; i < 10; i++)
    g_signal_emit_by_name (widget, "query-tooltip", pick (MIN (gtk_widget_get_width (widget), 700)),
                           pick (gtk_widget_get_height (widget)), FALSE, tooltip, &shown);
}

static void
use_own_widget (GtkWidget *widget)
{
  if (one_in (8))
    press_any_key (widget);
  else if (one_in (8))
    send_scroll (widget, pick_modifiers (), between (-2, 2), between (-3, 3));
  else if (one_in (8) && gtk_widget_get_has_tooltip (widget))
    ask_for_tooltip (widget);
  else
    drag_on (widget);
}

static void
use_list (GtkWidget *list)
{
  g_autoptr (GListModel) model = NULL;

  g_object_get (list, "model", &model, NULL);
  if (!model || g_list_model_get_n_items (model) == 0)
    return;

  guint item = (guint) pick ((int) g_list_model_get_n_items (model));

  if (GTK_IS_DROP_DOWN (list))
    gtk_drop_down_set_selected (GTK_DROP_DOWN (list), item);
  else if (one_in (2))
    gtk_selection_model_select_item (GTK_SELECTION_MODEL (model), item, TRUE);
  else
    g_signal_emit_by_name (list, "activate", item);
}

static void
use_adjustment (GtkAdjustment *adjustment)
{
  double lowest = gtk_adjustment_get_lower (adjustment);
  double highest = gtk_adjustment_get_upper (adjustment);
  double value = gtk_adjustment_get_value (adjustment);

  gtk_adjustment_set_value (adjustment, one_in (10) ? between (lowest, highest)
                                                    : round (value * between (0, 1.5) + between (-3, 3)));
}

static void
use_field (GtkWidget *field)
{
  type_into (GTK_EDITABLE (field));
  if (!one_in (4) && gtk_widget_get_mapped (field))
    g_signal_emit_by_name (field, "activate");
}

static void
use_chooser (GtkWidget *button)
{
  if (GTK_IS_FONT_BUTTON (button))
    gtk_font_chooser_set_font (GTK_FONT_CHOOSER (button), pick_word ("Serif Sans Monospace"));
  else
    gtk_color_chooser_set_rgba (GTK_COLOR_CHOOSER (button), &(GdkRGBA){ (float) between (0, 1), 0.5F, 0, 1 });
  g_signal_emit_by_name (button, GTK_IS_FONT_BUTTON (button) ? "font-set" : "color-set");
}

/* A scrollbar can be moved only as it was last painted, and a list warns of any other position. */
static void
use_range (GtkWidget *range)
{
  g_autoptr (GtkWidget) held = g_object_ref (range);

  if (GTK_IS_SCROLLBAR (gtk_widget_get_parent (range)))
    wait_for_paint ();
  if (gtk_widget_get_mapped (range))
    use_adjustment (gtk_range_get_adjustment (GTK_RANGE (range)));
}

void
use_widget (GtkWidget *widget)
{
  const char *action =
      GTK_IS_ACTIONABLE (widget) ? gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)) : NULL;
  const char *label = GTK_IS_BUTTON (widget) ? gtk_button_get_label (GTK_BUTTON (widget)) : NULL;

  note ("use %s %s", G_OBJECT_TYPE_NAME (widget), action ?: label ?: gtk_widget_get_tooltip_text (widget) ?: "");
  if (GTK_IS_BUTTON (widget) || is_menu_item (widget))
    g_signal_emit_by_name (widget, "clicked");
  else if (GTK_IS_TEXT (widget))
    use_field (widget);
  else if (GTK_IS_TEXT_VIEW (widget))
    gtk_text_buffer_insert_at_cursor (gtk_text_view_get_buffer (GTK_TEXT_VIEW (widget)), pick_name (), -1);
  else if (GTK_IS_SPIN_BUTTON (widget))
    use_adjustment (gtk_spin_button_get_adjustment (GTK_SPIN_BUTTON (widget)));
  else if (GTK_IS_RANGE (widget))
    use_range (widget);
  else if (GTK_IS_DROP_DOWN (widget) || GTK_IS_LIST_VIEW (widget) || GTK_IS_GRID_VIEW (widget))
    use_list (widget);
  else if (GTK_IS_COLOR_BUTTON (widget) || GTK_IS_FONT_BUTTON (widget))
    use_chooser (widget);
  else if (is_ours (widget) || GTK_IS_DRAWING_AREA (widget))
    use_own_widget (widget);
  else
    gtk_widget_activate (widget);
}

void
use_any_widget (GtkWidget *top)
{
  g_autoptr (GPtrArray) widgets = list_widgets (top, G_TYPE_INVALID);
  g_autoptr (GtkWidget) widget = widgets->len > 0 ? g_object_ref (pick_from (widgets)) : NULL;

  /* As during a real event, only the one in use is kept alive. */
  g_clear_pointer (&widgets, g_ptr_array_unref);
  if (widget)
    use_widget (widget);
}

GtkWidget *
find_dialog (PbWindow *window)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *top = GTK_WIDGET (window);

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) each = g_list_model_get_item (windows, i);

      if (!PB_IS_WINDOW (each) && gtk_widget_get_visible (each))
        top = each;
    }

  g_autoptr (GPtrArray) menus = top ? list_widgets (top, GTK_TYPE_POPOVER) : NULL;

  if (menus && menus->len > 0)
    return menus->pdata[menus->len - 1];
  return PB_IS_WINDOW (top) ? NULL : top;
}

void
dismiss_dialog (GtkWidget *dialog)
{
  note ("dismiss %s", G_OBJECT_TYPE_NAME (dialog));
  if (GTK_IS_POPOVER (dialog))
    gtk_popover_popdown (GTK_POPOVER (dialog));
  else
    gtk_window_close (GTK_WINDOW (dialog));
}

/* The button that goes ahead is the last. */
void
answer_dialog (GtkWidget *dialog)
{
  g_autoptr (GPtrArray) buttons = list_widgets (dialog, GTK_TYPE_BUTTON);
  GtkWidget *usual = GTK_IS_WINDOW (dialog) ? gtk_window_get_default_widget (GTK_WINDOW (dialog)) : NULL;

  if (GTK_IS_POPOVER (dialog))
    use_any_widget (dialog);
  else if (usual && gtk_widget_is_sensitive (usual) && !one_in (3))
    use_widget (usual);
  else if (ADW_IS_MESSAGE_DIALOG (dialog) && buttons->len > 0)
    use_widget (buttons->pdata[MAX ((int) buttons->len - 1 - pick (2), 0)]);
  else
    dismiss_dialog (dialog);
}

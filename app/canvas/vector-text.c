/* The vector tool's mode for text, which is typed in a popover while the canvas previews it. */
#include "canvas/vector-tool.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"
#include "widgets/shortcuts.h"

#include <glib/gi18n.h>

typedef struct
{
  PbEditor *editor;
  GtkWidget *popover;
  GtkTextBuffer *buffer;
  gboolean is_new, cancelled;
  AnimPoint origin; /* of new text, in its layer */
} Typing;

static char *
dup_text (const Typing *typing)
{
  char *text = NULL;

  g_object_get (typing->buffer, "text", &text, NULL);
  return text;
}

static void
on_changed (Typing *typing)
{
  g_autofree char *text = dup_text (typing);

  if (typing->is_new)
    pb_editor_preview (typing->editor, "add-text",
                       g_variant_new ("(dds)", typing->origin.x, typing->origin.y, text));
  else
    pb_editor_preview (typing->editor, "set-text", g_variant_new_string (text));
}

/* Text that has been emptied goes. */
static void
on_closed (Typing *typing)
{
  g_autofree char *text = dup_text (typing);
  gboolean empty = *g_strstrip (text) == '\0';

  pb_editor_end_preview (typing->editor, !typing->cancelled && !empty);
  if (empty && !typing->cancelled && !typing->is_new)
    pb_editor_run (typing->editor, "delete-shapes", NULL);
}

static gboolean
on_key_pressed (Typing *typing, guint key, guint code, GdkModifierType modifiers)
{
  gboolean confirms = (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !(modifiers & GDK_SHIFT_MASK);

  if (!confirms && key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  typing->cancelled = !confirms;
  gtk_popover_popdown (GTK_POPOVER (typing->popover));
  return GDK_EVENT_STOP;
}

/* A popover keeps every key from the window's shortcuts. */
static gboolean
finish_and_run (GtkWidget *popover, const PbShortcut *shortcut)
{
  if (!pb_shortcut_works_while_typing (shortcut))
    return FALSE;
  gtk_popover_popdown (GTK_POPOVER (popover));
  return pb_widget_activate_command (popover, shortcut->action);
}

/* Whether the drawing may be changed. If not, it says why before anything is typed. */
static gboolean
may_type (PbCanvas *self, AnimLayer *shape)
{
  g_autofree char *other = g_strconcat (
      shape ? anim_shape_get_form (shape, pb_vector_get_time (self))->lettering.text : "", " ", NULL);
  gboolean may = shape ? pb_canvas_preview (self, "set-text", g_variant_new_string (other))
                       : pb_canvas_preview (self, "add-text", g_variant_new ("(dds)", 0.0, 0.0, ""));

  pb_editor_end_preview (self->editor, FALSE);
  return may;
}

void
pb_vector_edit_text (PbCanvas *self, AnimLayer *shape)
{
  if (!may_type (self, shape))
    return;

  Typing *typing = g_new (Typing, 1);
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "accepts-tab", FALSE, "left-margin", 6, "right-margin", 6,
                                  "top-margin", 4, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkEventController *keys = gtk_event_controller_key_new ();
  AnimBox around =
      shape ? anim_shape_measure (shape, pb_vector_get_time (self), pb_vector_get_shape_matrix (self, shape))
            : ANIM_EMPTY_BOX;
  GtkTextIter ends[2];

  *typing = (Typing){ self->editor,
                      g_object_new (GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL),
                      gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)),
                      !shape,
                      FALSE,
                      pb_vector_unmap (pb_vector_get_layer_matrix (self), self->pointer) };
  g_object_set_data_full (G_OBJECT (typing->popover), "typing", typing, g_free);
  gtk_text_buffer_set_text (
      typing->buffer, shape ? anim_shape_get_form (shape, pb_vector_get_time (self))->lettering.text : "", -1);
  gtk_text_buffer_get_bounds (typing->buffer, &ends[0], &ends[1]);
  gtk_text_buffer_select_range (typing->buffer, &ends[1], &ends[0]);
  pb_widget_set_name (view, _ ("The text"));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "width-request", 280,
                                               "height-request", 64, NULL));
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", _ ("Enter finishes. Shift+Enter starts a new line."),
                                "css-classes", (const char *[]){ "dim-label", "caption", NULL }, NULL));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), typing);
  gtk_widget_add_controller (box, keys);
  g_signal_connect_swapped (typing->buffer, "changed", G_CALLBACK (on_changed), typing);
  g_signal_connect_swapped (typing->popover, "closed", G_CALLBACK (on_closed), typing);
  pb_focus_ignore_clicks (typing->popover);
  pb_shortcuts_attach (typing->popover, finish_and_run);

  /* Not on the canvas, which would take the pointer's events from it. */
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (self));

  gtk_widget_set_parent (typing->popover, parent);
  pb_popover_point_at (typing->popover, self->pointer.x, fmax (self->pointer.y + 24, around.high.y + 4));
  gtk_popover_popup (GTK_POPOVER (typing->popover));
  gtk_widget_grab_focus (view);
}

static void
begin (PbCanvas *self, GdkEvent *event)
{
  pb_vector_press (self, event);
}

static void
end (PbCanvas *self)
{
  AnimLayer *shape = pb_vector_pick_innermost (self);

  if (shape && shape->kind != &anim_kind_text)
    shape = NULL;
  pb_editor_choose_shapes (self->editor, shape ? &shape->id : NULL, shape != NULL);
  pb_vector_edit_text (self, shape);
}

const PbCanvasGesture pb_vector_lettering = {
  "text", "text", begin, NULL, end, pb_vector_snapshot_box, .escapable = TRUE
};

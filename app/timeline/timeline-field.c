/* Typing names on frames, as on an exposure sheet. Enter exposes the name, if there is one, and goes on a
 * frame. */
#include "timeline/timeline-private.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"

#include <glib/gi18n.h>

#define FIELD_WIDTH 64

void
pb_timeline_place_field (PbTimeline *self)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  AnimCursor cursor = pb_editor_get_cursor (view->editor);
  const PbRow *row = pb_timeline_find_row (self, cursor.layer, ANIM_DRAWINGS);
  GtkRequisition size;

  if (!gtk_widget_get_visible (self->field))
    return;
  gtk_widget_get_preferred_size (self->field, &size, NULL);

  GtkAllocation place = { (int) pb_time_view_near_x_of (view, cursor.frame),
                          row ? (int) pb_timeline_y_of (self, row) : RULER_HEIGHT,
                          MAX (size.width, FIELD_WIDTH), MAX (size.height, LAYER_ROW_HEIGHT) };

  place.x = (int) fmax (fmin (place.x, gtk_widget_get_width (GTK_WIDGET (self)) - place.width), NAMES_WIDTH);
  gtk_widget_size_allocate (self->field, &place, -1);
}

void
pb_timeline_start_typing (PbTimeline *self, const char *text)
{
  pb_editor_set_playing (PB_TIME_VIEW (self)->editor, FALSE);
  gtk_widget_set_visible (self->field, TRUE);
  gtk_editable_set_text (GTK_EDITABLE (self->field), text);
  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->field));
  gtk_editable_set_position (GTK_EDITABLE (self->field), -1);
}

static void
commit (PbTimeline *self, int by_frames)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->field))));
  g_autoptr (AnimDoc) before = anim_doc_ref (pb_editor_get_doc (editor));

  gtk_editable_set_text (GTK_EDITABLE (self->field), "");
  if (*name)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.expose-name", "s", name);
  if (by_frames == 0)
    return;
  if (*name && pb_editor_get_doc (editor) == before) /* refused; moving on would hide why */
    pb_focus_go_home (GTK_WIDGET (self));
  else
    pb_editor_go_to_frame (editor, pb_editor_get_cursor (editor).frame + by_frames);
}

static gboolean
on_key (PbTimeline *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean empty = !*gtk_editable_get_text (GTK_EDITABLE (self->field));

  if (key == GDK_KEY_Escape)
    {
      gtk_editable_set_text (GTK_EDITABLE (self->field), "");
      pb_focus_go_home (GTK_WIDGET (self));
    }
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_Tab
           || (empty && key == GDK_KEY_Right))
    commit (self, 1);
  else if (key == GDK_KEY_ISO_Left_Tab || (empty && key == GDK_KEY_Left))
    commit (self, -1);
  else if (empty && modifiers & GDK_CONTROL_MASK && gdk_keyval_to_lower (key) == GDK_KEY_z)
    gtk_widget_activate_action (GTK_WIDGET (self), modifiers & GDK_SHIFT_MASK ? "win.redo" : "win.undo", NULL);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gboolean
hide (gpointer field)
{
  if (!(gtk_widget_get_state_flags (field) & GTK_STATE_FLAG_FOCUS_WITHIN))
    gtk_widget_set_visible (field, FALSE);
  return G_SOURCE_REMOVE;
}

/* It is not hidden at once, since GTK is still moving the focus. */
static void
on_leave (PbTimeline *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_editable_set_text (GTK_EDITABLE (self->field), "");
  commit (self, 0);
  g_idle_add_full (G_PRIORITY_HIGH, hide, g_object_ref (self->field), g_object_unref);
}

void
pb_timeline_init_field (PbTimeline *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->field =
      g_object_new (GTK_TYPE_ENTRY, "visible", FALSE, "width-chars", 4, "placeholder-text", _ ("Name"), NULL);
  pb_widget_set_name (self->field, _ ("Drawing to expose"));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (self->field, keys);
  gtk_widget_add_controller (self->field, focus);
  gtk_widget_set_parent (self->field, GTK_WIDGET (self));
}

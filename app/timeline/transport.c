#include "timeline/transport.h"

#include "doc/strip.h"
#include "editor/editor-play.h"
#include "widgets/buttons.h"
#include "widgets/menus.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

/* Below this part of the rate wanted, the rate achieved is shown as a warning. */
#define KEEPING_UP 0.95

struct _PbTransport
{
  GtkBox parent_instance;

  PbEditor *editor;
  GtkWidget *play, *rate, *mode, *mute;
  PbNumberField *frame, *first, *last;
};

G_DEFINE_FINAL_TYPE (PbTransport, pb_transport, GTK_TYPE_BOX)

/* While playing, the rate achieved takes the place of the shot's own. */
static void
update_rate (PbTransport *self)
{
  double achieved = pb_editor_get_achieved_rate (self->editor);
  double wanted = pb_editor_get_wanted_rate (self->editor);
  g_autofree char *rate = anim_rate_to_string (pb_editor_get_doc (self->editor)->rate);
  g_autofree char *label = achieved > 0 ? g_strdup_printf (_ ("%.1f of %.4g"), achieved, wanted)
                                        : g_strdup_printf (_ ("%s fps"), rate);

  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (self->rate)), label))
    gtk_label_set_text (GTK_LABEL (self->rate), label);
  (achieved > 0 && achieved < wanted * KEEPING_UP ? gtk_widget_add_css_class
                                                  : gtk_widget_remove_css_class) (self->rate, "warning");
}

/* It takes no room in a silent shot. */
static void
update_mute (PbTransport *self)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (pb_editor_get_doc (self->editor)->root);
  gboolean has_sound = FALSE;

  for (guint i = 0; i < layers->len; i++)
    has_sound |= anim_layer_has_sound (layers->pdata[i]);
  gtk_widget_set_visible (self->mute, has_sound);
  pb_icon_button_set_icon (self->mute,
                           gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->mute)) ? "muted" : "audible");
}

static void
on_editor_changed (PbTransport *self, guint changes)
{
  AnimDoc *doc = pb_editor_get_previewed_doc (self->editor);
  g_autofree char *mode = changes & PB_CHANGE_VIEW
                              ? g_strdup_printf ("pb-%s-symbolic", pb_editor_get_play_mode (self->editor))
                              : NULL;

  if (changes == PB_CHANGE_STROKE)
    return;
  pb_number_field_set_value (self->frame, pb_editor_get_cursor (self->editor).frame + doc->first_number);
  pb_number_field_set_value (self->first, anim_doc_get_first_frame (doc) + doc->first_number);
  pb_number_field_set_value (self->last, anim_doc_get_last_frame (doc) + doc->first_number);
  update_rate (self);
  if (changes & PB_CHANGE_DOC)
    update_mute (self);
  if (changes & PB_CHANGE_PLAYING)
    pb_icon_button_set_icon (self->play, pb_editor_is_playing (self->editor) ? "stop" : "play");
  if (mode && g_strcmp0 (gtk_menu_button_get_icon_name (GTK_MENU_BUTTON (self->mode)), mode) != 0)
    gtk_menu_button_set_icon_name (GTK_MENU_BUTTON (self->mode), mode);
}

static void
on_edited (PbTransport *self, double value, PbNumberField *field)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  int frame = (int) value - doc->first_number;

  if (field == self->frame)
    pb_editor_go_to_frame (self->editor, frame);
  else if (field == self->first)
    pb_editor_set_range (self->editor, frame, anim_doc_get_last_frame (doc),
                         pb_number_field_get_gesture (field));
  else
    pb_editor_set_range (self->editor, (int) fmin (anim_doc_get_first_frame (doc), frame), frame,
                         pb_number_field_get_gesture (field));
}

static GtkWidget *
add (PbTransport *self, GtkWidget *widget)
{
  gtk_box_append (GTK_BOX (self), widget);
  return widget;
}

static void
add_buttons (PbTransport *self, GType type, const char *const *actions)
{
  for (; *actions; actions++)
    add (self, pb_command_button_new (type, *actions));
}

static PbNumberField *
add_frame_field (PbTransport *self, const char *title, const char *accessible_name)
{
  GtkWidget *field = add (
      self, pb_number_field_new (&(PbNumberSpec){ title, accessible_name, .lowest = -ANIM_MAX_FRAME,
                                                  .highest = 2.0 * ANIM_MAX_FRAME, .pixels_per_unit = 6 }));

  gtk_widget_set_tooltip_text (field, accessible_name);
  g_signal_connect_swapped (field, "edited", G_CALLBACK (on_edited), self);
  return PB_NUMBER_FIELD (field);
}

static void
add_rate_and_speed (PbTransport *self)
{
  GtkWidget *rate = add (self, g_object_new (GTK_TYPE_BUTTON, "action-name", "win.shot-settings", "css-classes",
                                             (const char *[]){ "flat", "rate", NULL }, NULL));
  GtkWidget *speed = add (
      self, pb_number_field_new (&(PbNumberSpec){ _ ("Speed"), _ ("Playback speed"), "%", 5, 400, 0, 0, 1 }));

  self->rate =
      g_object_new (GTK_TYPE_LABEL, "width-chars", 8, "css-classes", (const char *[]){ "numeric", NULL }, NULL);
  gtk_button_set_child (GTK_BUTTON (rate), self->rate);
  gtk_widget_set_tooltip_text (speed, _ ("Playback speed"));
  pb_number_field_bind (PB_NUMBER_FIELD (speed), pb_editor_get_settings (self->editor), "play-speed");
}

static void
pb_transport_finalize (GObject *object)
{
  g_object_unref (PB_TRANSPORT (object)->editor);
  G_OBJECT_CLASS (pb_transport_parent_class)->finalize (object);
}

static void
pb_transport_class_init (PbTransportClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_transport_finalize;
}

static void
pb_transport_init (PbTransport *self)
{
  gtk_widget_set_css_classes (GTK_WIDGET (self),
                              (const char *[]){ "horizontal", "toolbar", "compact", "transport", NULL });
}

GtkWidget *
pb_transport_new (PbEditor *editor)
{
  PbTransport *self = g_object_new (PB_TYPE_TRANSPORT, NULL);

  self->editor = g_object_ref (editor);
  add_buttons (self, GTK_TYPE_BUTTON,
               (const char *[]){ "win.first-frame", "win.previous-drawing", "win.previous-frame", NULL });
  self->play = add (self, pb_command_button_new (GTK_TYPE_BUTTON, "win.play"));
  add_buttons (self, GTK_TYPE_BUTTON,
               (const char *[]){ "win.next-frame", "win.next-drawing", "win.last-frame", NULL });
  self->mode =
      add (self, pb_menu_button_new (PB_PLAY_MODE_MENU " | win.play-selection | win.mute-all win.scrub-sound",
                                     "loop", _ ("How to Play")));
  self->mute = add (self, pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.mute-all"));
  g_signal_connect_object (self->mute, "toggled", G_CALLBACK (update_mute), self, G_CONNECT_SWAPPED);
  self->frame = add_frame_field (self, _ ("Frame"), _ ("Current frame"));
  add_rate_and_speed (self);
  self->first = add_frame_field (self, _ ("From"), _ ("First frame of the range"));
  self->last = add_frame_field (self, _ ("To"), _ ("Last frame of the range"));
  add (self, gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  add_buttons (self, GTK_TYPE_TOGGLE_BUTTON, (const char *[]){ "win.auto-key", "win.onion-skins", NULL });
  add (self, gtk_separator_new (GTK_ORIENTATION_VERTICAL));
  add_buttons (self, GTK_TYPE_BUTTON,
               (const char *[]){ "win.new-drawing", "win.duplicate-drawing", "win.shorter-hold",
                                 "win.longer-hold", "win.delete-keys", NULL });
  add (self, pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, "win.show-drawings"));
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_ALL);
  return GTK_WIDGET (self);
}

#include "timeline/timeline-docker.h"

#include "timeline/timeline.h"
#include "widgets/commands.h"
#include "widgets/number-field.h"

#include <glib/gi18n.h>

struct _PbTimelineDocker
{
  GtkBox parent_instance;

  PbEditor *editor; /* kept alive by the timeline */
  PbTimeline *timeline;
  GtkScrollbar *across, *down;
  GtkButton *play, *rate;
  GtkBox *frame_box, *range_box;
  PbNumberField *frame, *first, *last;
};

G_DEFINE_FINAL_TYPE (PbTimelineDocker, pb_timeline_docker, GTK_TYPE_BOX)

static void
on_editor_changed (PbTimelineDocker *self, guint changes)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);

  pb_number_field_set_value (self->frame, pb_editor_get_cursor (self->editor).frame);
  if (changes & PB_CHANGE_PLAYING)
    pb_icon_button_set_icon (GTK_WIDGET (self->play), pb_editor_is_playing (self->editor) ? "stop" : "play");
  if (changes & PB_CHANGE_DOC)
    {
      g_autofree char *rate = anim_rate_to_string (doc->rate);
      g_autofree char *label = g_strdup_printf (_ ("%s fps"), rate);

      gtk_button_set_label (self->rate, label);
      pb_number_field_set_value (self->first, anim_doc_get_first_frame (doc));
      pb_number_field_set_value (self->last, anim_doc_get_last_frame (doc));
    }
}

static void
on_edited (PbTimelineDocker *self, double value, PbNumberField *field)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  int frame = (int) value;

  if (field == self->frame)
    pb_editor_go_to_frame (self->editor, frame);
  else if (field == self->first)
    pb_editor_set_range (self->editor, frame, anim_doc_get_last_frame (doc),
                         pb_number_field_get_gesture (field));
  else
    pb_editor_set_range (self->editor, MIN (anim_doc_get_first_frame (doc), frame), frame,
                         pb_number_field_get_gesture (field));
}

static PbNumberField *
add_field (PbTimelineDocker *self, GtkBox *box, const char *title, const char *accessible_name)
{
  GtkWidget *field = pb_number_field_new (&(PbNumberSpec){
      .title = title, .accessible_name = accessible_name, .highest = ANIM_MAX_FRAME, .pixels_per_unit = 6 });

  gtk_widget_set_tooltip_text (field, accessible_name);
  g_signal_connect_swapped (field, "edited", G_CALLBACK (on_edited), self);
  gtk_box_append (box, field);
  return PB_NUMBER_FIELD (field);
}

void
pb_timeline_docker_set_editor (PbTimelineDocker *self, PbEditor *editor)
{
  self->editor = editor;
  pb_timeline_set_editor (self->timeline, editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  on_editor_changed (self, PB_CHANGE_ALL);
}

static void
pb_timeline_docker_class_init (PbTimelineDockerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (PB_TYPE_TIMELINE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/timeline-docker.ui");
  gtk_widget_class_bind_template_child (widget_class, PbTimelineDocker, timeline);
  gtk_widget_class_bind_template_child (widget_class, PbTimelineDocker, across);
  gtk_widget_class_bind_template_child (widget_class, PbTimelineDocker, down);
  gtk_widget_class_bind_template_child (widget_class, PbTimelineDocker, play);
  gtk_widget_class_bind_template_child (widget_class, PbTimelineDocker, rate);
  gtk_widget_class_bind_template_child (widget_class, PbTimelineDocker, frame_box);
  gtk_widget_class_bind_template_child (widget_class, PbTimelineDocker, range_box);
}

static void
pb_timeline_docker_init (PbTimelineDocker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_scrollbar_set_adjustment (self->across,
                                pb_timeline_get_adjustment (self->timeline, GTK_ORIENTATION_HORIZONTAL));
  gtk_scrollbar_set_adjustment (self->down,
                                pb_timeline_get_adjustment (self->timeline, GTK_ORIENTATION_VERTICAL));
  self->frame = add_field (self, self->frame_box, _ ("Frame"), _ ("Current frame"));
  self->first = add_field (self, self->range_box, _ ("From"), _ ("First frame of the range"));
  self->last = add_field (self, self->range_box, _ ("To"), _ ("Last frame of the range"));
}

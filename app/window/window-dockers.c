/* The window's layout: which dockers show, where, and which has the keyboard. */
#include "clips/clips-docker.h"
#include "dockers/layout.h"
#include "dockers/split.h"
#include "widgets/focus.h"
#include "window/window-private.h"

#define ENOUGH_FOR_CANVAS 560

static void
list_dockers (GtkWidget *widget, GPtrArray *dockers)
{
  if (PB_IS_DOCKER (widget))
    g_ptr_array_add (dockers, widget);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
         child = gtk_widget_get_next_sibling (child))
      list_dockers (child, dockers);
}

/* Detached dockers cover nothing that the user did not put them over, so hiding the others leaves them. */
void
pb_window_show_dockers (PbWindow *self)
{
  gboolean hidden = pb_window_is_on (self, "hide-dockers");

  gtk_widget_set_visible (self->toolbox, !hidden);
  gtk_widget_set_visible (self->options_bar, !hidden);
  gtk_widget_set_visible (self->side, !hidden && gtk_widget_get_visible (GTK_WIDGET (self->sidebar)));
  for (guint i = 0; i < self->dockers->len; i++)
    pb_docker_hide (self->dockers->pdata[i], hidden, self->welcome != NULL);
}

static void
hide_dockers (GSimpleAction *action, GVariant *hidden, gpointer window)
{
  g_simple_action_set_state (action, hidden);
  pb_window_show_dockers (window);
}

static void
restore_dockers (PbWindow *self)
{
  pb_sidebar_set_restoring (self->sidebar, TRUE);
  for (guint i = 0; i < self->dockers->len; i++)
    pb_docker_restore (self->dockers->pdata[i], pb_window_get_settings (self));
  pb_sidebar_set_restoring (self->sidebar, FALSE);
}

static void
reset_layout (PbWindow *self)
{
  pb_layout_reset (pb_window_get_settings (self));
  restore_dockers (self);
  pb_window_set_on (self, "hide-dockers", FALSE);
}

static void
move_focus (PbWindow *self)
{
  if (!gtk_window_is_active (GTK_WINDOW (self)) || !gtk_widget_is_focus (GTK_WIDGET (self->canvas)))
    {
      gtk_window_present (GTK_WINDOW (self)); /* for when a detached docker has the keyboard */
      pb_focus_go_home (GTK_WIDGET (self));
    }
  else if (!pb_sidebar_take_focus (self->sidebar))
    gtk_widget_child_focus (self->toolbox, GTK_DIR_TAB_FORWARD);
  gtk_window_set_focus_visible (GTK_WINDOW (self), TRUE);
}

static void
focus_timeline (PbWindow *self)
{
  pb_window_set_on (self, "hide-dockers", FALSE);
  g_object_set (self->timeline_docker, "open", TRUE, NULL);
  pb_timeline_docker_focus_view (self->timeline);
}

static void
pop_up_menu (PbWindow *self)
{
  if (!pb_sidebar_pop_up_menu (self->sidebar))
    g_action_group_activate_action (G_ACTION_GROUP (self), "timeline-menu", NULL);
}

static void
take_actions_back (GtkWidget *floating)
{
  gtk_widget_insert_action_group (floating, "win", NULL);
  gtk_widget_insert_action_group (floating, "app", NULL);
}

/* A docker's own window works as a part of this one. */
static void
on_floated (PbWindow *self, GtkWindow *floating)
{
  gtk_widget_insert_action_group (GTK_WIDGET (floating), "win", G_ACTION_GROUP (self));
  gtk_widget_insert_action_group (GTK_WIDGET (floating), "app",
                                  G_ACTION_GROUP (gtk_window_get_application (GTK_WINDOW (self))));
  g_signal_connect (floating, "unrealize", G_CALLBACK (take_actions_back), NULL);
  pb_window_take_keys (self, floating);
  pb_window_take_drops (self, floating);
}

/* Clips that have just arrived are what the user wants to see. */
static void
on_clips_shown (PbWindow *self, GParamSpec *unused, GtkWidget *clips)
{
  if (gtk_widget_get_visible (clips))
    g_object_set (self->clips, "open", TRUE, NULL);
}

static void
fill_dockers (PbWindow *self)
{
  GtkWidget *clips = pb_clips_docker_new (self->editor, G_ACTION_MAP (self));

  pb_docker_set_child (self->clips, clips);
  g_signal_connect_object (clips, "notify::visible", G_CALLBACK (on_clips_shown), self, G_CONNECT_SWAPPED);
  pb_timeline_docker_set_editor (self->timeline, self->editor, G_ACTION_MAP (self));
  pb_timeline_docker_set_docker (self->timeline, self->timeline_docker);
  pb_sidebar_set_editor (self->sidebar, self->editor);
  g_signal_connect_object (self->sidebar, "notify::visible", G_CALLBACK (pb_window_show_dockers), self,
                           G_CONNECT_SWAPPED);
}

void
pb_window_add_dockers (PbWindow *self)
{
  static const PbWindowAction actions[] = { { "reset-layout", reset_layout },
                                            { "move-focus", move_focus },
                                            { "focus-timeline", focus_timeline },
                                            { "context-menu", pop_up_menu },
                                            { NULL } };
  GSettings *settings = pb_window_get_settings (self);

  pb_window_add_plain_actions (self, actions);
  g_action_map_add_action_entries (
      G_ACTION_MAP (self), &(GActionEntry){ "hide-dockers", NULL, NULL, "false", hide_dockers }, 1, self);
  list_dockers (GTK_WIDGET (self), self->dockers);
  for (guint i = 0; i < self->dockers->len; i++)
    {
      pb_docker_add_actions (self->dockers->pdata[i], G_ACTION_MAP (self));
      g_signal_connect_swapped (self->dockers->pdata[i], "floated", G_CALLBACK (on_floated), self);
    }
  fill_dockers (self);
  restore_dockers (self);
  pb_split_remember (self->sidebar_split, settings, (PbSplit){ "sidebar-width" });
  pb_split_remember (self->clips_split, settings, (PbSplit){ "clips-width", .of_start = TRUE });
  pb_split_remember (self->timeline_split, settings,
                     (PbSplit){ "timeline-height", .enough = ENOUGH_FOR_CANVAS, .share = 1.0 / 3 });
}

#include "clips/clips-docker.h"

#include "clips/clip-list.h"
#include "clips/problem-list.h"
#include "clips/scene-chooser.h"
#include "doc/scene.h"
#include "editor/editor-clips.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define WIDTH 236

/* A scene may have neither clips nor other scenes beside it. */
static gboolean
has_something_to_list (AnimDoc *shot)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (shot);

  for (guint i = 0; i < rigs->len; i++)
    {
      AnimScene *scene = anim_layer_get_scene (rigs->pdata[i]);

      if (!scene || scene->names->len > 1
          || anim_library_count_clips (anim_layer_get_library (rigs->pdata[i])) > 0)
        return TRUE;
    }
  return FALSE;
}

static void
on_editor_changed (GtkWidget *docker, guint changes, PbEditor *editor)
{
  if (changes & PB_CHANGE_DOC)
    gtk_widget_set_visible (docker, has_something_to_list (pb_editor_get_shot (editor)));
}

static void
show_tab (GtkStack *stack, GVariant *name, GSimpleAction *action)
{
  if (!gtk_stack_get_child_by_name (stack, g_variant_get_string (name, NULL)))
    return;
  gtk_stack_set_visible_child_name (stack, g_variant_get_string (name, NULL));
  g_simple_action_set_state (action, name);
}

static GtkButton *
add_tab (GtkWidget *tabs, const char *name, const char *title)
{
  GtkWidget *tab = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", title, "hexpand", TRUE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (tab), "s", name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (tab), "win.clips-tab");
  gtk_box_append (GTK_BOX (tabs), tab);
  return GTK_BUTTON (tab);
}

GtkWidget *
pb_clips_docker_new (PbEditor *editor, GActionMap *map)
{
  GtkWidget *docker = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "width-request",
                                    WIDTH, "hexpand", FALSE, "visible", FALSE, "css-classes",
                                    (const char *[]){ "side-panel", "compact", NULL }, NULL);
  GtkWidget *tabs =
      g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "panel-switches", NULL }, NULL);
  GtkStack *stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  g_autoptr (GSimpleAction) action =
      g_simple_action_new_stateful ("clips-tab", G_VARIANT_TYPE_STRING, g_variant_new_string ("clips"));

  g_signal_connect_object (action, "change-state", G_CALLBACK (show_tab), stack, G_CONNECT_SWAPPED);
  g_action_map_add_action (map, G_ACTION (action));
  add_tab (tabs, "clips", _ ("Clips"));
  gtk_stack_add_named (stack, pb_clip_list_new (editor), "clips");
  gtk_stack_add_named (stack, pb_problem_list_new (editor, add_tab (tabs, "problems", _ ("Problems"))),
                       "problems");
  gtk_box_append (GTK_BOX (docker), pb_scene_chooser_new (editor));
  gtk_box_append (GTK_BOX (tabs), pb_command_button_new (GTK_TYPE_BUTTON, "win.detach-clips-docker"));
  gtk_box_append (GTK_BOX (docker), tabs);
  gtk_box_append (GTK_BOX (docker), GTK_WIDGET (stack));
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), docker, G_CONNECT_SWAPPED);
  return docker;
}

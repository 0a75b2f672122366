#include "canvas/canvas-banner.h"
#include "doc/camera.h"
#include "editor/editor-clips.h"
#include "editor/editor-journal.h"
#include "options/tool-options.h"
#include "widgets/accessible-names.h"
#include "widgets/buttons.h"
#include "widgets/focus.h"
#include "widgets/menus.h"
#include "widgets/workarounds.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (PbWindow, pb_window, ADW_TYPE_APPLICATION_WINDOW)

static void
show_title (PbWindow *self, const char *title, const char *subtitle, const char *outside)
{
  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, subtitle);
  if (g_strcmp0 (gtk_window_get_title (GTK_WINDOW (self)), outside) != 0)
    gtk_window_set_title (GTK_WINDOW (self), outside);
}

void
pb_window_update_title (PbWindow *self)
{
  if (self->welcome)
    {
      show_title (self, _ ("Pegbar"), "", _ ("Pegbar"));
      return;
    }

  AnimDoc *doc = pb_editor_get_shot (self->editor);
  g_autofree char *name = pb_editor_dup_name (self->editor);
  g_autofree char *title = g_strconcat (name, pb_editor_is_modified (self->editor) ? " *" : "", NULL);
  g_autofree char *with_program = g_strdup_printf (_ ("%s – Pegbar"), title);
  AnimRect picture = anim_doc_get_picture (doc);
  g_autofree char *size = anim_doc_has_camera (doc)
                              ? g_strdup_printf (_ ("%d × %d, camera %d × %d"), doc->width, doc->height,
                                                 picture.width, picture.height)
                              : g_strdup_printf ("%d × %d", doc->width, doc->height);
  AnimStage *stage = pb_editor_get_stage (self->editor);
  g_autofree char *clip =
      stage ? g_strdup_printf (
          _ ("Editing the clip “%s”"),
          anim_library_get_info (anim_layer_get_library (pb_editor_get_rig (self->editor)), stage->ref.clip)
              ->name)
            : NULL;

  show_title (self, title, clip ? clip : size, with_program);
}

static void
update_history_buttons (PbWindow *self)
{
  const AnimEdit *undo = anim_history_peek_undo (pb_editor_get_history (self->editor));
  const AnimEdit *redo = anim_history_peek_redo (pb_editor_get_history (self->editor));
  g_autofree char *undo_title = undo ? g_strdup_printf (_ ("Undo: %s"), undo->title) : g_strdup (_ ("Undo"));
  g_autofree char *redo_title = redo ? g_strdup_printf (_ ("Redo: %s"), redo->title) : g_strdup (_ ("Redo"));

  pb_commands_set_tooltip (self->undo, "win.undo", undo_title);
  pb_commands_set_tooltip (self->redo, "win.redo", redo_title);
}

static void
on_editor_changed (PbWindow *self, guint changes)
{
  if (changes & ~(PB_CHANGE_FILE | PB_CHANGE_VIEW))
    pb_window_leave_welcome (self);
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_FILE))
    pb_window_update_title (self);
  if (changes & PB_CHANGE_DOC)
    {
      update_history_buttons (self);
      gtk_widget_set_visible (self->look_through, anim_doc_has_camera (pb_editor_get_doc (self->editor)));
    }
  if (changes & PB_CHANGE_LOADED)
    pb_window_stop_copying (self);
  pb_window_dismiss_toast (self, changes);
}

static void
on_canvas_failed (PbWindow *self, const GError *error)
{
  pb_window_toast (self, error->message);
}

/* GTK 4.8 never frees a window's actions by itself, and D-Bus holds them a moment longer in any case. Those of
 * settings would go on reporting their changes to the freed window. */
static void
drop_actions (PbWindow *self)
{
  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (self));

  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", NULL);
  for (char **name = names; *name; name++)
    if (!G_IS_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), *name)))
      g_action_map_remove_action (G_ACTION_MAP (self), *name);
}

static void
pb_window_dispose (GObject *object)
{
  PbWindow *self = PB_WINDOW (object);

  if (self->editor)
    {
      pb_editor_set_playing (self->editor, FALSE);
      pb_editor_drop_work (self->editor);
      pb_editor_close_journal (self->editor, FALSE);
      g_signal_handlers_disconnect_by_data (self->editor, self);
    }

  if (self->origin_watcher)
    g_object_run_dispose (G_OBJECT (self->origin_watcher));
  g_clear_object (&self->origin_watcher);
  if (self->export_dialog) /* a job that is being cancelled keeps it a while longer */
    gtk_window_set_transient_for (self->export_dialog, NULL);
  g_clear_pointer (&self->export_dialog, gtk_window_destroy);
  g_clear_handle_id (&self->handover, g_source_remove);
  g_ptr_array_set_size (self->dockers, 0);
  self->welcome = NULL;
  drop_actions (self);
  G_OBJECT_CLASS (pb_window_parent_class)->dispose (object);
}

static void
pb_window_finalize (GObject *object)
{
  g_clear_object (&PB_WINDOW (object)->editor);
  g_free (PB_WINDOW (object)->next_save);
  g_ptr_array_unref (PB_WINDOW (object)->dockers);
  G_OBJECT_CLASS (pb_window_parent_class)->finalize (object);
}

static void
pb_window_class_init (PbWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  const GType children[] = { PB_TYPE_CANVAS,  PB_TYPE_DOCKER,          PB_TYPE_JOBS,
                             PB_TYPE_SIDEBAR, PB_TYPE_TIMELINE_DOCKER, PB_TYPE_TOAST };

  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    g_type_ensure (children[i]);
  pb_window_register_clipboard ();
  pb_window_register_pixels ();
  pb_install_workarounds ();
  pb_mend_accessible_names ();
  G_OBJECT_CLASS (class)->dispose = pb_window_dispose;
  G_OBJECT_CLASS (class)->finalize = pb_window_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/window.ui");
  gtk_widget_class_bind_template_child (widget_class, PbWindow, header);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, title);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, menu);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, undo);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, redo);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, shots);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, search);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, export);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, jobs);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, stage);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, timeline_split);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, sidebar_split);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, clips_split);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, toolbox);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, options_bar);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, tool_options);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, look_through);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, zoom);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, guides);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, canvas);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, turned);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, angle);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, mirrored);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, leave_canvas_only);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, toast);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, side);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, clips);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, timeline_docker);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, timeline);
}

static void
pb_window_init (PbWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->dockers = g_ptr_array_new ();
  pb_menu_button_set_menu (self->menu, PB_MAIN_MENU);
  g_signal_connect (self, "close-request", G_CALLBACK (pb_window_hold_close), NULL);
  g_signal_connect_object (self->canvas, "failed", G_CALLBACK (on_canvas_failed), self, G_CONNECT_SWAPPED);
}

PbWindow *
pb_window_new (GtkApplication *application, GSettings *settings)
{
  PbWindow *self = g_object_new (PB_TYPE_WINDOW, "application", application, NULL);

  self->editor = pb_editor_new (settings);
  pb_window_add_actions (self);
  pb_window_add_open_actions (self);
  pb_window_add_shots (self);
  pb_window_add_hand_offs (self);
  pb_window_add_lip_sync (self);
  pb_window_add_edit_actions (self);
  pb_window_add_shape_actions (self);
  pb_window_add_brushes (self);
  pb_window_add_image_actions (self);
  pb_window_add_view_actions (self);
  pb_window_add_media_actions (self);
  pb_window_add_clip_actions (self);
  pb_window_add_palette_import (self);
  pb_window_take_keys (self, GTK_WINDOW (self));
  pb_window_take_drops (self, GTK_WINDOW (self));
  pb_jobs_watch_editor (self->jobs, self->editor);
  adw_bin_set_child (self->tool_options, pb_tool_options_new (self->editor));
  pb_tool_options_mark_toolbox (GTK_WIDGET (self->toolbox), self->editor);
  pb_window_add_dockers (self);

  GtkWidget *banner = pb_canvas_banner_new (self->editor);

  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (GTK_WIDGET (self->canvas))), banner);
  pb_window_add_links (self, GTK_BOX (banner));
  pb_window_add_recovery (self, GTK_BOX (banner));
  pb_window_watch_origin (self);
  pb_commands_decorate (GTK_WIDGET (self));
  pb_focus_ignore_clicks (GTK_WIDGET (self));

  pb_canvas_set_editor (self->canvas, self->editor);
  pb_focus_set_home (GTK_WIDGET (self->canvas));
  g_signal_connect_swapped (self->editor, "changed", G_CALLBACK (on_editor_changed), self);
  g_signal_connect_swapped (self->editor, "refused", G_CALLBACK (pb_window_show_refusal), self);
  g_signal_connect_swapped (self->editor, "notice", G_CALLBACK (pb_window_show_notice), self);
  g_signal_connect_object (self->editor, "remedy", G_CALLBACK (pb_toast_add_button), self->toast,
                           G_CONNECT_SWAPPED);
  g_settings_bind (settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
  on_editor_changed (self, PB_CHANGE_ALL);
  return self;
}

GSettings *
pb_window_get_settings (PbWindow *self)
{
  return pb_editor_get_settings (self->editor);
}

typedef struct
{
  PbWindow *window;
  PbWindowFunc func;
} Call;

static void
make_call (PbEditor *editor, gpointer data)
{
  const Call *call = data;

  call->func (call->window);
}

void
pb_window_when_free (PbWindow *self, PbWindowFunc func)
{
  pb_editor_when_free (self->editor, make_call, g_memdup2 (&(Call){ self, func }, sizeof (Call)), g_free);
}

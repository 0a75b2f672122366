#include "canvas/canvas-banner.h"
#include "clips/clips-docker.h"
#include "colour/colour-docker.h"
#include "doc/camera.h"
#include "dockers/onion-panel.h"
#include "editor/editor-clips.h"
#include "editor/editor-journal.h"
#include "options/tool-options.h"
#include "widgets/commands.h"
#include "widgets/focus.h"
#include "widgets/menus.h"
#include "widgets/workarounds.h"
#include "window/window-private.h"

#include <glib/gi18n.h>

#define ENOUGH_FOR_CANVAS 560

G_DEFINE_FINAL_TYPE (PbWindow, pb_window, ADW_TYPE_APPLICATION_WINDOW)

static void
update_title (PbWindow *self)
{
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

  adw_window_title_set_title (self->title, title);
  adw_window_title_set_subtitle (self->title, clip ? clip : size);
  if (g_strcmp0 (gtk_window_get_title (GTK_WINDOW (self)), with_program) != 0)
    gtk_window_set_title (GTK_WINDOW (self), with_program);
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
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_FILE))
    update_title (self);
  if (changes & PB_CHANGE_DOC)
    update_history_buttons (self);
  if (changes & PB_CHANGE_LOADED)
    pb_window_stop_copying (self);
  pb_window_dismiss_toast (self, changes);
}

static void
on_canvas_failed (PbWindow *self, const GError *error)
{
  pb_window_toast (self, error->message);
}

/* On a small screen the canvas gets all the room it can. On a larger one the timeline starts with a share of
 * the rest. */
static void
share_height (GtkPaned *paned)
{
  int most = 0;

  g_object_get (paned, "max-position", &most, NULL);
  if (most > ENOUGH_FOR_CANVAS)
    {
      g_signal_handlers_disconnect_by_func (paned, share_height, NULL);
      gtk_paned_set_position (paned, most - (most - ENOUGH_FOR_CANVAS) / 3);
    }
}

/* The switches of the sidebar's panels work as tabs, unless Shift is down. */
static void
close_other_panels (GtkWidget *opened)
{
  GdkDevice *keyboard = gdk_seat_get_keyboard (gdk_display_get_default_seat (gtk_widget_get_display (opened)));

  if (!gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (opened))
      || (keyboard && gdk_device_get_modifier_state (keyboard) & GDK_SHIFT_MASK))
    return;
  for (GtkWidget *other = gtk_widget_get_first_child (gtk_widget_get_parent (opened)); other;
       other = gtk_widget_get_next_sibling (other))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (other), other == opened);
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
  drop_actions (self);
  G_OBJECT_CLASS (pb_window_parent_class)->dispose (object);
}

static void
pb_window_finalize (GObject *object)
{
  g_clear_object (&PB_WINDOW (object)->editor);
  g_free (PB_WINDOW (object)->next_save);
  G_OBJECT_CLASS (pb_window_parent_class)->finalize (object);
}

static void
pb_window_class_init (PbWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  const GType children[] = { PB_TYPE_CANVAS,          PB_TYPE_JOBS,
                             PB_TYPE_LAYERS_DOCKER,   PB_TYPE_PROPERTIES_DOCKER,
                             PB_TYPE_TIMELINE_DOCKER, PB_TYPE_TOAST };

  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    g_type_ensure (children[i]);
  pb_window_register_clipboard ();
  pb_window_register_pixels ();
  pb_install_workarounds ();
  G_OBJECT_CLASS (class)->dispose = pb_window_dispose;
  G_OBJECT_CLASS (class)->finalize = pb_window_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/pegbar/Pegbar/ui/window.ui");
  gtk_widget_class_bind_template_child (widget_class, PbWindow, title);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, menu);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, undo);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, redo);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, zoom);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, header);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, turned);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, angle);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, mirrored);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, guides);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, leave_canvas_only);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, jobs);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, toast);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, canvas);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, tool_options);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, colour);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, brushes);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, onion);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, toolbox);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, options_bar);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, clips);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, layers);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, new_kind);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, properties);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, properties_expander);
  gtk_widget_class_bind_template_child (widget_class, PbWindow, timeline);
  gtk_widget_class_bind_template_callback (widget_class, close_other_panels);
}

static void
pb_window_init (PbWindow *self)
{

  gtk_widget_init_template (GTK_WIDGET (self));
  pb_menu_button_set_menu (self->menu, PB_MAIN_MENU);
  pb_menu_button_set_menu (self->new_kind,
                           "win.new-layer win.new-still-layer win.new-group | =new-layer | =new-mask");
  g_signal_connect (gtk_widget_get_parent (GTK_WIDGET (self->timeline)), "notify::max-position",
                    G_CALLBACK (share_height), NULL);
  g_signal_connect (self, "close-request", G_CALLBACK (pb_window_hold_close), NULL);
  g_signal_connect_object (self->canvas, "failed", G_CALLBACK (on_canvas_failed), self, G_CONNECT_SWAPPED);
}

PbWindow *
pb_window_new (GtkApplication *application, GSettings *settings)
{
  PbWindow *self = g_object_new (PB_TYPE_WINDOW, "application", application, NULL);

  self->editor = pb_editor_new (settings);
  pb_window_add_actions (self);
  pb_window_add_pixel_actions (self);
  pb_window_add_shape_actions (self);
  pb_window_add_brushes (self);
  pb_window_add_image_actions (self);
  pb_window_add_view_actions (self);
  pb_window_add_media_actions (self);
  pb_window_add_clip_actions (self);
  pb_window_add_palette_import (self);
  pb_window_add_keys (self);
  pb_jobs_watch_editor (self->jobs, self->editor);
  adw_bin_set_child (self->tool_options, pb_tool_options_new (self->editor));
  adw_bin_set_child (self->colour, pb_colour_docker_new (self->editor));
  adw_bin_set_child (self->clips, pb_clips_docker_new (self->editor, G_ACTION_MAP (self)));
  adw_bin_set_child (self->onion, pb_onion_panel_new (settings));
  pb_timeline_docker_set_editor (self->timeline, self->editor, G_ACTION_MAP (self));

  GtkWidget *banner = pb_canvas_banner_new (self->editor);

  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (GTK_WIDGET (self->canvas))), banner);
  pb_window_add_links (self, GTK_BOX (banner));
  pb_window_add_recovery (self, GTK_BOX (banner));
  pb_window_watch_origin (self);
  pb_commands_decorate (GTK_WIDGET (self));
  pb_focus_ignore_clicks (GTK_WIDGET (self));

  pb_canvas_set_editor (self->canvas, self->editor);
  pb_layers_docker_set_editor (self->layers, self->editor);
  pb_properties_docker_set_heading (self->properties, self->properties_expander);
  pb_properties_docker_set_editor (self->properties, self->editor);
  pb_focus_set_home (GTK_WIDGET (self->canvas));
  g_signal_connect_swapped (self->editor, "changed", G_CALLBACK (on_editor_changed), self);
  g_signal_connect_swapped (self->editor, "refused", G_CALLBACK (pb_window_show_refusal), self);
  g_signal_connect_swapped (self->editor, "notice", G_CALLBACK (pb_window_show_notice), self);
  g_settings_bind (settings, "window-width", self, "default-width", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-height", self, "default-height", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "window-maximized", self, "maximized", G_SETTINGS_BIND_DEFAULT);
  on_editor_changed (self, PB_CHANGE_ALL);
  return self;
}

PbWindow *
pb_window_add_sibling (PbWindow *self)
{
  PbWindow *sibling =
      pb_window_new (gtk_window_get_application (GTK_WINDOW (self)), pb_editor_get_settings (self->editor));

  gtk_window_present (GTK_WINDOW (sibling));
  return sibling;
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

#pragma once

#include "canvas/canvas.h"
#include "dialogs/export-dialog.h"
#include "dockers/sidebar.h"
#include "dockers/timeline-docker.h"
#include "editor/editor-file.h"
#include "editor/editor-paint.h"
#include "editor/editor-transform.h"
#include "editor/editor-view.h"
#include "io/journal/journal.h"
#include "watchers/origin-watcher.h"
#include "welcome/welcome.h"
#include "widgets/file-chooser.h"
#include "widgets/jobs.h"
#include "widgets/toast.h"
#include "window/window.h"

/* Something to do once the user's work is safe. */
typedef void (*PbWindowFunc) (PbWindow *self);

/* What a save may replace. */
typedef enum
{
  PB_REPLACE_NOTHING,
  PB_REPLACE_ORIGIN, /* as it was when it was opened or last saved */
  PB_REPLACE_ANYTHING,
} PbReplace;

struct _PbWindow
{
  AdwApplicationWindow parent_instance;

  PbEditor *editor;

  GtkWidget *header, *undo, *redo, *search, *export;
  AdwWindowTitle *title;
  GtkMenuButton *menu, *shots;
  PbJobs *jobs;

  GtkOverlay *stage;
  PbWelcome *welcome; /* NULL unless it covers the rest */

  GtkWidget *toolbox, *options_bar, *look_through;
  AdwBin *tool_options;
  GtkButton *zoom;
  GtkMenuButton *guides;
  PbCanvas *canvas;
  GtkWidget *turned, *mirrored, *leave_canvas_only;
  GtkLabel *angle;
  PbToast *toast;

  /* window-dockers.c */
  GtkPaned *timeline_split, *sidebar_split, *clips_split;
  GtkWidget *side; /* which holds the sidebar */
  PbSidebar *sidebar;
  PbDocker *clips, *timeline_docker;
  PbTimelineDocker *timeline;
  GPtrArray *dockers; /* all of them */

  guint toast_lasts_until; /* the changes that make it untrue */

  GtkWindow *export_dialog;
  guint held_codes[PB_N_HELD_KEYS]; /* of those that are down, or 0 */
  guint handover; /* a timeout, after which they are let go unless a docker has the keyboard */

  /* window-view.c */
  gboolean dockers_were_hidden; /* before the canvas had the whole screen */

  /* window-save.c */
  PbWindowFunc after_save;
  char *next_save; /* the path of a save that waits for the one running */
  PbReplace next_save_replaces;
  PbOriginWatcher *origin_watcher;
};

/* Calls func once the edits that are running or waiting are in the document. */
void pb_window_when_free (PbWindow *self, PbWindowFunc func);

GSettings *pb_window_get_settings (PbWindow *self);
void pb_window_update_title (PbWindow *self);

/* window-actions.c. The lists end with a NULL name. */
typedef struct
{
  const char *name;
  PbWindowFunc func;
} PbWindowAction;

void pb_window_add_actions (PbWindow *self);
void pb_window_add_plain_actions (PbWindow *self, const PbWindowAction *actions);
void pb_window_add_setting_actions (PbWindow *self, const char *const *keys);

void pb_window_enable (PbWindow *self, const char *action, gboolean enabled);

/* For actions that are switches. */
gboolean pb_window_is_on (PbWindow *self, const char *action);
void pb_window_set_on (PbWindow *self, const char *action, gboolean on);

/* Has an action tell of a change that has been made. */
void pb_window_show_state (PbWindow *self, const char *action, GVariant *state);

/* window-shots.c */
void pb_window_add_shots (PbWindow *self);
gboolean pb_window_is_vacant (PbWindow *self);

/* These lend. The first shows another, empty window, and the second may give NULL. */
PbWindow *pb_window_add_sibling (PbWindow *self);
PbWindow *pb_window_find_with_file (PbWindow *self, const char *path);

/* window-welcome.c */
void pb_window_leave_welcome (PbWindow *self);

/* window-dockers.c */
void pb_window_add_dockers (PbWindow *self);
void pb_window_show_dockers (PbWindow *self);

/* window-drop.c. window is this one, or a docker's. */
void pb_window_take_drops (PbWindow *self, GtkWindow *window);

/* window-brushes.c */
void pb_window_add_brushes (PbWindow *self);
void pb_window_load_brush (PbWindow *self, const char *path);

/* window-clips.c */
void pb_window_add_clip_actions (PbWindow *self);
void pb_file_filter_add_clips (GtkFileFilter *filter);

/* window-clip-saving.c. With no path, clips go back where they came from. Unless layer is ANIM_NO_ID, its
 * motion is written in their place. */
void pb_window_save_clips (PbWindow *self, const char *path, AnimId layer);

/* window-image.c: the dialogs of filters and of the shot's size */
void pb_window_add_image_actions (PbWindow *self);

/* window-links.c. It adds a button to the banner. */
void pb_window_add_links (PbWindow *self, GtkBox *banner);

/* window-media.c. The filter is for sounds unless it is for pictures. */
void pb_window_add_media_actions (PbWindow *self);
GtkFileFilter *pb_media_filter_new (gboolean pictures, gboolean videos);

/* Runs an action, whose name is static, on the folder or, if that holds several sequences, on the one chosen.
 */
void pb_window_choose_sequence (PbWindow *self, const char *folder, const char *action);

/* window-view.c */
void pb_window_add_view_actions (PbWindow *self);

/* window-edit.c */
void pb_window_add_edit_actions (PbWindow *self);

/* window-key-clipboard.c */
void pb_window_register_clipboard (void);
void pb_window_copy_keys (PbWindow *self, gboolean cuts);
void pb_window_paste_keys (PbWindow *self, gboolean as_clones);

/* Answers a serializer with the GInputStream that func returns on another thread. */
void pb_clipboard_send (GdkContentSerializer *serializer, GTaskThreadFunc func, gpointer data,
                        GDestroyNotify free_data);

/* window-pixel-clipboard.c. Pasting gives FALSE if the clipboard holds none. */
void pb_window_register_pixels (void);
void pb_window_cut_pixels (PbWindow *self);
void pb_window_copy_pixels (PbWindow *self);
void pb_window_copy_visible (PbWindow *self);
gboolean pb_window_paste_pixels (PbWindow *self);

/* window-shapes.c. Commands mean the chosen shapes unless the timeline is being worked on. Pasting gives FALSE
 * if the clipboard holds none. */
void pb_window_add_shape_actions (PbWindow *self);
void pb_window_import_svg (PbWindow *self, const char *path);
gboolean pb_window_means_shapes (PbWindow *self);
void pb_window_copy_shapes (PbWindow *self, gboolean cuts);
gboolean pb_window_paste_shapes (PbWindow *self);

/* window-keys.c. window is this one, or a docker's. */
void pb_window_take_keys (PbWindow *self, GtkWindow *window);

/* window-messages.c. Text is never taken as markup.  */
void pb_window_toast (PbWindow *self, const char *text);
void pb_window_show_refusal (PbWindow *self, const GError *error, int param);
void pb_window_show_notice (PbWindow *self, const char *text);
void pb_window_dismiss_toast (PbWindow *self, guint changes);

/* These lend the dialog. A cancelled job has none. */
AdwMessageDialog *pb_window_show_error (PbWindow *self, const char *heading, const GError *error);
AdwMessageDialog *pb_window_show_list (PbWindow *self, const char *heading, const char *body, GPtrArray *lines);

/* window-open.c */
void pb_window_add_open_actions (PbWindow *self);
void pb_window_open_beside (PbWindow *self, const char *path); /* in another window, unless this is vacant */
void pb_window_stop_copying (PbWindow *self); /* the drawings of a document that has been replaced */
gboolean pb_window_is_opening (PbWindow *self);
void pb_window_recover (PbWindow *self, AnimLeftover *leftover); /* which is consumed */

/* Lists the damage to the shot's file, and keeps that from being saved over. */
AdwMessageDialog *pb_window_show_damage (PbWindow *self);

/* window-recovery.c. It adds a button to the banner. */
void pb_window_add_recovery (PbWindow *self, GtkBox *banner);

/* window-save.c */
void pb_window_watch_origin (PbWindow *self);
void pb_window_save (PbWindow *self);
void pb_window_save_as (PbWindow *self);
void pb_window_choose_target (PbWindow *self, const char *title, const AnimFormat *format, PbPathFunc func);
gboolean pb_window_is_saving (PbWindow *self);

/* window-unsaved.c. Calls func, after offering to save if there is unsaved work. */
void pb_window_after_saving (PbWindow *self, PbWindowFunc func);

/* The handler of "close-request". */
gboolean pb_window_hold_close (PbWindow *self);

/* window-palette.c */
void pb_window_add_palette_import (PbWindow *self);
void pb_window_import_palette (PbWindow *self, const char *path);

/* window-lip-sync.c */
void pb_window_add_lip_sync (PbWindow *self);
void pb_window_import_lip_sync (PbWindow *self, const char *path);

/* window-hand-off.c */
void pb_window_add_hand_offs (PbWindow *self);
gboolean pb_window_is_handing_off (PbWindow *self);

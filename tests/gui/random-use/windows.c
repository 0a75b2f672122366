/* Opening and closing windows, keeping their shots small, and giving the main loop its turns. */
#include "editor/editor-file.h"
#include "random-use.h"

/* A job that takes longer is cancelled, as someone impatient would. */
#define PATIENCE_MICROSECONDS (G_USEC_PER_SEC / 4)

/* A shot past these is replaced after a few steps, and at once if it is far past them. */
#define MOST_PIXELS (700 * 500)
#define MOST_FRAMES 300
#define MOST_LAYERS 80
#define FAR_PAST 8
#define STEPS_WHILE_LARGE 12

Changes changes_seen;

static void
count_changes (PbEditor *editor, guint changes)
{
  static guint64 newest;
  static gboolean in_stroke;
  guint64 revision = pb_editor_get_shot (editor)->revision;

  if (changes & PB_CHANGE_LOADED)
    changes_seen.loads++;
  else if (changes & PB_CHANGE_DOC && revision > newest)
    {
      changes_seen.edits++;
      changes_seen.strokes += in_stroke;
    }
  else if (changes == PB_CHANGE_FRAME && pb_editor_is_playing (editor))
    changes_seen.frames_played++;
  else if (changes == PB_CHANGE_FILE && pb_editor_get_save_path (editor) && !pb_editor_is_modified (editor))
    changes_seen.saves++;
  newest = MAX (newest, revision);
  if (changes & (PB_CHANGE_STROKE | PB_CHANGE_DOC))
    in_stroke = !(changes & PB_CHANGE_DOC);
}

/* Oldest first. GTK's own list goes by the focus, which is up to the window manager. */
static GPtrArray *
list_windows (void)
{
  GListModel *all = gtk_window_get_toplevels ();
  GPtrArray *windows = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (all); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (all, i);

      if (PB_IS_WINDOW (window))
        g_ptr_array_add (windows, window);
    }
  return windows;
}

static PbWindow *
find_newest (void)
{
  g_autoptr (GPtrArray) windows = list_windows ();

  return windows->len > 0 ? windows->pdata[windows->len - 1] : NULL;
}

PbWindow *
get_window (void)
{
  PbWindow *window = find_newest ();

  if (!window)
    {
      note ("open a window");
      g_application_activate (g_application_get_default ());
      window = find_newest ();
      load_small_shot (window);
      wait_for_paint ();
    }
  if (!g_signal_handler_find (window->editor, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, count_changes, NULL))
    g_signal_connect (window->editor, "changed", G_CALLBACK (count_changes), NULL);
  return window;
}

void
run_pending (void)
{
  for (int turn = 0; turn < 10 && g_main_context_iteration (NULL, FALSE);)
    turn++;
}

static void
run_once (void)
{
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (500);
}

/* A window that the window manager has hidden is not painted, so this gives up in the end. */
void
wait_for_paint (void)
{
  PbWindow *window = find_newest ();
  GdkFrameClock *clock = window ? gtk_widget_get_frame_clock (GTK_WIDGET (window)) : NULL;
  g_autoptr (GdkFrameClock) held = clock ? g_object_ref (clock) : NULL;
  gint64 deadline = g_get_monotonic_time () + PATIENCE_MICROSECONDS;

  if (!clock)
    return;
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_PAINT);
  for (gint64 before = gdk_frame_clock_get_frame_counter (clock);
       gdk_frame_clock_get_frame_counter (clock) == before && g_get_monotonic_time () < deadline;)
    run_once ();
}

void
wait_for_jobs (gboolean also_files)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE_MICROSECONDS;

  for (PbWindow *window = NULL; (window = find_newest ()) != NULL; run_once ())
    {
      if (also_files ? !pb_jobs_are_running (window->jobs) : !pb_editor_get_work (window->editor, NULL))
        return;
      if (g_get_monotonic_time () > deadline)
        pb_jobs_cancel_newest (window->jobs);
    }
}

static void
agree_to_close (GtkWidget *dialog)
{
  static const char *const answers[] = { "discard", "stop" };

  for (gsize i = 0; ADW_IS_MESSAGE_DIALOG (dialog) && i < G_N_ELEMENTS (answers); i++)
    if (adw_message_dialog_has_response (ADW_MESSAGE_DIALOG (dialog), answers[i]))
      adw_message_dialog_set_close_response (ADW_MESSAGE_DIALOG (dialog), answers[i]);
  dismiss_dialog (dialog);
}

void
close_windows (guint n_kept)
{
  for (;; run_once ())
    {
      g_autoptr (GPtrArray) windows = list_windows ();

      if (windows->len <= n_kept)
        return;

      PbWindow *window = windows->pdata[0];
      GtkWidget *dialog = find_dialog (window);

      if (dialog)
        agree_to_close (dialog);
      else if (answer_file_chooser ())
        continue;
      else if (pb_editor_get_work (window->editor, NULL) && one_in (50))
        pb_jobs_cancel_newest (window->jobs);
      else
        gtk_window_close (GTK_WINDOW (window));
    }
}

void
load_small_shot (PbWindow *window)
{
  g_autoptr (AnimDoc) doc =
      anim_doc_new_shot (1 + pick (320), 1 + pick (240), (AnimRate){ 24, 1 }, 1 + pick (24));

  note ("start a shot of %d × %d", doc->width, doc->height);
  pb_editor_load (window->editor, doc, (AnimCursor){ 0 }, NULL, NULL);
}

/* 1 at the limits. */
static double
weigh (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  double frames = anim_doc_get_last_frame (doc) - anim_doc_get_first_frame (doc);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      frames = fmax (frames, layer->sheet ? anim_sheet_count_keys (layer->sheet) : 0);
    }
  return fmax ((double) doc->width * doc->height / MOST_PIXELS,
               fmax (frames / MOST_FRAMES, (double) layers->len / MOST_LAYERS));
}

void
keep_shot_small (PbWindow *window)
{
  static int n_large;
  double weight = weigh (pb_editor_get_shot (window->editor));

  n_large = weight > 1 ? n_large + 1 : 0;
  if (n_large > (weight > FAR_PAST ? 1 : STEPS_WHILE_LARGE))
    load_small_shot (window);
}

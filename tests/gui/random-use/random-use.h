/* Uses the real window at random, from inside; see main.c. */
#pragma once

#include "window/window-private.h"

/* chance.c. Every step seeds these afresh, so one that timing has changed does not shift the rest. */
void seed_chance (guint32 seed, guint32 step);
int pick (int count);
gboolean one_in (int count);
double between (double lowest, double highest);
gpointer pick_from (GPtrArray *items); /* NULL if there are none */

#define PICK(array) ((array)[pick (G_N_ELEMENTS (array))])

/* One of those that spaces part. It lasts for ever. */
const char *pick_word (const char *words);

/* Mostly within the bounds, and now and then far outside them. */
int pick_whole (int lowest, int highest);
double pick_number (double lowest, double highest);

/* Names that would be markup, a format or a path if they were not kept as text. MNEMONIC_NAME becomes
 * MNEMONIC_EATEN in a label that looks for a mnemonic. */
const char *pick_name (void);

#define MNEMONIC_NAME "Zq_Qz"
#define MNEMONIC_EATEN "ZqQz"

/* trail.c: the last steps, printed on a crash, a hang, or any warning of GTK's */
void start_trail (guint32 seed, gboolean verbose);
void begin_step (int step);
int get_step (void);
void note (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* files.c. All paths are in the current folder: inputs under in/, and what is written under out/. */
void find_files (void);
void forget_files (void);

/* For an action's name or a file chooser's title. */
char *pick_path (const char *purpose);
char *pick_export_path (void);
gboolean answer_file_chooser (void); /* FALSE if none is open */
int count_exports (void);

/* parameters.c. It gives a floating reference. */
GVariant *make_parameter (PbEditor *editor, const char *action, const GVariantType *type);

/* events.c: made-up events, which only Pegbar's own code can read */
typedef struct
{
  GdkEventType type;
  AnimPoint at; /* in the widget */
  guint button;
  GdkModifierType modifiers;
  double pressure; /* 0 for a mouse */
  int finger;
  AnimPoint start; /* of the drag that it belongs to */
} Input;

/* Sends it to each of the widget's controllers that would get the real thing. */
void send_input (GtkWidget *widget, const Input *input);
void send_scroll (GtkWidget *widget, GdkModifierType modifiers, double dx, double dy);
void send_key (GtkWidget *widget, guint key, GdkModifierType modifiers, gboolean down);

/* drags.c. A drag may be left with the button down, for later steps to happen in the middle of. */
void drag_on (GtkWidget *widget);
void touch_canvas (PbCanvas *canvas);
void go_on_dragging (gboolean must_end);
GdkModifierType pick_modifiers (void);

/* widgets.c */
GPtrArray *list_widgets (GtkWidget *top, GType type); /* those that can be used now */
void use_widget (GtkWidget *widget);
void use_any_widget (GtkWidget *top);
void type_into (GtkEditable *field);
void press_any_key (GtkWidget *widget);

/* The newest dialog, or else an open menu of the window, or NULL. */
GtkWidget *find_dialog (PbWindow *window);
void answer_dialog (GtkWidget *dialog);
void dismiss_dialog (GtkWidget *dialog);

/* survivors.c. The first comes before any class is used. */
void hook_objects (void);
void watch_new_objects (void);
void stop_watching (gpointer object);
GList *list_survivors (void);

/* Jobs that were cancelled hold on to some for a while. Any that stay make the step hang. */
void wait_for_survivors (void);

/* library-leaks.c. The first is called as the program starts, and the second once GTK has. */
void finish_loading (void);
void expect_library_leaks (void);
void excuse_a_lost_widget (gboolean is_stuck);

/* windows.c */
typedef struct
{
  int edits, strokes, loads, saves, frames_played;
} Changes;

extern Changes changes_seen;

PbWindow *get_window (void); /* opens one if there is none */
void close_windows (guint n_kept);
void load_small_shot (PbWindow *window);
void keep_shot_small (PbWindow *window);

/* Lets the main loop run: for what is due, until the window has been painted, or until its jobs are done. */
void run_pending (void);
void wait_for_paint (void);
void wait_for_jobs (gboolean also_files);

/* steps.c */
void start_playing (PbWindow *window);
void take_step (void);
void take_turn_of_action (int turn);
int count_actions_not_run (void);
void forget_actions (void);

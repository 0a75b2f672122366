/* What one step may be. */
#include "dialogs/export-form.h"
#include "editor/editor-transform.h"
#include "random-use.h"
#include "timeline/time-view.h"
#include "widgets/commands.h"

static char **actions; /* all of the window's, sorted */
static GHashTable *not_run;

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static int
count_actions (PbWindow *window)
{
  if (!actions)
    {
      actions = g_action_group_list_actions (G_ACTION_GROUP (window));
      qsort (actions, g_strv_length (actions), sizeof *actions, compare_names);
      not_run = g_hash_table_new (g_str_hash, g_str_equal);
      for (char **action = actions; *action; action++)
        g_hash_table_add (not_run, *action);
    }
  return (int) g_strv_length (actions);
}

int
count_actions_not_run (void)
{
  return (int) g_hash_table_size (not_run);
}

void
forget_actions (void)
{
  g_clear_pointer (&not_run, g_hash_table_unref);
  g_clear_pointer (&actions, g_strfreev);
}

static void
run_with (PbWindow *window, const char *action, GVariant *parameter)
{
  g_autofree char *text = parameter ? g_variant_print (parameter, FALSE) : NULL;

  note ("%s %s", action, text ? text : "");
  count_actions (window);
  if (g_action_group_get_action_enabled (G_ACTION_GROUP (window), action))
    g_hash_table_remove (not_run, action);
  g_action_group_activate_action (G_ACTION_GROUP (window), action, parameter);
}

static void
run (PbWindow *window, const char *action)
{
  const GVariantType *type = g_action_group_get_action_parameter_type (G_ACTION_GROUP (window), action);
  g_autoptr (GVariant) parameter =
      type ? g_variant_ref_sink (make_parameter (window->editor, action, type)) : NULL;

  run_with (window, action, parameter);
}

static void
run_any_action (PbWindow *window)
{
  int index = pick (count_actions (window));

  run (window, actions[index]);
}

/* With the parameter that a menu or a key gives it. */
static void
run_any_command (PbWindow *window)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;
  int count = 0;

  while (pb_commands[count].action)
    count++;
  g_action_parse_detailed_name (pb_commands[pick (count)].action, &name, &target, NULL);
  if (!g_str_has_prefix (name, "win."))
    g_action_group_activate_action (G_ACTION_GROUP (g_application_get_default ()), strchr (name, '.') + 1,
                                    target);
  else if (target)
    run_with (window, strchr (name, '.') + 1, target);
  else
    run (window, strchr (name, '.') + 1);
}

/* Most commands need something to act on. */
static void
build_up (PbWindow *window)
{
  run (
      window,
      pick_word (
          "new-drawing new-drawing new-layer new-layer-of-kind new-layer-of-kind layer layer layer frame frame "
          "select-frames select-all-keys select-all-shapes select-shape toggle-property-key set-property "
          "add-rectangle add-path set-layer-name set-marker toggle-clip row-below tab zoom-fit"));
}

/* Those of one subject, which the same things make possible. */
static void
run_related_action (PbWindow *window)
{
  AnimLayer *layer = pb_editor_get_layer (window->editor);
  const char *word = "key";
  g_autoptr (GPtrArray) related = g_ptr_array_new ();

  if (layer && layer->kind->is_mask)
    word = "mask";
  else if (layer && layer->kind->is_strip)
    word = "bar";
  else if (layer && layer->kind->data)
    word = pick_word ("clip rig driver scene");
  else if (layer && layer->kind->content)
    word = "shape";
  for (int i = count_actions (window) - 1; i >= 0; i--)
    if (strstr (actions[i], word))
      g_ptr_array_add (related, actions[i]);
  run (window, pick_from (related));
}

static void
draw (PbWindow *window)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (pb_editor_get_doc (window->editor)->root);
  AnimLayer *layer = pick_from (layers);

  if (layer->kind == &anim_kind_paint && !anim_layer_get_setting (layer, ANIM_PARAM_LOCKED) && one_in (3))
    run_with (window, "layer", g_variant_new_uint32 (layer->id));
  if (one_in (2))
    run_with (window, "tool", g_variant_new_string (pick_word ("brush brush brush eraser")));
  drag_on (GTK_WIDGET (window->canvas));
}

static void
use_tool (PbWindow *window)
{
  run (window, "tool");
  run (window, pick_word ("vector-mode vector-mode select-kind fill-mode shape-kind mask-mode brush"));
  drag_on (GTK_WIDGET (window->canvas));
}

static void
touch (PbWindow *window)
{
  touch_canvas (window->canvas);
}

static void
press_key (PbWindow *window)
{
  static const guint held[] = { GDK_KEY_space, GDK_KEY_c, GDK_KEY_g };
  guint key = PICK (held);

  if (one_in (2))
    {
      press_any_key (GTK_WIDGET (window));
      return;
    }
  note ("hold %s", gdk_keyval_name (key));
  send_key (GTK_WIDGET (window), key, 0, TRUE);
  drag_on (GTK_WIDGET (window->canvas));
  run_any_action (window);
  send_key (GTK_WIDGET (window), key, 0, FALSE);
}

static void
use_time_view (PbWindow *window)
{
  g_autoptr (GPtrArray) views = list_widgets (GTK_WIDGET (window->timeline), PB_TYPE_TIME_VIEW);

  if (views->len > 0)
    use_widget (pick_from (views));
}

static void
use_window (PbWindow *window)
{
  use_any_widget (GTK_WIDGET (window));
}

static void
undo_or_redo (PbWindow *window)
{
  const char *action = pick_word ("undo undo redo");

  for (int count = 1 + pick (3); count > 0; count--)
    run (window, action);
}

void
start_playing (PbWindow *window)
{
  if (!pb_editor_is_playing (window->editor))
    run (window, "play");
}

static void export(PbWindow *window)
{
  run (window, "export");

  g_autoptr (GPtrArray) fields = list_widgets (GTK_WIDGET (window->export_dialog), GTK_TYPE_TEXT);

  for (int changes = pick (3); changes > 0 && fields->len > 0; changes--)
    use_any_widget (gtk_widget_get_ancestor (fields->pdata[0], PB_TYPE_EXPORT_FORM));
  if (fields->len > 0)
    {
      type_into (fields->pdata[0]);
      use_widget (gtk_window_get_default_widget (window->export_dialog));
    }
  gtk_window_close (window->export_dialog);
}

static void
save (PbWindow *window)
{
  run (window, pick_word ("save save-as"));
  answer_file_chooser ();
  if (one_in (2))
    wait_for_jobs (TRUE);
}

/* As if the shot's changes had been discarded. */
static void
replace_shot (PbWindow *window)
{
  g_autofree char *path = pick_path ("open");

  if (one_in (4))
    {
      load_small_shot (window);
      return;
    }
  note ("open %s", path);
  go_on_dragging (TRUE);
  pb_editor_settle (window->editor);
  if (one_in (15))
    pb_window_open_demo (window);
  else
    pb_window_open (window, path);
  wait_for_jobs (TRUE);
}

static const struct
{
  int weight;
  void (*take) (PbWindow *window);
} steps[] = {
  { 260, run_any_action },
  { 80, run_any_command },
  { 130, build_up },
  { 70, run_related_action },
  { 140, draw },
  { 60, use_tool },
  { 8, touch },
  { 20, press_key },
  { 70, use_time_view },
  { 80, use_window },
  { 50, undo_or_redo },
  { 15, start_playing },
  { 8, export },
  { 5, save },
  { 10, replace_shot },
};

/* A script can run actions while a dialog is open, so now and then one is left open. */
static gboolean
attend_to_dialog (PbWindow *window)
{
  GtkWidget *dialog = find_dialog (window);

  if (answer_file_chooser ())
    return TRUE;
  if (!dialog || one_in (8))
    return FALSE;
  if (one_in (3))
    use_any_widget (dialog);
  else if (one_in (4))
    dismiss_dialog (dialog);
  else
    answer_dialog (dialog);
  return TRUE;
}

void
take_step (void)
{
  PbWindow *window = get_window ();
  int total = 0;

  if (attend_to_dialog (window))
    return;
  if (pb_editor_is_transforming (window->editor) && one_in (3))
    run (window, pick_word ("apply-transform cancel-transform"));
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    total += steps[i].weight;

  int left = pick (total);
  gsize index = 0;

  while (left >= steps[index].weight)
    left -= steps[index++].weight;
  steps[index].take (window);
}

/* So that none is left to chance. */
void
take_turn_of_action (int turn)
{
  PbWindow *window = get_window ();
  int index = turn % count_actions (window);

  run (window, actions[index]);
}

#include "widgets/shortcuts.h"

#include "widgets/commands.h"

#define KEY "shortcuts"

static GSettings *settings; /* weak */
static GHashTable *changed; /* from an action to its keys; both are interned */

/* Nonsense in the setting does no harm: it is no key, or no action. */
static void
read_changes (void)
{
  g_autoptr (GVariantIter) pairs = NULL;
  const char *action = NULL;
  const char *keys = NULL;

  g_hash_table_remove_all (changed);
  g_settings_get (settings, KEY, "a{ss}", &pairs);
  while (g_variant_iter_next (pairs, "{&s&s}", &action, &keys))
    g_hash_table_insert (changed, (gpointer) g_intern_string (action), (gpointer) g_intern_string (keys));
}

/* At once, since a preference should outlast a crash. */
static void
write_changes (void)
{
  GVariantBuilder pairs = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  GHashTableIter iter;
  gpointer action = NULL;
  gpointer keys = NULL;

  g_hash_table_iter_init (&iter, changed);
  while (g_hash_table_iter_next (&iter, &action, &keys))
    g_variant_builder_add (&pairs, "{ss}", action, keys);
  g_settings_set (settings, KEY, "a{ss}", &pairs);
  g_settings_apply (settings);
}

void
pb_shortcuts_follow_settings (GSettings *followed)
{
  if (!changed)
    changed = g_hash_table_new (g_str_hash, g_str_equal);
  g_set_weak_pointer (&settings, followed);
  g_signal_connect (settings, "changed::" KEY, G_CALLBACK (read_changes), NULL);
  read_changes ();
}

void
pb_shortcuts_watch (gpointer object, GCallback func)
{
  if (settings)
    g_signal_connect_object (settings, "changed::" KEY, func, object, G_CONNECT_SWAPPED);
}

static const char *
get_usual (const char *action)
{
  const PbCommand *command = pb_commands_find (action);

  return command && command->shortcut ? command->shortcut : "";
}

/* Not those of another command that lead to it. */
static const char *
get_own (const char *action)
{
  const char *keys = changed ? g_hash_table_lookup (changed, action) : NULL;

  keys = keys ? keys : get_usual (action);
  return *keys == '=' ? "" : keys;
}

const char *
pb_shortcuts_get (const char *action)
{
  const char *usual = get_usual (action);

  return get_own (*usual == '=' && !pb_shortcuts_is_changed (action) ? usual + 1 : action);
}

char *
pb_shortcuts_dup_first (const char *action)
{
  const char *keys = pb_shortcuts_get (action);
  g_autofree char *first = g_strndup (keys, strcspn (keys, "|"));

  return *first && gtk_accelerator_parse (first, NULL, NULL) ? g_steal_pointer (&first) : NULL;
}

char *
pb_shortcuts_dup_label (const char *action)
{
  g_autofree char *first = pb_shortcuts_dup_first (action);
  GdkModifierType modifiers = 0;
  guint key = 0;

  return first && gtk_accelerator_parse (first, &key, &modifiers) ? gtk_accelerator_get_label (key, modifiers)
                                                                  : NULL;
}

gboolean
pb_shortcuts_is_changed (const char *action)
{
  return changed && g_hash_table_contains (changed, action);
}

static void
add_keys (GArray *shortcuts, const char *action)
{
  g_auto (GStrv) keys = g_strsplit (get_own (action), "|", -1);
  PbShortcut shortcut = { action };

  for (char **key = keys; *key; key++)
    if (gtk_accelerator_parse (*key, &shortcut.key, &shortcut.modifiers) && shortcut.key)
      g_array_append_val (shortcuts, shortcut);
}

static void
add_usual_keys (GArray *shortcuts, const PbCommand *commands)
{
  for (; commands->action; commands++)
    if (commands->shortcut && !pb_shortcuts_is_changed (commands->action))
      add_keys (shortcuts, commands->action);
}

/* Of PbShortcut. The user's come first, and so win over a key that a later release gives to something else. */
static GArray *
list_shortcuts (void)
{
  GArray *shortcuts = g_array_new (FALSE, FALSE, sizeof (PbShortcut));
  g_autoptr (GList) actions = changed ? g_hash_table_get_keys (changed) : NULL;

  for (GList *link = actions; link; link = link->next)
    add_keys (shortcuts, link->data);
  add_usual_keys (shortcuts, pb_commands);
  add_usual_keys (shortcuts, pb_held_commands);
  return shortcuts;
}

static gboolean
is_key (const PbShortcut *shortcut, const char *key)
{
  PbShortcut other = { 0 };

  return gtk_accelerator_parse (key, &other.key, &other.modifiers) && other.key == shortcut->key
         && other.modifiers == shortcut->modifiers;
}

const char *
pb_shortcuts_find_action (const char *key)
{
  g_autoptr (GArray) shortcuts = list_shortcuts ();

  for (guint i = 0; i < shortcuts->len; i++)
    if (is_key (&g_array_index (shortcuts, PbShortcut, i), key))
      return g_array_index (shortcuts, PbShortcut, i).action;
  return NULL;
}

static void
note_change (const char *action, const char *keys)
{
  if (g_str_equal (keys, get_usual (action)))
    g_hash_table_remove (changed, action);
  else
    g_hash_table_insert (changed, (gpointer) g_intern_string (action), (gpointer) g_intern_string (keys));
}

/* The action that has it keeps its other keys. */
static void
free_key (const char *key)
{
  const char *action = pb_shortcuts_find_action (key);
  g_auto (GStrv) keys = g_strsplit (action ? get_own (action) : "", "|", -1);
  g_autoptr (GString) kept = g_string_new (NULL);
  PbShortcut freed = { 0 };

  if (!action || !gtk_accelerator_parse (key, &freed.key, &freed.modifiers))
    return;
  for (char **each = keys; *each; each++)
    if (!is_key (&freed, *each))
      g_string_append_printf (kept, "%s%s", kept->len > 0 ? "|" : "", *each);
  note_change (action, kept->str);
}

void
pb_shortcuts_set (const char *action, const char *key)
{
  g_auto (GStrv) keys = g_strsplit (key, "|", -1);

  for (char **each = keys; *each && **each != '='; each++)
    free_key (*each);
  note_change (action, key);
  write_changes ();
}

void
pb_shortcuts_reset (const char *action)
{
  pb_shortcuts_set (action, get_usual (action));
}

void
pb_shortcuts_reset_all (void)
{
  g_hash_table_remove_all (changed);
  write_changes ();
}

gboolean
pb_shortcut_works_while_typing (const PbShortcut *shortcut)
{
  static const char *const actions[] = { "win.new-shot",       "win.open-shot",    "win.save", "win.save-as",
                                         "win.export",         "win.close",        "app.quit", "win.move-focus",
                                         "win.focus-timeline", "win.export-again", NULL };
  gboolean types_nothing = shortcut->modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)
                           || (shortcut->key >= GDK_KEY_F1 && shortcut->key <= GDK_KEY_F35);

  return types_nothing
         && (g_strv_contains (actions, shortcut->action) || pb_command_needs_no_shot (shortcut->action));
}

gboolean
pb_shortcut_navigates (const PbShortcut *shortcut)
{
  static const guint keys[] = { GDK_KEY_Tab,   GDK_KEY_Return, GDK_KEY_KP_Enter, GDK_KEY_space, GDK_KEY_Left,
                                GDK_KEY_Right, GDK_KEY_Up,     GDK_KEY_Down,     GDK_KEY_Home,  GDK_KEY_End };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (shortcut->key == keys[i] && shortcut->modifiers == 0)
      return TRUE;
  return FALSE;
}

typedef struct
{
  PbShortcut shortcut;
  PbShortcutFunc run;
} Binding;

static gboolean
run_binding (GtkWidget *widget, GVariant *unused, gpointer data)
{
  const Binding *binding = data;

  return binding->run (widget, &binding->shortcut);
}

static void
fill (GListStore *store)
{
  g_autoptr (GArray) shortcuts = list_shortcuts ();
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < shortcuts->len; i++)
    {
      Binding binding = { g_array_index (shortcuts, PbShortcut, i),
                          *(PbShortcutFunc *) g_object_get_data (G_OBJECT (store), "run") };

      if (!pb_command_is_held (binding.shortcut.action))
        g_ptr_array_add (
            items, gtk_shortcut_new (
                       gtk_keyval_trigger_new (binding.shortcut.key, binding.shortcut.modifiers),
                       gtk_callback_action_new (run_binding, g_memdup2 (&binding, sizeof binding), g_free)));
    }
  g_list_store_splice (store, 0, g_list_model_get_n_items (G_LIST_MODEL (store)), items->pdata, items->len);
}

void
pb_shortcuts_attach (GtkWidget *widget, PbShortcutFunc run)
{
  g_autoptr (GListStore) store = g_list_store_new (GTK_TYPE_SHORTCUT);
  GtkEventController *controller = gtk_shortcut_controller_new_for_model (G_LIST_MODEL (store));

  g_object_set_data_full (G_OBJECT (store), "run", g_memdup2 (&run, sizeof run), g_free);
  fill (store);
  pb_shortcuts_watch (store, G_CALLBACK (fill));
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (widget, controller);
}

gboolean
pb_widget_activate_command (GtkWidget *widget, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  return g_action_parse_detailed_name (action, &name, &target, NULL)
         && gtk_widget_activate_action_variant (widget, name, target);
}

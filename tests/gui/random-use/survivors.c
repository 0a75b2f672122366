/* GLib's table of signal handlers points to every object that has one, so LeakSanitizer never reports those.
 * This keeps its own list of the objects that should go with their window. */
#include "random-use.h"

static GHashTable *alive; /* to the step that made each */
static GThread *main_thread;
static void (*earlier_constructed) (GObject *object);

void
stop_watching (gpointer object)
{
  g_hash_table_remove (alive, object);
}

static gboolean
belongs_to_window (GObject *object)
{
  static const char *const shared[] = { "GtkTooltipWindow", "PbBrushLibrary", NULL };

  if (g_strv_contains (shared, G_OBJECT_TYPE_NAME (object)))
    return FALSE;
  /* GTK gives every popover this one, and loses it along with a widget that had the focus. */
  if (G_IS_SIMPLE_ACTION (object) && g_str_equal (g_action_get_name (G_ACTION (object)), "activate"))
    return FALSE;
  return GTK_IS_WIDGET (object) || G_IS_ACTION (object) || G_IS_MENU_MODEL (object)
         || GTK_IS_STRING_LIST (object) || G_IS_FILE_MONITOR (object)
         || g_str_has_prefix (G_OBJECT_TYPE_NAME (object), "Pb");
}

/* An object's data goes when it is finalized, while its weak references go as soon as it is disposed of. */
static void
constructed (GObject *object)
{
  earlier_constructed (object);
  if (g_thread_self () == main_thread && alive && belongs_to_window (object)
      && g_hash_table_insert (alive, object, GINT_TO_POINTER (get_step ())))
    g_object_set_data_full (object, "watched", object, stop_watching);
}

void
hook_objects (void)
{
  GObjectClass *class = g_type_class_ref (G_TYPE_OBJECT);

  main_thread = g_thread_self ();
  earlier_constructed = class->constructed;
  class->constructed = constructed;
}

void
watch_new_objects (void)
{
  alive = g_hash_table_new (NULL, NULL);
}

GList *
list_survivors (void)
{
  return g_hash_table_get_keys (alive);
}

/* One of each type, and no widget that is inside another. */
static char *
name_survivors (void)
{
  g_autoptr (GList) objects = list_survivors ();
  GString *names = g_string_new (NULL);

  for (GList *link = objects; link; link = link->next)
    if ((!GTK_IS_WIDGET (link->data) || !gtk_widget_get_parent (link->data))
        && !strstr (names->str, G_OBJECT_TYPE_NAME (link->data)))
      g_string_append_printf (names, " %s %s of step %d", G_OBJECT_TYPE_NAME (link->data),
                              G_IS_ACTION (link->data) ? g_action_get_name (link->data) : "",
                              GPOINTER_TO_INT (g_hash_table_lookup (alive, link->data)));
  return g_string_free (names, FALSE);
}

void
wait_for_survivors (void)
{
  g_autofree char *last = NULL;

  for (int turn = 1;; turn++, g_usleep (1000))
    {
      g_autofree char *names = name_survivors ();

      if (!*names)
        return;
      if (g_strcmp0 (names, last) != 0)
        note ("wait for these to be freed:%s", names);
      g_free (last);
      last = g_steal_pointer (&names);
      run_pending ();
      if (!g_main_context_pending (NULL))
        excuse_a_lost_widget (turn % 2000 == 0);
    }
}

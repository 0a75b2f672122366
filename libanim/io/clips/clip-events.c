/* Which of a clip's events are the file's own. */
#include "io/clips/clip-writer.h"

static void
event_change_clear (gpointer change)
{
  g_free (((AnimEventChange *) change)->text);
}

static char *
dup_event_key (const AnimMarker *event, gboolean with_time)
{
  g_autofree char *time = with_time ? anim_time_to_string (event->time) : NULL;

  return g_strconcat (event->name, "\n", time, NULL);
}

/* Takes the names of the events that it pairs. */
static void
pair_events (GArray *changes, GArray *before, GArray *now, gboolean unmoved)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (guint i = 0; i < before->len; i++)
    {
      g_autofree char *key = dup_event_key (&g_array_index (before, AnimMarker, i), unmoved);

      if (!g_hash_table_contains (waiting, key))
        g_hash_table_insert (waiting, g_strdup (key), g_queue_new ());
      if (g_array_index (changes, AnimEventChange, i).is_gone)
        g_queue_push_tail (g_hash_table_lookup (waiting, key), &g_array_index (changes, AnimEventChange, i));
    }
  for (guint i = 0; i < now->len; i++)
    {
      AnimMarker *event = &g_array_index (now, AnimMarker, i);
      g_autofree char *key = event->name ? dup_event_key (event, unmoved) : NULL;
      GQueue *queue = key ? g_hash_table_lookup (waiting, key) : NULL;
      AnimEventChange *change = queue ? g_queue_pop_head (queue) : NULL;

      if (change)
        *change = (AnimEventChange){ change->before, FALSE, event->time, g_steal_pointer (&event->name) };
    }
}

GArray *
anim_library_match_events (AnimLibrary *library, int clip)
{
  g_autoptr (GArray) before = anim_clip_list_events (anim_library_get_info (library, clip)->doc);
  g_autoptr (GArray) now = anim_clip_list_events (anim_library_get_clip (library, clip));
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (AnimEventChange));

  g_array_set_clear_func (changes, event_change_clear);
  for (int i = 0; i < (int) before->len; i++)
    g_array_append_vals (changes, &(AnimEventChange){ i, TRUE, ANIM_TIME_ZERO }, 1);
  pair_events (changes, before, now, TRUE);
  pair_events (changes, before, now, FALSE);
  for (guint i = 0; i < now->len; i++)
    {
      AnimMarker *event = &g_array_index (now, AnimMarker, i);

      if (event->name)
        g_array_append_vals (changes,
                             &(AnimEventChange){ -1, FALSE, event->time, g_steal_pointer (&event->name) }, 1);
    }
  return changes;
}

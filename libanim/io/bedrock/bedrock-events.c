/* Effects and the timeline, as markers. */
#include "base/text.h"
#include "io/bedrock/bedrock-private.h"

#include <glib/gi18n-lib.h>

#define AT " at "

enum
{
  SOUND,
  PARTICLE,
  SCRIPT,
  N_KINDS
};

static const char *const members[] = { "sound_effects", "particle_effects", "timeline" };
static const char *const words[] = { "sound ", "particle ", "script " };

static char *
dup_text (int kind, const AnimLiteral *item)
{
  const char *what = anim_literal_text (item, anim_literal_text (anim_literal_get (item, "effect"), ""));
  const char *locator = anim_literal_text (anim_literal_get (item, "locator"), "");
  g_autofree char *text = g_strconcat (words[kind], what, *locator ? AT : "", locator, NULL);

  return g_strchomp (anim_text_make_name (text));
}

static gboolean
read_member (AnimClipReader *reader, BedrockClip *clip, AnimClipDraft *draft, BedrockEvent event,
             GError **error)
{
  gboolean is_list = event.member->type == ANIM_LITERAL_LIST;

  for (guint i = 0; i < (is_list ? event.member->count : 1); i++)
    {
      event.literal = is_list ? &event.member->items[i] : event.member;
      event.text = dup_text (event.kind, event.literal);
      g_array_append_val (clip->events, event);
      if (!anim_clip_reader_add_event (reader, draft, event.time, event.text, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
bedrock_read_events (AnimClipReader *reader, BedrockClip *clip, AnimClipDraft *draft, GError **error)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      const AnimLiteral *table = anim_literal_get (clip->literal, members[kind]);

      for (guint i = 0; i < anim_literal_count (table); i++)
        {
          const AnimLiteral *member = &table->items[i];
          double seconds = 0;

          if (!member->name || !bedrock_parse_number (member->name, &seconds) || !isfinite (seconds))
            anim_clip_reader_warn (reader, _ ("An entry of %s in “%s” has no time, so it gets no marker"),
                                   table->name, clip->name);
          else if (!read_member (
                       reader, clip, draft,
                       (BedrockEvent){ kind, anim_time_from_seconds (seconds, draft->rate, 0), NULL, member },
                       error))
            return FALSE;
        }
    }
  return TRUE;
}

/* Without the bars, which a marker of several events does not give back as they were. */
static char *
dup_key (const char *text, AnimTime time)
{
  g_autofree char *when = anim_time_to_string (time);
  GString *key = g_string_new (text);

  g_string_replace (key, "¦", "|", 0);
  return g_string_free (g_string_append (g_string_append_c (key, '\n'), when), FALSE);
}

gboolean
bedrock_find_event (const BedrockClip *clip, AnimDoc *doc, AnimTime *out_time)
{
  g_autoptr (GHashTable) own = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) now = anim_clip_list_events (doc);

  for (guint i = 0; i < clip->events->len; i++)
    g_hash_table_add (own, dup_key (g_array_index (clip->events, BedrockEvent, i).text, ANIM_TIME_ZERO));
  for (guint i = 0; i < now->len; i++)
    {
      g_autofree char *key = dup_key (g_array_index (now, AnimMarker, i).name, ANIM_TIME_ZERO);

      *out_time = g_array_index (now, AnimMarker, i).time;
      if (g_hash_table_contains (own, key))
        return TRUE;
    }
  return FALSE;
}

/* An event that is to be in the file. */
typedef struct
{
  int kind;
  AnimTime time;
  const BedrockEvent *old; /* NULL if it is new */
  const char *said;        /* what follows the first word; NULL if that is as it was */
  gboolean is_gone;
} Planned;

static GHashTable *
index_events (GArray *planned)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);

  for (guint i = 0; i < planned->len; i++)
    {
      const BedrockEvent *old = g_array_index (planned, Planned, i).old;
      g_autofree char *key = dup_key (old->text, old->time);

      if (!g_hash_table_contains (index, key))
        g_hash_table_insert (index, g_strdup (key), g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (index, key), GUINT_TO_POINTER (i + 1));
    }
  return index;
}

/* One that takes the place of another of its kind has been renamed, and keeps that one's other members. */
static void
plan_new (BedrockWriter *self, GArray *planned, GHashTable *gone, const char *text, AnimTime time)
{
  int kind = 0;

  while (kind < N_KINDS && g_ascii_strncasecmp (text, words[kind], strlen (words[kind])) != 0)
    kind++;
  if (kind == N_KINDS)
    {
      anim_clip_writer_note (self->writer,
                             _ ("The marker “%s” in “%s” is left out. An event starts with “sound”, “particle” "
                                "or “script”"),
                             text, self->clip->name);
      return;
    }

  g_autofree char *key = dup_key (words[kind], time);

  g_array_append_vals (
      planned, &(Planned){ kind, time, g_hash_table_lookup (gone, key), text + strlen (words[kind]) }, 1);
  g_hash_table_remove (gone, key);
}

static void
plan_events (BedrockWriter *self, GArray *planned, GArray *changes)
{
  g_autoptr (GArray) before =
      anim_clip_list_events (anim_library_get_info (self->writer->library, self->index)->doc);
  g_autoptr (GHashTable) index = index_events (planned);
  g_autoptr (GHashTable) gone = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < changes->len; i++)
    {
      const AnimEventChange *change = &g_array_index (changes, AnimEventChange, i);
      AnimTime time = anim_clip_time_to_file (self->doc, change->time);

      if (change->before < 0 && !self->in_pack)
        plan_new (self, planned, gone, change->text, time);
      if (change->before < 0)
        continue;

      const AnimMarker *was = &g_array_index (before, AnimMarker, change->before);
      g_autofree char *key = dup_key (was->name, anim_clip_time_to_file (self->doc, was->time));
      GQueue *queue = g_hash_table_lookup (index, key);

      if (!queue || queue->length == 0)
        continue;

      Planned *own = &g_array_index (planned, Planned, GPOINTER_TO_UINT (g_queue_pop_head (queue)) - 1);

      own->is_gone = change->is_gone;
      if (own->is_gone)
        g_hash_table_insert (gone, dup_key (words[own->kind], own->time), (gpointer) own->old);
      else
        own->time = time;
    }
}

static void
append_event (BedrockWriter *self, GString *text, const Planned *event)
{
  if (event->old && !event->said)
    {
      g_autofree char *source = anim_literal_dup_source (self->file->tree, event->old->literal);

      g_string_append (text, source);
      return;
    }
  g_assert (event->said);
  if (event->kind == SCRIPT)
    {
      anim_string_append_json_text (text, event->said);
      return;
    }

  const char *at = g_strrstr (event->said, AT);
  g_autofree char *effect = at ? g_strndup (event->said, (gsize) (at - event->said)) : g_strdup (event->said);

  g_string_append (text, "{\"effect\": ");
  anim_string_append_json_text (text, effect);
  if (at)
    {
      bedrock_begin_member (text, "locator");
      anim_string_append_json_text (text, at + strlen (AT));
    }
  bedrock_copy_members (self, text, event->old ? event->old->literal : NULL,
                        (const char *[]){ "effect", "locator", NULL });
  g_string_append_c (text, '}');
}

static gboolean
stays (const Planned *event)
{
  return event->old && !event->is_gone && !event->said
         && anim_time_compare (event->time, event->old->time) == 0;
}

/* For events of one kind and time. */
static BedrockEntry
make_entry (BedrockWriter *self, const Planned *events, guint count)
{
  const AnimLiteral *member = NULL;
  guint n_staying = 0;

  for (const Planned *event = events; event < events + count; event++)
    {
      if (!member && event->old && anim_time_compare (event->time, event->old->time) == 0)
        member = event->old->member;
      n_staying += stays (event) && event->old->member == member;
    }
  if (member && n_staying == count && count == (member->type == ANIM_LITERAL_LIST ? member->count : 1))
    return (BedrockEntry){ events->time, member };

  GString *text = g_string_new (count > 1 ? "[" : "");

  for (guint i = 0; i < count; i++)
    append_event (self, g_string_append (text, i > 0 ? ", " : ""), events + i);
  return (BedrockEntry){ events->time, member,
                         g_string_free (g_string_append (text, count > 1 ? "]" : ""), FALSE) };
}

static int
compare_planned (gconstpointer a, gconstpointer b)
{
  return anim_time_compare (((const Planned *) a)->time, ((const Planned *) b)->time);
}

static void
write_kind (BedrockWriter *self, int kind, GArray *planned)
{
  const AnimLiteral *table = anim_literal_get (self->clip->literal, members[kind]);
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (Planned));
  g_autoptr (GArray) entries = bedrock_entries_new ();
  gboolean changed = FALSE;

  for (guint i = 0; i < planned->len; i++)
    {
      const Planned *event = &g_array_index (planned, Planned, i);

      changed |= event->kind == kind && !stays (event);
      if (event->kind == kind && !event->is_gone)
        g_array_append_vals (own, event, 1);
    }
  if (!changed)
    return;
  g_array_sort (own, compare_planned);
  for (guint start = 0, end = 0; start < own->len; start = end)
    {
      const Planned *first = &g_array_index (own, Planned, start);

      while (end < own->len && compare_planned (first, &g_array_index (own, Planned, end)) == 0)
        end++;

      BedrockEntry entry = make_entry (self, first, end - start);

      g_array_append_val (entries, entry);
    }
  if (anim_literal_is (table, ANIM_LITERAL_TABLE) && table->count > 0)
    {
      bedrock_patch_times (self, table, entries);
      return;
    }

  g_autofree char *lead = bedrock_dup_inner_lead (self, self->clip->literal);
  g_autofree char *text = bedrock_dup_times (self, lead, entries);

  anim_patch_set_member (self->patch, self->clip->literal, members[kind], text);
}

void
bedrock_write_events (BedrockWriter *self)
{
  g_autoptr (GArray) changes = anim_library_match_events (self->writer->library, self->index);
  g_autoptr (GArray) planned = g_array_new (FALSE, FALSE, sizeof (Planned));

  for (guint i = 0; i < self->clip->events->len; i++)
    {
      const BedrockEvent *old = &g_array_index (self->clip->events, BedrockEvent, i);

      g_array_append_vals (planned, &(Planned){ old->kind, old->time, old }, 1);
    }
  plan_events (self, planned, changes);
  for (int kind = 0; kind < N_KINDS; kind++)
    write_kind (self, kind, planned);
}

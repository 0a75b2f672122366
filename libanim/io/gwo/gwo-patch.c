/* Makes the configuration follow the markers and the lengths of the clips. */
#include "doc/clip-moments.h"
#include "io/gwo/gwo-timings.h"
#include "io/patch.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AnimGwoConfig *config;
  AnimClipWriter *writer;
  AnimPatch *patches[ANIM_GWO_N_FILES];
  GHashTable *done; /* the member of each shared number that has been changed */
  GPtrArray *lists; /* the text of each state's new list of commands */
  AnimGwoFile commands_file;
  const AnimLiteral *commands;
} Patching;

/* One edited clip. */
typedef struct
{
  int index;
  const char *name;
  AnimDoc *doc;
  double old_length, length; /* in frames */
  GArray *changes;           /* AnimEventChange */
  GHashTable *events;        /* the key of an event in the file to a queue of its AnimEventChange */
  GHashTable *added;         /* the text of a new event to a queue of the same */
  GHashTable *new_sounds;    /* the time of a new sound to the same */
} Clip;

static char *
dup_key (AnimTime time, const char *text)
{
  return g_strdup_printf ("%" G_GINT64_FORMAT "/%" G_GINT64_FORMAT " %s", time.num, time.den, text);
}

static GHashTable *
queues_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_queue_free);
}

static void
enqueue (GHashTable *queues, const char *key, AnimEventChange *change)
{
  if (!g_hash_table_contains (queues, key))
    g_hash_table_insert (queues, g_strdup (key), g_queue_new ());
  g_queue_push_tail (g_hash_table_lookup (queues, key), change);
}

static AnimEventChange *
dequeue (GHashTable *queues, const char *key)
{
  GQueue *queue = g_hash_table_lookup (queues, key);

  return queue ? g_queue_pop_head (queue) : NULL;
}

static void
index_changes (Clip *clip, AnimDoc *original)
{
  g_autoptr (GArray) before = anim_clip_list_events (original);

  for (guint i = 0; i < clip->changes->len; i++)
    {
      AnimEventChange *change = &g_array_index (clip->changes, AnimEventChange, i);
      const AnimMarker *old = change->before < 0 ? NULL : &g_array_index (before, AnimMarker, change->before);
      g_autofree char *key = old ? dup_key (old->time, old->name) : dup_key (change->time, "");

      if (old)
        enqueue (clip->events, key, change);
      else if (g_str_has_prefix (change->text, "sound ") && change->text[6] && !strchr (change->text + 6, ' '))
        enqueue (clip->new_sounds, key, change);
      else
        enqueue (clip->added, change->text, change);
    }
}

static double
frames_of (const Clip *clip, const AnimEventChange *change)
{
  return anim_time_to_frames (anim_clip_time_to_file (clip->doc, change->time), clip->doc->rate);
}

static double
round_to_frame (const Patching *patching, const Clip *clip, const char *text, double frames)
{
  if (text && fabs (frames - round (frames)) > 1e-3)
    anim_clip_writer_note (patching->writer, _ ("“%s” in “%s” is put on the nearest frame, %d"), text,
                           clip->name, (int) round (frames));
  return round (frames);
}

/* Gives whether it is still to be changed: a clip and its aimed twin have one number. */
static gboolean
claim (const Patching *patching, const AnimGwoTiming *timing)
{
  if (!timing->is_shared)
    return TRUE;
  anim_clip_writer_note (patching->writer,
                         _ ("“%s” is one number for the hip and aimed clips, so it changes in both"),
                         timing->text);
  return g_hash_table_add (patching->done, (gpointer) timing->member);
}

static void
set_frames (const Patching *patching, const Clip *clip, const AnimGwoTiming *timing, double frames)
{
  double unit = anim_gwo_timing_get_unit (timing, clip->doc->rate);
  gboolean is_seconds = anim_gwo_timing_is_in_seconds (timing);
  g_autoptr (GString) text = g_string_new (NULL);

  if (!claim (patching, timing))
    return;
  if (!timing->value)
    g_string_printf (text, timing->file == ANIM_GWO_SCRIPT ? "%s = " : "\"%s\": ", timing->member);
  anim_string_append_number (text,
                             is_seconds  ? round (frames / unit * 1e4) / 1e4
                             : unit == 1 ? round_to_frame (patching, clip, timing->text, frames)
                                         : round (frames / unit),
                             FALSE);
  if (timing->value)
    anim_patch_replace (patching->patches[timing->file], timing->value, text->str);
  else
    anim_patch_append (patching->patches[timing->file], timing->owner, text->str);
}

/* Gives where it is now. One whose keys do not tell stays. */
static double
find_moment (const Patching *patching, const Clip *clip, const AnimGwoTiming *timing, double frames)
{
  double now = frames;

  if (anim_library_follow_moment (patching->writer->library, clip->index, frames, &now))
    return now;
  anim_clip_writer_note (patching->writer,
                         _ ("The channel “%s” uses a time in “%s” whose keys have not moved together. It "
                            "stays as it is, so check it"),
                         timing->subject, clip->name);
  return frames;
}

static void
follow_moment (const Patching *patching, const Clip *clip, const AnimGwoTiming *timing)
{
  double frames = anim_gwo_timing_get_frames (timing, clip->doc->rate);
  double now = find_moment (patching, clip, timing, frames);

  if (fabs (now - frames) >= 1e-3)
    set_frames (patching, clip, timing, now);
}

/* The duration of a channel that plays a part of its clip keeps its proportion to that part. */
static void
follow_part (const Patching *patching, const Clip *clip, const AnimGwoTiming *timing, double frames)
{
  double fps = (double) clip->doc->rate.num / clip->doc->rate.den;
  double start = fmax (anim_gwo_get_number (timing->owner, "clip_start_time", 0), 0) * fps;
  double end = anim_gwo_get_number (timing->owner, "clip_end_time", -1) * fps;
  double old_part = (end < 0 ? clip->old_length : end) - start;
  double part = (end < 0 ? clip->length : find_moment (patching, clip, timing, end))
                - (start > 0 ? find_moment (patching, clip, timing, start) : 0);

  if (old_part > 0 && part > 0 && fabs (frames * part / old_part - frames) >= 0.5)
    set_frames (patching, clip, timing, frames * part / old_part);
}

/* One that matched the clip goes on matching it, and any other keeps its proportion. Zero is the clip's own. */
static void
follow_length (const Patching *patching, const Clip *clip, const AnimGwoTiming *timing)
{
  double frames = anim_gwo_timing_get_frames (timing, clip->doc->rate);
  gboolean matched = fabs (frames - clip->old_length) <= 0.5 || clip->old_length <= 0;

  if (frames <= 0)
    return;
  if (anim_gwo_channel_is_trimmed (timing->owner))
    follow_part (patching, clip, timing, frames);
  else if (fabs (clip->length - clip->old_length) >= 1e-3
           && (fabs (frames - clip->length) >= 0.5 || anim_gwo_get_number (timing->owner, "speed", 1) != 1))
    set_frames (patching, clip, timing, matched ? clip->length : frames * clip->length / clip->old_length);
}

/* A sound that is given another name keeps the rest of its command. */
static void
remove_event (const Patching *patching, const Clip *clip, const AnimGwoTiming *timing, AnimTime time)
{
  AnimPatch *patch = patching->patches[timing->file];
  const AnimLiteral *sound = timing->list ? anim_literal_get (timing->owner, "sound") : NULL;
  g_autofree char *key = dup_key (time, "");
  AnimEventChange *renamed =
      anim_literal_is (sound, ANIM_LITERAL_TEXT) && g_str_has_prefix (timing->text, "sound ")
          ? dequeue (clip->new_sounds, key)
          : NULL;
  g_autoptr (GString) name = g_string_new (NULL);

  if (renamed)
    {
      anim_string_append_json_text (name, renamed->text + strlen ("sound "));
      anim_patch_replace (patch, sound, name->str);
      renamed->is_gone = TRUE;
    }
  else if (timing->list)
    anim_patch_remove (patch, timing->list, timing->owner);
  else if (claim (patching, timing))
    {
      anim_patch_remove (patch, timing->owner, timing->value);
      anim_clip_writer_note (patching->writer, _ ("“%s” in “%s” is gone, so the game will use its own default"),
                             timing->text, clip->name);
    }
}

/* A new event is marked as gone once it has been written. */
static void
follow_marker (const Patching *patching, const Clip *clip, const AnimGwoTiming *timing)
{
  AnimRate rate = clip->doc->rate;
  gboolean is_there = anim_gwo_timing_has_marker (timing, rate);
  AnimTime time = anim_clip_time_from_file (
      clip->doc, anim_time_from_frames (is_there ? anim_gwo_timing_get_frames (timing, rate) : 0, rate));
  g_autofree char *key = dup_key (time, timing->text);
  AnimEventChange *change = is_there ? dequeue (clip->events, key) : dequeue (clip->added, timing->text);

  if (!change)
    return;
  if (change->is_gone)
    remove_event (patching, clip, timing, time);
  else if (!is_there || anim_time_compare (change->time, time) != 0)
    set_frames (patching, clip, timing, frames_of (clip, change));
  else if (timing->kind == ANIM_GWO_PHASE)
    follow_length (patching, clip, timing);
  change->is_gone = TRUE;
}

/* The clip's own name, unless only another state plays it. */
static const char *
find_state (const AnimGwoConfig *config, const Clip *clip)
{
  const AnimLiteral *tables[] = { anim_gwo_config_get_channels (config),
                                  anim_gwo_config_get (config, "animation_clips") };
  const char *state = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    ANIM_GWO_FOR_EACH (each, tables[i])
      if (anim_gwo_config_find_clip (config, each->name) == clip->index
          && (!state || g_str_equal (each->name, clip->name)))
        state = each->name;
  return state || anim_gwo_config_find_clip (config, clip->name) != clip->index ? state : clip->name;
}

static gboolean
takes_members (const Patching *patching, const AnimLiteral *table)
{
  return anim_literal_is (table, ANIM_LITERAL_TABLE)
         || (patching->commands_file == ANIM_GWO_SCRIPT && anim_literal_is (table, ANIM_LITERAL_LIST)
             && table->count == 0);
}

static char *
dup_member (const Patching *patching, const char *name, const char *items, gboolean is_list)
{
  GString *member = g_string_new (patching->commands_file == ANIM_GWO_SCRIPT ? "[" : "");

  anim_string_append_json_text (member, name);
  if (patching->commands_file == ANIM_GWO_SCRIPT)
    g_string_append_printf (member, is_list ? "] = array {%s}" : "] = {%s}", items);
  else
    g_string_append_printf (member, is_list ? ": [%s]" : ": {%s}", items);
  return g_string_free (member, FALSE);
}

static void
add_commands (const Patching *patching, const Clip *clip)
{
  const char *state = find_state (patching->config, clip);
  const AnimLiteral *list = anim_literal_get (patching->commands, state);
  gboolean has_room =
      state
      && (list                 ? list->type == ANIM_LITERAL_LIST
          : patching->commands ? takes_members (patching, patching->commands)
                               : anim_gwo_config_is_certain (patching->config, "animation_commands"));
  g_autoptr (GString) items = g_string_new (NULL);

  for (guint i = 0; i < clip->changes->len; i++)
    {
      const AnimEventChange *change = &g_array_index (clip->changes, AnimEventChange, i);

      if (change->before >= 0 || change->is_gone)
        continue;

      g_autofree char *command = anim_gwo_dup_command (change->text, (int) round (frames_of (clip, change)),
                                                       patching->commands_file == ANIM_GWO_SCRIPT);

      if (!command || !has_room)
        {
          anim_clip_writer_note (
              patching->writer,
              command ? _ ("The marker “%s” in “%s” is left out, as its state has no plain list of commands")
                      : _ ("The marker “%s” in “%s” is no event of the weapon, and is left out"),
              change->text, clip->name);
          continue;
        }
      round_to_frame (patching, clip, change->text, frames_of (clip, change));
      if (list)
        anim_patch_append (patching->patches[patching->commands_file], list, command);
      else
        g_string_append_printf (items, "%s%s", items->len > 0 ? ", " : "", command);
    }
  if (items->len > 0)
    g_ptr_array_add (patching->lists, dup_member (patching, state, items->str, TRUE));
}

static void
follow_clip (const Patching *patching, int index, GPtrArray *timings)
{
  AnimLibrary *library = patching->writer->library;
  const AnimClipInfo *info = anim_library_get_info (library, index);
  g_autoptr (GArray) changes = anim_library_match_events (library, index);
  g_autoptr (GHashTable) events = queues_new ();
  g_autoptr (GHashTable) added = queues_new ();
  g_autoptr (GHashTable) new_sounds = queues_new ();
  Clip clip = { index,
                info->name,
                anim_library_get_clip (library, index),
                anim_time_to_frames (anim_clip_get_length (info->doc), info->doc->rate),
                anim_gwo_measure_clip (library, index),
                changes,
                events,
                added,
                new_sounds };

  index_changes (&clip, info->doc);
  for (guint i = 0; i < timings->len; i++)
    {
      const AnimGwoTiming *timing = timings->pdata[i];

      if (timing->text)
        follow_marker (patching, &clip, timing);
      else if (timing->kind == ANIM_GWO_MOMENT)
        follow_moment (patching, &clip, timing);
      else
        follow_length (patching, &clip, timing);
    }
  add_commands (patching, &clip);
}

static void
add_lists (const Patching *patching)
{
  AnimPatch *patch = patching->patches[patching->commands_file];

  for (guint i = 0; patching->commands && i < patching->lists->len; i++)
    anim_patch_append (patch, patching->commands, patching->lists->pdata[i]);
  if (patching->commands || patching->lists->len == 0)
    return;
  g_ptr_array_add (patching->lists, NULL);

  g_autofree char *lists = g_strjoinv (", ", (char **) patching->lists->pdata);
  g_autofree char *group = dup_member (patching, "animation_commands", lists, FALSE);

  anim_patch_append (patch, &patching->config->trees[patching->commands_file]->root, group);
}

void
anim_gwo_patch_config (const AnimGwoConfig *config, AnimClipWriter *writer, GBytes **out_bytes)
{
  g_autoptr (GArray) timings = anim_gwo_list_timings (config);
  g_autoptr (GPtrArray) by_clip = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func (g_free);
  Patching patching = { config, writer, .done = done, lists,
                        config->trees[ANIM_GWO_SCRIPT] ? ANIM_GWO_SCRIPT : ANIM_GWO_RENDER };

  patching.commands = anim_gwo_config_find (config, "animation_commands", &patching.commands_file);
  for (int file = 0; file < ANIM_GWO_N_FILES; file++)
    patching.patches[file] = config->trees[file] ? anim_patch_new (config->trees[file]->bytes) : NULL;
  for (int i = 0; i < anim_library_count_clips (writer->library); i++)
    g_ptr_array_add (by_clip, g_ptr_array_new ());
  for (guint i = 0; i < timings->len; i++)
    g_ptr_array_add (by_clip->pdata[g_array_index (timings, AnimGwoTiming, i).clip],
                     &g_array_index (timings, AnimGwoTiming, i));
  for (int i = 0; i < anim_library_count_clips (writer->library); i++)
    if (anim_library_clip_is_edited (writer->library, i))
      follow_clip (&patching, i, by_clip->pdata[i]);
  add_lists (&patching);
  for (int file = 0; file < ANIM_GWO_N_FILES; file++)
    {
      out_bytes[file] = patching.patches[file] ? anim_patch_finish (patching.patches[file]) : NULL;
      g_clear_pointer (&patching.patches[file], anim_patch_free);
    }
}

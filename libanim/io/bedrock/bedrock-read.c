/* An animation file's clips. */
#include "base/error.h"
#include "io/bedrock/bedrock-private.h"

#include <glib/gi18n-lib.h>

#define ROUNDING 0.00011 /* seconds: exporters keep four decimals */

static const AnimChannel properties[] = {
  { "position", -1, 3, ANIM_SLOT_TRANSLATION, N_ ("Position") },
  { "rotation", -1, 3, ANIM_SLOT_ANGLES, N_ ("Rotation") },
  { "scale", -1, 3, ANIM_SLOT_SCALE, N_ ("Scale") },
};

typedef struct
{
  AnimClipReader *reader;
  AnimBedrock *file;
  BedrockBinder *binder;

  BedrockClip *clip; /* these are of the clip at hand */
  AnimClipDraft *draft;
  GHashTable *latest; /* a node and a channel, to the number of the clip's channel for them */
} Reading;

static void
channel_clear (gpointer channel)
{
  g_array_unref (((BedrockChannel *) channel)->keys);
}

static void
event_clear (gpointer event)
{
  g_free (((BedrockEvent *) event)->text);
}

static void
clip_clear (gpointer data)
{
  BedrockClip *clip = data;

  g_hash_table_unref (clip->bones);
  g_array_unref (clip->channels);
  g_array_unref (clip->events);
  g_array_unref (clip->faults);
}

void
anim_bedrock_free (AnimBedrock *file)
{
  g_clear_pointer (&file->tree, anim_literal_tree_free);
  g_array_unref (file->clips);
  g_free (file);
}

/* From the names of the members at that depth below a value. */
static void
collect_times (const AnimLiteral *value, int depth, GArray *times)
{
  double seconds = 0;

  for (guint i = 0; anim_literal_is (value, ANIM_LITERAL_TABLE) && i < value->count; i++)
    if (depth > 0)
      collect_times (&value->items[i], depth - 1, times);
    else if (bedrock_parse_number (value->items[i].name, &seconds) && seconds > 0 && isfinite (seconds))
      g_array_append_val (times, seconds);
}

static AnimRate
guess_rate (const AnimLiteral *clips)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < clips->count; i++)
    collect_times (anim_literal_get (&clips->items[i], "bones"), 2, times);
  return anim_rate_guess (times, ROUNDING);
}

static void
add_lasting_fault (Reading *self, AnimBedrockFaultKind kind, int node)
{
  bedrock_add_fault (self->clip->faults, kind,
                     (AnimSpot){ self->file->first_clip + (int) self->file->clips->len - 1, node, -1, -1 });
}

static void
warn_of_channel (Reading *self, const BedrockChannel *channel, const char *unknown)
{
  const char *property = channel->literal->name;

  if (unknown)
    anim_clip_reader_warn (self->reader, _ ("The interpolation “%s” is not known, so it is taken for linear"),
                           unknown);
  if (channel->has_bad_keys)
    anim_clip_reader_warn (
        self->reader,
        _ ("The %s of “%s” in “%s” has keys that are left out: each needs a time of its own, "
           "and one number or three"),
        property, channel->bone->name, self->clip->name);
  if (bedrock_find_molang (channel->keys))
    anim_clip_reader_warn (self->reader,
                           _ ("The %s of “%s” in “%s” uses Molang, which is kept but shown as the rest value"),
                           property, channel->bone->name, self->clip->name);
}

static gboolean
read_channel (Reading *self, BedrockChannel channel, GError **error)
{
  gpointer place = anim_channel_key (channel.node, channel.channel);
  guint earlier = GPOINTER_TO_UINT (g_hash_table_lookup (self->latest, place));
  const char *unknown = NULL;

  if (!anim_clip_reader_check_keys (self->reader, anim_literal_count (channel.literal), error))
    return FALSE;
  channel.keys = g_array_new (FALSE, FALSE, sizeof (BedrockKey));
  bedrock_channel_read_keys (&channel, self->file->rate, &unknown);
  warn_of_channel (self, &channel, unknown);
  g_hash_table_insert (self->latest, place,
                       GUINT_TO_POINTER (g_array_append_val (self->clip->channels, channel)->len));
  if (earlier > 0)
    {
      g_array_index (self->clip->channels, BedrockChannel, earlier - 1).is_replaced = TRUE;
      anim_clip_reader_warn (self->reader, _ ("“%s” has the %s of “%s” twice. The later is read"),
                             self->clip->name, channel.literal->name, channel.bone->name);
    }

  g_autoptr (GArray) keys = bedrock_keys_translate (channel.keys, self->file->rate, self->clip->loops);

  if (keys->len > 0
      && anim_time_compare (anim_key_array_get (keys, keys->len - 1)->time, self->draft->last) > 0)
    self->draft->last = anim_key_array_get (keys, keys->len - 1)->time;
  return anim_clip_reader_add_curve (self->reader, self->draft, channel.node, channel.channel, keys,
                                     (int) channel.keys->len, error);
}

static void
check_bone (Reading *self, const AnimLiteral *bone, const AnimNode *node)
{
  if (self->binder->has_model && bedrock_node_is_loose (node))
    {
      add_lasting_fault (self, ANIM_BEDROCK_NOT_IN_MODEL, node->index);
      anim_clip_reader_warn (self->reader, _ ("The model has no bone “%s”, so it is shown on its own"),
                             node->name);
    }
  if (g_hash_table_contains (self->binder->shared, node))
    add_lasting_fault (self, ANIM_BEDROCK_SHARED_NAME, node->index);
  if (anim_literal_get (bone, "relative_to"))
    {
      add_lasting_fault (self, ANIM_BEDROCK_RELATIVE_TO, node->index);
      anim_clip_reader_warn (self->reader, _ ("“%s” in “%s” has relative_to, which is kept but not applied"),
                             node->name, self->clip->name);
    }
}

static gboolean
read_bone (Reading *self, const AnimLiteral *bone, GError **error)
{
  g_autoptr (GArray) no_keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  AnimNode *node = bedrock_binder_provide (self->binder, bone->name, error);

  if (!node)
    return FALSE;
  check_bone (self, bone, node);
  for (const AnimChannel *property = properties; property < properties + G_N_ELEMENTS (properties); property++)
    {
      int channel = anim_rig_provide_channel (self->binder->rig, node, *property, error);

      if (channel < 0
          || (!g_hash_table_contains (self->clip->bones, GINT_TO_POINTER (node->index))
              && !anim_clip_reader_add_curve (self->reader, self->draft, node->index, channel, no_keys, 0,
                                              error)))
        return FALSE;
      for (guint i = 0; i < bone->count; i++)
        if (g_str_equal (bone->items[i].name, property->property)
            && !read_channel (self,
                              (BedrockChannel){ bone, &bone->items[i], node->index, channel,
                                                property->slot == ANIM_SLOT_SCALE },
                              error))
          return FALSE;
    }
  g_hash_table_insert (self->clip->bones, GINT_TO_POINTER (node->index), (gpointer) bone);
  return TRUE;
}

static void
read_playback (Reading *self)
{
  static const char *const ignored[] = { "anim_time_update", "blend_weight", "start_delay", "loop_delay" };
  const AnimLiteral *table = self->clip->literal;
  const AnimLiteral *length = anim_literal_get (table, "animation_length");
  double seconds = anim_literal_number (length, -1);

  if (anim_literal_is (length, ANIM_LITERAL_TEXT) && !bedrock_parse_number (length->text, &seconds))
    seconds = -1;
  if (seconds >= 0)
    self->draft->last = anim_time_from_seconds (seconds, self->file->rate, 0);
  else if (length)
    anim_clip_reader_warn (self->reader, _ ("The length of “%s” is no time, so it ends at its last key"),
                           self->clip->name);
  for (gsize i = 0; i < G_N_ELEMENTS (ignored); i++)
    if (anim_literal_get (table, ignored[i]))
      anim_clip_reader_warn (self->reader, _ ("“%s” has %s, which is kept but not applied"), self->clip->name,
                             ignored[i]);
  if (anim_literal_get (table, "anim_time_update"))
    add_lasting_fault (self, ANIM_BEDROCK_TIME_UPDATE, -1);
}

static AnimAfter
read_loop (const AnimLiteral *table)
{
  const AnimLiteral *loop = anim_literal_get (table, "loop");
  const char *word = anim_literal_text (loop, "");

  if (anim_literal_switch (loop, FALSE) || g_ascii_strcasecmp (word, "true") == 0
      || g_ascii_strcasecmp (word, "loop") == 0)
    return ANIM_AFTER_LOOP;
  return g_ascii_strcasecmp (word, "hold_on_last_frame") == 0 ? ANIM_AFTER_HOLD : ANIM_AFTER_NOTHING;
}

static gboolean
read_clip (Reading *self, const AnimLiteral *table, GError **error)
{
  const AnimLiteral *bones = anim_literal_get (table, "bones");

  if (table->type != ANIM_LITERAL_TABLE || (bones && bones->type != ANIM_LITERAL_TABLE))
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The clip “%s” is not an object with an object of bones"),
                      table->name);
  if (!(self->draft = anim_clip_reader_add_clip (self->reader, table->name, self->file->rate, error)))
    return FALSE;

  BedrockClip clip = { table,
                       table->name,
                       read_loop (table) == ANIM_AFTER_LOOP,
                       g_hash_table_new (NULL, NULL),
                       g_array_new (FALSE, FALSE, sizeof (BedrockChannel)),
                       g_array_new (FALSE, FALSE, sizeof (BedrockEvent)),
                       g_array_new (FALSE, FALSE, sizeof (AnimBedrockFault)) };

  g_array_set_clear_func (clip.channels, channel_clear);
  g_array_set_clear_func (clip.events, event_clear);
  g_array_append_val (self->file->clips, clip);
  self->clip = &g_array_index (self->file->clips, BedrockClip, self->file->clips->len - 1);
  self->draft->info.after = (int) read_loop (table);
  self->draft->info.range_rule = ANIM_RANGE_END;
  g_hash_table_remove_all (self->latest);
  for (guint i = 0; bones && i < bones->count; i++)
    if (bones->items[i].type != ANIM_LITERAL_TABLE)
      anim_clip_reader_warn (self->reader, _ ("The bone “%s” in “%s” is not an object, so it is left out"),
                             bones->items[i].name, table->name);
    else if (!read_bone (self, &bones->items[i], error))
      return FALSE;
  read_playback (self);
  return bedrock_read_events (self->reader, self->clip, self->draft, error);
}

/* The members of the objects that are some levels down. */
static gsize
count_members (const AnimLiteral *table, int levels)
{
  gsize count = 0;

  for (guint i = 0; anim_literal_is (table, ANIM_LITERAL_TABLE) && i < table->count; i++)
    count += levels > 0 ? count_members (&table->items[i], levels - 1) : 1;
  return count;
}

/* Before any is read, since each takes many times the room of its text. */
static gboolean
check_keys (AnimClipReader *reader, const AnimLiteral *clips, GError **error)
{
  gsize count = 0;

  for (guint i = 0; i < clips->count; i++)
    count += count_members (anim_literal_get (&clips->items[i], "bones"), 2);
  return anim_clip_reader_check_keys (reader, count, error);
}

static gboolean
read_clips (AnimClipReader *reader, AnimBedrock *file, GError **error)
{
  const AnimLiteral *clips = anim_literal_get (&file->tree->root, "animations");
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);
  g_auto (BedrockBinder) binder;
  Reading self = { reader, file, &binder, .latest = latest };

  bedrock_binder_init (&binder, reader->source->rig);
  if (!clips || clips->type != ANIM_LITERAL_TABLE)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("It has no object of Bedrock animations"));
  if (!check_keys (reader, clips, error))
    return FALSE;
  if (file->rate.num == 0)
    file->rate = guess_rate (clips);
  for (guint i = 0; i < clips->count; i++)
    if (!read_clip (&self, &clips->items[i], error))
      return FALSE;
  bedrock_binder_finish (&binder);
  return TRUE;
}

AnimBedrock *
anim_bedrock_read_clips (AnimClipReader *reader, const char *name, AnimRate rate, GError **error)
{
  g_autoptr (AnimBedrock) file = g_new (AnimBedrock, 1);

  *file = (AnimBedrock){ .rate = rate,
                         .first_clip = (int) reader->drafts->len,
                         .clips = g_array_new (FALSE, FALSE, sizeof (BedrockClip)) };
  g_array_set_clear_func (file->clips, clip_clear);
  if (!(file->tree = bedrock_load (reader, name, &file->name, error)))
    return NULL;
  if (read_clips (reader, file, error))
    return g_steal_pointer (&file);
  if (!g_str_equal (name, reader->source->main))
    anim_error_name_file (error, name);
  return NULL;
}

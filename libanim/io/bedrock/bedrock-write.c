/* Patching an animation file. */
#include "io/bedrock/bedrock-private.h"

#include <glib/gi18n-lib.h>

#define MOST_DECIMALS 12

static void
entry_clear (gpointer entry)
{
  g_free (((BedrockEntry *) entry)->text);
}

GArray *
bedrock_entries_new (void)
{
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (BedrockEntry));

  g_array_set_clear_func (entries, entry_clear);
  return entries;
}

/* With as few decimals as read back as the same time. */
static char *
dup_seconds (AnimTime time, AnimRate rate)
{
  AnimTime wanted = anim_time_from_seconds (anim_time_to_seconds (time), rate, 0);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (int decimals = 1; decimals <= MOST_DECIMALS; decimals++)
    {
      char format[16];

      g_snprintf (format, sizeof format, "%%.%df", decimals);
      g_ascii_formatd (digits, sizeof digits, format, anim_time_to_seconds (time));
      if (anim_time_compare (anim_time_from_seconds (g_ascii_strtod (digits, NULL), rate, 0), wanted) == 0)
        break;
    }
  return g_strdup (digits);
}

static char *
dup_member (BedrockWriter *self, const BedrockEntry *entry)
{
  g_autofree char *seconds = dup_seconds (entry->time, self->doc->rate);

  return g_strdup_printf ("\"%s\": %s", seconds, entry->text);
}

static char *
dup_deeper (BedrockWriter *self, const char *lead)
{
  return g_strconcat (lead, *lead ? self->indent : "", NULL);
}

char *
bedrock_dup_inner_lead (BedrockWriter *self, const AnimLiteral *table)
{
  return table->count > 0 ? anim_patch_dup_lead (self->patch, &table->items[table->count - 1]) : g_strdup ("");
}

char *
bedrock_dup_times (BedrockWriter *self, const char *lead, GArray *entries)
{
  g_autofree char *inner = dup_deeper (self, lead);
  GString *text = g_string_new ("{");

  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *member = dup_member (self, &g_array_index (entries, BedrockEntry, i));

      g_string_append_printf (text, "%s%s%s", i == 0 ? "" : *lead ? "," : ", ", inner, member);
    }
  return g_string_free (g_string_append_c (g_string_append (text, lead), '}'), FALSE);
}

/* A new member goes before the next in time, since GeckoLib takes them in the file's order. */
void
bedrock_patch_times (BedrockWriter *self, const AnimLiteral *table, GArray *entries)
{
  g_autofree gboolean *stays = g_new0 (gboolean, table->count + 1);
  guint waiting = 0;
  double seconds = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      const BedrockEntry *entry = &g_array_index (entries, BedrockEntry, i);

      if (!entry->member)
        continue;

      g_autofree char *lead = anim_patch_dup_lead (self->patch, entry->member);

      for (; waiting < i; waiting++)
        {
          g_autofree char *member = dup_member (self, &g_array_index (entries, BedrockEntry, waiting));
          g_autofree char *text = g_strconcat (member, ",", *lead ? lead : " ", NULL);

          anim_patch_splice (self->patch, entry->member->first, entry->member->first, text);
        }
      waiting++;
      stays[entry->member - table->items] = TRUE;
      if (entry->text)
        anim_patch_replace (self->patch, entry->member, entry->text);
    }
  for (; waiting < entries->len; waiting++)
    {
      g_autofree char *member = dup_member (self, &g_array_index (entries, BedrockEntry, waiting));

      anim_patch_append (self->patch, table, member);
    }
  for (guint i = 0; i < table->count; i++)
    if (!stays[i] && bedrock_parse_number (table->items[i].name, &seconds))
      anim_patch_remove (self->patch, table, &table->items[i]);
}

void
bedrock_begin_member (GString *object, const char *name)
{
  g_string_append (object, object->str[object->len - 1] == '{' ? "" : ", ");
  anim_string_append_json_text (object, name);
  g_string_append (object, ": ");
}

void
bedrock_copy_members (BedrockWriter *self, GString *object, const AnimLiteral *table, const char *const *but)
{
  for (guint i = 0; anim_literal_is (table, ANIM_LITERAL_TABLE) && i < table->count; i++)
    if (!g_strv_contains (but, table->items[i].name))
      {
        g_autofree char *source = anim_literal_dup_source (self->file->tree, &table->items[i]);

        bedrock_begin_member (object, table->items[i].name);
        g_string_append (object, source);
      }
}

static void
write_channel (BedrockWriter *self, const AnimClipChange *change, const BedrockChannel *old)
{
  const AnimLiteral *bone =
      old ? old->bone : g_hash_table_lookup (self->clip->bones, GINT_TO_POINTER (change->node->index));
  g_autoptr (GArray) entries = bedrock_plan_channel (self, change, old);
  const BedrockEntry *first = &g_array_index (entries, BedrockEntry, 0);
  double seconds = 0;

  if (old && !old->is_constant && old->literal->count > 0)
    {
      for (guint i = 0; i < old->literal->count; i++)
        if (!bedrock_parse_number (old->literal->items[i].name, &seconds))
          anim_patch_remove (self->patch, old->literal, &old->literal->items[i]);
      bedrock_patch_times (self, old->literal, entries);
      return;
    }

  g_autofree char *lead = bedrock_dup_inner_lead (self, bone);
  g_autofree char *text = entries->len == 1 && first->time.num == 0 && (!old || old->is_constant)
                              ? g_strdup (first->text)
                              : bedrock_dup_times (self, lead, entries);

  if (old)
    anim_patch_replace (self->patch, old->literal, text);
  else
    anim_patch_set_member (self->patch, bone, anim_node_get_channel (change->node, change->channel)->property,
                           text);
}

static void
write_channels (BedrockWriter *self)
{
  g_autoptr (GArray) changes = anim_clip_writer_list_changes (self->writer, self->index);
  g_autoptr (GHashTable) by_place = g_hash_table_new (NULL, NULL);
  g_autofree const BedrockChannel **olds = g_new0 (const BedrockChannel *, changes->len + 1);

  for (guint i = 0; i < changes->len; i++)
    {
      const AnimClipChange *change = &g_array_index (changes, AnimClipChange, i);

      g_hash_table_insert (by_place, anim_channel_key (change->node->index, change->channel),
                           GUINT_TO_POINTER (i + 1));
    }
  for (guint i = 0; i < self->clip->channels->len; i++)
    {
      const BedrockChannel *old = &g_array_index (self->clip->channels, BedrockChannel, i);
      guint number =
          GPOINTER_TO_UINT (g_hash_table_lookup (by_place, anim_channel_key (old->node, old->channel)));

      if (number > 0 && (old->is_replaced || !g_array_index (changes, AnimClipChange, number - 1).now))
        anim_patch_remove (self->patch, old->bone, old->literal);
      else if (number > 0)
        olds[number - 1] = old;
    }
  for (guint i = 0; i < changes->len; i++)
    if (g_array_index (changes, AnimClipChange, i).now)
      write_channel (self, &g_array_index (changes, AnimClipChange, i), olds[i]);
}

/* A clip without a length ends at its last key, and is given one when that is no longer so. */
static void
write_length (BedrockWriter *self)
{
  AnimDoc *before = anim_library_get_info (self->writer->library, self->index)->doc;
  const AnimLiteral *length = anim_literal_get (self->clip->literal, "animation_length");
  AnimTime last = anim_clip_get_last_time (self->doc);
  AnimTime said = length ? anim_clip_get_last_time (before)
                         : anim_clip_find_last_key (self->writer->library->source, self->doc, before->start);

  if (anim_time_compare (self->doc->start, before->start) != 0)
    anim_clip_writer_note (self->writer, _ ("“%s” still starts at 0, as every Bedrock clip does"),
                           self->clip->name);

  g_autofree char *seconds = dup_seconds (anim_clip_time_to_file (self->doc, last), self->doc->rate);

  if (anim_time_compare (last, said) != 0)
    anim_patch_set_member (self->patch, self->clip->literal, "animation_length", seconds);
}

void
anim_bedrock_write (AnimClipWriter *writer, const AnimBedrock *file, gboolean in_pack)
{
  g_autoptr (AnimPatch) patch = anim_patch_new (file->tree->bytes);
  g_autofree char *lead = anim_patch_dup_lead (patch, &file->tree->root.items[0]);
  BedrockWriter self = { writer, file, patch, in_pack, lead + (*lead != '\0') };

  for (guint i = 0; i < file->clips->len; i++)
    {
      self.index = file->first_clip + (int) i;
      self.clip = &g_array_index (file->clips, BedrockClip, i);
      self.doc = anim_library_get_clip (writer->library, self.index);
      if (!anim_library_clip_is_edited (writer->library, self.index))
        continue;
      write_channels (&self);
      write_length (&self);
      bedrock_write_events (&self);
    }

  g_autoptr (GBytes) bytes = anim_patch_finish (patch);

  anim_clip_writer_put (writer, file->name, bytes);
}

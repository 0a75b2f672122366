/* Writing the animations back: which track each edit belongs to, the range, and the baked buffers. */
#include "base/error.h"
#include "io/stf/stf-private.h"

#include <float.h>
#include <glib/gi18n-lib.h>

static GBytes *
sample (StfWriter *self, AnimCurve *curve, StfSamples kept)
{
  double first = trunc (self->range[0]);
  gsize count = (gsize) fmax (trunc (self->range[1] + 1) - first, 0);

  self->n_baked += 4 * count;
  if (self->n_baked > ANIM_MAX_CLIP_BYTES)
    return g_bytes_new (NULL, 0);

  guint32 *bits = g_new (guint32, count);

  for (gsize i = 0; i < count; i++)
    {
      double frame = first + (double) i;
      double value = frame >= kept.first && frame - kept.first < (double) kept.count
                         ? stf_samples_get (kept, (gsize) (frame - kept.first))
                         : anim_curve_evaluate (curve, anim_time_from_frames (frame, self->clip->rate)).v[0];
      float single = (float) CLAMP (value, -FLT_MAX, FLT_MAX);

      memcpy (&bits[i], &single, 4);
      bits[i] = GUINT32_TO_LE (bits[i]);
    }
  return g_bytes_new_take (bits, 4 * count);
}

/* Files of version 0.0 refer to a buffer by its ID, and later ones through the animation's list. */
static char *
add_buffer (StfWriter *self, GBytes *bytes)
{
  const AnimLiteral *root = &self->file->tree->root;
  const AnimLiteral *listed = anim_literal_get (self->clip->literal, "referenced_buffers");
  g_autoptr (GString) id = g_string_new (NULL);

  g_string_printf (id, "baked-%u", self->buffers->len);
  while (anim_literal_get (self->file->buffer_entries, id->str))
    g_string_append_c (id, '+');

  g_autofree char *entry = g_strdup_printf ("\"%s\": {\"type\": \"stf.buffer.included\", \"index\": %u}",
                                            id->str, self->buffers->len);
  char *quoted = g_strdup_printf ("\"%s\"", id->str);

  anim_patch_append (self->patch, anim_literal_get (root, "buffers"), entry);
  g_ptr_array_add (self->buffers, bytes);
  if (!anim_literal_get (anim_literal_get (root, "stf"), "version"))
    return quoted;
  g_ptr_array_add (self->new_buffers, quoted);
  return g_strdup_printf ("%u", anim_literal_count (listed) + self->new_buffers->len - 1);
}

char *
stf_writer_bake (StfWriter *self, const StfSubtrack *old, AnimCurve *curve, gboolean keeps)
{
  const AnimLiteral *listed = anim_literal_get (self->clip->literal, "referenced_buffers");

  if (!self->buffers
      || !anim_literal_is (anim_literal_get (&self->file->tree->root, "buffers"), ANIM_LITERAL_TABLE)
      || (listed && listed->type != ANIM_LITERAL_LIST))
    return NULL;

  GBytes *bytes = sample (
      self, curve, old && keeps ? stf_subtrack_get_samples (self->file, self->clip, old) : (StfSamples){ 0 });

  if (!old || old->buffer < 0 || self->uses[old->buffer] > 1)
    return add_buffer (self, bytes);
  g_bytes_unref (self->buffers->pdata[old->buffer]);
  self->buffers->pdata[old->buffer] = bytes;
  return NULL;
}

gboolean
stf_writer_has_new_range (StfWriter *self)
{
  return trunc (self->range[0]) != trunc (self->clip->range[0])
         || trunc (self->range[1] + 1) != trunc (self->clip->range[1] + 1);
}

/* Adds items to a list of the clip's, which it may lack. */
static void
extend_list (StfWriter *self, const char *name, GPtrArray *items)
{
  const AnimLiteral *list = anim_literal_get (self->clip->literal, name);
  g_autoptr (GString) text = g_string_new ("[");

  for (guint i = 0; i < items->len; i++)
    if (anim_literal_is (list, ANIM_LITERAL_LIST))
      anim_patch_append (self->patch, list, items->pdata[i]);
    else
      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", (char *) items->pdata[i]);
  if (text->len > 1)
    anim_patch_set_member (self->patch, self->clip->literal, name, g_string_append_c (text, ']')->str);
}

static void
write_range (StfWriter *self)
{
  const AnimLiteral *old = anim_literal_get (self->clip->literal, "range");
  const AnimTime ends[] = { self->doc->start, anim_clip_get_last_time (self->doc) };
  g_autoptr (GString) text = g_string_new (NULL);
  double said[2];

  for (int i = 0; i < 2; i++)
    {
      AnimTime time = anim_clip_time_to_file (self->doc, ends[i]);
      gboolean same =
          anim_time_compare (time, anim_time_from_frames (self->clip->range[i], self->clip->rate)) == 0;

      self->range[i] = same ? self->clip->range[i] : anim_time_to_frames (time, self->clip->rate);
      stf_append_number (g_string_append (text, i == 0 ? "[" : ", "), self->range[i]);
    }
  if (!anim_literal_numbers (old, said, 2) || said[0] != self->range[0] || said[1] != self->range[1])
    anim_patch_set_member (self->patch, self->clip->literal, "range", g_string_append_c (text, ']')->str);
}

/* Takes the track's own from waiting, which may be NULL. */
static const AnimClipChange **
take_changes (const StfTrack *track, GHashTable *waiting, gboolean *out_any)
{
  const AnimClipChange **changes = g_new0 (const AnimClipChange *, track->subtracks->len);

  *out_any = FALSE;
  for (guint c = 0; waiting && c < track->subtracks->len; c++)
    *out_any |= g_hash_table_steal_extended (
        waiting, anim_channel_key (track->node, g_array_index (track->subtracks, StfSubtrack, c).channel), NULL,
        (gpointer *) &changes[c]);
  return changes;
}

static void
note_rival (StfWriter *self, const StfTrack *track)
{
  const char *node = anim_rig_get_node (self->writer->library->source->rig, track->node)->name;

  if (track->is_baked)
    anim_clip_writer_note (
        self->writer,
        _ ("The edits to “%s” in “%s” go to its baked track. The author’s track is unchanged, "
           "and a new export would bake that again"),
        node, self->clip->name);
  else if (self->writer->library->source->options.values[ANIM_CLIP_AUTHORED] != 0 || !track->is_shown)
    anim_clip_writer_note (
        self->writer,
        _ ("The edits to “%s” in “%s” go to the author’s track. Its baked track, which players "
           "prefer, is unchanged"),
        node, self->clip->name);
}

/* A channel that the clip has no track for takes its target from a track of any clip. */
static void
add_tracks (StfWriter *self, GHashTable *waiting)
{
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_free);

  for (guint a = 0; a < self->file->clips->len && g_hash_table_size (waiting) > 0; a++)
    {
      GArray *tracks = g_array_index (self->file->clips, StfClip, a).tracks;

      for (guint i = 0; i < tracks->len; i++)
        {
          const StfTrack *like = &g_array_index (tracks, StfTrack, i);
          gboolean any = FALSE;
          g_autofree const AnimClipChange **changes = take_changes (like, waiting, &any);

          if (any)
            g_ptr_array_add (added, stf_dup_new_track (self, like, changes));
        }
    }
  extend_list (self, "tracks", added);
}

static void
write_clip (StfWriter *self)
{
  g_autoptr (GArray) all = anim_clip_writer_list_changes (self->writer, self->index);
  g_autoptr (GHashTable) waiting = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) new_buffers = g_ptr_array_new_with_free_func (g_free);

  self->new_buffers = new_buffers;
  write_range (self);
  for (guint i = 0; i < all->len; i++)
    {
      AnimClipChange *change = &g_array_index (all, AnimClipChange, i);

      g_hash_table_insert (waiting, anim_channel_key (change->node->index, change->channel), change);
    }
  for (guint i = 0; i < self->clip->tracks->len; i++)
    {
      const StfTrack *track = &g_array_index (self->clip->tracks, StfTrack, i);
      gboolean any = FALSE;
      g_autofree const AnimClipChange **changes = take_changes (track, track->is_shown ? waiting : NULL, &any);

      if (any || stf_writer_has_new_range (self))
        stf_write_track (self, track, changes);
      if (any && track->has_rival)
        note_rival (self, track);
    }
  add_tracks (self, waiting);
  extend_list (self, "referenced_buffers", new_buffers);
  self->new_buffers = NULL;
  if (self->doc->markers->len > 0)
    anim_clip_writer_note (self->writer, _ ("The markers of “%s” are left out, since STF has no events"),
                           self->clip->name);
}

static guint *
count_uses (const StfFile *file)
{
  guint *uses = g_new0 (guint, file->buffers ? file->buffers->len + 1 : 1);

  for (guint a = 0; a < file->clips->len; a++)
    {
      GArray *tracks = g_array_index (file->clips, StfClip, a).tracks;

      for (guint t = 0; t < tracks->len; t++)
        for (guint c = 0; c < g_array_index (tracks, StfTrack, t).subtracks->len; c++)
          {
            int buffer = g_array_index (g_array_index (tracks, StfTrack, t).subtracks, StfSubtrack, c).buffer;

            if (buffer >= 0)
              uses[buffer]++;
          }
    }
  return uses;
}

gboolean
stf_write (AnimClipWriter *writer, GError **error)
{
  const StfFile *file = writer->library->source->own;
  g_autoptr (AnimPatch) patch = anim_patch_new (file->tree->bytes);
  g_autoptr (GPtrArray) buffers =
      file->buffers ? g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref) : NULL;
  g_autofree guint *uses = count_uses (file);
  StfWriter self = { writer, file, patch, buffers, uses };

  for (guint i = 0; buffers && i < file->buffers->len; i++)
    g_ptr_array_add (buffers, g_bytes_ref (file->buffers->pdata[i]));
  for (self.index = 0; self.index < (int) file->clips->len; self.index++)
    {
      self.clip = &g_array_index (file->clips, StfClip, self.index);
      self.doc = anim_library_get_clip (writer->library, self.index);
      if (anim_library_clip_is_edited (writer->library, self.index))
        write_clip (&self);
    }
  if (self.n_baked > ANIM_MAX_CLIP_BYTES)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("Its baked samples would take more than %d MiB. Shorten the clips"),
                      (int) (ANIM_MAX_CLIP_BYTES >> 20));

  g_autoptr (GBytes) json = anim_patch_finish (patch);
  g_autoptr (GBytes) bytes = stf_file_pack (file, json, buffers);

  anim_clip_writer_put (writer, ((AnimSourceFile *) writer->library->source->files->pdata[0])->name, bytes);
  return TRUE;
}

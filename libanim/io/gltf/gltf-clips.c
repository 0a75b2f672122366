/* The file's animations as clips. */
#include "base/error.h"
#include "io/gltf/gltf-private.h"

#include <glib/gi18n-lib.h>

#define RATE_TOLERANCE 1e-4 /* seconds; some exporters round times to four places */

static const AnimChannel transforms[] = {
  { "translation", -1, 3, ANIM_SLOT_TRANSLATION, N_ ("Position") },
  { "rotation", -1, 4, ANIM_SLOT_QUATERNION, N_ ("Rotation"), .is_rotation = TRUE },
  { "scale", -1, 3, ANIM_SLOT_SCALE, N_ ("Scale") },
};

typedef struct
{
  AnimGltf *gltf;
  AnimClipReader *reader;
  AnimGltfClip clip;
  AnimClipDraft *draft;
  GHashTable *taken; /* the channels that the clip has so far */
} Reading;

static AnimRate
guess_rate (AnimGltf *gltf, AnimClipReader *reader)
{
  const AnimLiteral *animations = anim_gltf_get (gltf, "animations");
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) seconds = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint a = 0; a < anim_literal_count (animations); a++)
    {
      const AnimLiteral *samplers = anim_literal_get (&animations->items[a], "samplers");

      for (guint s = 0; s < anim_literal_count (samplers) && seconds->len < ANIM_MAX_CLIP_KEYS; s++)
        {
          const AnimLiteral *input = anim_gltf_follow (&samplers->items[s], "input", gltf->accessors);
          g_autofree AnimGltfNumbers *times = g_hash_table_add (seen, (gpointer) input)
                                                  ? anim_gltf_read_numbers (gltf, reader, input, 1, NULL)
                                                  : NULL;

          for (gsize i = 0; times && i < times->count; i++)
            if (times->values[i] > 0)
              g_array_append_val (seconds, times->values[i]);
        }
    }
  return anim_rate_guess (seconds, RATE_TOLERANCE);
}

AnimRate
anim_gltf_find_rate (AnimGltf *gltf, AnimClipReader *reader)
{
  const AnimLiteral *last = anim_literal_at (gltf->views, (gint64) anim_literal_count (gltf->views) - 1);
  const AnimLiteral *kept = anim_literal_get (anim_literal_get (last, "extras"), ANIM_GLTF_RATE_MEMBER);
  AnimRate rate;

  return anim_rate_parse (anim_literal_text (kept, ""), &rate, NULL) ? rate : guess_rate (gltf, reader);
}

/* The morph targets that both the file and the rig have. */
static int
count_weights (const AnimGltfNode *own, const AnimNode *node)
{
  return (int) node->rest->len - ANIM_SLOT_WEIGHTS == own->n_weights ? own->n_weights : 0;
}

/* A node that moves at all can be given keys on each of its properties. */
static gboolean
provide_channels (const Reading *reading, gint64 index, GError **error)
{
  AnimGltf *gltf = reading->gltf;
  AnimGltfNode *own = anim_gltf_get_node (gltf, index);
  AnimRig *rig = reading->reader->source->rig;
  AnimNode *node = anim_rig_get_node (rig, own->bound);
  const AnimLiteral *mesh = anim_gltf_follow (anim_literal_at (anim_gltf_get (gltf, "nodes"), index), "mesh",
                                              anim_gltf_get (gltf, "meshes"));
  const AnimLiteral *names = anim_literal_get (anim_literal_get (mesh, "extras"), "targetNames");

  own->is_moved = TRUE;
  if (!node->lens && !node->skin)
    node->figure = ANIM_FIGURE_JOINT;
  for (gsize i = 0; i < G_N_ELEMENTS (transforms); i++)
    if (anim_rig_provide_channel (rig, node, transforms[i], error) < 0)
      return FALSE;
  for (int i = 0; i < count_weights (own, node); i++)
    {
      g_autofree char *numbered = g_strdup_printf (_ ("Morph Target %d"), i + 1);
      AnimChannel weight = { "weights", i, own->n_weights, ANIM_SLOT_WEIGHTS + i,
                             anim_literal_text (anim_literal_at (names, i), numbered) };

      if (anim_rig_provide_channel (rig, node, weight, error) < 0)
        return FALSE;
    }
  return TRUE;
}

static void
add_fault (const Reading *reading, AnimGltfFaultKind kind, const AnimNode *node, int channel, double seconds)
{
  g_array_append_vals (reading->gltf->faults,
                       &(AnimGltfFault){ kind, reading->clip.clip, node->index, channel, seconds }, 1);
  if (kind != ANIM_GLTF_BAD_LENGTH)
    anim_clip_reader_warn (
        reading->reader,
        kind == ANIM_GLTF_TWICE ? _ ("“%s” has two channels for the %s of “%s”. Only the first is read")
                                : _ ("“%s” has faulty keys on the %s of “%s”. Those that make sense are read"),
        reading->draft->info.name, anim_node_get_channel (node, channel)->property, node->name);
}

static void
reach (AnimClipDraft *clip, const AnimGltfNumbers *times)
{
  double last = 0;

  for (gsize i = 0; times && i < times->count; i++)
    last = isfinite (times->values[i]) ? fmax (last, times->values[i]) : last;

  AnimTime time = anim_gltf_read_time (last, clip->rate);

  if (anim_time_compare (time, clip->last) > 0)
    clip->last = time;
}

/* The channels of morph targets follow each other. */
static gboolean
add_curves (const Reading *reading, const AnimGltfTrack *track, const AnimNode *node, int channel,
            GError **error)
{
  int count = anim_channel_count_components (anim_node_get_channel (node, channel));
  double seconds = 0;

  for (AnimGltfFaultKind kind = ANIM_GLTF_BAD_TIMES; kind <= ANIM_GLTF_BAD_LENGTH; kind++)
    if (anim_gltf_track_has_fault (track, kind, &seconds))
      {
        add_fault (reading, kind, node, channel, seconds);
        break;
      }
  for (int first = 0; first < track->width; first += count)
    {
      if (!anim_clip_reader_check_keys (reading->reader, track->times->count, error))
        return FALSE;

      g_autoptr (GArray) keys = anim_gltf_track_dup_keys (track, first, count, reading->draft->rate);

      if (!anim_clip_reader_add_curve (reading->reader, reading->draft, node->index, channel + first, keys,
                                       (int) track->times->count, error))
        return FALSE;
    }
  return TRUE;
}

static AnimGltfNumbers *
read_numbers (const Reading *reading, const AnimLiteral *sampler, const char *name, int width, GError **error)
{
  return anim_gltf_read_numbers (reading->gltf, reading->reader,
                                 anim_gltf_follow (sampler, name, reading->gltf->accessors), width, error);
}

static gboolean
read_sampler (const Reading *reading, const AnimLiteral *sampler, const AnimNode *node, int index,
              GError **error)
{
  const AnimChannel *channel = anim_node_get_channel (node, index);
  const char *mode = anim_literal_text (anim_literal_get (sampler, "interpolation"), "LINEAR");
  int count = anim_channel_count_components (channel);
  g_autofree AnimGltfNumbers *times = read_numbers (reading, sampler, "input", 1, error);
  g_autofree AnimGltfNumbers *values = times ? read_numbers (reading, sampler, "output", count, error) : NULL;

  if (!values)
    return FALSE;

  AnimGltfTrack track = {
    0, times, values, values->count * (gsize) count, channel->width, channel->is_rotation
  };

  while (anim_gltf_mode_names[track.mode] && g_ascii_strcasecmp (anim_gltf_mode_names[track.mode], mode) != 0)
    track.mode++;
  if (!anim_gltf_mode_names[track.mode])
    {
      anim_clip_reader_warn (reading->reader, _ ("The interpolation “%s” is unknown, and is read as linear"),
                             mode);
      track.mode = ANIM_GLTF_LINEAR;
    }
  reach (reading->draft, times);
  return add_curves (reading, &track, node, index, error);
}

static gboolean
read_channel (const Reading *reading, const AnimLiteral *literal, GError **error)
{
  const AnimLiteral *sampler =
      anim_gltf_follow (literal, "sampler", anim_literal_get (reading->clip.animation, "samplers"));
  const AnimLiteral *target = anim_literal_get (literal, "target");
  const char *path = anim_literal_text (anim_literal_get (target, "path"), "");
  gint64 index = anim_literal_index (anim_literal_get (target, "node"), reading->gltf->nodes->len);
  const AnimGltfNode *own = index >= 0 ? anim_gltf_get_node (reading->gltf, index) : NULL;
  const AnimNode *node = own ? anim_rig_get_node (reading->reader->source->rig, own->bound) : NULL;
  gboolean is_known = own && g_str_equal (path, "weights") && count_weights (own, node) > 0;

  for (gsize i = 0; own && i < G_N_ELEMENTS (transforms); i++)
    is_known |= g_str_equal (path, transforms[i].property);
  if (!is_known)
    {
      g_autofree AnimGltfNumbers *times = read_numbers (reading, sampler, "input", 1, NULL);

      reach (reading->draft, times);
      anim_clip_reader_warn (
          reading->reader,
          _ ("A “%s” channel of “%s” moves no node or morph target. It is kept, but not shown"), path,
          reading->draft->info.name);
      return TRUE;
    }
  if (!own->is_moved && !provide_channels (reading, index, error))
    return FALSE;

  int channel = anim_node_find_channel (node, path, g_str_equal (path, "weights") ? 0 : -1);

  if (g_hash_table_add (reading->taken, (gpointer) anim_node_get_channel (node, channel)))
    return read_sampler (reading, sampler, node, channel, error);
  add_fault (reading, ANIM_GLTF_TWICE, node, channel, 0);
  return TRUE;
}

static gboolean
is_compressed (const AnimGltf *gltf, const AnimLiteral *animation)
{
  const AnimLiteral *samplers = anim_literal_get (animation, "samplers");

  for (guint i = 0; i < anim_literal_count (samplers); i++)
    if (anim_gltf_is_compressed (gltf, anim_gltf_follow (&samplers->items[i], "input", gltf->accessors))
        || anim_gltf_is_compressed (gltf, anim_gltf_follow (&samplers->items[i], "output", gltf->accessors)))
      return TRUE;
  return FALSE;
}

static gboolean
read_clip (AnimGltf *gltf, AnimClipReader *reader, AnimGltfClip clip, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  const AnimLiteral *channels = anim_literal_get (clip.animation, "channels");
  AnimClipDraft *draft = anim_clip_reader_get_clip (reader, clip.clip);

  draft->info.range_rule = ANIM_RANGE_OF_KEYS;
  g_array_append_val (gltf->clips, clip);
  for (guint i = 0; i < anim_literal_count (channels); i++)
    if (!read_channel (&(Reading){ gltf, reader, clip, draft, taken }, &channels->items[i], error))
      {
        g_prefix_error (error, _ ("The clip “%s”: "), draft->info.name);
        return FALSE;
      }
  return TRUE;
}

gboolean
anim_gltf_read_clips (AnimGltf *gltf, AnimClipReader *reader, AnimRate rate, GError **error)
{
  const AnimLiteral *animations = anim_gltf_get (gltf, "animations");

  for (guint i = 0; i < anim_literal_count (animations); i++)
    {
      const AnimLiteral *animation = &animations->items[i];
      const char *given = anim_literal_text (anim_literal_get (animation, "name"), "");
      g_autofree char *name = *given ? g_strdup (given) : g_strdup_printf ("animation_%u", i);

      if (is_compressed (gltf, animation))
        {
          anim_clip_reader_warn (
              reader, _ ("The clip “%s” is compressed, and is not read. Export it without meshopt"), name);
          continue;
        }

      AnimGltfClip clip = { anim_clip_reader_count_clips (reader), animation };

      if (!anim_clip_reader_add_clip (reader, name, rate, error) || !read_clip (gltf, reader, clip, error))
        return FALSE;
    }
  return TRUE;
}

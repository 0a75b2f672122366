/* Nothing that the file has is renumbered or overwritten: new keys get accessors and bytes of their own. */
#include "io/gltf/gltf-private.h"
#include "io/patch.h"

struct AnimGltfEdit
{
  const AnimGltf *gltf;
  AnimPatch *patch;
  GString *data;
  AnimRate rate;
  GPtrArray *accessors; /* the text of each new one */
  GPtrArray *emptied;   /* the AnimLiteral of each animation to remove */

  /* Of the animation at hand. */
  const AnimLiteral *animation, *channels, *samplers;
  GHashTable *targets; /* a node and a path, to an array of the AnimLiteral of their channels */
  guint *users;        /* of each sampler, after one for channels that have none */
  GPtrArray *gone;     /* channels */
  guint n_channels, n_samplers;
};

AnimGltfEdit *
anim_gltf_edit_new (const AnimGltf *gltf)
{
  AnimGltfEdit *edit = g_new (AnimGltfEdit, 1);

  *edit = (AnimGltfEdit){ gltf,
                          anim_patch_new (gltf->tree->bytes),
                          g_string_new (NULL),
                          .accessors = g_ptr_array_new_with_free_func (g_free),
                          g_ptr_array_new (),
                          .targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify) g_ptr_array_unref),
                          .gone = g_ptr_array_new () };
  return edit;
}

void
anim_gltf_edit_free (AnimGltfEdit *edit)
{
  anim_patch_free (edit->patch);
  g_string_free (edit->data, TRUE);
  g_ptr_array_unref (edit->accessors);
  g_ptr_array_unref (edit->emptied);
  g_hash_table_unref (edit->targets);
  g_free (edit->users);
  g_ptr_array_unref (edit->gone);
  g_free (edit);
}

static gint64
sampler_of (const AnimGltfEdit *edit, const AnimLiteral *channel)
{
  return anim_literal_index (anim_literal_get (channel, "sampler"), anim_literal_count (edit->samplers));
}

/* Lends it. */
static GPtrArray *
provide_channels (AnimGltfEdit *edit, int node, const char *path)
{
  g_autofree char *key = g_strdup_printf ("%d %s", node, path);

  if (!g_hash_table_contains (edit->targets, key))
    g_hash_table_insert (edit->targets, g_strdup (key), g_ptr_array_new ());
  return g_hash_table_lookup (edit->targets, key);
}

void
anim_gltf_edit_begin (AnimGltfEdit *edit, const AnimLiteral *animation)
{
  edit->animation = animation;
  edit->channels = anim_literal_get (animation, "channels");
  edit->samplers = anim_literal_get (animation, "samplers");
  edit->n_channels = anim_literal_count (edit->channels);
  edit->n_samplers = anim_literal_count (edit->samplers);
  g_free (edit->users);
  edit->users = g_new0 (guint, edit->n_samplers + 1);
  g_hash_table_remove_all (edit->targets);
  for (guint i = 0; i < edit->n_channels; i++)
    {
      const AnimLiteral *channel = &edit->channels->items[i];
      const AnimLiteral *target = anim_literal_get (channel, "target");

      edit->users[sampler_of (edit, channel) + 1]++;
      g_ptr_array_add (provide_channels (edit,
                                         (int) anim_literal_index (anim_literal_get (target, "node"), G_MAXINT),
                                         anim_literal_text (anim_literal_get (target, "path"), "")),
                       (gpointer) channel);
    }
}

/* Gives its index as text. */
static char *
add_accessor (AnimGltfEdit *edit, GArray *floats, guint width, gboolean is_input)
{
  GString *text = g_string_new (NULL);

  g_string_printf (
      text,
      "{\"bufferView\":%u,\"byteOffset\":%" G_GSIZE_FORMAT ",\"componentType\":%d,\"count\":%u,\"type\":\"%s\"",
      anim_literal_count (edit->gltf->views), edit->data->len, ANIM_GLTF_FLOAT, floats->len / width,
      width == 1   ? "SCALAR"
      : width == 3 ? "VEC3"
                   : "VEC4");
  if (is_input)
    {
      anim_string_append_number (g_string_append (text, ",\"min\":["), g_array_index (floats, float, 0), FALSE);
      anim_string_append_number (g_string_append (text, "],\"max\":["),
                                 g_array_index (floats, float, floats->len - 1), FALSE);
      g_string_append_c (text, ']');
    }
  g_ptr_array_add (edit->accessors, g_string_free (g_string_append_c (text, '}'), FALSE));
  for (guint i = 0; i < floats->len; i++)
    {
      guint32 word = 0;

      memcpy (&word, &g_array_index (floats, float, i), sizeof word);
      word = GUINT32_TO_LE (word);
      g_string_append_len (edit->data, (const char *) &word, sizeof word);
    }
  return g_strdup_printf ("%u", anim_literal_count (edit->gltf->accessors) + edit->accessors->len - 1);
}

/* Changes old, or if that is NULL adds one. */
static void
put_sampler (AnimGltfEdit *edit, const AnimLiteral *old, const char *path, const AnimGltfSampler *sampler)
{
  guint width = g_str_equal (path, "weights") ? 1 : g_str_equal (path, "rotation") ? 4 : 3;
  g_autofree char *input = add_accessor (edit, sampler->times, 1, TRUE);
  g_autofree char *output = add_accessor (edit, sampler->values, width, FALSE);
  g_autofree char *mode = g_strdup_printf ("\"%s\"", anim_gltf_mode_names[sampler->mode]);
  g_autofree char *whole =
      g_strdup_printf ("{\"input\":%s,\"interpolation\":%s,\"output\":%s}", input, mode, output);

  if (!old)
    {
      anim_patch_append (edit->patch, edit->samplers, whole);
      edit->n_samplers++;
      return;
    }
  anim_patch_set_member (edit->patch, old, "input", input);
  anim_patch_set_member (edit->patch, old, "output", output);
  if (sampler->mode != ANIM_GLTF_LINEAR || anim_literal_get (old, "interpolation"))
    anim_patch_set_member (edit->patch, old, "interpolation", mode);
}

gboolean
anim_gltf_edit_set_channel (AnimGltfEdit *edit, int node, const char *path, const AnimGltfSampler *sampler)
{
  GPtrArray *channels = provide_channels (edit, node, path);
  const AnimLiteral *channel = channels->len > 0 ? channels->pdata[0] : NULL;
  gint64 old = sampler_of (edit, channel);
  gboolean is_own = old >= 0 && edit->users[old + 1] == 1;
  g_autofree char *index = g_strdup_printf ("%u", edit->n_samplers);
  g_autofree char *whole =
      g_strdup_printf ("{\"sampler\":%s,\"target\":{\"node\":%d,\"path\":\"%s\"}}", index, node, path);

  for (guint i = sampler ? 1 : 0; i < channels->len; i++, edit->n_channels--)
    g_ptr_array_add (edit->gone, channels->pdata[i]);
  if (sampler)
    put_sampler (edit, is_own ? &edit->samplers->items[old] : NULL, path, sampler);
  if (sampler && !channel)
    {
      anim_patch_append (edit->patch, edit->channels, whole);
      edit->n_channels++;
    }
  else if (sampler && !is_own)
    anim_patch_set_member (edit->patch, channel, "sampler", index);
  return channels->len > 1;
}

gboolean
anim_gltf_edit_end (AnimGltfEdit *edit)
{
  if (edit->n_channels == 0)
    g_ptr_array_add (edit->emptied, (gpointer) edit->animation);
  for (guint i = 0; edit->n_channels > 0 && i < edit->gone->len; i++)
    anim_patch_remove (edit->patch, edit->channels, edit->gone->pdata[i]);
  g_ptr_array_set_size (edit->gone, 0);
  return edit->n_channels > 0;
}

static void
append_to (AnimGltfEdit *edit, const char *name, const char *item)
{
  g_autofree char *list = g_strconcat ("[", item, "]", NULL);

  if (anim_gltf_get (edit->gltf, name))
    anim_patch_append (edit->patch, anim_gltf_get (edit->gltf, name), item);
  else
    anim_patch_set_member (edit->patch, &edit->gltf->tree->root, name, list);
}

static void
add_view (AnimGltfEdit *edit, guint buffer, gsize offset)
{
  g_autofree char *rate = anim_rate_to_string (edit->rate);
  g_autofree char *view =
      g_strdup_printf ("{\"buffer\":%u,\"byteOffset\":%" G_GSIZE_FORMAT ",\"byteLength\":%" G_GSIZE_FORMAT
                       ",\"extras\":{\"" ANIM_GLTF_RATE_MEMBER "\":\"%s\"}}",
                       buffer, offset, edit->data->len, rate);

  append_to (edit, "bufferViews", view);
}

static void
add_buffer (AnimGltfEdit *edit)
{
  g_autofree char *digits = g_base64_encode ((const guchar *) edit->data->str, edit->data->len);
  g_autofree char *buffer = g_strdup_printf ("{\"byteLength\":%" G_GSIZE_FORMAT
                                             ",\"uri\":\"data:application/octet-stream;base64,%s\"}",
                                             edit->data->len, digits);

  add_view (edit, anim_literal_count (edit->gltf->buffers), 0);
  append_to (edit, "buffers", buffer);
}

static GBytes *
extend_binary (AnimGltfEdit *edit, const AnimLiteral *buffer)
{
  GBytes *old = edit->gltf->binary;
  GString *binary = g_string_new_len (g_bytes_get_data (old, NULL), (gssize) g_bytes_get_size (old));

  while (binary->len % 4 != 0)
    g_string_append_c (binary, '\0');
  add_view (edit, 0, binary->len);
  g_string_append_len (binary, edit->data->str, (gssize) edit->data->len);

  g_autofree char *length = g_strdup_printf ("%" G_GSIZE_FORMAT, binary->len);

  anim_patch_set_member (edit->patch, buffer, "byteLength", length);
  return g_string_free_to_bytes (binary);
}

/* A list must not be empty. */
static void
remove_emptied (AnimGltfEdit *edit)
{
  const AnimLiteral *animations = anim_gltf_get (edit->gltf, "animations");

  if (edit->emptied->len == anim_literal_count (animations))
    anim_patch_remove (edit->patch, &edit->gltf->tree->root, animations);
  else
    for (guint i = 0; i < edit->emptied->len; i++)
      anim_patch_remove (edit->patch, animations, edit->emptied->pdata[i]);
}

GBytes *
anim_gltf_edit_finish (AnimGltfEdit *edit, AnimRate rate)
{
  const AnimGltf *gltf = edit->gltf;
  const AnimLiteral *first = anim_literal_at (gltf->buffers, 0);
  g_autoptr (GBytes) binary = NULL;

  edit->rate = rate;
  remove_emptied (edit);
  for (guint i = 0; i < edit->accessors->len; i++)
    anim_patch_append (edit->patch, gltf->accessors, edit->accessors->pdata[i]);
  if (edit->data->len > 0 && gltf->binary && anim_literal_is (first, ANIM_LITERAL_TABLE)
      && !anim_literal_get (first, "uri"))
    binary = extend_binary (edit, first);
  else if (edit->data->len > 0)
    add_buffer (edit);

  g_autoptr (GBytes) json = anim_patch_finish (edit->patch);

  return gltf->tail ? anim_gltf_join_chunks (json, binary ? binary : gltf->binary, gltf->tail)
                    : g_bytes_ref (json);
}

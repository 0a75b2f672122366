/* The binary container, and the references within its JSON. */
#include "base/error.h"
#include "io/stf/stf-private.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES 16
#define MOST_BUFFERS 4000000

static guint64
read_number (const guint8 *bytes, int size)
{
  guint64 number = 0;

  while (size-- > 0)
    number = number << 8 | bytes[size];
  return number;
}

static void
append_number (GByteArray *bytes, guint64 number, guint size)
{
  number = GUINT64_TO_LE (number);
  g_byte_array_append (bytes, (const guint8 *) &number, size);
}

static gboolean
fail_short (GError **error)
{
  return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("It is cut short: its header lists more data than it has"));
}

/* The JSON is the first of them. */
static gboolean
split_buffers (AnimClipReader *reader, StfFile *file, GError **error)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (file->bytes, &size);

  if (size < HEAD_BYTES)
    return fail_short (error);

  guint64 minor = read_number (data + 8, 4);
  guint64 count = read_number (data + 12, 4);

  if (minor >= 1 && minor <= 3)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                      _ ("It is in the STF of 2023 and 2024 (stf-unity), which is another format. Export it "
                         "again with a current STF exporter"));
  if (count == 0)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its header lists no JSON"));
  if (count > (size - HEAD_BYTES) / 8)
    return fail_short (error);
  if (count > MOST_BUFFERS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("It has more than the limit of %d buffers"), MOST_BUFFERS);
  if (read_number (data + 4, 4) != 0)
    anim_clip_reader_warn (reader, _ ("Its container is of version %u, and is read as version 0"),
                           (guint) read_number (data + 4, 4));
  file->buffers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  file->end = HEAD_BYTES + 8 * count;
  for (gsize i = 0; i < count; i++)
    {
      guint64 length = read_number (data + HEAD_BYTES + 8 * i, 8);

      if (length > size - file->end)
        return fail_short (error);
      g_ptr_array_add (file->buffers, g_bytes_new_from_bytes (file->bytes, file->end, length));
      file->end += length;
    }
  return TRUE;
}

static int
find_early_release (const AnimLiteral *root)
{
  const char *version =
      anim_literal_text (anim_literal_get (anim_literal_get (root, "stf"), "generator_version"), "");
  guint64 number = 0;

  return g_str_has_prefix (version, "0.0.")
                 && g_ascii_string_to_unsigned (version + 4, 10, 0, 999, &number, NULL)
             ? (int) number
             : -1;
}

static void
clip_clear (gpointer data)
{
  StfClip *clip = data;

  g_free (clip->name);
  g_array_unref (clip->tracks);
}

StfFile *
stf_file_new (AnimClipReader *reader, GBytes *bytes, GError **error)
{
  g_autoptr (StfFile) file = g_new (StfFile, 1);
  gboolean is_binary =
      g_bytes_get_size (bytes) >= 4 && memcmp (g_bytes_get_data (bytes, NULL), STF_MAGIC, 4) == 0;

  *file = (StfFile){ g_bytes_ref (bytes), .clips = g_array_new (FALSE, FALSE, sizeof (StfClip)) };
  g_array_set_clear_func (file->clips, clip_clear);
  if (is_binary && !split_buffers (reader, file, error))
    return NULL;

  g_autoptr (GBytes) json = is_binary ? g_ptr_array_steal_index (file->buffers, 0) : g_bytes_ref (bytes);

  if (!(file->tree = anim_literal_parse_json (json, error)))
    return NULL;

  const AnimLiteral *root = &file->tree->root;

  if (!anim_literal_is (anim_literal_get (root, "resources"), ANIM_LITERAL_TABLE)
      && !stf_is (root, "stf.animation"))
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its JSON has no STF resources"));
      return NULL;
    }
  file->resources = anim_literal_get (root, "resources");
  file->buffer_entries = anim_literal_get (root, "buffers");
  file->early_release = find_early_release (root);
  return g_steal_pointer (&file);
}

void
stf_file_free (StfFile *file)
{
  g_array_unref (file->clips);
  g_clear_pointer (&file->tree, anim_literal_tree_free);
  g_clear_pointer (&file->buffers, g_ptr_array_unref);
  g_bytes_unref (file->bytes);
  g_free (file);
}

static void
append_bytes (GByteArray *packed, GBytes *bytes)
{
  g_byte_array_append (packed, g_bytes_get_data (bytes, NULL), (guint) g_bytes_get_size (bytes));
}

GBytes *
stf_file_pack (const StfFile *file, GBytes *json, GPtrArray *buffers)
{
  gsize size = 0;
  const guint8 *old = g_bytes_get_data (file->bytes, &size);

  if (!buffers)
    return g_bytes_ref (json);

  GByteArray *packed = g_byte_array_append (g_byte_array_new (), old, HEAD_BYTES - 4);

  append_number (packed, buffers->len + 1, 4);
  append_number (packed, g_bytes_get_size (json), 8);
  for (guint i = 0; i < buffers->len; i++)
    append_number (packed, g_bytes_get_size (buffers->pdata[i]), 8);
  append_bytes (packed, json);
  for (guint i = 0; i < buffers->len; i++)
    append_bytes (packed, buffers->pdata[i]);
  return g_byte_array_free_to_bytes (g_byte_array_append (packed, old + file->end, (guint) (size - file->end)));
}

gboolean
stf_is (const AnimLiteral *resource, const char *type)
{
  return g_str_equal (anim_literal_text (anim_literal_get (resource, "type"), ""), type);
}

const char *
stf_get_label (const AnimLiteral *resource)
{
  const char *name = anim_literal_text (anim_literal_get (resource, "name"), "");

  return *name ? name : resource->name ? resource->name : "animation";
}

static const AnimLiteral *
follow (const AnimLiteral *by_id, const AnimLiteral *ids, const AnimLiteral *reference)
{
  const char *id = anim_literal_text (
      reference, anim_literal_text (anim_literal_at (ids, anim_literal_index (reference, G_MAXINT)), NULL));

  return anim_literal_get (by_id, id);
}

const AnimLiteral *
stf_follow (const StfFile *file, const AnimLiteral *owner, const AnimLiteral *reference, const char *type)
{
  const AnimLiteral *found =
      follow (file->resources, anim_literal_get (owner, "referenced_resources"), reference);

  return !type || stf_is (found, type) ? found : NULL;
}

int
stf_follow_buffer (const StfFile *file, const AnimLiteral *owner, const AnimLiteral *reference)
{
  const AnimLiteral *entry =
      follow (file->buffer_entries, anim_literal_get (owner, "referenced_buffers"), reference);

  if (!file->buffers || !stf_is (entry, "stf.buffer.included"))
    return -1;
  return (int) anim_literal_index (anim_literal_get (entry, "index"), file->buffers->len);
}

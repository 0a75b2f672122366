/* The container, and the buffers in and beside it. */
#include "base/error.h"
#include "io/gltf/gltf-private.h"

#include <glib/gi18n-lib.h>

#define HEADER_BYTES 12
#define CHUNK_HEADER_BYTES 8

static guint32
read_word (const guint8 *at)
{
  return at[0] | (guint32) at[1] << 8 | (guint32) at[2] << 16 | (guint32) at[3] << 24;
}

/* NULL if the chunk there is of another type, or does not fit. */
static GBytes *
take_chunk (GBytes *bytes, gsize end, const char *type, gsize *inout_at)
{
  const guint8 *chunk = (const guint8 *) g_bytes_get_data (bytes, NULL) + *inout_at;
  gsize room = end - *inout_at;

  if (room < CHUNK_HEADER_BYTES || memcmp (chunk + 4, type, 4) != 0
      || read_word (chunk) > room - CHUNK_HEADER_BYTES)
    return NULL;
  *inout_at += CHUNK_HEADER_BYTES + (gsize) read_word (chunk);
  return g_bytes_new_from_bytes (bytes, *inout_at - read_word (chunk), read_word (chunk));
}

static gboolean
fail_version (GError **error)
{
  return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("Only version 2 of glTF is read. Export it as glTF 2.0"));
}

/* Gives the JSON. */
static GBytes *
split_chunks (AnimGltf *gltf, GBytes *bytes, GError **error)
{
  gsize size = 0;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  gsize end = size >= HEADER_BYTES ? read_word (data + 8) : 0;
  gsize at = HEADER_BYTES;
  g_autoptr (GBytes) json = end >= at && end <= size ? take_chunk (bytes, end, "JSON", &at) : NULL;

  if (size >= HEADER_BYTES && read_word (data + 4) != 2)
    fail_version (error);
  else if (!json)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The GLB file is cut short, or its header is damaged"));
  else
    {
      gsize length = g_bytes_get_size (json);

      gltf->binary = take_chunk (bytes, end, "BIN", &at);
      gltf->tail = g_bytes_new_from_bytes (bytes, at, end - at);

      /* Some exporters pad it with zeros. */
      while (length > 0 && data[HEADER_BYTES + CHUNK_HEADER_BYTES + length - 1] == 0)
        length--;
      return g_bytes_new_from_bytes (json, 0, length);
    }
  return NULL;
}

static void
node_clear (gpointer node)
{
  g_free (((AnimGltfNode *) node)->name);
}

AnimGltf *
anim_gltf_parse (GBytes *bytes, const char *name, GError **error)
{
  g_autoptr (AnimGltf) gltf = g_new (AnimGltf, 1);
  gsize size = g_bytes_get_size (bytes);

  *gltf = (AnimGltf){ g_strdup (name),
                      .nodes = g_array_new (FALSE, FALSE, sizeof (AnimGltfNode)),
                      .clips = g_array_new (FALSE, FALSE, sizeof (AnimGltfClip)),
                      .faults = g_array_new (FALSE, FALSE, sizeof (AnimGltfFault)),
                      .loaded = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref),
                      .n_bytes = size };
  g_array_set_clear_func (gltf->nodes, node_clear);

  gboolean is_binary = size >= 4 && memcmp (g_bytes_get_data (bytes, NULL), "glTF", 4) == 0;
  g_autoptr (GBytes) json = is_binary ? split_chunks (gltf, bytes, error) : g_bytes_ref (bytes);

  gltf->tree = json ? anim_literal_parse_json (json, error) : NULL;
  if (!gltf->tree)
    return NULL;
  gltf->accessors = anim_gltf_get (gltf, "accessors");
  gltf->views = anim_gltf_get (gltf, "bufferViews");
  gltf->buffers = anim_gltf_get (gltf, "buffers");
  return g_steal_pointer (&gltf);
}

static gboolean
check_outline (const AnimGltf *gltf, GError **error)
{
  static const char *const lists[] = { "accessors", "animations", "buffers", "bufferViews", "meshes", "nodes" };
  const AnimLiteral *version = anim_literal_get (anim_gltf_get (gltf, "asset"), "version");

  if (!version)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("It is not glTF: it has no “asset” with a “version”"));
  if (floor (anim_literal_number (version, g_ascii_strtod (anim_literal_text (version, ""), NULL))) != 2)
    return fail_version (error);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    if (anim_gltf_get (gltf, lists[i]) && !anim_literal_is (anim_gltf_get (gltf, lists[i]), ANIM_LITERAL_LIST))
      return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its “%s” is not a list"), lists[i]);
  return TRUE;
}

AnimGltf *
anim_gltf_load (AnimClipReader *reader, const char *name, GError **error)
{
  GBytes *bytes = anim_clip_reader_load (reader, name, &name, error);
  g_autoptr (AnimGltf) gltf = bytes ? anim_gltf_parse (bytes, name, error) : NULL;

  return gltf && check_outline (gltf, error) ? g_steal_pointer (&gltf) : NULL;
}

void
anim_gltf_free (AnimGltf *gltf)
{
  g_free (gltf->name);
  g_clear_pointer (&gltf->tree, anim_literal_tree_free);
  g_array_unref (gltf->nodes);
  g_array_unref (gltf->clips);
  g_array_unref (gltf->faults);
  g_bytes_unref (gltf->binary);
  g_bytes_unref (gltf->tail);
  g_hash_table_unref (gltf->loaded);
  g_free (gltf);
}

static GBytes *
decode_data (const char *uri, GError **error)
{
  const char *mark = strstr (uri, ";base64,");
  gsize size = 0;
  guchar *data = mark ? g_base64_decode (mark + strlen (";base64,"), &size) : NULL;

  if (!mark)
    anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("One of its buffers is a data URI that is not in base64"));
  return mark ? g_bytes_new_take (data, size) : NULL;
}

static GBytes *
load_beside (AnimGltf *gltf, AnimClipReader *reader, const char *uri, GError **error)
{
  g_autofree char *plain = g_uri_unescape_string (uri, NULL);
  const char *slash = strrchr (gltf->name, '/');
  g_autofree char *folder = g_strndup (gltf->name, slash ? (gsize) (slash + 1 - gltf->name) : 0);
  g_autofree char *name = g_strconcat (folder, plain ? plain : uri, NULL);
  guint n_files = reader->source->files->len;

  if (*uri == '/' || g_uri_peek_scheme (uri))
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                 _ ("Its data is at “%s”, but only files in its own folder are read"), uri);
      return NULL;
    }

  GBytes *bytes = anim_clip_reader_load (reader, name, NULL, error);

  if (bytes && reader->source->files->len > n_files)
    gltf->n_bytes += g_bytes_get_size (bytes);
  return bytes ? g_bytes_ref (bytes) : NULL;
}

GBytes *
anim_gltf_load_buffer (AnimGltf *gltf, AnimClipReader *reader, const AnimLiteral *buffer, GError **error)
{
  GBytes *bytes = g_hash_table_lookup (gltf->loaded, buffer);
  const char *uri = anim_literal_text (anim_literal_get (buffer, "uri"), NULL);

  if (bytes)
    return bytes;
  if (uri)
    bytes = g_ascii_strncasecmp (uri, "data:", 5) == 0 ? decode_data (uri, error)
                                                       : load_beside (gltf, reader, uri, error);
  else if (buffer && buffer == anim_literal_at (gltf->buffers, 0) && gltf->binary)
    bytes = g_bytes_ref (gltf->binary);
  else
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("One of its buffers is missing or cut short"));
  if (bytes)
    g_hash_table_insert (gltf->loaded, (gpointer) buffer, bytes);
  return bytes;
}

static void
append_word (GString *file, gsize number)
{
  guint32 word = GUINT32_TO_LE ((guint32) number);

  g_string_append_len (file, (const char *) &word, sizeof word);
}

static void
append_chunk (GString *file, const char *type, GBytes *bytes, char padding)
{
  gsize size = g_bytes_get_size (bytes);

  append_word (file, (size + 3) / 4 * 4);
  g_string_append_len (file, type, 4);
  g_string_append_len (file, g_bytes_get_data (bytes, NULL), (gssize) size);
  while (file->len % 4 != 0)
    g_string_append_c (file, padding);
}

GBytes *
anim_gltf_join_chunks (GBytes *json, GBytes *binary, GBytes *tail)
{
  GString *file = g_string_new ("glTF");

  append_word (file, 2);
  append_word (file, 0);
  append_chunk (file, "JSON", json, ' ');
  if (binary)
    append_chunk (file, "BIN", binary, '\0');
  if (tail)
    g_string_append_len (file, g_bytes_get_data (tail, NULL), (gssize) g_bytes_get_size (tail));

  guint32 length = GUINT32_TO_LE ((guint32) file->len);

  memcpy (file->str + 8, &length, sizeof length);
  return g_string_free_to_bytes (file);
}

/* Images come from the file itself or from its folder, and never from the network. */
#include "base/error.h"
#include "io/fmtion/fmtion-private.h"
#include "io/image-file.h"

#include <glib/gi18n-lib.h>

#define MOST_PIXELS (4 * ANIM_MAX_IMAGE_PIXELS) /* of a scene's images together */

static GBytes *
decode_uri (const char *uri, GError **error)
{
  const char *comma = strchr (uri, ',');
  g_autofree char *head = comma ? g_ascii_strdown (uri, comma - uri) : NULL;
  g_autoptr (GBytes) text = comma ? g_uri_unescape_bytes (comma + 1, -1, NULL, NULL) : NULL;
  gsize size = 0;

  if (!comma)
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its data is missing"));
      return NULL;
    }
  if (!text) /* an SVG whose percent signs are its own */
    text = g_bytes_new (comma + 1, strlen (comma + 1));
  if (!g_str_has_suffix (head, ";base64") || g_bytes_get_size (text) == 0)
    return g_steal_pointer (&text);

  g_autofree char *digits = g_strndup (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  g_autofree char *padded =
      g_strconcat (digits, strchr (digits, '=') ? "" : &"==="[(strlen (digits) + 3) % 4], NULL);
  guchar *data = g_base64_decode (padded, &size);

  return g_bytes_new_take (data, size);
}

static GBytes *
fetch (FmtionReader *reader, const char *source, GError **error)
{
  if (g_ascii_strncasecmp (source, "data:", 5) == 0)
    return decode_uri (source, error);
  if (g_uri_peek_scheme (source) || g_str_has_prefix (source, "//") || !*source)
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                 *source ? _ ("Pegbar fetches nothing from the network") : _ ("It names no file"));
      return NULL;
    }

  const char *name = source + (*source == '/');
  g_autofree char *plain = g_uri_unescape_segment (name, name + strcspn (name, "?#"), NULL);
  GBytes *bytes =
      plain && !g_str_equal (plain, name) ? anim_clip_reader_load (reader->clips, plain, NULL, NULL) : NULL;

  bytes = bytes ? bytes : anim_clip_reader_load (reader->clips, name, NULL, error);
  return bytes ? g_bytes_ref (bytes) : NULL;
}

static const AnimLiteral *
find_asset (FmtionReader *reader, const char *id)
{
  for (FmtionItems each =
           fmtion_items (reader, anim_literal_get (&reader->file->tree->root, "assets"), "images");
       fmtion_next (reader, &each);)
    if (g_strcmp0 (fmtion_text (reader, each.item, "id", NULL), id) == 0)
      return each.item;
  return NULL;
}

AnimImage *
fmtion_load_image (FmtionReader *reader, const char *source)
{
  AnimImage *known = g_hash_table_lookup (reader->file->images, source);

  if (known)
    return known;

  const AnimLiteral *asset = find_asset (reader, source);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes =
      reader->error ? NULL : fetch (reader, fmtion_text (reader, asset, "src", source), &error);
  AnimImageDraft *image = bytes ? (AnimImageDraft *) anim_image_decode (bytes, &error) : NULL;

  if (error)
    fmtion_warn (reader, _ ("The image “%.60s” has a placeholder. %s"), source, error->message);
  if (!image)
    {
      image = anim_image_draft_new (NULL);
      image->size = (AnimPoint){ fmax (fmtion_number (reader, asset, "width", image->size.x), 1),
                                 fmax (fmtion_number (reader, asset, "height", image->size.y), 1) };
    }
  reader->n_pixels += image->pixels ? (gsize) (image->size.x * image->size.y) : 0;
  if (reader->n_pixels > MOST_PIXELS)
    fmtion_refuse (reader, _ ("A scene’s images can have at most %d million pixels in all"),
                   (int) (MOST_PIXELS >> 20));
  g_hash_table_insert (reader->file->images, g_strdup (source), image);
  return image;
}

#include "io/image-file.h"

#include "base/error.h"
#include "io/svg/svg.h"
#include "media/picture-decoder.h"
#include "pixel/surface-edit.h"

#include <glib/gi18n-lib.h>

static gboolean
is_markup (GBytes *bytes)
{
  gsize size = 0;
  const char *text = g_bytes_get_data (bytes, &size);
  gsize at = 0;

  while (at < size && text[at] && strchr (" \t\r\n\xef\xbb\xbf", text[at]))
    at++;
  return at < size && text[at] == '<';
}

static gboolean
read_shapes (AnimImageDraft *image, GError **error)
{
  g_autoptr (AnimSvg) svg =
      anim_svg_read (image->bytes, (AnimSvgOptions){ 0 }, &(AnimId){ ANIM_ROOT_ID }, error);

  if (!svg)
    return FALSE;
  image->shapes = anim_layer_ref (svg->root);
  image->size = (AnimPoint){ fmax (svg->size.x, 1e-3), fmax (svg->size.y, 1e-3) };
  return TRUE;
}

static gboolean
read_pixels (AnimImageDraft *image, GError **error)
{
  AnimPictureSize size = { 0 };
  g_autoptr (AnimSurface) surface = anim_picture_decode (image->bytes, "", NULL, &size, error);

  if (!surface)
    return FALSE;
  if (MAX (size.width, size.height) > ANIM_MAX_CANVAS
      || (gsize) size.width * size.height > ANIM_MAX_IMAGE_PIXELS)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("A shape’s image can be at most %d pixels a side, and %d million in all"),
                      ANIM_MAX_CANVAS, (int) (ANIM_MAX_IMAGE_PIXELS >> 20));

  g_autofree AnimPixel *row = g_new (AnimPixel, size.width);

  image->pixels = g_new (guint32, (gsize) size.width * size.height);
  image->size = (AnimPoint){ size.width, size.height };
  for (int y = 0; y < size.height; y++)
    {
      if (!anim_surface_read_area (surface, (AnimRect){ 0, y, size.width, 1 }, row, error))
        return FALSE;
      anim_pixels_to_argb (row, image->pixels + (gsize) y * size.width, (gsize) size.width);
    }
  return TRUE;
}

AnimContent *
anim_image_decode (GBytes *bytes, GError **error)
{
  AnimImageDraft *image = anim_image_draft_new (bytes);
  g_autoptr (AnimContent) own = &image->content;

  return (is_markup (bytes) ? read_shapes : read_pixels) (image, error) ? g_steal_pointer (&own) : NULL;
}

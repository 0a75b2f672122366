#include "doc/image.h"

#define PLACEHOLDER_SIZE 100

static void
image_clear (gpointer data)
{
  AnimImageDraft *image = data;

  g_bytes_unref (image->bytes);
  g_free (image->pixels);
  g_clear_pointer (&image->shapes, anim_layer_unref);
}

static const AnimContentType image_type = { "image", image_clear };

AnimImageDraft *
anim_image_draft_new (GBytes *bytes)
{
  AnimImageDraft *image = g_atomic_rc_box_new (AnimImageDraft);

  *image = (AnimImageDraft){ { &image_type },
                             bytes ? g_bytes_ref (bytes) : g_bytes_new_static ("", 0),
                             { PLACEHOLDER_SIZE, PLACEHOLDER_SIZE } };
  return image;
}

/* A picture that a shape shows, kept in the document. It never changes. */
#pragma once

#include "doc/layer.h"

#define ANIM_MAX_IMAGE_PIXELS ((gsize) 64 << 20)

typedef struct AnimImageData
{
  struct AnimContentData content;
  GBytes *bytes; /* its file; empty for one that is missing */
  AnimPoint size;

  /* At most one of these is set. With neither, a placeholder is drawn. */
  guint32 *pixels;   /* premultiplied sRGB, as Cairo has them */
  AnimLayer *shapes; /* a group, for an SVG */
} AnimImageDraft;

typedef const struct AnimImageData AnimImage;

/* A placeholder, which is freed as content. bytes may be NULL. */
AnimImageDraft *anim_image_draft_new (GBytes *bytes);

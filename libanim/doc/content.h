/* What a drawing holds in place of pixels, such as a deformation or a link to a file. It is keyed, cloned,
 * cycled and copied as any drawing is, and never changes. */
#pragma once

#include "base/geometry.h"
#include "curve/curve.h"

/* Names a layer or a drawing for the life of a document. */
typedef guint32 AnimId;

#define ANIM_NO_ID 0

typedef const struct AnimContentData AnimContent;

typedef struct
{
  const char *name;     /* of its element in files */
  GDestroyNotify clear; /* may be NULL */

  /* For content that holds ids: the same with new ones. NULL if copies can share it. */
  AnimContent *(*copy) (AnimContent *content, AnimId *inout_last_id);

  /* The same on a plane where every point has been multiplied by factor and then shifted. If this is NULL, the
   * content stays as it is. */
  AnimContent *(*rescale) (AnimContent *content, AnimPoint factor, AnimPoint shift);

  /* For content that drives a parameter in place of a curve; otherwise NULL. */
  AnimValue (*evaluate) (AnimContent *content, AnimTime time);
} AnimContentType;

/* The first member of each type's own struct, which is a g_atomic_rc_box. */
struct AnimContentData
{
  const AnimContentType *type;
};

/* These take NULL. */
static inline AnimContent *
anim_content_ref (AnimContent *content)
{
  return content ? g_atomic_rc_box_acquire ((gpointer) content) : NULL;
}

static inline void
anim_content_unref (AnimContent *content)
{
  if (content)
    g_atomic_rc_box_release_full ((gpointer) content, content->type->clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimContent, anim_content_unref)

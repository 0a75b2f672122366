/* Where paint goes, and the edit that puts it there. */
#pragma once

#include "doc/edit-keys.h"

/* What painting off a key does. */
typedef enum
{
  ANIM_AUTO_KEY_OFF,
  ANIM_AUTO_KEY_BLANK,
  ANIM_AUTO_KEY_COPY
} AnimAutoKey;

typedef struct
{
  AnimCursor at;
  AnimAutoKey auto_key;
  AnimSurface *surface; /* to paint on; owned */
  AnimPoint origin;     /* where the surface's origin lies on the canvas */
  gboolean alpha_locked;
} AnimPaintTarget;

/* Refuses with ANIM_ERROR_LOCKED, ANIM_ERROR_HIDDEN, ANIM_ERROR_NOT_SOLO or ANIM_ERROR_NO_KEY where there is a
 * remedy. */
gboolean anim_paint_target_init (AnimPaintTarget *target, AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key,
                                 GError **error);
void anim_paint_target_clear (AnimPaintTarget *target);

/* Makes surface the target's drawing, along with any key that takes: one edit, so one undo step. */
AnimDoc *anim_doc_put_surface (AnimDoc *doc, const AnimPaintTarget *target, AnimSurface *surface,
                               GError **error);

/* Empties every drawing that has one of the surfaces, locked or not, and adds a line naming each to out_names.
 */
AnimDoc *anim_doc_clear_surfaces (AnimDoc *doc, GPtrArray *surfaces, GPtrArray *out_names);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimPaintTarget, anim_paint_target_clear)

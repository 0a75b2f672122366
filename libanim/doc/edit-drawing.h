/* The edit that puts paint, or other content, on a drawing. */
#pragma once

#include "doc/edit-keys.h"
#include "doc/paint-target.h"

/* Makes surface the target's drawing, along with any key that takes: one edit, so one undo step. */
AnimDoc *anim_doc_put_surface (AnimDoc *doc, const AnimPaintTarget *target, AnimSurface *surface,
                               GError **error);

/* The same rules and edit for a kind whose drawings are not pixels. */
AnimDoc *anim_doc_put_content (AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key, AnimContent *content,
                               GError **error);

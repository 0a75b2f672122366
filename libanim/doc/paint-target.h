/* Where paint goes: which drawing, where it lies, and what limits a change to it. */
#pragma once

#include "doc/placement.h"
#include "doc/track.h"
#include "pixel/surface-edit.h"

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
  AnimId drawing;     /* that changes; ANIM_NO_ID if painting makes a new one */
  AnimMask *selected; /* the document's, and owned; NULL for everything */
  AnimRect canvas;    /* on the surface, to the nearest pixel */

  /* Owned, and NULL unless masks do more than move the layer. Then origin, selected and canvas are those of a
   * canvas that lies flat on the layer and covers what the real one shows, and points have to be located. */
  AnimPlacement *through;
  AnimPoint corner; /* of that canvas on the layer's plane */
} AnimPaintTarget;

/* Whether a change to its drawing at that frame needs a new key. */
gboolean anim_layer_is_off_key (AnimDoc *doc, AnimLayer *layer, int frame);

/* The layer that paint goes to. A transform mask hands it on to its layer, and a layer to the frame that has
 * been baked in its place. */
AnimId anim_doc_find_painted_layer (AnimDoc *doc, AnimCursor at);

/* Lends the layer at the cursor, or one around it, whose baked frame shows in its place; or NULL. */
AnimLayer *anim_doc_find_baked_over (AnimDoc *doc, AnimCursor at);

/* Refuses with ANIM_ERROR_LOCKED, ANIM_ERROR_HIDDEN, ANIM_ERROR_NOT_SOLO or ANIM_ERROR_NO_KEY where there is a
 * remedy. */
gboolean anim_paint_target_init (AnimPaintTarget *target, AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key,
                                 GError **error);
void anim_paint_target_clear (AnimPaintTarget *target);

/* The rules of keys, locks and visibility alone, for the layer at the cursor itself, whatever it holds. */
gboolean anim_paint_target_init_for_content (AnimPaintTarget *target, AnimDoc *doc, AnimCursor at,
                                             AnimAutoKey auto_key, GError **error);

/* For the key at index of a row of drawings, placed where its layer is at frame. */
gboolean anim_paint_target_init_on_key (AnimPaintTarget *target, AnimTrack track, int index, int frame,
                                        GError **error);

/* From the real canvas to the target's. FALSE where no part of the layer shows. */
gboolean anim_paint_target_locate (const AnimPaintTarget *target, AnimPoint place, AnimPoint *out_point);

/* The same for an array of AnimPoint, without the parts that cannot be located; and for a mask, which may be
 * NULL. */
GArray *anim_paint_target_locate_path (const AnimPaintTarget *target, GArray *points);
AnimMask *anim_paint_target_locate_mask (const AnimPaintTarget *target, AnimMask *mask);

/* Refuses, for that reason. */
gboolean anim_fail_to_locate (GError **error);

/* For edits that move pixels about: refuses unless the target's canvas is the real one. */
gboolean anim_paint_target_check_flat (const AnimPaintTarget *target, GError **error);

/* Whether the target is what its layer shows at frame. */
gboolean anim_paint_target_shows (const AnimPaintTarget *target, AnimDoc *doc, int frame);

/* Where its surface has anything, as far as an edit goes. May wait for the disk. */
gboolean anim_paint_target_read_extent (const AnimPaintTarget *target, AnimRect *out_extent, GError **error);

/* The part of an area of the surface that the selection leaves open to change. */
AnimRect anim_paint_target_limit (const AnimPaintTarget *target, AnimRect area);

/* Takes back as much of a change to one tile of the surface as is not selected. */
void anim_paint_target_confine (const AnimPaintTarget *target, AnimRect tile, const AnimPixel *before,
                                AnimPixel *after);

/* anim_surface_change on the target's surface, within the selection. While alpha is locked, only the colours
 * that func gives are kept. */
AnimSurface *anim_paint_target_change (const AnimPaintTarget *target, AnimRect area, AnimTileFunc func,
                                       gconstpointer data, AnimProgress *progress, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimPaintTarget, anim_paint_target_clear)

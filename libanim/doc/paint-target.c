#include "doc/paint-target.h"

#include "base/error.h"
#include "doc/edit-params.h"
#include "doc/edit-sheet.h"
#include "doc/shapes.h"
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

/* In pixels. */
#define PATH_STEP 3

gboolean
anim_layer_is_off_key (AnimDoc *doc, AnimLayer *layer, int frame)
{
  return anim_layer_is_animated (layer)
         && anim_track_find_key_to_change ((AnimTrack){ doc, layer, ANIM_DRAWINGS }, frame) < 0;
}

static gboolean
check_visible (AnimDoc *doc, AnimId layer, AnimTime time, GError **error)
{
  AnimPath path = anim_doc_find_path (doc, layer);
  gboolean solo = FALSE;

  for (int i = 0; i < path.length; i++)
    {
      if (anim_layer_get_visibility (path.layers[i], time) == 0)
        return anim_fail (error, ANIM_ERROR_HIDDEN, _ ("“%s” is hidden"), path.layers[i]->name);
      solo |= anim_layer_get_setting (path.layers[i], ANIM_PARAM_SOLO);
    }
  if (!solo && anim_doc_has_switch (doc, ANIM_PARAM_SOLO))
    return anim_fail (error, ANIM_ERROR_NOT_SOLO, _ ("This layer is hidden while another is solo"));
  return TRUE;
}

/* drawing is NULL for a blank. */
static void
place (AnimPaintTarget *target, AnimDoc *doc, AnimLayer *layer, AnimDrawing *drawing, int frame)
{
  AnimPoint origin = anim_doc_get_layer_origin (doc, layer->id, anim_doc_time_of (doc, frame));

  target->surface = drawing ? anim_surface_ref (drawing->surface) : anim_surface_new (ANIM_TRANSPARENT, NULL);
  target->origin = drawing ? (AnimPoint){ origin.x + drawing->x, origin.y + drawing->y } : origin;
  target->alpha_locked = anim_layer_locks_alpha (layer);
  target->selected = anim_mask_ref (doc->selected);
  target->canvas =
      (AnimRect){ -anim_nearest (target->origin.x), -anim_nearest (target->origin.y), doc->width, doc->height };
}

gboolean
anim_fail_to_locate (GError **error)
{
  return anim_fail (error, ANIM_ERROR_REFUSED,
                    _ ("The transform masks show no part of the layer there, so it cannot be painted"));
}

/* Moves a placed target to where the masks of its layer and of the groups around that show it. */
static gboolean
look_through_masks (AnimPaintTarget *target, AnimDoc *doc, int frame, GError **error)
{
  AnimTime time = anim_doc_time_of (doc, frame);
  g_autoptr (AnimPlacement) placement = anim_placement_new (doc, target->at.layer, time);
  AnimPoint origin = anim_doc_get_layer_origin (doc, target->at.layer, time);
  AnimPoint own = { round (target->origin.x - origin.x), round (target->origin.y - origin.y) };
  AnimRect view = { 0, 0, doc->width, doc->height };

  if (!anim_placement_is_move (placement, &origin))
    {
      view = anim_placement_find_source (placement, view);
      if (anim_rect_count (view) == 0)
        return anim_fail_to_locate (error);
      origin = (AnimPoint){ -view.x, -view.y };
      target->corner = (AnimPoint){ view.x, view.y };
      target->through = anim_placement_ref (placement);
    }
  target->origin = (AnimPoint){ origin.x + own.x, origin.y + own.y };
  target->canvas =
      (AnimRect){ -anim_nearest (target->origin.x), -anim_nearest (target->origin.y), view.width, view.height };
  anim_mask_unref (target->selected);
  target->selected = anim_paint_target_locate_mask (target, doc->selected);
  return TRUE;
}

gboolean
anim_paint_target_locate (const AnimPaintTarget *target, AnimPoint place, AnimPoint *out_point)
{
  if (target->through && !anim_placement_unmap (target->through, place, &place))
    return FALSE;
  *out_point = (AnimPoint){ place.x - target->corner.x, place.y - target->corner.y };
  return TRUE;
}

/* Masks may bend a straight side, so it is taken in short steps. */
GArray *
anim_paint_target_locate_path (const AnimPaintTarget *target, GArray *points)
{
  GArray *located = g_array_new (FALSE, FALSE, sizeof (AnimPoint));

  for (guint i = 0; i < points->len; i++)
    {
      AnimPoint from = g_array_index (points, AnimPoint, i > 0 ? i - 1 : 0);
      AnimPoint to = g_array_index (points, AnimPoint, i);
      int steps = target->through
                      ? (int) fmin (hypot (to.x - from.x, to.y - from.y) / PATH_STEP, ANIM_MAX_CANVAS) + 1
                      : 1;
      AnimPoint point;

      for (int step = steps - 1; step >= 0; step--)
        if (anim_paint_target_locate (target, anim_point_between (to, from, (double) step / steps), &point))
          g_array_append_val (located, point);
    }
  return located;
}

AnimMask *
anim_paint_target_locate_mask (const AnimPaintTarget *target, AnimMask *mask)
{
  if (!target->through || !mask)
    return anim_mask_ref (mask);
  return anim_placement_pull_mask (target->through, mask,
                                   (AnimRect){ (int) target->corner.x, (int) target->corner.y,
                                               target->canvas.width, target->canvas.height });
}

gboolean
anim_paint_target_check_flat (const AnimPaintTarget *target, GError **error)
{
  if (target->through)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("To move or paste pixels here, first hide the transform masks, or bake them"));
  return TRUE;
}

AnimId
anim_doc_find_painted_layer (AnimDoc *doc, AnimCursor at)
{
  AnimLayer *layer = anim_doc_get_layer (doc, at.layer);

  if (anim_layer_is_transform (layer) || (layer && layer->kind == &anim_kind_baked_frames))
    layer = anim_doc_get_parent (doc, at.layer);

  AnimLayer *baked = layer ? anim_layer_find_baked_mask (doc, layer, anim_doc_time_of (doc, at.frame)) : NULL;

  if (baked)
    return baked->id;
  return layer ? layer->id : at.layer;
}

AnimLayer *
anim_doc_find_baked_over (AnimDoc *doc, AnimCursor at)
{
  AnimPath path = anim_doc_find_path (doc, at.layer);

  for (int i = 1; i < path.length; i++)
    {
      AnimLayer *baked = anim_layer_find_baked_mask (doc, path.layers[i], anim_doc_time_of (doc, at.frame));
      guint own = 0;
      guint last = 0;

      if (baked && i + 1 == path.length)
        return path.layers[i];
      if (baked && g_ptr_array_find (path.layers[i]->children, path.layers[i + 1], &own)
          && g_ptr_array_find (path.layers[i]->children, baked, &last) && own < last)
        return path.layers[i];
    }
  return NULL;
}

/* Paint would not show under a baked frame. */
static gboolean
check_not_baked (AnimDoc *doc, AnimCursor at, GError **error)
{
  AnimLayer *baked = anim_doc_find_baked_over (doc, at);

  if (baked)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("“%s” is baked on this frame; choose it to paint on the baked drawing"), baked->name);
  return TRUE;
}

static gboolean
check_pixels (AnimLayer *layer, GError **error)
{
  if (layer && layer->kind == &anim_kind_vector)
    return anim_fail (error, ANIM_ERROR_NOT_PAINT, _ ("“%s” holds shapes, not pixels"), layer->name);
  if (layer && (layer->kind->exported_param || layer->kind->holder))
    return anim_fail (error, ANIM_ERROR_REFERENCE, _ ("“%s” is a reference, and its pixels cannot be changed"),
                      layer->name);
  if (layer && (layer->kind->content || layer->kind->is_strip))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” holds no pixels; choose a paint layer"), layer->name);
  return TRUE;
}

gboolean
anim_paint_target_init_for_content (AnimPaintTarget *target, AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key,
                                    GError **error)
{
  AnimLayer *layer = anim_doc_get_drawing_layer (doc, at.layer, error);
  AnimTime time = anim_doc_time_of (doc, at.frame);

  *target = (AnimPaintTarget){ .at = at, .auto_key = auto_key };
  if (!layer || !check_visible (doc, at.layer, time, error))
    return FALSE;

  gboolean off_key = anim_layer_is_off_key (doc, layer, at.frame);
  AnimDrawing *drawing = anim_sheet_get_drawing_at (layer->sheet, time);

  if (off_key && auto_key == ANIM_AUTO_KEY_OFF)
    return anim_fail (error, ANIM_ERROR_NO_KEY, _ ("No key on this frame"));
  /* A blank would have nothing to recolour. */
  if (off_key && anim_layer_locks_alpha (layer))
    target->auto_key = ANIM_AUTO_KEY_COPY;
  target->drawing = drawing && !off_key ? drawing->id : ANIM_NO_ID;
  place (target, doc, layer, off_key && target->auto_key == ANIM_AUTO_KEY_BLANK ? NULL : drawing, at.frame);
  return TRUE;
}

gboolean
anim_paint_target_init (AnimPaintTarget *target, AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key,
                        GError **error)
{
  *target = (AnimPaintTarget){ 0 };
  at.layer = anim_doc_find_painted_layer (doc, at);
  if (check_pixels (anim_doc_get_layer (doc, at.layer), error) && check_not_baked (doc, at, error)
      && anim_paint_target_init_for_content (target, doc, at, auto_key, error)
      && look_through_masks (target, doc, at.frame, error))
    return TRUE;
  anim_paint_target_clear (target);
  return FALSE;
}

gboolean
anim_paint_target_init_on_key (AnimPaintTarget *target, AnimTrack track, int index, int frame, GError **error)
{
  AnimLayer *layer = anim_doc_get_drawing_layer (track.doc, track.layer->id, error);
  const AnimKey *key = anim_sheet_get_key (track.layer->sheet, index);

  *target = (AnimPaintTarget){ .at = { anim_track_get_frame (track, index), track.layer->id },
                               .drawing = key->drawing };
  if (!layer || !check_pixels (layer, error) || !check_visible (track.doc, layer->id, key->head.time, error))
    return FALSE;
  place (target, track.doc, layer, anim_sheet_get_drawing (layer->sheet, key->drawing), frame);
  if (look_through_masks (target, track.doc, frame, error))
    return TRUE;
  anim_paint_target_clear (target);
  return FALSE;
}

gboolean
anim_paint_target_shows (const AnimPaintTarget *target, AnimDoc *doc, int frame)
{
  AnimLayer *layer = anim_doc_get_layer (doc, target->at.layer);
  AnimSheet *sheet = layer->sheet;
  int key = anim_sheet_find_key (sheet, anim_doc_time_of (doc, frame));

  if (layer->kind == &anim_kind_baked_frames
      && !anim_baked_mask_get_drawing (doc, layer, anim_doc_time_of (doc, frame)))
    return FALSE;
  if (target->drawing != ANIM_NO_ID)
    return key >= 0 && anim_sheet_get_key (sheet, key)->drawing == target->drawing;
  return key == anim_sheet_find_key (sheet, anim_doc_time_of (doc, target->at.frame));
}

gboolean
anim_paint_target_read_extent (const AnimPaintTarget *target, AnimRect *out_extent, GError **error)
{
  if (!anim_surface_read_extent (target->surface, out_extent, error))
    return FALSE;
  if (anim_surface_get_default_pixel (target->surface).a > 0)
    *out_extent = anim_rect_unite (*out_extent, target->canvas);
  return TRUE;
}

AnimRect
anim_paint_target_limit (const AnimPaintTarget *target, AnimRect area)
{
  if (!target->selected || target->selected->outside > 0)
    return area;
  return anim_rect_intersect (area,
                              anim_rect_shift (target->selected->bounds, target->canvas.x, target->canvas.y));
}

void
anim_paint_target_confine (const AnimPaintTarget *target, AnimRect tile, const AnimPixel *before,
                           AnimPixel *after)
{
  guint8 selected[ANIM_TILE_PIXELS];

  if (!target->selected)
    return;
  anim_mask_read (target->selected, anim_rect_shift (tile, -target->canvas.x, -target->canvas.y), selected);
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    if (selected[i] < 255)
      after[i] = anim_pixel_mix (before[i], after[i], anim_fixed_from_byte (selected[i]));
}

typedef struct
{
  const AnimPaintTarget *target;
  AnimTileFunc func;
  gconstpointer data;
} Change;

static gboolean
change_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Change *change = data;
  AnimPixel before[ANIM_TILE_PIXELS];

  memcpy (before, pixels, sizeof before);
  if (!change->func (tile, pixels, change->data, error))
    return FALSE;
  for (int i = 0; change->target->alpha_locked && i < ANIM_TILE_PIXELS; i++)
    pixels[i] = pixels[i].a > 0 ? anim_pixel_with_alpha (pixels[i], before[i].a) : before[i];
  anim_paint_target_confine (change->target, tile, before, pixels);
  return TRUE;
}

AnimSurface *
anim_paint_target_change (const AnimPaintTarget *target, AnimRect area, AnimTileFunc func, gconstpointer data,
                          AnimProgress *progress, GError **error)
{
  return anim_surface_change (target->surface, anim_paint_target_limit (target, area), change_tile,
                              &(Change){ target, func, data }, progress, error);
}

void
anim_paint_target_clear (AnimPaintTarget *target)
{
  g_clear_pointer (&target->surface, anim_surface_unref);
  g_clear_pointer (&target->selected, anim_mask_unref);
  g_clear_pointer (&target->through, anim_placement_unref);
}

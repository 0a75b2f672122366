/* A transform mask of Krita's does not see all of its layer. Whether that matters is found by rendering the
 * layer both ways. */
#include "doc/edit-layers.h"
#include "doc/kinds.h"
#include "io/kra/kra-writer.h"
#include "pixel/surface-edit.h"
#include "render/difference.h"

/* Of a paint layer it sees this part of the canvas's size beyond each edge, and of any other only the canvas.
 */
#define REACH 0.5

static gboolean
clear_inside (AnimRect tile, AnimPixel *pixels, gconstpointer area, GError **error)
{
  AnimRect part = anim_rect_shift (anim_rect_intersect (tile, *(const AnimRect *) area), -tile.x, -tile.y);

  for (int y = part.y; y < part.y + part.height; y++)
    anim_pixels_fill (pixels + y * ANIM_TILE_SIZE + part.x, part.width, ANIM_TRANSPARENT);
  return TRUE;
}

/* A mask that hides all but an area. NULL on failure. */
static AnimLayer *
window_new (KraWriter *writer, AnimRect area)
{
  AnimRect inside = { 0, 0, area.width, area.height };
  g_autoptr (AnimSurface) dark = anim_surface_new ((AnimPixel){ .a = ANIM_ONE }, NULL);
  g_autoptr (AnimSurface) surface =
      anim_surface_change (dark, inside, clear_inside, &inside, writer->progress, &writer->error);

  if (!surface)
    return NULL;

  AnimLayerDraft *mask = anim_layer_draft_new (&anim_kind_transparency_mask, ANIM_NO_ID, "");

  anim_layer_draft_take_still (
      mask, anim_drawing_new (anim_doc_draft_new_id (writer->scratch), "", surface, area.x, area.y));
  return anim_layer_draft_freeze (mask);
}

/* Consumes window, which may be NULL. */
static AnimLayer *
root_new (AnimLayer *layer, AnimPoint around, int index, AnimLayer *window)
{
  AnimLayerDraft *root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");
  AnimLayerDraft *shown = anim_layer_draft_new_from (layer);

  for (int p = 0; p < ANIM_N_COMMON_PARAMS; p++)
    if (p != ANIM_PARAM_OFFSET)
      anim_layer_draft_reset_param (shown, p);
  anim_layer_draft_map_param (shown, ANIM_PARAM_OFFSET, (AnimValue){ { 1, 1 } },
                              (AnimValue){ { around.x, around.y } });
  if (window)
    anim_layer_draft_take_child (shown, index, window);
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (shown));
  return anim_layer_draft_freeze (root);
}

gboolean
kra_sees_enough (KraWriter *writer, const KraNode *parent, AnimLayer *layer, int index, gboolean as_paint)
{
  AnimValue own = kra_layer_moves (layer) ? (AnimValue){ 0 } : layer->params[ANIM_PARAM_OFFSET].value;
  int across = as_paint ? (int) (REACH * writer->doc->width) : 0;
  int down = as_paint ? (int) (REACH * writer->doc->height) : 0;
  AnimRect seen = { -across - (int) (parent->origin.x + own.v[0]), -down - (int) (parent->origin.y + own.v[1]),
                    writer->doc->width + 2 * across, writer->doc->height + 2 * down };

  if (!anim_check_area (seen, NULL))
    return FALSE;

  AnimLayer *window = writer->error ? NULL : window_new (writer, seen);
  g_autoptr (AnimLayer) whole = root_new (layer, parent->origin, index, NULL);
  g_autoptr (AnimLayer) cut = root_new (layer, parent->origin, index, window);
  int frame = -1;

  if (window)
    anim_roots_find_difference (writer->doc, whole, cut, writer->n_frames, writer->progress, &frame,
                                &writer->error);
  return frame < 0;
}

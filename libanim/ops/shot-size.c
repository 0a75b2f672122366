#include "ops/shot-size.h"

#include "base/error.h"
#include "ops/cut-edges.h"
#include "pixel/surface-scale.h"

#include <glib/gi18n-lib.h>

const char *const anim_anchor_names[] = { "top-left", "top",         "top-right", "left",         "centre",
                                          "right",    "bottom-left", "bottom",    "bottom-right", NULL };
const char *const anim_resample_names[] = { "smooth", "nearest", NULL };

static gboolean
check_position (double x, double y, GError **error)
{
  if (fabs (x) > ANIM_MAX_COORDINATE || fabs (y) > ANIM_MAX_COORDINATE)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("That would put a drawing more than %d pixels from the canvas"), ANIM_MAX_COORDINATE);
  return TRUE;
}

static AnimDrawing *
rescale_content (AnimDrawing *old, AnimPoint factor, AnimPoint shift)
{
  if (!old->content->type->rescale)
    return anim_drawing_ref (old);

  g_autoptr (AnimContent) content = old->content->type->rescale (old->content, factor, shift);

  return anim_drawing_new_with_content (old->id, old->name, content);
}

AnimLayer *
anim_layer_new_shifted (AnimLayer *layer, int dx, int dy, GError **error)
{
  g_autoptr (AnimLayerDraft) draft = anim_layer_draft_new_from (layer);
  g_autoptr (AnimSheetDraft) sheet = layer->sheet ? anim_sheet_draft_new (layer->sheet) : NULL;

  if (layer->kind->rescale)
    layer->kind->rescale (draft, (AnimPoint){ 1, 1 }, (AnimPoint){ dx, dy });
  for (guint i = 0; sheet && i < layer->sheet->drawings->len; i++)
    {
      AnimDrawing *old = layer->sheet->drawings->pdata[i];

      if (!check_position (old->x + dx, old->y + dy, error))
        return NULL;
      anim_sheet_draft_take_drawing (
          sheet, old->content ? rescale_content (old, (AnimPoint){ 1, 1 }, (AnimPoint){ dx, dy })
                              : anim_drawing_new (old->id, old->name, old->surface, old->x + dx, old->y + dy));
    }
  if (sheet)
    anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (g_steal_pointer (&sheet)));
  g_ptr_array_set_size (draft->children, 0);
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *child = anim_layer_new_shifted (anim_layer_get_child (layer, i), dx, dy, error);

      if (!child)
        return NULL;
      anim_layer_draft_take_child (draft, -1, child);
    }
  return anim_layer_draft_freeze (g_steal_pointer (&draft));
}

/* Consumes root, which may be NULL for a failure, and selected. */
static AnimDoc *
with_size (AnimDoc *doc, int width, int height, AnimLayer *root, AnimMask *selected)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);

  anim_mask_unref (draft->selected);
  draft->selected = selected;
  draft->width = width;
  draft->height = height;
  if (!root)
    return NULL;
  anim_doc_draft_take_layer (draft, root);
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

AnimDoc *
anim_doc_reframe (AnimDoc *doc, AnimRect area, GError **error)
{
  if (!anim_doc_check_size (area.width, area.height, error) || !check_position (area.x, area.y, error))
    return NULL;
  if (area.x == 0 && area.y == 0 && area.width == doc->width && area.height == doc->height)
    return anim_doc_ref (doc);
  return with_size (doc, area.width, area.height, anim_layer_new_shifted (doc->root, -area.x, -area.y, error),
                    anim_mask_new_shifted (doc->selected, -area.x, -area.y));
}

AnimDoc *
anim_doc_resize_canvas (AnimDoc *doc, int width, int height, int anchor, GError **error)
{
  g_return_val_if_fail (anchor >= 0 && anchor < 9, NULL);
  if (!anim_doc_check_size (width, height, error))
    return NULL;
  /* Rounding towards zero makes growing and shrinking back cancel out. */
  return anim_doc_reframe (doc,
                           (AnimRect){ (doc->width - width) * (anchor % 3) / 2,
                                       (doc->height - height) * (anchor / 3) / 2, width, height },
                           error);
}

AnimDoc *
anim_work_crop_to_selection (AnimWork *work, gconstpointer unused, GError **error)
{
  AnimDoc *doc = work->doc;
  g_autofree guint8 *row = g_malloc ((gsize) doc->width);
  AnimRect area = { 0 };

  for (int y = 0; doc->selected && y < doc->height; y++)
    {
      int left = 0;
      int right = doc->width;

      anim_mask_read (doc->selected, (AnimRect){ 0, y, doc->width, 1 }, row);
      while (left < right && row[left] == 0)
        left++;
      while (left < right && row[right - 1] == 0)
        right--;
      area = anim_rect_unite (area, (AnimRect){ left, y, right - left, 1 });
    }
  if (area.width > 0)
    return anim_doc_reframe (doc, area, error);
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("Select the part of the canvas to crop to"));
  return NULL;
}

typedef struct
{
  AnimWork *work;
  AnimPoint factor;
  AnimResample resample;
  GHashTable *surfaces; /* those made so far, so that copies go on sharing their pixels */
} Scaling;

/* origin is where the layer lay on the canvas, and rest is what rounding has taken from its new offset. */
static AnimDrawing *
scale_drawing (const Scaling *job, AnimDrawing *old, AnimPoint origin, AnimPoint rest, GError **error)
{
  AnimDoc *doc = job->work->doc;
  AnimPoint exact = { old->x * job->factor.x + rest.x, old->y * job->factor.y + rest.y };

  if (!anim_progress_check (&job->work->progress, error) || !check_position (exact.x, exact.y, error))
    return NULL;
  if (old->content)
    {
      anim_progress_advance (&job->work->progress, 1);
      return rescale_content (old, job->factor, rest);
    }

  AnimSurfaceScale scale = { job->factor,
                             { exact.x - round (exact.x), exact.y - round (exact.y) },
                             job->resample };
  AnimRect canvas = { (int) -lround (origin.x + old->x), (int) -lround (origin.y + old->y), doc->width,
                      doc->height };
  g_autofree char *key = g_strdup_printf ("%p %ld %ld", (void *) old->surface, lround (scale.shift.x * 1024),
                                          lround (scale.shift.y * 1024));
  AnimSurface *surface = g_hash_table_lookup (job->surfaces, key);

  if (!surface && anim_surface_find_cut_edges (old->surface, canvas, &scale.within, error))
    {
      surface = anim_surface_scale (old->surface, &scale, &job->work->progress, error);
      if (surface)
        g_hash_table_insert (job->surfaces, g_steal_pointer (&key), surface);
    }
  anim_progress_advance (&job->work->progress, 1);
  return surface ? anim_drawing_new (old->id, old->name, surface, (int) round (exact.x), (int) round (exact.y))
                 : NULL;
}

/* Pixel art that moved by whole pixels would be blurred between them. */
static void
round_keys (AnimLayerDraft *layer, AnimCurve *before)
{
  AnimCurve *curve = layer->params[ANIM_PARAM_OFFSET].curve;
  g_autofree AnimCurveKey *keys = g_memdup2 (curve->keys, (gsize) curve->n_keys * sizeof *keys);

  for (int i = 0; i < curve->n_keys; i++)
    for (int c = 0; c < curve->n_components; c++)
      if (before->keys[i].value.v[c] == round (before->keys[i].value.v[c]))
        keys[i].value.v[c] = round (keys[i].value.v[c]);
  anim_layer_draft_take_curve (
      layer, ANIM_PARAM_OFFSET,
      anim_curve_new (curve->n_components, curve->time_tolerance, keys, curve->n_keys));
}

/* A still offset stays on whole pixels, so that the drawings are not resampled a second time on every frame.
 * What that leaves over is added to *rest. */
static gboolean
scale_offset (const Scaling *job, AnimLayerDraft *layer, AnimPoint *rest, GError **error)
{
  g_autoptr (AnimLayer) before = anim_layer_draft_freeze (anim_layer_draft_new_from (layer));
  const AnimParam *offset = &before->params[ANIM_PARAM_OFFSET];

  for (int i = 0; offset->curve && i < offset->curve->n_keys; i++)
    if (!check_position (offset->curve->keys[i].value.v[0] * job->factor.x,
                         offset->curve->keys[i].value.v[1] * job->factor.y, error))
      return FALSE;
  if (offset->curve)
    {
      anim_layer_draft_map_param (layer, ANIM_PARAM_OFFSET, (AnimValue){ { job->factor.x, job->factor.y } },
                                  (AnimValue){ 0 });
      if (job->resample == ANIM_RESAMPLE_PIXELS)
        round_keys (layer, offset->curve);
      return TRUE;
    }

  AnimPoint exact = { offset->value.v[0] * job->factor.x, offset->value.v[1] * job->factor.y };

  anim_layer_draft_set_value (layer, ANIM_PARAM_OFFSET, (AnimValue){ { round (exact.x), round (exact.y) } });
  *rest = (AnimPoint){ rest->x + exact.x - round (exact.x), rest->y + exact.y - round (exact.y) };
  return check_position (exact.x, exact.y, error);
}

static AnimLayer *
scale_layer (const Scaling *job, AnimLayer *layer, AnimPoint origin, AnimPoint rest, GError **error)
{
  g_autoptr (AnimLayerDraft) draft = anim_layer_draft_new_from (layer);
  g_autoptr (AnimSheetDraft) sheet = layer->sheet ? anim_sheet_draft_new (layer->sheet) : NULL;
  AnimValue offset = anim_layer_evaluate (layer, ANIM_PARAM_OFFSET, job->work->doc->start);

  origin = (AnimPoint){ origin.x + offset.v[0], origin.y + offset.v[1] };
  if (anim_kind_uses_param (layer->kind, ANIM_PARAM_OFFSET) && !scale_offset (job, draft, &rest, error))
    return NULL;
  if (layer->kind->rescale)
    layer->kind->rescale (draft, job->factor, rest);
  for (guint i = 0; sheet && i < layer->sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = scale_drawing (job, layer->sheet->drawings->pdata[i], origin, rest, error);

      if (!drawing)
        return NULL;
      anim_sheet_draft_take_drawing (sheet, drawing);
    }
  if (sheet)
    anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (g_steal_pointer (&sheet)));
  g_ptr_array_set_size (draft->children, 0);
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *child = scale_layer (job, anim_layer_get_child (layer, i), origin, rest, error);

      if (!child)
        return NULL;
      anim_layer_draft_take_child (draft, -1, child);
    }
  return anim_layer_draft_freeze (g_steal_pointer (&draft));
}

AnimDoc *
anim_work_scale_shot (AnimWork *work, gconstpointer scale, GError **error)
{
  const AnimShotScale *to = scale;
  AnimDoc *doc = work->doc;

  if (!anim_doc_check_size (to->width, to->height, error))
    return NULL;
  if (to->width == doc->width && to->height == doc->height)
    return anim_doc_ref (doc);

  g_autoptr (GHashTable) surfaces =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) anim_surface_unref);
  Scaling job = {
    work, { (double) to->width / doc->width, (double) to->height / doc->height }, to->resample, surfaces
  };

  anim_progress_start (&work->progress, anim_layer_count_drawings (doc->root));
  return with_size (doc, to->width, to->height,
                    scale_layer (&job, doc->root, (AnimPoint){ 0 }, (AnimPoint){ 0 }, error), NULL);
}

/* anim_work_move_to_layer, of transform.h. */
#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/track-edit.h"
#include "ops/transform.h"

#include <glib/gi18n-lib.h>

/* The pixels taken from one layer. */
typedef struct
{
  AnimWork *work;
  AnimDocDraft *doc;
  AnimLayer *source;
  GHashTable *lifted; /* AnimSurface, by the id of its drawing */
} Transfer;

static AnimSurface *
get_lifted (const Transfer *transfer, AnimId drawing)
{
  return g_hash_table_lookup (transfer->lifted, GUINT_TO_POINTER (drawing));
}

static gboolean
to_new_layer (const Transfer *transfer, GError **error)
{
  AnimLayer *source = transfer->source;
  g_autoptr (AnimLayerDraft) layer = anim_doc_draft_copy_layer (transfer->doc, source);
  g_autofree char *name = anim_doc_dup_unused_name (transfer->doc, source->name, FALSE);
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);

  sheet->animated = source->sheet->animated;
  for (guint i = 0; i < source->sheet->drawings->len; i++)
    {
      AnimDrawing *old = source->sheet->drawings->pdata[i];

      if (!get_lifted (transfer, old->id))
        continue;

      AnimId id = anim_doc_draft_new_id (transfer->doc);

      g_hash_table_insert (ids, GUINT_TO_POINTER (old->id), GUINT_TO_POINTER (id));
      anim_sheet_draft_take_drawing (
          sheet, anim_drawing_new (id, old->name, get_lifted (transfer, old->id), old->x, old->y));
    }
  for (int i = 0; i < anim_sheet_count_keys (source->sheet); i++)
    {
      AnimKey key = *anim_sheet_get_key (source->sheet, i);

      key.drawing = GPOINTER_TO_UINT (g_hash_table_lookup (ids, GUINT_TO_POINTER (key.drawing)));
      g_array_append_val (sheet->keys, key);
    }
  transfer->work->at.layer = layer->id;
  anim_layer_draft_set_name (layer, name);
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  if (layer->kind == &anim_kind_paint)
    anim_layer_draft_reset_param (layer, ANIM_PAINT_PARAM_DEFAULT_PIXEL);
  return anim_doc_draft_insert_layer (transfer->doc, layer, anim_doc_place_above (transfer->doc, source->id),
                                      error);
}

/* What the receiving layer is to show on one frame: a drawing of its own, and one that was lifted. */
typedef struct
{
  AnimId own, lifted;
  int x, y; /* of the lifted surface's origin, on the receiving layer */
} Pair;

static guint
hash_pair (gconstpointer data)
{
  const Pair *pair = data;

  return ((pair->own * 31 + pair->lifted) * 31 + (guint) pair->x) * 31 + (guint) pair->y;
}

static gboolean
equal_pairs (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Pair)) == 0;
}

static Pair
pair_at (const Transfer *transfer, AnimLayer *layer, int frame)
{
  AnimTime time = anim_doc_time_of (transfer->doc, frame);
  AnimDrawing *own = anim_sheet_get_drawing_at (layer->sheet, time);
  AnimDrawing *from = anim_sheet_get_drawing_at (transfer->source->sheet, time);

  if (!from || !get_lifted (transfer, from->id))
    return (Pair){ own ? own->id : ANIM_NO_ID };

  AnimPoint there = anim_doc_get_layer_origin (transfer->doc, transfer->source->id, time);
  AnimPoint here = anim_doc_get_layer_origin (transfer->doc, layer->id, time);

  return (Pair){ own ? own->id : ANIM_NO_ID, from->id, from->x + anim_nearest (there.x - here.x),
                 from->y + anim_nearest (there.y - here.y) };
}

typedef struct
{
  const Transfer *transfer;
  AnimLayer *layer;
  AnimSheetDraft *sheet;
  GHashTable *made; /* AnimId, by Pair */
  GHashTable *kept; /* the ids of drawings that may not be changed in place */
} Receiving;

static gboolean
find_drawing (Receiving *job, Pair pair, AnimId *out_id, GError **error)
{
  *out_id = pair.lifted ? GPOINTER_TO_UINT (g_hash_table_lookup (job->made, &pair)) : pair.own;
  if (*out_id || !pair.lifted)
    return TRUE;

  AnimDrawing *own = anim_sheet_get_drawing (job->layer->sheet, pair.own);
  g_autoptr (AnimSurface) base =
      own ? anim_surface_ref (own->surface) : anim_surface_new (ANIM_TRANSPARENT, NULL);
  int x = own ? own->x : pair.x;
  int y = own ? own->y : pair.y;
  g_autoptr (AnimSurface) both =
      anim_paint_target_lay (&(AnimPaintTarget){ .surface = base }, get_lifted (job->transfer, pair.lifted),
                             pair.x - x, pair.y - y, &job->transfer->work->progress, error);
  gboolean in_place = own && g_hash_table_add (job->kept, GUINT_TO_POINTER (own->id));
  g_autofree char *name = in_place ? g_strdup (own->name) : anim_sheet_new_drawing_name (job->sheet);

  if (!both)
    return FALSE;
  *out_id = in_place ? own->id : anim_doc_draft_new_id (job->transfer->doc);
  anim_sheet_draft_take_drawing (job->sheet, anim_drawing_new (*out_id, name, both, x, y));
  g_hash_table_insert (job->made, g_memdup2 (&pair, sizeof pair), GUINT_TO_POINTER (*out_id));
  return TRUE;
}

/* Gives the layer a key wherever the pair changes, up to the frame `last`. */
static gboolean
receive (Receiving *job, int last, GError **error)
{
  AnimDoc *doc = job->transfer->doc;
  AnimId showing = ANIM_NO_ID;

  for (int frame = 0; frame <= last; frame++)
    {
      AnimTime time = anim_doc_time_of (doc, frame);
      int index = anim_keys_find (anim_key_array_view (job->layer->sheet->keys), time);
      AnimKey *key = index >= 0 ? &g_array_index (job->sheet->keys, AnimKey, index) : NULL;
      AnimId id = ANIM_NO_ID;

      if (!find_drawing (job, pair_at (job->transfer, job->layer, frame), &id, error))
        return FALSE;
      if (key && anim_doc_frame_of (doc, key->head.time) == frame)
        {
          key->drawing = id;
          key->head.cycle = ANIM_CYCLE_NONE;
        }
      else if (id != showing)
        g_array_append_vals (job->sheet->keys, &(AnimKey){ { time }, id }, 1);
      showing = id;
    }
  return TRUE;
}

static gboolean
to_layer (const Transfer *transfer, AnimId id, GError **error)
{
  g_autoptr (AnimLayer) layer = anim_layer_ref (anim_doc_get_layer (transfer->doc, id));
  g_autoptr (AnimSheetDraft) sheet = anim_sheet_draft_new (layer->sheet);
  g_autoptr (GHashTable) made = g_hash_table_new_full (hash_pair, equal_pairs, g_free, NULL);
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  int last = (int) fmax (anim_doc_get_last_frame (transfer->doc), anim_doc_get_last_key_frame (transfer->doc));

  for (int frame = 0; frame <= last; frame++)
    {
      Pair pair = pair_at (transfer, layer, frame);

      if (!pair.lifted)
        g_hash_table_add (kept, GUINT_TO_POINTER (pair.own));
    }
  if (!receive (&(Receiving){ transfer, layer, sheet, made, kept }, last, error))
    return FALSE;
  if (!transfer->work->notice
      && (anim_sheet_has_cycle (layer->sheet) || anim_sheet_has_cycle (transfer->source->sheet)))
    transfer->work->notice =
        g_strdup_printf (_ ("On “%s”, the cycle has become keys up to the end of the shot"), layer->name);

  AnimLayerDraft *draft = anim_layer_draft_new_from (layer);

  if (!sheet->animated && sheet->keys->len > 1)
    {
      sheet->animated = TRUE;
      anim_layer_draft_set_number (draft, ANIM_PARAM_IN_TIMELINE, 1);
    }
  anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (g_steal_pointer (&sheet)));
  anim_doc_draft_take_layer (transfer->doc, anim_layer_draft_freeze (draft));
  transfer->work->at.layer = id;
  return TRUE;
}

/* The targets from first up to end are on one layer, and have been cleared in doc. */
static gboolean
transfer_layer (AnimWork *work, AnimDocDraft *doc, guint first, guint end, AnimId to, GError **error)
{
  const AnimPaintTarget *targets = (const AnimPaintTarget *) work->targets->data;
  g_autoptr (AnimLayer) source = anim_layer_ref (anim_doc_get_layer (doc, targets[first].at.layer));
  g_autoptr (GHashTable) lifted = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) anim_surface_unref);
  Transfer transfer = { work, doc, source, lifted };

  if (to != ANIM_NO_ID && anim_doc_get_layer (doc, to)->kind->content)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” holds no pixels; choose a paint layer"),
                      anim_doc_get_layer (doc, to)->name);
  if (source->id == to)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("The pixels are on “%s” already"), source->name);
  for (guint i = first; i < end; i++)
    {
      if (work->results->pdata[i] == targets[i].surface)
        continue;

      AnimSurface *surface = anim_paint_target_part (&targets[i], ANIM_PART_LIFTED, &work->progress, error);
      AnimId id =
          targets[i].drawing
              ? targets[i].drawing
              : anim_sheet_get_drawing_at (source->sheet, anim_doc_time_of (doc, targets[i].at.frame))->id;

      if (!surface)
        return FALSE;
      g_hash_table_insert (lifted, GUINT_TO_POINTER (id), surface);
    }
  if (g_hash_table_size (lifted) == 0)
    return TRUE;
  return to == ANIM_NO_ID ? to_new_layer (&transfer, error) : to_layer (&transfer, to, error);
}

static AnimSurface *
leave_backing (const AnimPaintTarget *target, gconstpointer unused, AnimProgress *progress, GError **error)
{
  return anim_paint_target_part (target, ANIM_PART_BACKING, progress, error);
}

AnimDoc *
anim_work_move_to_layer (AnimWork *work, gconstpointer layer, GError **error)
{
  AnimId to = *(const AnimId *) layer;

  if ((to != ANIM_NO_ID && !anim_doc_get_drawing_layer (work->doc, to, error))
      || !anim_work_list_targets (work, FALSE, error))
    return NULL;

  g_autoptr (AnimDoc) cleared = anim_work_change_drawings (work, leave_backing, NULL, error);

  if (cleared == work->doc)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("Nothing is drawn there to move"));
  if (!cleared || cleared == work->doc)
    return NULL;

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (cleared);
  const AnimPaintTarget *targets = (const AnimPaintTarget *) work->targets->data;

  for (guint first = 0, end = 0; first < work->targets->len; first = end)
    {
      while (end < work->targets->len && targets[end].at.layer == targets[first].at.layer)
        end++;
      if (!transfer_layer (work, draft, first, end, to, error))
        return NULL;
    }
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

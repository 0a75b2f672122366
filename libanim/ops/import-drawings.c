#include "ops/import-drawings.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/strip.h"
#include "ops/bake.h"
#include "render/flatten.h"

#include <glib/gi18n-lib.h>

/* A key, before its drawing is made. */
typedef struct
{
  int frame;
  AnimId drawing;
  gboolean is_new;
} Exposure;

/* They are counted from the bar's first frame in the range. A picture that stays is held, and one that comes
 * back is a clone. */
static GArray *
list_exposures (AnimDocDraft *doc, AnimLayer *layer, int every, int *out_n_drawings)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  GArray *exposures = g_array_new (FALSE, FALSE, sizeof (Exposure));
  AnimStrip strip = anim_layer_get_strip (layer, doc->rate);
  AnimId shown = ANIM_NO_ID;
  int start = 0;
  int end = 0;

  anim_strip_get_frames (&strip, doc->rate, &start, &end);
  for (int frame = MAX (start, anim_doc_get_first_frame (doc));
       frame <= anim_doc_get_last_frame (doc) && g_hash_table_size (ids) <= ANIM_MAX_BAKED_DRAWINGS;
       frame += every)
    {
      if (frame >= end && strip.after == ANIM_AFTER_NOTHING)
        break;

      g_autoptr (AnimPlan) plan = anim_plan_new_of_picture (doc, layer, frame);
      Exposure next = { frame, GPOINTER_TO_UINT (g_hash_table_lookup (ids, &plan->key)) };

      next.is_new = next.drawing == ANIM_NO_ID;
      if (next.is_new)
        next.drawing = anim_doc_draft_new_id (doc);
      g_hash_table_insert (ids, g_memdup2 (&plan->key, sizeof plan->key), GUINT_TO_POINTER (next.drawing));
      if (next.drawing != shown)
        g_array_append_val (exposures, next);
      shown = next.drawing;
    }
  if (shown != ANIM_NO_ID && strip.after == ANIM_AFTER_NOTHING && end <= anim_doc_get_last_frame (doc))
    g_array_append_vals (exposures, &(Exposure){ end }, 1);
  *out_n_drawings = (int) g_hash_table_size (ids);
  return exposures;
}

static AnimSheet *
sheet_new (AnimWork *work, AnimLayer *layer, GArray *exposures, GError **error)
{
  g_autoptr (AnimSheetDraft) sheet = anim_sheet_draft_new (NULL);

  sheet->animated = TRUE;
  anim_progress_start (&work->progress, (int) exposures->len);
  for (guint i = 0; i < exposures->len; i++, anim_progress_advance (&work->progress, 1))
    {
      Exposure exposure = g_array_index (exposures, Exposure, i);

      g_array_append_vals (sheet->keys,
                           &(AnimKey){ { anim_doc_time_of (work->doc, exposure.frame) }, exposure.drawing }, 1);
      if (!exposure.is_new)
        continue;

      /* No two pictures of a video share a tile, so there is nothing for a flattener to remember. */
      g_autoptr (AnimFlattener) flattener = anim_flattener_new ();
      g_autoptr (AnimPlan) plan = anim_plan_new_of_picture (work->doc, layer, exposure.frame);
      g_autofree char *name = g_strdup_printf ("%u", sheet->drawings->len + 1);
      AnimDrawing *drawing = anim_progress_check (&work->progress, error)
                                 ? anim_flattener_draw (flattener, plan, exposure.drawing, name, error)
                                 : NULL;

      if (!drawing)
        return NULL;
      anim_sheet_draft_take_drawing (sheet, drawing);
    }
  return anim_sheet_draft_freeze (g_steal_pointer (&sheet));
}

static AnimLayerDraft *
paint_layer_new (AnimDocDraft *doc, AnimLayer *reference, AnimSheet *sheet)
{
  g_autofree char *stem = g_strdup_printf (_ ("%s drawings"), reference->name);
  g_autofree char *name = anim_doc_dup_unused_name (doc, stem, FALSE);
  AnimLayerDraft *paint = anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), name);

  for (int param = ANIM_PARAM_BLEND; param < ANIM_N_COMMON_PARAMS; param++)
    if (param != ANIM_PARAM_OPACITY)
      anim_layer_draft_copy_param (paint, reference, param);
  anim_layer_draft_set_number (paint, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_take_sheet (paint, sheet);
  return paint;
}

AnimDoc *
anim_work_import_drawings (AnimWork *work, gconstpointer every, GError **error)
{
  AnimLayer *layer = anim_doc_get_layer (work->doc, work->at.layer);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (work->doc);
  int n_drawings = 0;

  if (!layer || layer->kind != &anim_kind_reference)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("Choose a reference to import drawings from"));
      return NULL;
    }

  g_autoptr (GArray) exposures =
      list_exposures (draft, layer, CLAMP (*(const int *) every, 1, ANIM_MAX_FRAME), &n_drawings);

  if (n_drawings == 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” shows nothing in the playback range"), layer->name);
      return NULL;
    }

  AnimSheet *sheet =
      anim_reference_check_baking (layer, n_drawings, error) ? sheet_new (work, layer, exposures, error) : NULL;
  g_autoptr (AnimLayerDraft) paint = sheet ? paint_layer_new (draft, layer, sheet) : NULL;

  if (!paint || !anim_doc_draft_insert_layer (draft, paint, anim_doc_place_above (draft, layer->id), error))
    return NULL;

  AnimLayerDraft *hidden = anim_layer_draft_new_from (layer);

  anim_layer_draft_set_number (hidden, ANIM_PARAM_VISIBLE, FALSE);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (hidden));
  work->at.layer = paint->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

#include "ops/work.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

AnimWork *
anim_work_new (AnimDoc *doc, AnimCursor at, const AnimSelection *keys, AnimAutoKey auto_key)
{
  AnimWork *work = g_new (AnimWork, 1);

  *work =
      (AnimWork){ anim_doc_ref (doc), at, keys ? anim_selection_copy (keys) : anim_selection_new (), auto_key };
  return work;
}

void
anim_work_free (AnimWork *work)
{
  anim_doc_unref (work->doc);
  anim_selection_free (work->keys);
  g_clear_pointer (&work->targets, g_array_unref);
  g_clear_pointer (&work->results, g_ptr_array_unref);
  g_free (work->notice);
  g_free (work);
}

void
anim_work_tell (AnimWork *work, const char *format, ...)
{
  g_autofree char *earlier = work->notice;
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *sentence = g_strdup_vprintf (format, arguments);

  va_end (arguments);
  work->notice = earlier ? g_strjoin (" ", earlier, sentence, NULL) : g_steal_pointer (&sentence);
}

static gboolean
list_selected (AnimWork *work, gboolean adds_paint, GError **error)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < work->keys->keys->len; i++)
    {
      const AnimKeyRef *ref = &g_array_index (work->keys->keys, AnimKeyRef, i);
      AnimTrack track = anim_doc_get_track (work->doc, ref->layer, ref->param);
      int index = ref->param == ANIM_DRAWINGS ? anim_key_ref_find (ref, track) : -1;
      const AnimKey *key = index >= 0 ? anim_sheet_get_key (track.layer->sheet, index) : NULL;
      AnimPaintTarget target;

      if (!key || key->head.cycle
          || (key->drawing ? !g_hash_table_add (listed, GUINT_TO_POINTER (key->drawing)) : !adds_paint))
        continue;
      if (!anim_paint_target_init_on_key (&target, track, index, work->at.frame, error))
        return FALSE;
      g_array_append_val (work->targets, target);
    }
  return TRUE;
}

static void
empty_targets (AnimWork *work)
{
  g_clear_pointer (&work->targets, g_array_unref);
  work->targets = g_array_new (FALSE, FALSE, sizeof (AnimPaintTarget));
  g_array_set_clear_func (work->targets, (GDestroyNotify) anim_paint_target_clear);
}

gboolean
anim_work_list_targets (AnimWork *work, gboolean adds_paint, GError **error)
{
  AnimPaintTarget target;

  empty_targets (work);
  if (anim_selection_count_drawing_keys (work->keys) > 1)
    return list_selected (work, adds_paint, error);
  if (!anim_paint_target_init (&target, work->doc, work->at,
                               work->auto_key && !adds_paint ? ANIM_AUTO_KEY_COPY : work->auto_key, error))
    return FALSE;
  g_array_append_val (work->targets, target);
  return TRUE;
}

static gboolean
list_member (AnimWork *work, AnimLayer *layer, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  AnimPaintTarget target;

  if (anim_paint_target_init (&target, work->doc, (AnimCursor){ work->at.frame, layer->id },
                              work->auto_key ? ANIM_AUTO_KEY_COPY : ANIM_AUTO_KEY_OFF, &refusal))
    g_array_append_val (work->targets, target);
  /* The usual remedies would be applied to the group. */
  else if (refusal->code == ANIM_ERROR_NO_KEY)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("“%s” has no key on this frame. Add one, or turn on auto-key"), layer->name);
  else if (refusal->code != ANIM_ERROR_HIDDEN && refusal->code != ANIM_ERROR_NOT_SOLO)
    return anim_fail (error, ANIM_ERROR_REFUSED, "%s", refusal->message);
  return TRUE;
}

gboolean
anim_work_list_targets_to_move (AnimWork *work, GError **error)
{
  AnimLayer *group = anim_doc_get_layer (work->doc, work->at.layer);

  if (!group || group->sheet || !group->kind->has_children
      || anim_selection_count_drawing_keys (work->keys) > 1)
    return anim_work_list_targets (work, FALSE, error);

  g_autoptr (GPtrArray) layers = anim_layer_list_tree (group);

  empty_targets (work);
  for (guint i = 1; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (layer->sheet && anim_sheet_get_drawing_at (layer->sheet, anim_doc_time_of (work->doc, work->at.frame))
          && !list_member (work, layer, error))
        return FALSE;
    }
  return work->targets->len > 0
         || anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” shows no drawing on this frame"), group->name);
}

static AnimDoc *
put_results (AnimWork *work, AnimDoc *onto, GError **error)
{
  AnimDoc *doc = anim_doc_ref (onto);

  for (guint i = 0; doc && i < work->targets->len; i++)
    {
      const AnimPaintTarget *target = &g_array_index (work->targets, AnimPaintTarget, i);

      if (work->results->pdata[i] != target->surface)
        {
          g_autoptr (AnimDoc) earlier = doc;

          doc = anim_doc_put_surface (earlier, target, work->results->pdata[i], error);
        }
    }
  return doc;
}

AnimDoc *
anim_work_change_drawings (AnimWork *work, AnimDrawingFunc func, gconstpointer data, GError **error)
{
  g_return_val_if_fail (work->targets && !work->results, NULL);

  work->results = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_surface_unref);
  anim_progress_start (&work->progress, work->targets->len > 1 ? (int) work->targets->len : 0);
  for (guint i = 0; i < work->targets->len; i++)
    {
      AnimSurface *surface =
          anim_progress_check (&work->progress, error)
              ? func (&g_array_index (work->targets, AnimPaintTarget, i), data, &work->progress, error)
              : NULL;

      if (!surface)
        return NULL;
      g_ptr_array_add (work->results, surface);
      anim_progress_advance (&work->progress, 1);
    }
  return put_results (work, work->doc, error);
}

AnimDoc *
anim_work_carry_over (AnimWork *work, AnimDoc *edited, AnimDoc *current, GError **error)
{
  g_autoptr (AnimDoc) doc = work->results ? put_results (work, current, error) : anim_doc_ref (current);

  if (!doc || edited->selected == work->doc->selected)
    return g_steal_pointer (&doc);
  return anim_doc_with_selected (doc, edited->selected);
}

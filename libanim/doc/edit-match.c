#include "doc/edit-match.h"

#include "base/error.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>

/* The index of the key at exactly that time, or -1. */
static int
find_twin (AnimSheet *sheet, AnimTime time)
{
  int index = anim_keys_find (anim_key_array_view (sheet->keys), time);

  return index >= 0 && anim_time_compare (anim_sheet_get_key (sheet, index)->head.time, time) == 0 ? index : -1;
}

/* From each of the model's drawings to one that sheet shows along with it. */
static GHashTable *
pair_drawings (AnimSheet *sheet, AnimSheet *model)
{
  GHashTable *pairs = g_hash_table_new (NULL, NULL);

  for (int i = anim_sheet_count_keys (model); i-- > 0;)
    {
      const AnimKey *key = anim_sheet_get_key (model, i);
      int twin = find_twin (sheet, key->head.time);

      if (twin >= 0 && anim_sheet_get_key (sheet, twin)->drawing)
        g_hash_table_insert (pairs, GUINT_TO_POINTER (key->drawing),
                             GUINT_TO_POINTER (anim_sheet_get_key (sheet, twin)->drawing));
    }
  return pairs;
}

/* Blanks cannot be clones, so those share an empty drawing. */
static AnimId
find_partner (AnimTrackEdit *edit, GHashTable *pairs, AnimSheet *model, AnimId drawing)
{
  if (!drawing || anim_sheet_count_uses (model, drawing) < 2 || edit->before.layer->kind->content)
    return ANIM_NO_ID;

  AnimId partner = GPOINTER_TO_UINT (g_hash_table_lookup (pairs, GUINT_TO_POINTER (drawing)));

  if (partner)
    return partner;

  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autofree char *name = anim_sheet_new_drawing_name (edit->sheet);

  partner = anim_doc_draft_new_id (edit->doc);
  anim_sheet_draft_take_drawing (edit->sheet, anim_drawing_new (partner, name, empty, 0, 0));
  g_hash_table_insert (pairs, GUINT_TO_POINTER (drawing), GUINT_TO_POINTER (partner));
  return partner;
}

/* Gives whether it changed anything. */
static gboolean
match (AnimTrackEdit *edit, AnimSheet *model)
{
  AnimSheet *before = edit->before.layer->sheet;
  g_autoptr (GHashTable) pairs = pair_drawings (before, model);
  gboolean changed = !before->animated;

  for (int i = 0; i < anim_sheet_count_keys (model); i++)
    {
      const AnimKey *key = anim_sheet_get_key (model, i);
      int twin = find_twin (before, key->head.time);
      AnimKey own = twin >= 0 ? *anim_sheet_get_key (before, twin) : (AnimKey){ key->head };

      own.head.starts_run |= key->head.starts_run;
      if (!own.drawing && !own.head.cycle)
        own.drawing = find_partner (edit, pairs, model, key->drawing);
      changed |= twin < 0 || own.drawing != anim_sheet_get_key (before, twin)->drawing;
      g_array_append_val (edit->keys, own);
    }
  return changed;
}

AnimDoc *
anim_doc_match_keys (AnimDoc *doc, AnimId layer, AnimId model, GError **error)
{
  AnimLayer *own = anim_doc_get_drawing_layer (doc, layer, error);
  AnimLayer *other = anim_doc_get_layer (doc, model);

  if (!own)
    return NULL;
  if (!other || other == own || !anim_layer_is_animated (other))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no other animated layer to take keys from"));
      return NULL;
    }

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  AnimTrackEdit edit = anim_track_edit_begin (draft, (AnimTrack){ doc, own, ANIM_DRAWINGS });
  gboolean changed = match (&edit, other->sheet);

  if (!anim_track_edit_end (&edit, NULL, error))
    return NULL;
  if (changed)
    return anim_doc_draft_freeze (g_steal_pointer (&draft));
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has all the keys of “%s” already"), own->name, other->name);
  return NULL;
}

AnimId
anim_doc_find_animated_neighbour (AnimDoc *doc, AnimId layer)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  AnimId found = ANIM_NO_ID;
  gboolean passed = FALSE;

  for (guint i = 1; i < layers->len && !(passed && found); i++)
    {
      AnimLayer *other = layers->pdata[i];

      passed |= other->id == layer;
      if (other->id != layer && anim_layer_is_animated (other))
        found = other->id;
    }
  return found;
}

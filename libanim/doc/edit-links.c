#include "doc/edit-links.h"

#include "base/error.h"
#include "base/path.h"
#include "doc/file-layer.h"
#include "doc/track.h"

#include <glib/gi18n-lib.h>

static AnimId
provide_drawing (AnimSheetDraft *sheet, AnimDocDraft *doc, const char *path)
{
  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimLink *link = anim_drawing_get_link (sheet->drawings->pdata[i]);

      if (link && g_str_equal (anim_linked_file_get_path (link->file), path))
        return ((AnimDrawing *) sheet->drawings->pdata[i])->id;
    }

  g_autoptr (AnimContent) link = anim_link_new (path, NULL, NULL);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *number = anim_sheet_new_drawing_name (sheet);
  AnimId id = anim_doc_draft_new_id (doc);

  anim_sheet_draft_take_drawing (
      sheet, anim_drawing_new_with_content (id, anim_sheet_find_drawing (sheet, name) ? number : name, link));
  return id;
}

static void
expose (AnimLayerDraft *layer, AnimDocDraft *doc, int frame, const char *path)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);
  AnimKey added = { { anim_doc_time_of (doc, frame) }, provide_drawing (sheet, doc, path) };
  int index = sheet->animated ? anim_track_find_key_on ((AnimTrack){ doc, layer, ANIM_DRAWINGS }, frame) : 0;

  if (index < 0 || (!sheet->animated && frame > anim_doc_get_first_frame (doc)))
    {
      sheet->animated = TRUE;
      g_array_append_val (sheet->keys, added);
      anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
    }
  else
    {
      g_array_index (sheet->keys, AnimKey, index).drawing = added.drawing;
      g_array_index (sheet->keys, AnimKey, index).head.cycle = ANIM_CYCLE_NONE;
    }
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
}

AnimDoc *
anim_doc_link_file (AnimDoc *doc, AnimCursor at, const char *path, GError **error)
{
  AnimLayer *layer = anim_doc_get_unlocked_layer (doc, at.layer, error);

  if (!layer)
    return NULL;
  if (layer->kind != &anim_kind_file)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is not a file layer"), layer->name);
      return NULL;
    }

  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimLayerDraft *changed = anim_layer_draft_new_from (layer);

  expose (changed, draft, at.frame, path);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (changed));
  return anim_doc_draft_freeze (draft);
}

AnimDoc *
anim_doc_add_file_layer (AnimDoc *doc, AnimPlace place, const char *path, AnimId *out_layer, GError **error)
{
  g_autoptr (AnimDoc) added = anim_doc_add_layer (doc, &anim_kind_file, FALSE, place, out_layer, error);
  g_autofree char *stem = anim_path_dup_display_stem (path);
  g_autofree char *name = anim_doc_dup_unused_name (doc, stem, FALSE);
  g_autoptr (AnimDoc) named = added ? anim_doc_rename_layer (added, *out_layer, name, error) : NULL;

  return named ? anim_doc_link_file (named, (AnimCursor){ 0, *out_layer }, path, error) : NULL;
}

/* A drawing that was named after its file follows it. */
static void
relink_drawing (AnimSheetDraft *sheet, AnimDrawing *drawing, GHashTable *paths)
{
  AnimLink *old = anim_drawing_get_link (drawing);
  const char *path = old ? g_hash_table_lookup (paths, anim_linked_file_get_path (old->file)) : NULL;

  if (!path)
    return;

  g_autoptr (AnimContent) link = anim_link_new (path, NULL, NULL);
  g_autofree char *before = g_filename_display_basename (anim_linked_file_get_path (old->file));
  g_autofree char *after = g_filename_display_basename (path);
  gboolean follows = g_str_equal (drawing->name, before) && !anim_sheet_find_drawing (sheet, after);

  anim_sheet_draft_take_drawing (
      sheet, anim_drawing_new_with_content (drawing->id, follows ? after : drawing->name, link));
}

AnimDoc *
anim_doc_relink (AnimDoc *doc, GHashTable *paths)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (layer->kind != &anim_kind_file)
        continue;

      AnimLayerDraft *changed = anim_layer_draft_new_from (layer);
      AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

      for (guint d = 0; d < layer->sheet->drawings->len; d++)
        relink_drawing (sheet, layer->sheet->drawings->pdata[d], paths);
      anim_layer_draft_take_sheet (changed, anim_sheet_draft_freeze (sheet));
      anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (changed));
    }
  return anim_doc_draft_freeze (draft);
}

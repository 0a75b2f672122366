#include "doc/edit-sheet.h"

#include "base/error.h"
#include "base/text.h"
#include "doc/shapes.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>

static AnimDrawing *
need_drawing (AnimLayer *layer, AnimId id, GError **error)
{
  AnimDrawing *drawing = layer && layer->sheet ? anim_sheet_get_drawing (layer->sheet, id) : NULL;

  if (!drawing)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no drawing here"));
  return drawing;
}

/* Consumes sheet. */
static AnimDoc *
with_sheet (AnimDoc *doc, AnimLayer *layer, AnimSheetDraft *sheet)
{
  AnimLayerDraft *draft = anim_layer_draft_new_from (layer);

  anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (sheet));
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (draft));
}

/* With a name, the drawing is a new one. */
static AnimDoc *
expose (AnimTrack track, int frame, AnimId drawing, const char *new_name, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (track.doc);
  AnimTrackEdit edit = anim_track_edit_begin (draft, track);
  int index = anim_track_find_key_on (track, frame);
  AnimKey key = { { anim_doc_time_of (track.doc, frame) } };

  if (index >= 0)
    key = *anim_sheet_get_key (track.layer->sheet, index);
  key.head.cycle = ANIM_CYCLE_NONE;
  key.drawing = drawing;
  if (new_name && track.layer->kind->content)
    { /* such a drawing cannot be empty */
      AnimDrawing *shown = anim_sheet_get_drawing_at (track.layer->sheet, key.head.time);
      AnimDrawing *copy = anim_drawing_new_copy (shown, new_name, &draft->last_id);

      key.drawing = copy->id;
      anim_sheet_draft_take_drawing (edit.sheet, copy);
    }
  else if (new_name)
    {
      g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);

      key.drawing = anim_doc_draft_new_id (draft);
      anim_sheet_draft_take_drawing (edit.sheet, anim_drawing_new (key.drawing, new_name, empty, 0, 0));
    }
  g_array_append_val (edit.keys, key);
  if (!anim_track_edit_end (&edit, NULL, error))
    return NULL;
  return anim_doc_draft_freeze_with_range (g_steal_pointer (&draft), track.doc);
}

AnimDoc *
anim_doc_expose (AnimDoc *doc, AnimCursor at, AnimId drawing, GError **error)
{
  AnimLayer *layer = anim_doc_get_drawing_layer (doc, at.layer, error);

  if (!layer || (drawing != ANIM_NO_ID && !need_drawing (layer, drawing, error)))
    return NULL;
  return expose ((AnimTrack){ doc, layer, ANIM_DRAWINGS }, at.frame, drawing, NULL, error);
}

static char *
dup_clean_name (const char *name, GError **error)
{
  g_autofree char *clean = g_strstrip (anim_text_make_name (name));

  if (*clean)
    return g_steal_pointer (&clean);
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("A drawing needs a name"));
  return NULL;
}

AnimDoc *
anim_doc_expose_name (AnimDoc *doc, AnimCursor at, const char *name, GError **error)
{
  AnimLayer *layer = anim_doc_get_drawing_layer (doc, at.layer, error);
  g_autofree char *clean = layer ? dup_clean_name (name, error) : NULL;

  if (!clean)
    return NULL;

  AnimDrawing *drawing = anim_sheet_find_drawing (layer->sheet, clean);
  gboolean is_blank = g_ascii_strcasecmp (clean, "x") == 0 || g_str_equal (clean, "×");

  if (!drawing && !is_blank && layer->kind->content
      && !anim_sheet_get_drawing_at (layer->sheet, anim_doc_time_of (doc, at.frame)))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no drawing “%s”"), layer->name, clean);
      return NULL;
    }
  return expose ((AnimTrack){ doc, layer, ANIM_DRAWINGS }, at.frame, drawing ? drawing->id : ANIM_NO_ID,
                 drawing || is_blank ? NULL : clean, error);
}

static AnimId
find_or_add_drawing (AnimTrackEdit *edit, const char *name, GPtrArray *out_new_names, GError **error)
{
  AnimLayer *layer = edit->before.layer;
  g_autofree char *clean = dup_clean_name (name, error);
  AnimDrawing *drawing = clean ? anim_sheet_find_drawing (edit->sheet, clean) : NULL;

  if (drawing || !clean)
    return drawing ? drawing->id : ANIM_NO_ID;
  if (layer->kind->content && layer->kind != &anim_kind_vector)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no drawing “%s”"), layer->name, clean);
      return ANIM_NO_ID;
    }

  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autoptr (AnimContent) shapes = layer->kind->content ? anim_shapes_new (anim_shapes_root_new ()) : NULL;
  AnimId id = anim_doc_draft_new_id (edit->doc);

  anim_sheet_draft_take_drawing (edit->sheet, shapes ? anim_drawing_new_with_content (id, clean, shapes)
                                                     : anim_drawing_new (id, clean, empty, 0, 0));
  g_ptr_array_add (out_new_names, g_steal_pointer (&clean));
  return id;
}

static gboolean
add_named_keys (AnimTrackEdit *edit, GArray *keys, GPtrArray *out_new_names, GError **error)
{
  g_autoptr (GArray) arrivals = anim_track_edit_new_keys (edit);
  int first = G_MAXINT;
  int last = 0;

  for (guint i = 0; i < keys->len; i++)
    {
      AnimNamedKey named = g_array_index (keys, AnimNamedKey, i);
      int frame = CLAMP (named.frame, -1, ANIM_MAX_FRAME + 1);
      AnimKey key = { { anim_doc_time_of (edit->doc, frame) },
                      find_or_add_drawing (edit, named.name, out_new_names, error) };

      if (key.drawing == ANIM_NO_ID)
        return FALSE;
      g_array_append_val (arrivals, key);
      first = MIN (first, frame);
      last = MAX (last, frame);
    }
  for (guint i = 0; i < edit->keys->len; i++)
    anim_track_edit_key (edit, i)->chosen =
        anim_track_edit_frame (edit, i) >= first && anim_track_edit_frame (edit, i) <= last;
  anim_track_edit_remove_chosen (edit);
  g_array_append_vals (edit->keys, arrivals->data, arrivals->len);
  return TRUE;
}

AnimDoc *
anim_doc_expose_names (AnimDoc *doc, AnimId layer, GArray *keys, GPtrArray *out_new_names, GError **error)
{
  AnimLayer *owner = anim_doc_get_drawing_layer (doc, layer, error);

  if (!owner)
    return NULL;
  if (keys->len == 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is nothing to expose"));
      return NULL;
    }

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  AnimTrackEdit edit = anim_track_edit_begin (draft, (AnimTrack){ doc, owner, ANIM_DRAWINGS });
  gboolean added = add_named_keys (&edit, keys, out_new_names, error);

  if (!anim_track_edit_end (&edit, NULL, added ? error : NULL) || !added)
    return NULL;
  return anim_doc_draft_freeze_with_range (g_steal_pointer (&draft), doc);
}

AnimDoc *
anim_doc_rename_drawing (AnimDoc *doc, AnimId layer, AnimId drawing, const char *name, GError **error)
{
  AnimLayer *owner = anim_doc_get_drawing_layer (doc, layer, error);
  AnimDrawing *old = owner ? need_drawing (owner, drawing, error) : NULL;
  g_autofree char *clean = old ? dup_clean_name (name, error) : NULL;

  if (!clean)
    return NULL;
  if (g_str_equal (old->name, clean))
    return anim_doc_ref (doc);

  AnimDrawing *namesake = anim_sheet_find_drawing (owner->sheet, clean);

  if (namesake && g_str_equal (namesake->name, clean))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has a drawing named “%s” already"), owner->name, clean);
      return NULL;
    }

  AnimSheetDraft *sheet = anim_sheet_draft_new (owner->sheet);

  anim_sheet_draft_take_drawing (sheet, anim_drawing_new_renamed (old, clean));
  return with_sheet (doc, owner, sheet);
}

AnimDoc *
anim_doc_remove_drawing (AnimDoc *doc, AnimId layer, AnimId drawing, GError **error)
{
  AnimLayer *owner = anim_doc_get_drawing_layer (doc, layer, error);

  if (!owner || !need_drawing (owner, drawing, error))
    return NULL;

  AnimSheetDraft *sheet = anim_sheet_draft_new (owner->sheet);

  anim_sheet_draft_remove_drawing (sheet, drawing);
  return with_sheet (doc, owner, sheet);
}

AnimDoc *
anim_doc_pin_drawing (AnimDoc *doc, AnimId layer, AnimId drawing, gboolean pinned, GError **error)
{
  AnimLayer *owner = anim_doc_get_layer (doc, layer);

  if (!need_drawing (owner, drawing, error))
    return NULL;

  AnimSheetDraft *sheet = anim_sheet_draft_new (owner->sheet);

  anim_sheet_draft_pin (sheet, drawing, pinned);
  return with_sheet (doc, owner, sheet);
}

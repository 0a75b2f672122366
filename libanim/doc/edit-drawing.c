#include "doc/edit-drawing.h"

#include "base/error.h"
#include "doc/edit-params.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>

static gboolean
is_off_key (AnimDoc *doc, AnimLayer *layer, int frame)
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

gboolean
anim_paint_target_init (AnimPaintTarget *target, AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key,
                        GError **error)
{
  AnimLayer *layer = anim_doc_get_drawing_layer (doc, at.layer, error);
  AnimTime time = anim_doc_time_of (doc, at.frame);

  *target = (AnimPaintTarget){ .at = at, .auto_key = auto_key };
  if (!layer || !check_visible (doc, at.layer, time, error))
    return FALSE;

  gboolean off_key = is_off_key (doc, layer, at.frame);
  AnimDrawing *drawing = anim_sheet_get_drawing_at (layer->sheet, time);

  if (off_key && auto_key == ANIM_AUTO_KEY_OFF)
    return anim_fail (error, ANIM_ERROR_NO_KEY, _ ("No key on this frame"));
  target->alpha_locked = anim_layer_get_setting (layer, ANIM_PAINT_PARAM_ALPHA_LOCK);
  target->origin = anim_doc_get_layer_origin (doc, at.layer, time);
  if (drawing && !(off_key && auto_key == ANIM_AUTO_KEY_BLANK))
    {
      target->surface = anim_surface_ref (drawing->surface);
      target->origin = (AnimPoint){ target->origin.x + drawing->x, target->origin.y + drawing->y };
    }
  else
    target->surface = anim_surface_new (ANIM_TRANSPARENT, NULL);
  return TRUE;
}

void
anim_paint_target_clear (AnimPaintTarget *target)
{
  g_clear_pointer (&target->surface, anim_surface_unref);
}

/* The layer has a key that shows at frame. */
static AnimDoc *
put_on_key (AnimDoc *doc, AnimCursor at, AnimSurface *surface)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (doc, at.layer));
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);
  AnimKey *key =
      &g_array_index (sheet->keys, AnimKey, anim_sheet_find_key (sheet, anim_doc_time_of (doc, at.frame)));
  AnimDrawing *old = anim_sheet_get_drawing (sheet, key->drawing);

  key->head.cycle = ANIM_CYCLE_NONE; /* one that has no run shows as a blank */

  if (old)
    anim_sheet_draft_take_drawing (sheet, anim_drawing_new (old->id, old->name, surface, old->x, old->y));
  else
    {
      g_autofree char *name = anim_sheet_new_drawing_name (sheet);

      key->drawing = anim_doc_draft_new_id (draft);
      anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key->drawing, name, surface, 0, 0));
    }
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
  return anim_doc_draft_freeze (draft);
}

AnimDoc *
anim_doc_put_surface (AnimDoc *doc, const AnimPaintTarget *target, AnimSurface *surface, GError **error)
{
  AnimLayer *layer = anim_doc_get_drawing_layer (doc, target->at.layer, error);
  AnimCursor at = target->at;

  if (!layer)
    return NULL;
  if (!is_off_key (doc, layer, at.frame))
    return put_on_key (doc, at, surface);

  AnimKeyContent content = target->auto_key == ANIM_AUTO_KEY_BLANK ? ANIM_KEY_BLANK : ANIM_KEY_COPY;
  g_autoptr (AnimDoc) keyed = anim_doc_add_key (doc, at.layer, &at.frame, content, error);

  return keyed ? put_on_key (keyed, at, surface) : NULL;
}

static AnimLayer *
clear_in_layer (AnimLayer *layer, GHashTable *surfaces, GPtrArray *out_names)
{
  AnimLayerDraft *draft = anim_layer_draft_new_from (layer);
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

  for (guint i = 0; i < layer->sheet->drawings->len; i++)
    {
      AnimDrawing *old = layer->sheet->drawings->pdata[i];

      if (!g_hash_table_contains (surfaces, old->surface))
        continue;

      g_autoptr (AnimSurface) empty = anim_surface_new (anim_surface_get_default_pixel (old->surface), NULL);

      anim_sheet_draft_take_drawing (sheet, anim_drawing_new (old->id, old->name, empty, old->x, old->y));
      g_ptr_array_add (out_names, g_strdup_printf (_ ("Layer “%s”, drawing “%s”"), layer->name, old->name));
    }
  anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (sheet));
  return anim_layer_draft_freeze (draft);
}

AnimDoc *
anim_doc_clear_surfaces (AnimDoc *doc, GPtrArray *surfaces, GPtrArray *out_names)
{
  g_autoptr (GHashTable) set = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  for (guint i = 0; i < surfaces->len; i++)
    g_hash_table_add (set, surfaces->pdata[i]);
  for (guint i = 0; i < layers->len; i++)
    if (((AnimLayer *) layers->pdata[i])->sheet)
      anim_doc_draft_take_layer (draft, clear_in_layer (layers->pdata[i], set, out_names));
  return anim_doc_draft_freeze (draft);
}

#include "doc/edit-drawing.h"

#include "doc/track-edit.h"

/* What a drawing is to hold: one of the two. */
typedef struct
{
  AnimSurface *surface;
  AnimContent *content;
} Filling;

static AnimDrawing *
drawing_new (AnimId id, const char *name, Filling filling, int x, int y)
{
  return filling.content ? anim_drawing_new_with_content (id, name, filling.content)
                         : anim_drawing_new (id, name, filling.surface, x, y);
}

/* On that drawing, or else on the key that shows at the cursor. */
static AnimDoc *
put_on_key (AnimDoc *doc, AnimCursor at, AnimId drawing, Filling filling)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (doc, at.layer));
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);
  AnimTime time = anim_doc_time_of (doc, at.frame);
  AnimDrawing *old =
      drawing ? anim_sheet_get_drawing (sheet, drawing) : anim_sheet_get_drawing_at (sheet, time);

  if (old)
    anim_sheet_draft_take_drawing (sheet, drawing_new (old->id, old->name, filling, old->x, old->y));
  else
    {
      g_autofree char *name = anim_sheet_new_drawing_name (sheet);
      AnimKey *key = &g_array_index (sheet->keys, AnimKey, anim_sheet_find_key (sheet, time));

      key->head.cycle = ANIM_CYCLE_NONE; /* one that has no run shows as a blank */
      key->drawing = anim_doc_draft_new_id (draft);
      anim_sheet_draft_take_drawing (sheet, drawing_new (key->drawing, name, filling, 0, 0));
    }
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
  return anim_doc_draft_freeze (draft);
}

static AnimDoc *
put (AnimDoc *doc, const AnimPaintTarget *target, Filling filling, GError **error)
{
  AnimLayer *layer = anim_doc_get_drawing_layer (doc, target->at.layer, error);
  AnimCursor at = target->at;

  if (!layer)
    return NULL;
  if (anim_sheet_get_drawing (layer->sheet, target->drawing))
    return put_on_key (doc, at, target->drawing, filling);
  if (!anim_layer_is_off_key (doc, layer, at.frame))
    return put_on_key (doc, at, ANIM_NO_ID, filling);

  AnimKeyContent content = target->auto_key == ANIM_AUTO_KEY_BLANK ? ANIM_KEY_BLANK : ANIM_KEY_COPY;
  g_autoptr (AnimDoc) keyed = anim_doc_add_key (doc, at.layer, &at.frame, content, error);

  return keyed ? put_on_key (keyed, at, ANIM_NO_ID, filling) : NULL;
}

AnimDoc *
anim_doc_put_surface (AnimDoc *doc, const AnimPaintTarget *target, AnimSurface *surface, GError **error)
{
  return put (doc, target, (Filling){ .surface = surface }, error);
}

AnimDoc *
anim_doc_put_content (AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key, AnimContent *content, GError **error)
{
  g_auto (AnimPaintTarget) target = { 0 };

  if (!anim_paint_target_init_for_content (&target, doc, at, auto_key, error))
    return NULL;
  g_return_val_if_fail (anim_doc_get_layer (doc, at.layer)->kind->content == content->type, NULL);
  return put (doc, &target, (Filling){ .content = content }, error);
}

#include "doc/sheet.h"

#include "base/text.h"

static AnimDrawing *
drawing_new (AnimDrawing *like, AnimId id, const char *name, AnimContent *content)
{
  struct AnimDrawingData *drawing = g_atomic_rc_box_new (struct AnimDrawingData);

  *drawing =
      (struct AnimDrawingData){ id,      anim_text_make_name (name), anim_surface_ref (like->surface), like->x,
                                like->y, anim_content_ref (content) };
  return drawing;
}

AnimDrawing *
anim_drawing_new (AnimId id, const char *name, AnimSurface *surface, int x, int y)
{
  return drawing_new (&(AnimDrawing){ .surface = surface, .x = x, .y = y }, id, name, NULL);
}

AnimDrawing *
anim_drawing_new_with_content (AnimId id, const char *name, AnimContent *content)
{
  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);

  return drawing_new (&(AnimDrawing){ .surface = empty }, id, name, content);
}

AnimDrawing *
anim_drawing_new_renamed (AnimDrawing *drawing, const char *name)
{
  return drawing_new (drawing, drawing->id, name, drawing->content);
}

AnimDrawing *
anim_drawing_new_copy (AnimDrawing *drawing, const char *name, AnimId *inout_last_id)
{
  AnimId id = ++*inout_last_id;
  AnimContent *content = drawing->content;
  g_autoptr (AnimContent) copy = content && content->type->copy ? content->type->copy (content, inout_last_id)
                                                                : anim_content_ref (content);

  return drawing_new (drawing, id, name, copy);
}

static void
drawing_clear (gpointer data)
{
  AnimDrawing *drawing = data;

  g_free (drawing->name);
  anim_surface_unref (drawing->surface);
  anim_content_unref (drawing->content);
}

AnimDrawing *
anim_drawing_ref (AnimDrawing *drawing)
{
  return g_atomic_rc_box_acquire ((gpointer) drawing);
}

void
anim_drawing_unref (AnimDrawing *drawing)
{
  g_atomic_rc_box_release_full ((gpointer) drawing, drawing_clear);
}

AnimSheetDraft *
anim_sheet_draft_new (AnimSheet *base)
{
  AnimSheetDraft *draft = g_atomic_rc_box_new0 (AnimSheetDraft);

  draft->keys = g_array_new (FALSE, FALSE, sizeof (AnimKey));
  draft->drawings = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_drawing_unref);
  draft->pinned = base ? g_array_copy (base->pinned) : g_array_new (FALSE, FALSE, sizeof (AnimId));
  if (base)
    {
      draft->base_keys = g_array_ref (base->keys);
      draft->animated = base->animated;
      draft->highest_number = base->highest_number;
      g_array_append_vals (draft->keys, base->keys->data, base->keys->len);
      for (guint i = 0; i < base->drawings->len; i++)
        g_ptr_array_add (draft->drawings, (gpointer) anim_drawing_ref (base->drawings->pdata[i]));
    }
  return draft;
}

void
anim_sheet_draft_free (AnimSheetDraft *draft)
{
  anim_sheet_unref (draft);
}

/* The index of the first drawing whose id is not below id. */
static guint
place_of_drawing (AnimSheet *sheet, AnimId id)
{
  guint low = 0;

  for (guint high = sheet->drawings->len; low < high;)
    {
      guint middle = (low + high) / 2;

      if (((AnimDrawing *) sheet->drawings->pdata[middle])->id < id)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
anim_sheet_draft_take_drawing (AnimSheetDraft *draft, AnimDrawing *drawing)
{
  guint place = place_of_drawing (draft, drawing->id);
  guint64 number = 0;

  if (g_ascii_string_to_unsigned (drawing->name, 10, 0, G_MAXINT / 2, &number, NULL))
    draft->highest_number = MAX (draft->highest_number, (int) number);

  if (anim_sheet_get_drawing (draft, drawing->id))
    g_ptr_array_remove_index (draft->drawings, place);
  g_ptr_array_insert (draft->drawings, (int) place, (gpointer) drawing);
}

void
anim_sheet_draft_remove_drawing (AnimSheetDraft *draft, AnimId id)
{
  g_return_if_fail (anim_sheet_get_drawing (draft, id));

  for (guint i = 0; i < draft->keys->len; i++)
    if (anim_sheet_get_key (draft, (int) i)->drawing == id)
      g_array_index (draft->keys, AnimKey, i).drawing = ANIM_NO_ID;
  anim_sheet_draft_pin (draft, id, FALSE);
  g_ptr_array_remove_index (draft->drawings, place_of_drawing (draft, id));
}

void
anim_sheet_draft_pin (AnimSheetDraft *draft, AnimId id, gboolean pinned)
{
  guint place = 0;

  while (place < draft->pinned->len && g_array_index (draft->pinned, AnimId, place) < id)
    place++;
  if (pinned && !anim_sheet_is_pinned (draft, id))
    g_array_insert_val (draft->pinned, place, id);
  else if (!pinned && anim_sheet_is_pinned (draft, id))
    g_array_remove_index (draft->pinned, place);
}

gboolean
anim_sheet_is_pinned (AnimSheet *sheet, AnimId id)
{
  for (guint i = 0; i < sheet->pinned->len; i++)
    if (g_array_index (sheet->pinned, AnimId, i) == id)
      return TRUE;
  return FALSE;
}

/* Most edits change no key, and a copy for every undo step would outweigh the strokes. */
static void
share_keys (AnimSheetDraft *draft)
{
  g_autoptr (GArray) other = g_steal_pointer (&draft->base_keys);
  guint count = draft->keys->len;

  if (other && other->len == count && count > 0
      && memcmp (other->data, draft->keys->data, count * sizeof (AnimKey)) == 0)
    {
      g_array_unref (draft->keys);
      draft->keys = g_steal_pointer (&other);
    }
}

AnimSheet *
anim_sheet_draft_freeze (AnimSheetDraft *draft)
{
  anim_keys_settle (draft->keys);
  share_keys (draft);
  draft->uses = g_new0 (int, draft->drawings->len + 1);
  for (int i = 0; i < anim_sheet_count_keys (draft); i++)
    if (anim_sheet_get_key (draft, i)->drawing != ANIM_NO_ID)
      draft->uses[place_of_drawing (draft, anim_sheet_get_key (draft, i)->drawing)]++;
  return draft;
}

int
anim_sheet_count_uses (AnimSheet *sheet, AnimId id)
{
  return anim_sheet_get_drawing (sheet, id) ? sheet->uses[place_of_drawing (sheet, id)] : 0;
}

gboolean
anim_sheet_has_cycle (AnimSheet *sheet)
{
  for (int i = 0; i < anim_sheet_count_keys (sheet); i++)
    if (anim_sheet_get_key (sheet, i)->head.cycle)
      return TRUE;
  return FALSE;
}

static void
sheet_clear (gpointer data)
{
  AnimSheetDraft *sheet = data;

  g_clear_pointer (&sheet->base_keys, g_array_unref);
  g_array_unref (sheet->keys);
  g_ptr_array_unref (sheet->drawings);
  g_array_unref (sheet->pinned);
  g_free (sheet->uses);
}

AnimSheet *
anim_sheet_ref (AnimSheet *sheet)
{
  return g_atomic_rc_box_acquire ((gpointer) sheet);
}

void
anim_sheet_unref (AnimSheet *sheet)
{
  g_atomic_rc_box_release_full ((gpointer) sheet, sheet_clear);
}

int
anim_sheet_find_key (AnimSheet *sheet, AnimTime time)
{
  return anim_keys_expose (anim_key_array_view (sheet->keys), time).key;
}

AnimDrawing *
anim_sheet_get_drawing (AnimSheet *sheet, AnimId id)
{
  guint place = place_of_drawing (sheet, id);
  AnimDrawing *drawing = place < sheet->drawings->len ? sheet->drawings->pdata[place] : NULL;

  return drawing && drawing->id == id ? drawing : NULL;
}

AnimDrawing *
anim_sheet_get_drawing_at (AnimSheet *sheet, AnimTime time)
{
  int index = anim_sheet_find_key (sheet, time);

  return index < 0 ? NULL : anim_sheet_get_drawing (sheet, anim_sheet_get_key (sheet, index)->drawing);
}

static char *
fold (const char *name)
{
  g_autofree char *lower = g_utf8_casefold (name, -1);

  return g_utf8_normalize (lower, -1, G_NORMALIZE_DEFAULT);
}

AnimDrawing *
anim_sheet_find_drawing (AnimSheet *sheet, const char *name)
{
  g_autofree char *wanted = fold (name);
  AnimDrawing *alike = NULL;

  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = sheet->drawings->pdata[i];
      g_autofree char *own = fold (drawing->name);

      if (g_str_equal (drawing->name, name))
        return drawing;
      if (!alike && g_str_equal (own, wanted))
        alike = drawing;
    }
  return alike;
}

char *
anim_sheet_new_drawing_name (AnimSheet *sheet)
{
  int number = sheet->highest_number + 1;

  return g_strdup_printf ("%d", number);
}

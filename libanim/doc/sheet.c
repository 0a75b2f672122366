#include "doc/sheet.h"

#include "base/text.h"

AnimDrawing *
anim_drawing_new (AnimId id, const char *name, AnimSurface *surface, int x, int y)
{
  struct AnimDrawingData *drawing = g_atomic_rc_box_new (struct AnimDrawingData);

  *drawing = (struct AnimDrawingData){ id, anim_text_make_name (name), anim_surface_ref (surface), x, y };
  return drawing;
}

static void
drawing_clear (gpointer data)
{
  AnimDrawing *drawing = data;

  g_free (drawing->name);
  anim_surface_unref (drawing->surface);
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
  if (base)
    {
      draft->animated = base->animated;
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

  if (anim_sheet_get_drawing (draft, drawing->id))
    g_ptr_array_remove_index (draft->drawings, place);
  g_ptr_array_insert (draft->drawings, (int) place, (gpointer) drawing);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return anim_time_compare (((const AnimKey *) a)->time, ((const AnimKey *) b)->time);
}

AnimSheet *
anim_sheet_draft_freeze (AnimSheetDraft *draft)
{
  guint kept = 0;

  g_array_sort (draft->keys, compare_keys); /* stable */
  for (guint i = 0; i < draft->keys->len; i++)
    {
      const AnimKey *key = &g_array_index (draft->keys, AnimKey, i);

      if (i + 1 == draft->keys->len || compare_keys (key, key + 1) != 0)
        g_array_index (draft->keys, AnimKey, kept++) = *key;
    }
  g_array_set_size (draft->keys, kept);
  return draft;
}

static void
sheet_clear (gpointer data)
{
  AnimSheet *sheet = data;

  g_array_unref (sheet->keys);
  g_ptr_array_unref (sheet->drawings);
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
  int low = 0;

  for (int high = anim_sheet_count_keys (sheet); low < high;)
    {
      int middle = (low + high) / 2;

      if (anim_time_compare (anim_sheet_get_key (sheet, middle)->time, time) <= 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low - 1;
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

char *
anim_sheet_new_drawing_name (AnimSheet *sheet)
{
  guint64 highest = 0;

  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      guint64 number = 0;

      if (g_ascii_string_to_unsigned (((AnimDrawing *) sheet->drawings->pdata[i])->name, 10, 0, G_MAXINT,
                                      &number, NULL))
        highest = MAX (highest, number);
    }
  return g_strdup_printf ("%" G_GUINT64_FORMAT, highest + 1);
}

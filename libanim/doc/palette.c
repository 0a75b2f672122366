#include "doc/palette.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n-lib.h>

static void
swatch_clear (gpointer swatch)
{
  g_free (((AnimSwatch *) swatch)->name);
}

GArray *
anim_palette_new (void)
{
  GArray *palette = g_array_new (FALSE, FALSE, sizeof (AnimSwatch));

  g_array_set_clear_func (palette, swatch_clear);
  return palette;
}

static void
insert (GArray *palette, guint index, guint32 rgb, const char *name)
{
  g_autofree char *whole = g_strstrip (anim_text_make_name (name));
  AnimSwatch swatch = { rgb, anim_text_dup_start (whole, ANIM_MAX_SWATCH_NAME) };

  g_array_insert_val (palette, index, swatch);
}

void
anim_palette_append (GArray *palette, guint32 rgb, const char *name)
{
  insert (palette, palette->len, rgb, name);
}

int
anim_palette_find (const GArray *palette, guint32 rgb, const char *name)
{
  for (guint i = 0; i < palette->len; i++)
    if (anim_palette_get (palette, i)->rgb == rgb
        && (!name || g_str_equal (anim_palette_get (palette, i)->name, name)))
      return (int) i;
  return -1;
}

static void
append_all (GArray *palette, const GArray *swatches)
{
  for (guint i = 0; i < swatches->len; i++)
    {
      AnimSwatch copy = { anim_palette_get (swatches, i)->rgb,
                          g_strdup (anim_palette_get (swatches, i)->name) };

      g_array_append_val (palette, copy);
    }
}

/* Its palette is its own, and empty. */
static AnimDocDraft *
draft_new (AnimDoc *doc)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  g_array_unref (draft->palette);
  draft->palette = anim_palette_new ();
  return draft;
}

AnimDoc *
anim_doc_add_swatches (AnimDoc *doc, const GArray *swatches, GError **error)
{
  if (swatches->len == 0)
    return anim_doc_ref (doc);
  if (doc->palette->len + swatches->len > ANIM_MAX_SWATCHES)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("A palette can have at most %d swatches"), ANIM_MAX_SWATCHES);
      return NULL;
    }

  AnimDocDraft *draft = draft_new (doc);

  append_all (draft->palette, doc->palette);
  append_all (draft->palette, swatches);
  return anim_doc_draft_freeze (draft);
}

static const AnimSwatch *
find_swatch (AnimDoc *doc, int index, GError **error)
{
  if (index >= 0 && (guint) index < doc->palette->len)
    return anim_palette_get (doc->palette, (guint) index);
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("The palette has no such swatch"));
  return NULL;
}

/* Takes a swatch out and, unless name is NULL, puts another in at `to`. */
static AnimDoc *
replace (AnimDoc *doc, int index, int to, guint32 rgb, const char *name)
{
  const AnimSwatch *old = anim_palette_get (doc->palette, (guint) index);

  if (to == index && rgb == old->rgb && g_strcmp0 (name, old->name) == 0)
    return anim_doc_ref (doc);

  AnimDocDraft *draft = draft_new (doc);

  append_all (draft->palette, doc->palette);
  g_array_remove_index (draft->palette, (guint) index);
  if (name)
    insert (draft->palette, (guint) to, rgb, name);
  return anim_doc_draft_freeze (draft);
}

AnimDoc *
anim_doc_remove_swatch (AnimDoc *doc, int index, GError **error)
{
  return find_swatch (doc, index, error) ? replace (doc, index, index, 0, NULL) : NULL;
}

AnimDoc *
anim_doc_rename_swatch (AnimDoc *doc, int index, const char *name, GError **error)
{
  const AnimSwatch *swatch = find_swatch (doc, index, error);

  return swatch ? replace (doc, index, index, swatch->rgb, name) : NULL;
}

AnimDoc *
anim_doc_recolour_swatch (AnimDoc *doc, int index, guint32 rgb, GError **error)
{
  const AnimSwatch *swatch = find_swatch (doc, index, error);

  return swatch ? replace (doc, index, index, rgb, swatch->name) : NULL;
}

AnimDoc *
anim_doc_move_swatch (AnimDoc *doc, int index, int to, GError **error)
{
  const AnimSwatch *swatch = find_swatch (doc, index, error);

  return swatch && find_swatch (doc, to, error) ? replace (doc, index, to, swatch->rgb, swatch->name) : NULL;
}

AnimDoc *
anim_doc_clear_palette (AnimDoc *doc)
{
  return doc->palette->len == 0 ? anim_doc_ref (doc) : anim_doc_draft_freeze (draft_new (doc));
}

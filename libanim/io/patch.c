#include "io/patch.h"

#include "base/text.h"

#include <float.h>
#include <math.h>

#define LONGEST_FIRST_LINE 4096 /* that is searched for its line break */

typedef struct
{
  gsize start, end;
  char *text;
} Splice;

/* What is to be done to one list or table. */
typedef struct
{
  gboolean *removed;
  GPtrArray *added;
} Items;

struct AnimPatch
{
  GBytes *bytes;
  const char *text;
  GArray *splices;
  GHashTable *containers; /* AnimLiteral to Items */
  gboolean has_returns;
};

static void
splice_clear (gpointer splice)
{
  g_free (((Splice *) splice)->text);
}

static void
items_free (gpointer data)
{
  Items *items = data;

  g_free (items->removed);
  g_ptr_array_unref (items->added);
  g_free (items);
}

AnimPatch *
anim_patch_new (GBytes *text)
{
  AnimPatch *patch = g_new (AnimPatch, 1);
  gsize size = g_bytes_get_size (text);
  const char *data = size > 0 ? g_bytes_get_data (text, NULL) : "";
  const char *first_break = memchr (data, '\n', MIN (size, LONGEST_FIRST_LINE));

  *patch = (AnimPatch){ g_bytes_ref (text), data, g_array_new (FALSE, FALSE, sizeof (Splice)),
                        g_hash_table_new_full (NULL, NULL, NULL, items_free),
                        first_break && first_break > data && first_break[-1] == '\r' };
  g_array_set_clear_func (patch->splices, splice_clear);
  return patch;
}

void
anim_patch_free (AnimPatch *patch)
{
  g_bytes_unref (patch->bytes);
  g_array_unref (patch->splices);
  g_hash_table_unref (patch->containers);
  g_free (patch);
}

void
anim_patch_splice (AnimPatch *patch, gsize start, gsize end, const char *text)
{
  GString *new = g_string_new (NULL);

  for (const char *at = text; *at; at++)
    {
      if (*at == '\n' && patch->has_returns && (at == text || at[-1] != '\r'))
        g_string_append_c (new, '\r');
      g_string_append_c (new, *at);
    }
  g_array_append_vals (patch->splices, &(Splice){ start, end, g_string_free (new, FALSE) }, 1);
}

void
anim_patch_replace (AnimPatch *patch, const AnimLiteral *value, const char *text)
{
  anim_patch_splice (patch, value->start, value->end, text);
}

static Items *
provide_items (AnimPatch *patch, const AnimLiteral *container)
{
  Items *items = g_hash_table_lookup (patch->containers, container);

  if (items)
    return items;
  items = g_new (Items, 1);
  *items = (Items){ g_new0 (gboolean, container->count), g_ptr_array_new_with_free_func (g_free) };
  g_hash_table_insert (patch->containers, (gpointer) container, items);
  return items;
}

void
anim_patch_append (AnimPatch *patch, const AnimLiteral *container, const char *item)
{
  g_return_if_fail (container && container->type >= ANIM_LITERAL_LIST);
  g_ptr_array_add (provide_items (patch, container)->added, g_strdup (item));
}

void
anim_patch_remove (AnimPatch *patch, const AnimLiteral *container, const AnimLiteral *item)
{
  g_return_if_fail (item >= container->items && item < container->items + container->count);
  provide_items (patch, container)->removed[item - container->items] = TRUE;
}

void
anim_patch_set_member (AnimPatch *patch, const AnimLiteral *table, const char *name, const char *value)
{
  g_autoptr (GString) member = g_string_new (NULL);

  if (anim_literal_get (table, name))
    {
      anim_patch_replace (patch, anim_literal_get (table, name), value);
      return;
    }
  anim_string_append_json_text (member, name);
  g_string_append_printf (member, ": %s", value);
  anim_patch_append (patch, table, member->str);
}

char *
anim_patch_dup_lead (AnimPatch *patch, const AnimLiteral *item)
{
  gsize start = item->first;

  while (start > 0 && (patch->text[start - 1] == ' ' || patch->text[start - 1] == '\t'))
    start--;
  if (start == 0 || patch->text[start - 1] != '\n')
    return g_strdup ("");
  return g_strndup (patch->text + start - 1, item->first - start + 1);
}

/* An item goes with the comma after it, or if no item stays after it, with that before. */
static void
splice_items (AnimPatch *patch, const AnimLiteral *container, const Items *items)
{
  g_autoptr (GString) added = g_string_new (NULL);
  const AnimLiteral *last = anim_literal_at (container, (gint64) container->count - 1);
  g_autofree char *lead = last ? anim_patch_dup_lead (patch, last) : g_strdup ("");
  guint staying = container->count;

  while (staying > 0 && items->removed[staying - 1])
    staying--;
  for (guint i = 0; i < staying; i++)
    if (items->removed[i])
      anim_patch_splice (patch, container->items[i].first, container->items[i + 1].first, "");
  for (guint i = 0; i < items->added->len; i++)
    {
      if (staying > 0 || i > 0)
        g_string_append_printf (added, ",%s", *lead ? lead : " ");
      g_string_append (added, items->added->pdata[i]);
    }
  if (!last || (staying == 0 && added->len == 0))
    anim_patch_splice (patch, container->start + 1, container->end - 1, added->str);
  else
    anim_patch_splice (patch, staying > 0 ? container->items[staying - 1].end : container->items[0].first,
                       last->end, added->str);
}

static int
compare_splices (gconstpointer first, gconstpointer second)
{
  const Splice *a = first;
  const Splice *b = second;

  return a->start != b->start ? (a->start > b->start) - (a->start < b->start)
                              : (a->end > b->end) - (a->end < b->end);
}

static void
settle (AnimPatch *patch)
{
  GHashTableIter iterator;
  gpointer container = NULL;
  gpointer items = NULL;

  for (g_hash_table_iter_init (&iterator, patch->containers);
       g_hash_table_iter_next (&iterator, &container, &items);)
    splice_items (patch, container, items);
  g_hash_table_remove_all (patch->containers);
  g_array_sort (patch->splices, compare_splices);
}

static GString *
apply (const AnimPatch *patch, gsize done, gsize end)
{
  GString *result = g_string_new (NULL);

  for (guint i = 0; i < patch->splices->len; i++)
    {
      const Splice *splice = &g_array_index (patch->splices, Splice, i);

      g_assert (splice->start >= done && splice->end <= end);
      g_string_append (g_string_append_len (result, patch->text + done, (gssize) (splice->start - done)),
                       splice->text);
      done = splice->end;
    }
  return g_string_append_len (result, patch->text + done, (gssize) (end - done));
}

GBytes *
anim_patch_finish (AnimPatch *patch)
{
  settle (patch);
  return patch->splices->len == 0 ? g_bytes_ref (patch->bytes)
                                  : g_string_free_to_bytes (apply (patch, 0, g_bytes_get_size (patch->bytes)));
}

char *
anim_patch_finish_part (AnimPatch *patch, const AnimLiteral *value)
{
  settle (patch);

  g_autoptr (GString) part = apply (patch, value->start, value->end);

  return anim_text_dup_without_zeros (part->str, part->len);
}

void
anim_string_append_number (GString *text, double number, gboolean single)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double most = single ? FLT_MAX : DBL_MAX;

  number = isnan (number) ? 0 : CLAMP (number, -most, most) + 0.0;
  /* With fewer places than it has before the point, it would get an exponent. */
  for (int places = (int) CLAMP (floor (log10 (fabs (number))) + 1, 1, single ? 9 : 17); places <= 17; places++)
    {
      char format[16];

      g_snprintf (format, sizeof format, "%%.%dg", places);

      double read = g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, format, number), NULL);

      if (single ? (float) read == (float) number : read == number)
        break;
    }
  g_string_append (text, digits);
}

void
anim_string_append_json_text (GString *text, const char *value)
{
  g_string_append_c (text, '"');
  for (const char *at = value; *at; at++)
    if (*at == '"' || *at == '\\')
      g_string_append_printf (text, "\\%c", *at);
    else if ((guchar) *at < ' ')
      g_string_append_printf (text, "\\u%04x", (guint) *at);
    else
      g_string_append_c (text, *at);
  g_string_append_c (text, '"');
}

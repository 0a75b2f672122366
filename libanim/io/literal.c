#include "io/literal.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <stdlib.h>

#define MOST_UNORDERED 32    /* members of a table */
#define MOST_SHARING 1000000 /* values */
#define LONGEST_SHARED 32    /* bytes */

AnimLiteralTree *
anim_literal_tree_new (GBytes *bytes)
{
  AnimLiteralTree *tree = g_new (AnimLiteralTree, 1);

  *tree = (AnimLiteralTree){ g_bytes_ref (bytes), .words = g_string_chunk_new (4096),
                             .blocks = g_ptr_array_new_with_free_func (g_free) };
  return tree;
}

gboolean
anim_literal_tree_add (AnimLiteralTree *tree, GArray *items, const AnimLiteral *item, GError **error)
{
  if (++tree->n_values > ANIM_MAX_LITERALS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("It holds more than the limit of %d values"),
                      ANIM_MAX_LITERALS);
  g_array_append_vals (items, item, 1);
  return TRUE;
}

/* A large table's items are followed by their indices in order of name, so that a file cannot make every lookup
 * slow. Gives NULL for any other. */
static guint *
get_order (const AnimLiteral *table)
{
  return table->type == ANIM_LITERAL_TABLE && table->count > MOST_UNORDERED
             ? (guint *) (table->items + table->count)
             : NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const AnimLiteral *first = (const AnimLiteral *) data + *(const guint *) a;
  const AnimLiteral *second = (const AnimLiteral *) data + *(const guint *) b;
  int by_name = g_strcmp0 (first->name, second->name);

  return by_name != 0 ? by_name : (first > second) - (first < second);
}

void
anim_literal_tree_fill (AnimLiteralTree *tree, AnimLiteral *container, GArray *items)
{
  gsize each = sizeof (AnimLiteral) + (container->type == ANIM_LITERAL_TABLE ? sizeof (guint) : 0);

  container->count = items->len;
  container->items = g_realloc_n (g_array_steal (items, NULL), container->count, each);
  if (container->items)
    g_ptr_array_add (tree->blocks, container->items);

  guint *order = get_order (container);

  for (guint i = 0; order && i < container->count; i++)
    order[i] = i;
  if (order)
    qsort_r (order, container->count, sizeof *order, compare_names, container->items);
}

/* Names and short words recur, but a table of millions of them would cost more than it saves. */
const char *
anim_literal_tree_keep (AnimLiteralTree *tree, const char *text)
{
  return tree->n_values < MOST_SHARING && strlen (text) < LONGEST_SHARED
             ? g_string_chunk_insert_const (tree->words, text)
             : g_string_chunk_insert (tree->words, text);
}

void
anim_literal_tree_free (AnimLiteralTree *tree)
{
  g_bytes_unref (tree->bytes);
  g_string_chunk_free (tree->words);
  g_ptr_array_unref (tree->blocks);
  g_free (tree);
}

guint
anim_literal_count (const AnimLiteral *container)
{
  return container && container->type >= ANIM_LITERAL_LIST ? container->count : 0;
}

const AnimLiteral *
anim_literal_at (const AnimLiteral *container, gint64 index)
{
  return container && index >= 0 && index < anim_literal_count (container) ? &container->items[index] : NULL;
}

static const AnimLiteral *
search (const AnimLiteral *table, const guint *order, const char *name)
{
  guint after = 0;

  for (guint high = table->count; after < high;)
    {
      guint middle = (after + high) / 2;

      if (g_strcmp0 (table->items[order[middle]].name, name) <= 0)
        after = middle + 1;
      else
        high = middle;
    }

  const AnimLiteral *last = after > 0 ? &table->items[order[after - 1]] : NULL;

  return last && g_strcmp0 (last->name, name) == 0 ? last : NULL;
}

const AnimLiteral *
anim_literal_get (const AnimLiteral *table, const char *name)
{
  if (!anim_literal_is (table, ANIM_LITERAL_TABLE) || !name)
    return NULL;
  if (get_order (table))
    return search (table, get_order (table), name);
  for (guint i = table->count; i-- > 0;)
    if (g_strcmp0 (table->items[i].name, name) == 0)
      return &table->items[i];
  return NULL;
}

double
anim_literal_number (const AnimLiteral *value, double fallback)
{
  return anim_literal_is (value, ANIM_LITERAL_NUMBER) ? value->number : fallback;
}

const char *
anim_literal_text (const AnimLiteral *value, const char *fallback)
{
  return anim_literal_is (value, ANIM_LITERAL_TEXT) ? value->text : fallback;
}

gboolean
anim_literal_switch (const AnimLiteral *value, gboolean fallback)
{
  return anim_literal_is (value, ANIM_LITERAL_SWITCH) ? value->number != 0 : fallback;
}

gint64
anim_literal_index (const AnimLiteral *value, gint64 end)
{
  double number = anim_literal_number (value, -1);

  return number >= 0 && number < (double) end && number == floor (number) ? (gint64) number : -1;
}

gboolean
anim_literal_numbers (const AnimLiteral *list, double *out_numbers, guint count)
{
  gboolean fits = anim_literal_is (list, ANIM_LITERAL_LIST) && list->count == count;

  for (guint i = 0; fits && i < count; i++)
    fits = list->items[i].type == ANIM_LITERAL_NUMBER;
  for (guint i = 0; fits && i < count; i++)
    out_numbers[i] = list->items[i].number;
  return fits;
}

char *
anim_literal_dup_source (const AnimLiteralTree *tree, const AnimLiteral *value)
{
  return anim_text_dup_without_zeros ((const char *) g_bytes_get_data (tree->bytes, NULL) + value->start,
                                      value->end - value->start);
}

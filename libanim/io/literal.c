#include "io/literal.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

AnimLiteralTree *
anim_literal_tree_new (GBytes *bytes)
{
  AnimLiteralTree *tree = g_new (AnimLiteralTree, 1);

  *tree = (AnimLiteralTree){ g_bytes_ref (bytes), .words = g_string_chunk_new (4096),
                             .blocks = g_ptr_array_new_with_free_func (g_free) };
  return tree;
}

gboolean
anim_literal_tree_fill (AnimLiteralTree *tree, AnimLiteral *container, GArray *items, GError **error)
{
  tree->n_values += items->len;
  if (tree->n_values > ANIM_MAX_LITERALS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("It holds more than the limit of %d values"),
                      ANIM_MAX_LITERALS);
  container->count = items->len;
  container->items = g_memdup2 (items->data, items->len * sizeof (AnimLiteral));
  g_ptr_array_add (tree->blocks, container->items);
  return TRUE;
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

const AnimLiteral *
anim_literal_get (const AnimLiteral *table, const char *name)
{
  for (guint i = anim_literal_is (table, ANIM_LITERAL_TABLE) && name ? table->count : 0; i-- > 0;)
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

GHashTable *
anim_literal_index_new (const AnimLiteral *table)
{
  GHashTable *index = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < anim_literal_count (table); i++)
    if (table->items[i].name)
      g_hash_table_insert (index, (gpointer) table->items[i].name, &table->items[i]);
  return index;
}

char *
anim_literal_dup_source (const AnimLiteralTree *tree, const AnimLiteral *value)
{
  return g_strndup ((const char *) g_bytes_get_data (tree->bytes, NULL) + value->start,
                    value->end - value->start);
}

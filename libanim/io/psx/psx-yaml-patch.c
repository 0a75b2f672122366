#include "io/psx/psx-yaml.h"

static const char *
get_text (const PsxYamlPatch *yaml)
{
  return g_bytes_get_data (yaml->tree->bytes, NULL);
}

static int
column_of (const PsxYamlPatch *yaml, gsize offset)
{
  gsize start = offset;

  while (start > 0 && get_text (yaml)[start - 1] != '\n')
    start--;
  return (int) (offset - start);
}

/* Before the line's break. */
static gsize
find_line_end (const PsxYamlPatch *yaml, gsize offset)
{
  while (offset < g_bytes_get_size (yaml->tree->bytes) && !strchr ("\r\n", get_text (yaml)[offset]))
    offset++;
  return offset;
}

static gsize
find_after_colon (const PsxYamlPatch *yaml, const AnimLiteral *member)
{
  gsize offset = member->first;

  while (get_text (yaml)[offset] != ':')
    offset++;
  return offset + 1;
}

static void
insert_after_line (const PsxYamlPatch *yaml, gsize offset, const char *text)
{
  gsize end = find_line_end (yaml, offset);

  anim_patch_splice (yaml->patch, end, end, text);
}

/* With the break before it. */
static void
remove_item (const PsxYamlPatch *yaml, const AnimLiteral *item)
{
  gsize start = item->first - (gsize) column_of (yaml, item->first) - 1;

  anim_patch_splice (yaml->patch, start - (get_text (yaml)[start - 1] == '\r'), find_line_end (yaml, item->end),
                     "");
}

void
psx_yaml_set (const PsxYamlPatch *yaml, const AnimLiteral *table, const char *name, const char *value)
{
  const AnimLiteral *member = anim_literal_get (table, name);
  g_autofree char *text = NULL;

  if (member)
    {
      text = g_strconcat (get_text (yaml)[member->start - 1] == ':' ? " " : "", value, NULL);
      anim_patch_replace (yaml->patch, member, text);
    }
  else if (psx_yaml_is_flow (yaml->tree, table))
    {
      text = g_strdup_printf ("%s: %s, ", name, value);
      anim_patch_splice (yaml->patch, table->start + 1, table->start + 1, text);
    }
  else
    {
      text = g_strdup_printf ("\n%*s%s: %s", column_of (yaml, table->start), "", name, value);
      insert_after_line (yaml, table->end, text);
    }
}

static void
item_clear (gpointer item)
{
  g_free (((PsxYamlItem *) item)->lines);
}

GArray *
psx_yaml_items_new (void)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (PsxYamlItem));

  g_array_set_clear_func (items, item_clear);
  return items;
}

static void
append_item (GString *text, const char *lines, int column)
{
  g_string_append_printf (text, "\n%*s- ", column, "");
  for (const char *at = lines; *at; at++)
    if (*at == '\n')
      g_string_append_printf (text, "\n%*s", column + 2, "");
    else
      g_string_append_c (text, *at);
}

void
psx_yaml_append_list (GString *text, GArray *items, int column)
{
  if (items->len == 0)
    g_string_append (text, " []");
  for (guint i = 0; i < items->len; i++)
    append_item (text, g_array_index (items, PsxYamlItem, i).lines, column);
}

/* Of a list that is missing or empty. */
static void
fill_list (const PsxYamlPatch *yaml, const AnimLiteral *table, const char *name, GArray *items)
{
  const AnimLiteral *list = anim_literal_get (table, name);
  int column = column_of (yaml, table->start);
  g_autoptr (GString) text = g_string_new (NULL);

  if (list)
    anim_patch_splice (yaml->patch, find_after_colon (yaml, list), list->end, "");
  else
    g_string_printf (text, "\n%*s%s:", column, "", name);
  psx_yaml_append_list (text, items, column);
  insert_after_line (yaml, list ? list->end : table->end, text->str);
}

static void
change_list (const PsxYamlPatch *yaml, const AnimLiteral *list, GArray *items)
{
  g_autofree gboolean *stays = g_new0 (gboolean, list->count);
  g_autoptr (GString) text = g_string_new (NULL);
  gsize place = find_after_colon (yaml, list);

  if (items->len == 0)
    anim_patch_splice (yaml->patch, place, place, " []");
  for (guint i = 0; i < items->len; i++)
    {
      const PsxYamlItem *item = &g_array_index (items, PsxYamlItem, i);

      if (item->kept)
        {
          stays[item->kept - list->items] = TRUE;
          place = item->kept->end;
          continue;
        }
      append_item (g_string_truncate (text, 0), item->lines, column_of (yaml, list->start));
      insert_after_line (yaml, place, text->str);
    }
  for (guint i = 0; i < list->count; i++)
    if (!stays[i])
      remove_item (yaml, &list->items[i]);
}

void
psx_yaml_set_list (const PsxYamlPatch *yaml, const AnimLiteral *table, const char *name, GArray *items)
{
  const AnimLiteral *list = anim_literal_get (table, name);

  if (anim_literal_count (list) > 0)
    change_list (yaml, list, items);
  else if (items->len > 0)
    fill_list (yaml, table, name, items);
}

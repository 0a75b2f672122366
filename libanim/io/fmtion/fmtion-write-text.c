/* The pieces of JSON that saving back is made of. */
#include "io/css-values.h"
#include "io/fmtion/fmtion-writer.h"
#include "pixel/colour.h"
#include "vector/path-data.h"

typedef struct
{
  const AnimLiteral *table;
  const char *name;
  GPtrArray *items;
} NewList;

gboolean
fmtion_values_match (AnimValue a, AnimValue b)
{
  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    if (fabs (a.v[c] - b.v[c]) > 1e-9 * (1 + fabs (a.v[c])))
      return FALSE;
  return TRUE;
}

AnimValue
fmtion_to_ms (AnimTime time)
{
  return (AnimValue){ { round (anim_time_to_seconds (time) / FMTION_MS * 1e4) / 1e4 } };
}

/* Without the noise of a change of unit. */
static GString *
append_number (GString *text, double number)
{
  anim_string_append_number (text, fabs (number) < 1e6 ? round (number * 1e9) / 1e9 : number, FALSE);
  return text;
}

char *
fmtion_dup_text (const char *text)
{
  GString *json = g_string_new (NULL);

  anim_string_append_json_text (json, text);
  return g_string_free (json, FALSE);
}

static char *
dup_colour (AnimValue colour, const AnimLiteral *old)
{
  g_autofree char *hex = anim_colour_to_string (anim_value_to_colour (colour));

  if (!anim_literal_is (old, ANIM_LITERAL_TABLE))
    return fmtion_dup_text (fmtion_values_match (colour, (AnimValue){ 0 }) ? "none" : hex);

  GString *json = g_string_new (NULL);

  for (int c = 0; c < 4; c++)
    {
      g_string_append_printf (json, "%s\"%c\": ", c == 0 ? "{" : ", ", "rgba"[c]);
      anim_string_append_number (json, colour.v[c], TRUE);
    }
  return g_string_free (g_string_append_c (json, '}'), FALSE);
}

char *
fmtion_dup_value (AnimValue value, FmtionValues values, const AnimLiteral *old)
{
  const char *unit = anim_literal_text (old, "");

  if (values == FMTION_COLOURS)
    return dup_colour (value, old);
  if (values == FMTION_SWITCHES)
    return g_strdup (value.v[0] != 0 ? "true" : "false");

  gboolean is_text = anim_read_number (&unit, &(double){ 0 });
  g_autofree char *lower = g_strstrip (g_ascii_strdown (is_text ? unit : "", -1));
  g_autoptr (GString) number = append_number (g_string_new (NULL), value.v[0] / anim_css_to_degrees (1, lower));

  return is_text ? fmtion_dup_text (g_string_append (number, unit)->str) : g_strdup (number->str);
}

char *
fmtion_dup_list (GPtrArray *items)
{
  GString *json = g_string_new ("[");

  for (guint i = 0; i < items->len; i++)
    g_string_append_printf (json, "%s%s", i > 0 ? ", " : "", (const char *) items->pdata[i]);
  return g_string_free (g_string_append_c (json, ']'), FALSE);
}

void
fmtion_set_value (AnimPatch *patch, const AnimLiteral *table, const char *name, AnimValue value,
                  FmtionValues values)
{
  g_autofree char *json = fmtion_dup_value (value, values, anim_literal_get (table, name));

  anim_patch_set_member (patch, table, name, json);
}

void
fmtion_set_text (AnimPatch *patch, const AnimLiteral *table, const char *name, const char *text)
{
  g_autofree char *json = fmtion_dup_text (text);

  anim_patch_set_member (patch, table, name, json);
}

void
fmtion_set_items (const FmtionWriter *writer, AnimPatch *patch, const AnimLiteral *list, GPtrArray *items)
{
  for (guint i = 0; i < MAX (list->count, items->len); i++)
    {
      g_autofree char *old =
          i < list->count ? anim_literal_dup_source (writer->file->tree, &list->items[i]) : NULL;

      if (!old)
        anim_patch_append (patch, list, items->pdata[i]);
      else if (i >= items->len)
        anim_patch_remove (patch, list, &list->items[i]);
      else if (!g_str_equal (old, items->pdata[i]))
        anim_patch_replace (patch, &list->items[i], items->pdata[i]);
    }
}

static void
gather_ids (GHashTable *ids, const AnimLiteral *value)
{
  if (value->type == ANIM_LITERAL_TEXT && value->name
      && (g_str_equal (value->name, "id") || g_str_equal (value->name, "objectId")))
    g_hash_table_add (ids, g_strdup (value->text));
  for (guint i = 0; value->type >= ANIM_LITERAL_LIST && i < value->count; i++)
    gather_ids (ids, &value->items[i]);
}

const char *
fmtion_make_id (FmtionWriter *writer, const char *stem)
{
  g_autofree char *plain = g_strdelimit (g_utf8_strdown (stem, -1), " ./#", '-');
  char *id = g_strdup (plain);

  for (guint n = 2;
       !*id || g_hash_table_contains (writer->ids, id) || g_hash_table_contains (writer->file->by_id, id);
       n = MAX (n + 1, g_hash_table_size (writer->ids)))
    {
      g_free (id);
      id = g_strdup_printf ("%s-%u", plain, n);
    }
  g_hash_table_add (writer->ids, id);
  return id;
}

void
fmtion_append (FmtionWriter *writer, const AnimLiteral *table, const char *name, const char *item)
{
  const AnimLiteral *graph = anim_literal_get (table, "domGraph");
  guint index = 0;

  if (g_str_equal (name, "nodes") && anim_literal_is (graph, ANIM_LITERAL_TABLE))
    table = graph;
  if (anim_literal_is (anim_literal_get (table, name), ANIM_LITERAL_LIST))
    {
      anim_patch_append (writer->patch, anim_literal_get (table, name), item);
      return;
    }
  for (const NewList *lists = (NewList *) writer->new_lists->data; index < writer->new_lists->len; index++)
    if (lists[index].table == table && g_str_equal (lists[index].name, name))
      break;
  if (index == writer->new_lists->len)
    g_array_append_vals (writer->new_lists, &(NewList){ table, name, g_ptr_array_new_with_free_func (g_free) },
                         1);
  g_ptr_array_add (g_array_index (writer->new_lists, NewList, index).items, g_strdup (item));
}

FmtionWriter
fmtion_writer_begin (AnimClipWriter *clips)
{
  const Fmtion *file = clips->library->source->own;
  g_autoptr (GBytes) blank = g_bytes_new_static ("{}", 2);
  FmtionWriter writer = { clips,
                          clips->library->source,
                          file,
                          anim_patch_new (file->tree->bytes),
                          g_array_new (FALSE, FALSE, sizeof (NewList)),
                          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                          g_hash_table_new (NULL, NULL),
                          anim_literal_parse_json (blank, NULL) };

  gather_ids (writer.ids, &file->tree->root);
  return writer;
}

GBytes *
fmtion_writer_finish (FmtionWriter *writer)
{
  g_autoptr (AnimPatch) patch = writer->patch;
  g_autoptr (AnimLiteralTree) blank = writer->blank;

  for (guint i = 0; i < writer->new_lists->len; i++)
    {
      const NewList *list = &g_array_index (writer->new_lists, NewList, i);
      g_autoptr (GPtrArray) items = list->items;
      g_autofree char *json = fmtion_dup_list (items);
      g_autofree char *graph =
          list->table == &writer->file->tree->root ? g_strconcat ("{\"nodes\": ", json, "}", NULL) : NULL;

      anim_patch_set_member (patch, list->table, graph ? "domGraph" : list->name, graph ? graph : json);
    }
  g_array_unref (writer->new_lists);
  g_hash_table_unref (writer->ids);
  g_hash_table_unref (writer->claims);
  return anim_patch_finish (patch);
}

/* Reading members, and reporting those that are not read. */
#include "base/error.h"
#include "io/css-values.h"
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define MOST_NUMBER 1e12
#define LONGEST_SHOWN 60 /* bytes of a value */

void
fmtion_refuse (FmtionReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  if (!reader->error)
    reader->error = g_error_new_valist (ANIM_ERROR, ANIM_ERROR_LIMIT, format, arguments);
  va_end (arguments);
}

void
fmtion_report_value (FmtionReader *reader, const AnimLiteral *value)
{
  const char *const sketches[] = { "null", value->number != 0 ? "true" : "false", NULL, NULL, "[…]", "{…}" };
  g_autofree char *shown =
      value->type == ANIM_LITERAL_TEXT
          ? g_utf8_make_valid (value->text, (gssize) MIN (strlen (value->text), LONGEST_SHOWN))
          : g_strdup (sketches[value->type]);

  fmtion_warn (reader, _ ("The value “%s” of “%.80s” is not understood, and is skipped"),
               value->type == ANIM_LITERAL_NUMBER ? fmtion_as_text (reader, value, "") : shown,
               value->name ? value->name : "[]");
}

static gboolean
is_absent (const AnimLiteral *value)
{
  return !value || value->type == ANIM_LITERAL_NULL;
}

void
fmtion_report_others (FmtionReader *reader, const AnimLiteral *table, const char *names)
{
  for (guint i = 0; anim_literal_is (table, ANIM_LITERAL_TABLE) && i < table->count; i++)
    {
      const AnimLiteral *member = &table->items[i];
      g_autofree char *spaced = g_strconcat (" ", member->name, " ", NULL);

      if (!strstr (names, spaced) && !is_absent (member)
          && (member->type < ANIM_LITERAL_LIST || member->count > 0))
        fmtion_warn (reader, _ ("“%.80s” is skipped. It stays in the file when that is saved back"),
                     member->name);
    }
}

static gboolean
parse_number (const AnimLiteral *value, double *out_number)
{
  const char *text = anim_literal_text (value, "");
  char unit[8] = "";

  text += strspn (text, " ");
  if (anim_literal_is (value, ANIM_LITERAL_NUMBER))
    *out_number = value->number;
  else if (!anim_css_read_quantity (&text, out_number, unit) || *text)
    return FALSE;
  *out_number = anim_css_to_degrees (*out_number, unit);
  return fabs (*out_number) <= MOST_NUMBER;
}

static gboolean
parse_colour (const AnimLiteral *value, AnimValue *out_colour)
{
  g_autofree char *text = g_strstrip (g_strdup (anim_literal_text (value, "")));
  AnimColour colour = { 0 };
  gboolean read = g_ascii_strcasecmp (text, "none") == 0 || anim_css_parse_colour (text, &colour);

  *out_colour = anim_value_from_colour (colour);
  if (!anim_literal_is (anim_literal_get (value, "r"), ANIM_LITERAL_NUMBER))
    return read;
  for (int c = 0; c < 4; c++)
    out_colour->v[c] =
        fmin (fmax (anim_literal_number (anim_literal_get (value, (char[]){ "rgba"[c], 0 }), c == 3), 0), 1);
  return TRUE;
}

gboolean
fmtion_parse_value (const AnimLiteral *value, FmtionValues values, AnimValue *out_value)
{
  *out_value = (AnimValue){ 0 };
  if (values == FMTION_COLOURS)
    return parse_colour (value, out_value);
  if (values != FMTION_SWITCHES || !anim_literal_is (value, ANIM_LITERAL_SWITCH))
    return parse_number (value, out_value->v);
  out_value->v[0] = value->number;
  return TRUE;
}

gboolean
fmtion_read_value (FmtionReader *reader, const AnimLiteral *value, FmtionValues values, AnimValue *inout_value)
{
  AnimValue read;

  if (is_absent (value))
    return FALSE;
  if (!fmtion_parse_value (value, values, &read))
    {
      fmtion_report_value (reader, value);
      return FALSE;
    }
  *inout_value = read;
  return TRUE;
}

double
fmtion_number (FmtionReader *reader, const AnimLiteral *table, const char *name, double fallback)
{
  AnimValue value = { { fallback } };

  fmtion_read_value (reader, anim_literal_get (table, name), FMTION_NUMBERS, &value);
  return value.v[0];
}

gboolean
fmtion_switch (FmtionReader *reader, const AnimLiteral *table, const char *name, gboolean fallback)
{
  AnimValue value = { { fallback } };

  fmtion_read_value (reader, anim_literal_get (table, name), FMTION_SWITCHES, &value);
  return value.v[0] != 0;
}

const char *
fmtion_as_text (FmtionReader *reader, const AnimLiteral *value, const char *fallback)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (anim_literal_is (value, ANIM_LITERAL_NUMBER))
    return g_string_chunk_insert_const (reader->file->tree->words,
                                        g_ascii_formatd (digits, sizeof digits, "%.15g", value->number));
  if (!is_absent (value) && value->type != ANIM_LITERAL_TEXT)
    fmtion_report_value (reader, value);
  return anim_literal_text (value, fallback);
}

const char *
fmtion_text (FmtionReader *reader, const AnimLiteral *table, const char *name, const char *fallback)
{
  return fmtion_as_text (reader, anim_literal_get (table, name), fallback);
}

const char *
fmtion_name (FmtionReader *reader, const AnimLiteral *table, const char *fallback)
{
  const char *name = fmtion_text (reader, table, "name", "");

  name = *name ? name : fmtion_text (reader, table, "id", "");
  return *name ? name : fallback;
}

int
fmtion_choice (FmtionReader *reader, const AnimLiteral *table, const char *name, const char *const *names,
               int fallback)
{
  const char *text = fmtion_text (reader, table, name, NULL);

  for (int i = 0; text && names[i]; i++)
    if (g_ascii_strcasecmp (names[i], text) == 0)
      return i;
  if (text)
    fmtion_report_value (reader, anim_literal_get (table, name));
  return fallback;
}

FmtionItems
fmtion_items (FmtionReader *reader, const AnimLiteral *table, const char *name)
{
  const AnimLiteral *list = anim_literal_get (table, name);

  if (is_absent (list) || list->type == ANIM_LITERAL_LIST)
    return (FmtionItems){ is_absent (list) ? NULL : list };
  fmtion_report_value (reader, list);
  return (FmtionItems){ 0 };
}

gboolean
fmtion_next (FmtionReader *reader, FmtionItems *items)
{
  while (!reader->error && (items->item = anim_literal_at (items->list, items->next++)))
    if (items->item->type == ANIM_LITERAL_TABLE)
      return TRUE;
    else
      fmtion_warn (reader, _ ("An item of “%.80s” is not an object, and is skipped"), items->list->name);
  return FALSE;
}

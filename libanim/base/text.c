#include "base/text.h"

char *
anim_text_make_name (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *name = g_string_new (NULL);

  for (const char *at = valid; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      g_string_append_unichar (name, g_unichar_iscntrl (c) || c == 0xfffe || c == 0xffff ? ' ' : c);
    }
  return g_string_free (name, FALSE);
}

char *
anim_text_format_line (const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  return anim_text_make_name (text);
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

void
anim_texts_sort (GPtrArray *texts)
{
  g_ptr_array_sort (texts, compare_texts);
}

char *
anim_text_dup_start (const char *text, glong most)
{
  return g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), most));
}

char *
anim_text_dup_without_zeros (const char *bytes, gsize size)
{
  char *text = g_malloc0 (size + 1);

  for (gsize i = 0; i < size; i++)
    text[i] = (char) (bytes[i] ? bytes[i] : ' ');
  return text;
}

gboolean
anim_path_has_extension (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');

  return dot && g_ascii_strcasecmp (dot + 1, extension) == 0;
}

gboolean
anim_names_match (const char *a, const char *b)
{
  g_autofree char *first = g_utf8_normalize (a, -1, G_NORMALIZE_DEFAULT);
  g_autofree char *second = g_utf8_normalize (b, -1, G_NORMALIZE_DEFAULT);

  return first && g_strcmp0 (first, second) == 0;
}

#include "io/cels/cel-names.h"

#include "base/text.h"

/* A file's name holds two of them, and stays within 255 bytes. */
#define MAX_BYTES 100

char *
cel_name_fold (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *lower = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (lower, -1, G_NORMALIZE_ALL);
}

char *
cel_name_for_file (const char *name)
{
  g_autofree char *clean = anim_text_make_name (name);

  while (strlen (clean) > MAX_BYTES)
    *g_utf8_prev_char (clean + strlen (clean)) = '\0';

  /* Other programs take a dot or a hash for the start of a frame number. */
  g_strstrip (g_strdelimit (clean, "/\\:*?\"<>|.#", '_'));

  gboolean is_device = g_regex_match_simple ("^(con|prn|aux|nul|(com|lpt)[0-9])$", clean, G_REGEX_CASELESS, 0);

  return g_strconcat (clean, is_device || !*clean ? "_" : "", NULL);
}

/* From each folded name to the highest number that has been put after it. */
GHashTable *
cel_names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

char *
cel_names_claim (GHashTable *taken, const char *name)
{
  char *plain = cel_name_fold (name);

  for (int number = GPOINTER_TO_INT (g_hash_table_lookup (taken, plain)) + 1;; number++)
    {
      g_autofree char *tried = number == 1 ? g_strdup (name) : g_strdup_printf ("%s (%d)", name, number);
      g_autofree char *folded = cel_name_fold (tried);

      if (g_hash_table_contains (taken, folded))
        continue;
      g_hash_table_insert (taken, g_steal_pointer (&folded), GINT_TO_POINTER (1));
      g_hash_table_insert (taken, plain, GINT_TO_POINTER (number));
      return g_steal_pointer (&tried);
    }
}

#include "io/clips/lint.h"

#include "base/text.h"

const char *const anim_level_names[] = { "error", "warning", "info" };

void
anim_lint_report (AnimLint *lint, const char *rule, AnimLevel level, const char *subject, AnimSpot spot,
                  const char *format, ...)
{
  va_list arguments;

  if (!g_hash_table_add (lint->seen, g_strdup_printf ("%s %d %d %s", rule, level, spot.clip, subject)))
    return;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_array_append_vals (lint->findings,
                       &(AnimFinding){ rule, level, anim_text_make_name (subject),
                                       anim_text_make_name (message), spot,
                                       anim_library_waives (lint->library, rule) },
                       1);
}

static void
finding_clear (gpointer data)
{
  AnimFinding *finding = data;

  g_free (finding->subject);
  g_free (finding->message);
}

static int
compare_findings (gconstpointer first, gconstpointer second)
{
  const AnimFinding *a = first;
  const AnimFinding *b = second;

  return a->level != b->level ? (int) a->level - (int) b->level : strcmp (a->rule, b->rule);
}

GArray *
anim_library_lint (AnimLibrary *library)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  AnimLint lint = { library, g_array_new (FALSE, FALSE, sizeof (AnimFinding)), seen };

  g_array_set_clear_func (lint.findings, finding_clear);
  if (library->source->format->lint)
    library->source->format->lint (&lint);
  g_array_sort (lint.findings, compare_findings);
  return lint.findings;
}

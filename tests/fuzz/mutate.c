#include "mutate.h"

typedef struct
{
  gsize start, end;
} Span;

static const char *const numbers[] = {
  "0",
  "-1",
  "1",
  "2",
  "3",
  "4",
  "0.5",
  "-0.001",
  "255",
  "1000",
  "16384",
  "65536",
  "999998",
  "-999999",
  "4000000",
  "2147483647",
  "-2147483648",
  "4294967296",
  "1e14",
  "-1e14",
  "1e19",
  "3e38",
  "1e154",
  "1e308",
  "-1e308",
  "1e-9",
  "1e-40",
  "5e-324",
  "9223372036854775807",
};

static const char *const values[] = { "null", "true", "false", "[]",  "{}", "\"\"",
                                      "[[]]", "[{}]", "0",     "nan", "inf" };

#define PICK(list, random) (list)[g_rand_int_range (random, 0, G_N_ELEMENTS (list))]

/* The first run of these characters that has one of firsts, from some place on. */
static Span
find_run (const GString *text, GRand *random, const char *firsts, const char *all)
{
  Span span = { (gsize) g_rand_int_range (random, 0, (int) text->len) };

  span.start += strcspn (text->str + span.start, firsts);
  span.end = span.start + strspn (text->str + span.start, all);
  while (span.start > 0 && strchr (all, text->str[span.start - 1]))
    span.start--;
  return span;
}

static Span
find_number (const GString *text, GRand *random)
{
  return find_run (text, random, G_CSET_DIGITS, G_CSET_DIGITS ".-");
}

static Span
find_word (const GString *text, GRand *random)
{
  return find_run (text, random, G_CSET_a_2_z, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
}

static Span
find_line (const GString *text, GRand *random)
{
  Span span = find_run (text, random, "\n", "\n");

  return (Span){ span.start, span.end + strcspn (text->str + span.end, "\n") };
}

/* From a bracket or a tag to the one that closes it. */
static Span
find_nest (const GString *text, GRand *random)
{
  Span span = find_run (text, random, "[{<", "");
  int depth = 0;

  do
    {
      const char *at = text->str + span.end;

      depth += (*at == '[' || *at == '{' || (*at == '<' && at[1] != '/')) - (*at == ']' || *at == '}')
               - ((*at == '<' && at[1] == '/') || (*at == '/' && at[1] == '>'));
      if (depth <= 0 && (*at == '<' || *at == '/'))
        span.end += strcspn (at, ">");
    }
  while (++span.end < text->len && depth > 0);
  span.end = MIN (span.end, text->len);
  return span;
}

static void
replace (GString *text, Span span, const char *with)
{
  g_string_erase (text, (gssize) span.start, (gssize) (span.end - span.start));
  g_string_insert (text, (gssize) span.start, with);
}

static char *
dup_span (const GString *text, Span span)
{
  return g_strndup (text->str + span.start, span.end - span.start);
}

void
fuzz_mutate_text (GString *text, GRand *random)
{
  static Span (*const finders[]) (const GString *, GRand *) = { find_number, find_word, find_word,
                                                                find_nest,   find_nest, find_line };
  Span (*find) (const GString *, GRand *) = PICK (finders, random);

  if (text->len == 0)
    return;

  Span span = find (text, random);
  g_autofree char *own = dup_span (text, span);
  g_autofree char *other = dup_span (text, find (text, random));
  g_autofree char *twice = g_strconcat (own, *own == '[' || *own == '{' ? "," : "", own, NULL);
  const char *const choices[] = { other, other, twice, "", PICK (values, random) };

  if (g_rand_int_range (random, 0, 5) < 2)
    replace (text, find_number (text, random), PICK (numbers, random));
  else
    replace (text, span, PICK (choices, random));
}

#include "random-use.h"

#define EXTREME_ODDS 20

/* Not GLib's shared one, which the program draws from too. */
static GRand *source;

void
seed_chance (guint32 seed, guint32 step)
{
  g_clear_pointer (&source, g_rand_free);
  source = g_rand_new_with_seed_array ((guint32[]){ seed, step }, 2);
}

int
pick (int count)
{
  return g_rand_int_range (source, 0, MAX (count, 1));
}

gboolean
one_in (int count)
{
  return pick (count) == 0;
}

double
between (double lowest, double highest)
{
  return g_rand_double_range (source, lowest, highest);
}

gpointer
pick_from (GPtrArray *items)
{
  return items->len > 0 ? items->pdata[pick ((int) items->len)] : NULL;
}

const char *
pick_word (const char *words)
{
  static GStringChunk *picked;
  g_auto (GStrv) each = g_strsplit (*words ? words : " ", " ", -1);

  if (!picked)
    picked = g_string_chunk_new (1024);
  return g_string_chunk_insert_const (picked, each[pick ((int) g_strv_length (each))]);
}

int
pick_whole (int lowest, int highest)
{
  static const int extremes[] = {
    0,          -1,          -100,     1000,    ANIM_MAX_FRAME, ANIM_MAX_FRAME + 1, -ANIM_MAX_COORDINATE,
    1000000000, -1000000000, G_MAXINT, G_MININT
  };

  return one_in (EXTREME_ODDS) ? PICK (extremes) : lowest + pick (highest - lowest + 1);
}

double
pick_number (double lowest, double highest)
{
  static const double extremes[] = { 0,   -1,   1e-9,  1e-300,   5000,      -5000, 1e6,
                                     1e9, -1e9, 1e300, INFINITY, -INFINITY, NAN };
  double number = between (lowest, highest);

  if (one_in (EXTREME_ODDS))
    return PICK (extremes);
  return one_in (2) ? round (number) : number;
}

const char *
pick_name (void)
{
  static const char *const names[] = {
    "1",
    "2",
    "A",
    "",
    " ",
    "..",
    "../a",
    "a/b",
    "<&%/",
    "<b>&amp;%s%n",
    "\"it's\" \\ (x)::y",
    MNEMONIC_NAME,
    ("<i>" MNEMONIC_NAME " & co"),
    "線画 مرحبا שלום 🎞",
    "e\u0301\u200f\t\x01",
    "two\nlines",
    "A name that goes on for a good deal longer than any row, field, menu or tooltip has room for, and then some more",
  };

  return PICK (names);
}

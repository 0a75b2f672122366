/* libFuzzer's entry points. --target=NAME chooses the parser, --targets lists them, and --thorough draws and
 * saves every input. */
#include "bundle.h"
#include "exercise.h"
#include "mutate.h"
#include "targets.h"

#include <stdio.h>
#include <xxhash.h>

#define TARGET_OPTION "--target="
#define THOROUGH_SHARE 8 /* one input in so many is drawn and saved */

int LLVMFuzzerInitialize (const int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize most, guint seed);
gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize most);

static const FuzzTarget *target;
static gboolean always_thorough;

/* GLib's own way to end a program is a trap, after which libFuzzer would keep no input. */
static void
abort_on_warning (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
    {
      fprintf (stderr, "FAULT: %s\n", message);
      abort ();
    }
}

int
LLVMFuzzerInitialize (const int *argc, char ***argv)
{
  gboolean lists = g_strv_contains ((const char *const *) *argv, "--targets");

  for (const FuzzTarget *each = fuzz_targets; each->name; each++)
    {
      g_autofree char *option = g_strconcat (TARGET_OPTION, each->name, NULL);

      if (lists)
        puts (each->name);
      else if (g_strv_contains ((const char *const *) *argv, option))
        target = each;
    }
  if (!lists && !target)
    fputs ("Choose a parser with " TARGET_OPTION "NAME; --targets lists them\n", stderr);
  if (!target)
    exit (lists ? 0 : 2);
  always_thorough = g_strv_contains ((const char *const *) *argv, "--thorough");
  g_log_set_default_handler (abort_on_warning, NULL);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  /* By the input alone, so that a fault can be had again. */
  fuzz_set_thorough (always_thorough || XXH3_64bits (data, size) % THOROUGH_SHARE == 0);

  g_autoptr (GError) error = fuzz_target_run (target, data, size);

  return 0;
}

static gboolean
is_text (const FuzzPart *part)
{
  return !memchr (part->data, 0, part->size);
}

/* Text is where most of the parsing is, so it gets more than its share. */
static const FuzzPart *
choose_part (GArray *parts, GRand *random)
{
  const FuzzPart *part = NULL;

  for (int tries = 0; tries < 3 && !(part && is_text (part) && part->size > 64); tries++)
    part = &g_array_index (parts, FuzzPart, g_rand_int_range (random, 0, (int) parts->len));
  return part;
}

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize most, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GArray) parts = fuzz_bundle_split (data, size, "");
  const FuzzPart *part = choose_part (parts, random);
  g_autoptr (GString) changed = g_string_new_len ((const char *) part->data, (gssize) part->size);
  gsize start = (gsize) (part->data - data);

  if (size >= most || part->size == 0 || g_rand_int_range (random, 0, 20) == 0)
    return LLVMFuzzerMutate (data, size, most);

  gsize room = most - (size - part->size);

  if (is_text (part) && g_rand_int_range (random, 0, 3) > 0)
    fuzz_mutate_text (changed, random);
  else
    {
      g_string_set_size (changed, MIN (room, part->size + 256));
      g_string_truncate (changed, LLVMFuzzerMutate ((guint8 *) changed->str, part->size, changed->len));
    }
  g_string_truncate (changed, room);
  memmove (data + start + changed->len, part->data + part->size, size - start - part->size);
  memcpy (data + start, changed->str, changed->len);
  return size - part->size + changed->len;
}

#include "io/kra/kra-lzf.h"

#include <lzf.h>

#define SIZE 16384

static void
fill (GRand *random, guint8 *data)
{
  for (int at = 0; at < SIZE;)
    {
      int distance = g_rand_int_range (random, 0, g_rand_boolean (random) ? 4 : 9000);

      for (int n = g_rand_int_range (random, 1, distance ? 600 : 50); n > 0 && at < SIZE; n--, at++)
        data[at] = distance > 0 && distance <= at ? data[at - distance] : (guint8) g_rand_int (random);
    }
}

/* Exact allocations, so that the sanitizer build sees any step outside. */
static void
assert_agrees (const guint8 *packed, guint size)
{
  g_autofree guint8 *in = g_memdup2 (packed, size);
  g_autofree guint8 *ours = g_malloc (SIZE + KRA_LZF_SLACK);
  guint8 theirs[SIZE];
  gboolean valid = lzf_decompress (packed, size, theirs, SIZE) == SIZE;

  g_assert_cmpint (kra_lzf_expand (in, size, ours, SIZE), ==, valid);
  if (valid)
    g_assert_cmpmem (ours, SIZE, theirs, SIZE);
}

static void
test_agrees_with_liblzf (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint8 plain[SIZE];
  guint8 packed[2 * SIZE] = { 0 };

  for (int round = 0; round < 300; round++)
    {
      fill (random, plain);

      guint size = lzf_compress (plain, SIZE, packed, sizeof packed);

      assert_agrees (packed, size);
      assert_agrees (packed, (guint) g_rand_int_range (random, 1, (int) size));
      for (int damage = 0; damage < 5; damage++)
        {
          packed[g_rand_int_range (random, 0, (int) size)] ^= 1 << damage;
          assert_agrees (packed, size);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lzf/agrees-with-liblzf", test_agrees_with_liblzf);
  return g_test_run ();
}

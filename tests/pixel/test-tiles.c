#include "base/parallel.h"
#include "pixel/tile-codec.h"
#include "support.h"

#define N_TILES 60
#define BUDGET (5 * ANIM_TILE_BYTES)

static void
make_pixels (AnimPixel *pixels, int seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) seed);

  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    pixels[i] = i % 16 ? pixels[i - 1] : test_random_pixel (random);
}

static gboolean
check_tile (int index, int worker, gpointer tiles, GError **error)
{
  AnimTile *tile = ((AnimTile **) tiles)[index * 7 % N_TILES];
  AnimPixel expected[ANIM_TILE_PIXELS];
  g_autoptr (AnimParcel) packed = index % 5 == 0 ? anim_tile_pack (tile, NULL) : NULL;
  const AnimPixel *pixels = anim_tile_acquire (tile, NULL);

  make_pixels (expected, index * 7 % N_TILES);
  g_assert_cmpmem (pixels, ANIM_TILE_BYTES, expected, sizeof expected);
  anim_tile_release (tile);
  return TRUE;
}

static void
test_cold_tiles_come_back_under_the_budget (void)
{
  AnimTile *tiles[N_TILES];
  AnimPixel pixels[ANIM_TILE_PIXELS];

  anim_tiles_set_budget (BUDGET);
  for (int i = 0; i < N_TILES; i++)
    {
      make_pixels (pixels, i);
      tiles[i] = anim_tile_new (pixels);
      g_assert_cmpuint (anim_tiles_get_expanded_bytes (), <=, BUDGET);
    }
  g_assert_cmpuint (anim_tile_get_cold_size (tiles[0]), >, 0);
  g_assert_cmpuint (anim_tile_get_cold_size (tiles[0]), <, ANIM_TILE_BYTES / 4);
  anim_parallel_for (2000, 4, check_tile, tiles, NULL);
  g_assert_cmpuint (anim_tiles_get_expanded_bytes (), <=, BUDGET);
  for (int i = 0; i < N_TILES; i++)
    anim_tile_unref (tiles[i]);
  g_assert_cmpuint (anim_tiles_get_expanded_bytes (), ==, 0);
}

static void
test_8_bit_art_packs_as_8_bit (void)
{
  guint8 plane[ANIM_TILE_PIXELS];
  AnimPixel pixels[ANIM_TILE_PIXELS];
  AnimPixel back[ANIM_TILE_PIXELS];

  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    plane[i] = (guint8) (i * 31);
  anim_kernels_get ()->from_planes8 (pixels, (const guint8 *const[]){ plane, plane, plane, plane },
                                     ANIM_TILE_PIXELS);

  g_autoptr (GBytes) packed = anim_tile_codec_pack (pixels);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (packed, 0, g_bytes_get_size (packed) - 1);

  g_assert_cmpint (*(const guint8 *) g_bytes_get_data (packed, NULL), ==, 4);
  g_assert_true (anim_tile_codec_unpack (packed, back, NULL));
  g_assert_cmpmem (back, sizeof back, pixels, sizeof pixels);
  g_assert_false (anim_tile_codec_unpack (cut, back, NULL));
}

static AnimTileMap *
count_reads (gpointer count, GError **error)
{
  g_autoptr (GArray) tiles = anim_tile_changes_new ();
  AnimPixel pixels[ANIM_TILE_PIXELS];

  make_pixels (pixels, ++*(int *) count);

  AnimTile *tile = anim_tile_new (pixels);

  anim_parcel_unref (anim_tile_pack (tile, NULL));
  anim_tile_changes_take (tiles, -3, 2, tile);
  return anim_tile_map_new (NULL, tiles);
}

static void
keep (gpointer unused)
{
}

static void
test_streamed_surfaces_drop_only_what_is_unused (void)
{
  int reads = 0;
  g_autoptr (AnimSurface) surface = anim_surface_new_streamed (ANIM_TRANSPARENT, count_reads, &reads, keep);
  AnimTileMap *held = anim_surface_read_tiles (surface, NULL);

  anim_surfaces_set_stream_budget (0);
  g_assert_true (anim_surface_is_in_memory (surface));
  anim_tile_map_unref (held);
  anim_surfaces_set_stream_budget (0);
  g_assert_false (anim_surface_is_in_memory (surface));
  g_assert_true (anim_surface_detach (surface, NULL, NULL));
  anim_surfaces_set_stream_budget (0);
  g_assert_true (anim_surface_is_in_memory (surface));
  g_assert_cmpint (reads, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tiles/budget", test_cold_tiles_come_back_under_the_budget);
  g_test_add_func ("/tiles/8-bit", test_8_bit_art_packs_as_8_bit);
  g_test_add_func ("/tiles/streaming", test_streamed_surfaces_drop_only_what_is_unused);
  return g_test_run ();
}

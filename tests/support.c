#include "support.h"

void
test_advance (AnimDoc **doc, AnimDoc *edited)
{
  g_assert_nonnull (edited);
  anim_doc_unref (*doc);
  *doc = edited;
}

void
test_set (AnimDoc **doc, AnimId layer, int param, double number)
{
  test_advance (doc,
                anim_doc_set_param (*doc, (AnimCell){ layer, param }, (AnimValue){ { number } }, FALSE, NULL));
}

void
test_key (AnimDoc **doc, AnimCell at, AnimValue value)
{
  test_advance (doc, anim_doc_key_param (*doc, at, NULL));
  test_advance (doc, anim_doc_set_param (*doc, at, value, FALSE, NULL));
}

AnimSelection *
test_select_keys (AnimDoc *doc, int param, const int *frames)
{
  AnimSelection *selection = anim_selection_new ();

  for (; *frames >= 0; frames++)
    anim_selection_add_frames (selection, anim_doc_get_track (doc, TEST_LAYER, param), *frames, *frames + 1);
  anim_selection_settle (selection);
  return selection;
}

AnimSelection *
test_select_range (AnimDoc *doc, int start, int end)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);

  return anim_selection_new_range (tracks, start, end);
}

AnimWay
test_way (const char *name)
{
  AnimWay way;

  g_assert_true (anim_way_parse (name, &way));
  return way;
}

GBytes *
test_render (AnimDoc *doc, int frame, const AnimPlanOptions *options, int threads)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, options);
  g_autoptr (AnimRaster) raster =
      anim_raster_new_for_plan (plan, plan->width, plan->height, ANIM_RESAMPLE_SMOOTH);
  g_autoptr (GError) error = NULL;

  anim_raster_draw (raster, plan, threads, &error);
  g_assert_no_error (error);
  return g_bytes_new (anim_raster_get_pixels (raster), (gsize) plan->width * plan->height * 4);
}

guint32
test_render_pixel (AnimDoc *doc, int frame, const AnimPlanOptions *options, int x, int y)
{
  g_autoptr (GBytes) pixels = test_render (doc, frame, options, 1);

  return ((const guint32 *) g_bytes_get_data (pixels, NULL))[y * doc->width + x];
}

AnimPixel
test_surface_pixel (AnimSurface *surface, int x, int y)
{
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, NULL);
  AnimTile *tile =
      anim_tile_map_get (map, anim_floor_div (x, ANIM_TILE_SIZE), anim_floor_div (y, ANIM_TILE_SIZE));

  if (!tile)
    return anim_surface_get_default_pixel (surface);

  AnimPixel pixel = anim_tile_acquire (tile, NULL)[(y & 63) * ANIM_TILE_SIZE + (x & 63)];

  anim_tile_release (tile);
  return pixel;
}

AnimDoc *
test_paint (AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key, AnimBrush brush, const AnimPenSample *samples,
            gsize n_samples, GError **error)
{
  g_auto (AnimPaintTarget) target = { 0 };

  if (!anim_paint_target_init (&target, doc, at, auto_key, error))
    return NULL;

  g_autoptr (AnimStroke) stroke = anim_stroke_new (&target, &brush);

  for (gsize i = 0; i < n_samples; i++)
    anim_stroke_add (stroke, samples[i]);

  g_autoptr (AnimSurface) surface = anim_stroke_snapshot (stroke, error);

  return anim_doc_put_surface (doc, &target, surface, error);
}

char *
test_path_new (const char *name)
{
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  return g_build_filename (g_get_user_cache_dir (), name, NULL);
}

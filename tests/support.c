#include "support.h"

#include "pixel/blend.h"

void
test_advance (AnimDoc **doc, AnimDoc *edited)
{
  g_assert_nonnull (edited);
  anim_doc_unref (*doc);
  *doc = edited;
}

static AnimSurface *
dot_new (int index)
{
  g_autoptr (AnimSurface) blank = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autoptr (AnimStroke) stroke = anim_stroke_new (&(AnimPaintTarget){ .surface = blank }, &INK (10));

  anim_stroke_add (stroke, (AnimPenSample){ 10 + 20 * index, 10, 1 });
  return anim_stroke_snapshot (stroke, NULL);
}

AnimDoc *
test_doc_parse (const char *sheet)
{
  AnimDocDraft *doc = anim_doc_draft_new (TEST_WIDTH, TEST_HEIGHT, (AnimRate){ 24, 1 });
  AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);
  AnimLayerDraft *layer = anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), "line");
  AnimSheetDraft *draft = anim_sheet_draft_new (NULL);

  draft->animated = TRUE;
  for (int frame = 0; sheet[frame]; frame++)
    {
      AnimKey key = { .time = anim_doc_time_of (doc, frame),
                      .drawing = g_ascii_isupper (sheet[frame]) ? (AnimId) sheet[frame] : ANIM_NO_ID };
      g_autoptr (AnimSurface) dot = key.drawing ? dot_new (sheet[frame] - 'A') : NULL;

      if (dot)
        anim_sheet_draft_take_drawing (draft,
                                       anim_drawing_new (key.drawing, (char[]){ sheet[frame], 0 }, dot, 0, 0));
      if (sheet[frame] != '-')
        g_array_append_val (draft->keys, key);
    }
  doc->last_id = 'Z';
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (draft));
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (layer));
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
  anim_doc_draft_set_range (doc, 0, (int) strlen (sheet) - 1);
  return anim_doc_draft_freeze (doc);
}

char *
test_doc_print (AnimDoc *doc, AnimId layer)
{
  AnimTrack track = { doc, anim_doc_get_layer (doc, layer), ANIM_DRAWINGS };
  GString *text = g_string_new (NULL);

  for (int frame = 0; frame <= anim_doc_get_last_frame (doc); frame++)
    {
      AnimDrawing *drawing = anim_sheet_get_drawing_at (track.layer->sheet, anim_doc_time_of (doc, frame));
      const char *name = drawing ? drawing->name : "x";

      g_string_append (text, anim_track_find_key_on (track, frame) >= 0 ? name : "-");
    }
  return g_string_free (text, FALSE);
}

GArray *
test_keys_new (const int *frames)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (AnimKeyRef));

  for (; *frames >= 0; frames++)
    g_array_append_vals (keys, &(AnimKeyRef){ TEST_LAYER, ANIM_DRAWINGS, *frames }, 1);
  return keys;
}

static guint16
random_up_to (GRand *random, int most)
{
  int kind = g_rand_int_range (random, 0, 5);

  return (guint16) (kind < 2 ? kind * most : g_rand_int_range (random, 0, most + 1));
}

AnimPixel
test_random_pixel (GRand *random)
{
  AnimPixel pixel = { .a = random_up_to (random, ANIM_ONE) };

  pixel.r = random_up_to (random, pixel.a);
  pixel.g = random_up_to (random, pixel.a);
  pixel.b = random_up_to (random, pixel.a);
  return pixel;
}

AnimSurface *
test_random_surface (GRand *random)
{
  g_autoptr (GArray) tiles = anim_tile_changes_new ();
  AnimPixel pixels[ANIM_TILE_PIXELS];

  for (int n = g_rand_int_range (random, 1, 9); n > 0; n--)
    {
      int kind = g_rand_int_range (random, 0, 4);
      int column = g_rand_int_range (random, -1, 4);

      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        {
          pixels[i] = kind & 1 && i > 0 ? pixels[0] : test_random_pixel (random);
          pixels[i].a = kind & 2 ? ANIM_ONE : pixels[i].a;
        }
      anim_tile_changes_take (tiles, column, g_rand_int_range (random, -1, 3), anim_tile_new (pixels));
    }

  g_autoptr (AnimTileMap) map = anim_tile_map_new (NULL, tiles);

  return anim_surface_new (g_rand_int_range (random, 0, 4) == 0 ? test_random_pixel (random) : ANIM_TRANSPARENT,
                           map);
}

static AnimSheet *
random_sheet (AnimDocDraft *doc, GRand *random)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  AnimId ids[3] = { ANIM_NO_ID };

  sheet->animated = TRUE;
  for (int i = 1; i < 3; i++)
    {
      g_autoptr (AnimSurface) surface = test_random_surface (random);
      int x = g_rand_boolean (random) ? 0 : g_rand_int_range (random, -70, 70);

      ids[i] = anim_doc_draft_new_id (doc);
      anim_sheet_draft_take_drawing (sheet, anim_drawing_new (ids[i], "<d&>", surface, x, x / 2));
    }
  for (int frame = 0; frame < 8; frame += g_rand_int_range (random, 1, 5))
    g_array_append_vals (
        sheet->keys, &(AnimKey){ anim_doc_time_of (doc, frame), ids[g_rand_int_range (random, 0, 3)], frame },
        1);
  return anim_sheet_draft_freeze (sheet);
}

static AnimCurve *
random_curve (AnimDoc *doc, GRand *random, int n_components)
{
  AnimCurveKey keys[2] = { { .time = { 0, 1 },
                             .segment = g_rand_int_range (random, 0, 4),
                             .easing = anim_easings,
                             .easing_argument = 3 },
                           { .time = anim_doc_time_of (doc, 5) } };

  for (int c = 0; c < n_components; c++)
    {
      keys[0].value.v[c] = g_rand_double_range (random, -20, 120);
      keys[1].value.v[c] = g_rand_int_range (random, 0, 100);
      keys[0].out[c] = (AnimHandle){ 0.1, 1.0 / 3 };
    }
  return anim_curve_new (n_components, 0.001, keys, 2);
}

static void
add_random_layers (AnimDocDraft *doc, AnimLayerDraft *group, GRand *random, int depth)
{
  for (int n = g_rand_int_range (random, depth == 0 ? 3 : 0, 5); n > 0; n--)
    {
      gboolean is_group = depth < 2 && g_rand_int_range (random, 0, 4) == 0;
      AnimLayerDraft *layer = anim_layer_draft_new (is_group ? &anim_kind_group : &anim_kind_paint,
                                                    anim_doc_draft_new_id (doc), "\"é\" <%s>");

      for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
        {
          const AnimParamSpec *spec = anim_kind_get_param (layer->kind, p);

          if (g_rand_int_range (random, 0, p == ANIM_PARAM_BLEND || p == ANIM_GROUP_PARAM_PASS_THROUGH ? 2 : 8)
              > 0)
            continue;
          if (spec->flags & ANIM_PARAM_KEYABLE)
            anim_layer_draft_take_curve (layer, p, random_curve (doc, random, spec->n_components));
          else
            anim_layer_draft_set_number (layer, p, g_rand_int_range (random, 0, (int) spec->highest + 1));
        }
      if (is_group)
        add_random_layers (doc, layer, random, depth + 1);
      else
        anim_layer_draft_take_sheet (layer, random_sheet (doc, random));
      anim_layer_draft_take_child (group, -1, anim_layer_draft_freeze (layer));
    }
}

AnimDoc *
test_random_doc (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  AnimDocDraft *doc = anim_doc_draft_new (TEST_WIDTH, TEST_HEIGHT, (AnimRate){ 24000, 1001 });
  AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);

  doc->background = test_random_pixel (random);
  add_random_layers (doc, root, random, 0);
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
  anim_doc_draft_set_range (doc, 0, 7);
  return anim_doc_draft_freeze (doc);
}

GBytes *
test_render (AnimDoc *doc, int frame, const AnimPlanOptions *options, int threads)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, options);
  g_autoptr (AnimRaster) raster = anim_raster_new (doc, doc->width, doc->height, ANIM_RESAMPLE_SMOOTH);
  g_autoptr (GError) error = NULL;

  anim_raster_draw (raster, plan, threads, &error);
  g_assert_no_error (error);
  return g_bytes_new (anim_raster_get_pixels (raster), (gsize) doc->width * doc->height * 4);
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

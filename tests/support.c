#include "support.h"

#include "base/identity.h"
#include "doc/palette.h"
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

/* Indexed by AnimCycle. */
static const char cycle_marks[] = " @~";

/* A drawing's id is its letter plus first_id. */
static AnimSheet *
parse_sheet (AnimDoc *doc, const char *text, AnimId first_id)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  int frame = 0;

  sheet->animated = TRUE;
  for (const char *c = text; *c; frame += *c++ != '[')
    {
      const char *cycle = strchr (cycle_marks, *c);
      AnimKey key = { { .time = anim_doc_time_of (doc, frame),
                        .way = { c[1] == '>' ? ANIM_SEGMENT_LINEAR : ANIM_SEGMENT_DEFAULT },
                        .cycle = (guint8) (cycle ? cycle - cycle_marks : 0),
                        .starts_run = c > text && c[-1] == '[' },
                      g_ascii_isupper (*c) ? first_id + (AnimId) *c : ANIM_NO_ID };
      g_autoptr (AnimSurface) dot = key.drawing ? dot_new (*c - 'A') : NULL;

      if (dot)
        anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key.drawing, (char[]){ *c, 0 }, dot, 0, 0));
      if (!strchr ("->[", *c))
        g_array_append_val (sheet->keys, key);
    }
  return anim_sheet_draft_freeze (sheet);
}

static AnimId
add_sheet (AnimDocDraft *doc, const char *sheet, AnimId first_id)
{
  g_autoptr (AnimLayerDraft) layer =
      anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), "line");

  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_take_sheet (layer, parse_sheet (doc, sheet, first_id));
  doc->last_id = first_id + 'Z';
  g_assert_true (anim_doc_draft_insert_layer (doc, layer, (AnimPlace){ ANIM_ROOT_ID, G_MAXINT }, NULL));
  return layer->id;
}

AnimDoc *
test_doc_parse (const char *sheet)
{
  AnimDocDraft *doc = anim_doc_draft_new (TEST_WIDTH, TEST_HEIGHT, (AnimRate){ 24, 1 });
  int n_frames = 0;

  for (const char *c = sheet; *c; c++)
    n_frames += *c != '[';
  add_sheet (doc, sheet, 0);
  anim_doc_draft_set_range (doc, 0, n_frames - 1);
  return anim_doc_draft_freeze (doc);
}

AnimId
test_doc_add_sheet (AnimDoc **doc, const char *sheet)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (*doc);
  AnimId layer = add_sheet (draft, sheet, draft->last_id);

  test_advance (doc, anim_doc_draft_freeze (draft));
  return layer;
}

static void
print_key (GString *text, AnimSheet *sheet, int index)
{
  const AnimKey *key = anim_sheet_get_key (sheet, index);
  AnimDrawing *drawing = anim_sheet_get_drawing (sheet, key->drawing);

  if (key->head.starts_run && index > 0 && !key[-1].head.cycle)
    g_string_append_c (text, '[');
  if (key->head.cycle)
    g_string_append_c (text, cycle_marks[key->head.cycle]);
  else
    g_string_append (text, drawing ? drawing->name : "x");
}

char *
test_doc_print (AnimDoc *doc, AnimId layer)
{
  g_assert_nonnull (doc);

  AnimTrack track = anim_doc_get_track (doc, layer, ANIM_DRAWINGS);
  GString *text = g_string_new (NULL);

  for (int frame = 0; frame <= anim_doc_get_last_frame (doc); frame++)
    {
      int index = anim_track_find_key (track, frame);

      if (anim_track_find_key_on (track, frame) >= 0)
        print_key (text, track.layer->sheet, index);
      else
        g_string_append (
            text,
            index >= 0 && anim_track_get_key (track, index)->way.segment == ANIM_SEGMENT_LINEAR ? ">" : "-");
    }
  return g_string_free (text, FALSE);
}

char *
test_doc_print_shown (AnimDoc *doc, AnimId layer)
{
  AnimSheet *sheet = anim_doc_get_layer (doc, layer)->sheet;
  GString *text = g_string_new (NULL);

  for (int frame = 0; frame <= anim_doc_get_last_frame (doc); frame++)
    {
      AnimDrawing *drawing = anim_sheet_get_drawing_at (sheet, anim_doc_time_of (doc, frame));

      g_string_append (text, drawing ? drawing->name : ".");
    }
  return g_string_free (text, FALSE);
}

static void
describe_numbers (GString *text, const char *what, const double *numbers, int count)
{
  g_string_append (text, what);
  for (int i = 0; i < count; i++)
    if (numbers[i] == 0) /* whatever its sign */
      g_string_append (text, " 0");
    else
      g_string_append_printf (text, " %.17g", numbers[i]);
}

static void
describe_time (GString *text, const char *what, AnimTime time)
{
  g_string_append_printf (text, "%s %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, what, time.num, time.den);
}

static void
describe_way (GString *text, const AnimWay *way)
{
  g_string_append_c (text, ' ');
  describe_numbers (text, anim_way_get_name (way), way->arguments,
                    way->segment == ANIM_SEGMENT_EASING ? way->easing->n_arguments : 0);
}

static void
describe_key (GString *text, const AnimKeyHead *key)
{
  describe_time (text, "\n  key", key->time);
  describe_way (text, &key->way);
  g_string_append_printf (text, " label %d cycle %d run %d %d chosen %d", key->label, key->cycle,
                          key->starts_run, key->run_length, key->chosen);
}

static void
describe_curve (GString *text, AnimCurve *curve)
{
  describe_numbers (text, " tolerance", &curve->time_tolerance, 1);
  for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
    {
      describe_key (text, &key->head);
      describe_numbers (text, " value", key->value.v, curve->n_components);
      for (int c = 0; c < curve->n_components; c++)
        describe_numbers (text, " handles",
                          (double[]){ key->handles, key->in[c].seconds, key->in[c].value, key->out[c].seconds,
                                      key->out[c].value },
                          5);
    }
}

static guint64
hash_pixels (AnimSurface *surface)
{
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, NULL);
  guint64 hash = anim_pixel_bits (anim_surface_get_default_pixel (surface));

  for (const AnimPlacedTile *placed = map->tiles; placed < map->tiles + map->n_tiles; placed++)
    {
      const AnimPixel *pixels = anim_tile_acquire (placed->tile, NULL);

      hash = anim_key_mix_pair (hash, placed->column, placed->row);
      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        hash = anim_key_mix (hash, anim_pixel_bits (pixels[i]));
      anim_tile_release (placed->tile);
    }
  return hash;
}

static void
describe_sheet (GString *text, AnimSheet *sheet, gboolean with_pixels)
{
  g_string_append (text, sheet->animated ? "\n animated" : "\n still");
  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = sheet->drawings->pdata[i];

      g_string_append_printf (text, "\n  drawing %u '%s' at %d %d pinned %d pixels %" G_GUINT64_FORMAT,
                              drawing->id, drawing->name, drawing->x, drawing->y,
                              anim_sheet_is_pinned (sheet, drawing->id),
                              (with_pixels ? hash_pixels : anim_surface_get_serial) (drawing->surface));
    }
  for (int i = 0; i < anim_sheet_count_keys (sheet); i++)
    {
      describe_key (text, &anim_sheet_get_key (sheet, i)->head);
      g_string_append_printf (text, " drawing %u", anim_sheet_get_key (sheet, i)->drawing);
    }
}

static void
describe_layer (GString *text, AnimLayer *layer, gboolean with_pixels)
{
  g_string_append_printf (text, "\n%s %u '%s' holding %d", layer->kind->name, layer->id, layer->name,
                          anim_layer_count_children (layer));
  describe_way (text, &layer->usual_way);
  for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
    {
      const AnimParamSpec *spec = anim_kind_get_param (layer->kind, p);

      g_string_append (text, "\n ");
      describe_numbers (text, spec->name, layer->params[p].value.v, spec->n_components);
      if (layer->params[p].curve)
        describe_curve (text, layer->params[p].curve);
    }
  if (layer->sheet)
    describe_sheet (text, layer->sheet, with_pixels);
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    describe_layer (text, anim_layer_get_child (layer, i), with_pixels);
}

char *
test_doc_describe (AnimDoc *doc, gboolean with_pixels)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%d x %d at %d/%d from %d, last id %u, profile %u, background %" G_GUINT64_FORMAT,
                   doc->width, doc->height, doc->rate.num, doc->rate.den, doc->first_number, doc->last_id,
                   doc->profile ? g_bytes_hash (anim_profile_get_icc (doc->profile)) : 0,
                   anim_pixel_bits (doc->background));
  describe_time (text, "\nstart", doc->start);
  describe_time (text, " end", doc->end);
  for (guint i = 0; i < doc->markers->len; i++)
    {
      describe_time (text, "\nmarker", g_array_index (doc->markers, AnimMarker, i).time);
      g_string_append_printf (text, " '%s'", g_array_index (doc->markers, AnimMarker, i).name);
    }
  for (guint i = 0; i < doc->palette->len; i++)
    g_string_append_printf (text, "\nswatch %06x '%s'", anim_palette_get (doc->palette, i)->rgb,
                            anim_palette_get (doc->palette, i)->name);
  describe_layer (text, doc->root, with_pixels);
  return g_string_free (text, FALSE);
}

void
test_assert_same_text (const char *a, const char *b)
{
  if (g_str_equal (a, b))
    return;

  g_auto (GStrv) first = g_strsplit (a, "\n", -1);
  g_auto (GStrv) second = g_strsplit (b, "\n", -1);

  for (int i = 0; first[i] || second[i]; i++)
    g_assert_cmpstr (first[i], ==, second[i]);
}

void
test_assert_same_docs (AnimDoc *a, AnimDoc *b)
{
  g_autofree char *first = test_doc_describe (a, TRUE);
  g_autofree char *second = test_doc_describe (b, TRUE);

  test_assert_same_text (first, second);
}

void
test_assert_same_frame (AnimDoc *a, AnimDoc *b, int frame)
{
  g_autoptr (GBytes) first = test_render (a, frame, NULL, 1);
  g_autoptr (GBytes) second = test_render (b, frame, NULL, 2);

  if (!g_bytes_equal (first, second))
    g_error ("Frame %d differs", frame);
}

void
test_assert_same_plan_or_frame (AnimDoc *a, AnimDoc *b, int frame)
{
  g_autoptr (AnimPlan) first = anim_plan_new (a, frame, NULL);
  g_autoptr (AnimPlan) second = anim_plan_new (b, frame, NULL);

  if (first->key != second->key)
    test_assert_same_frame (a, b, frame);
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

AnimWay
test_random_way (GRand *random)
{
  AnimSegment segment = g_rand_int_range (random, 0, ANIM_SEGMENT_EASING + 1);
  int n_easings = 0;

  while (anim_easings[n_easings].name)
    n_easings++;
  if (segment != ANIM_SEGMENT_EASING)
    return (AnimWay){ segment };

  AnimWay way = test_way (anim_easings[g_rand_int_range (random, 0, n_easings)].name);

  for (int i = 0; i < way.easing->n_arguments; i++)
    way.arguments[i] *= g_rand_double_range (random, 0.5, 1.5);
  return way;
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

static gboolean
one_in (GRand *random, int n)
{
  return g_rand_int_range (random, 0, n) == 0;
}

static AnimWay
random_fade (GRand *random)
{
  AnimWay way = test_random_way (random);

  return way.segment == ANIM_SEGMENT_BEZIER ? (AnimWay){ ANIM_SEGMENT_DEFAULT } : way;
}

static AnimKeyHead
random_key (AnimDoc *doc, GRand *random, int frame, gboolean interpolates)
{
  AnimKeyHead key = {
    .time = anim_doc_time_of (doc, frame),
  };

  key.label = (guint8) (one_in (random, 4) ? frame : 0);
  key.way = interpolates ? test_random_way (random) : random_fade (random);
  key.starts_run = (guint8) one_in (random, 4);
  if (frame > 2 && one_in (random, 4))
    key.cycle = (guint8) g_rand_int_range (random, ANIM_CYCLE_LOOP, ANIM_CYCLE_PING_PONG + 1);
  return key;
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
      anim_sheet_draft_take_drawing (sheet,
                                     anim_drawing_new (ids[i], i == 1 ? "<d&>" : "2", surface, x, x / 2));
      anim_sheet_draft_pin (sheet, ids[i], one_in (random, 8));
    }
  for (int frame = one_in (random, 4); frame < 8; frame += g_rand_int_range (random, 1, 4))
    {
      AnimKey key = { random_key (doc, random, frame, FALSE) };

      key.drawing = key.head.cycle ? ANIM_NO_ID : ids[g_rand_int_range (random, 0, 3)];
      g_array_append_val (sheet->keys, key);
    }
  return anim_sheet_draft_freeze (sheet);
}

static double
random_number (GRand *random, const AnimParamSpec *spec)
{
  if (spec->type == ANIM_PARAM_COLOUR)
    return g_rand_double (random);
  if (spec->type == ANIM_PARAM_NUMBER && spec->flags & ANIM_PARAM_KEYABLE)
    return g_rand_boolean (random) ? g_rand_double_range (random, -20, 120) : g_rand_int_range (random, 0, 100);
  if (spec->type == ANIM_PARAM_CHOICE && one_in (random, 8))
    return ANIM_BLEND_MASK;
  return g_rand_int_range (random, 0, (int) spec->highest + 1);
}

static AnimValue
random_value (GRand *random, const AnimParamSpec *spec)
{
  AnimValue value = { 0 };

  for (int c = 0; c < spec->n_components; c++)
    value.v[c] = random_number (random, spec);
  return value;
}

static AnimCurve *
random_curve (AnimDoc *doc, GRand *random, const AnimParamSpec *spec)
{
  gboolean interpolates = spec->type == ANIM_PARAM_NUMBER;
  AnimCurveKey keys[8] = { 0 };
  int n_keys = 0;

  for (int frame = one_in (random, 4); frame < 8; frame += g_rand_int_range (random, 1, 6))
    {
      AnimCurveKey *key = &keys[n_keys++];

      key->head = random_key (doc, random, frame, interpolates);
      key->value = random_value (random, spec);
      if (interpolates)
        key->handles = g_rand_int_range (random, 0, ANIM_HANDLES_AUTOMATIC + 1);
      for (int c = 0; interpolates && c < spec->n_components; c++)
        key->out[c] = (AnimHandle){ 0.1, 1.0 / 3 };
    }
  return anim_curve_new (spec->n_components, interpolates ? 0.001 : 0, keys, n_keys);
}

static void
set_random_params (AnimDoc *doc, AnimLayerDraft *layer, GRand *random)
{
  for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
    {
      const AnimParamSpec *spec = anim_kind_get_param (layer->kind, p);
      gboolean often =
          p == ANIM_PARAM_BLEND || p == ANIM_PARAM_IN_TIMELINE || p == ANIM_GROUP_PARAM_PASS_THROUGH;

      if (spec->flags & ANIM_PARAM_KEYABLE && one_in (random, 6))
        anim_layer_draft_take_curve (layer, p, random_curve (doc, random, spec));
      else if (one_in (random, often ? 2 : 12))
        anim_layer_draft_set_value (layer, p, random_value (random, spec));
    }
  if (one_in (random, 5))
    layer->usual_way = test_way (g_rand_boolean (random) ? "linear" : "in-out");
}

static void
add_random_layers (AnimDocDraft *doc, AnimLayerDraft *group, GRand *random, int depth)
{
  for (int n = g_rand_int_range (random, depth == 0 ? 3 : 0, 5); n > 0; n--)
    {
      gboolean is_group = depth < 2 && one_in (random, 4);
      AnimLayerDraft *layer = anim_layer_draft_new (is_group ? &anim_kind_group : &anim_kind_paint,
                                                    anim_doc_draft_new_id (doc), "\"é\" <%s>");

      set_random_params (doc, layer, random);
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
  doc->first_number = seed % 2 ? 1001 : 0;
  anim_doc_draft_add_marker (doc, anim_doc_time_of (doc, (int) (seed % 8)), "<hit>");
  for (guint32 i = 0; i < seed % 3; i++)
    anim_palette_append (doc->palette, seed * 0x9e3779U >> i & 0xffffff, i ? "" : "<skin> & \"é\"");
  add_random_layers (doc, root, random, 0);
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
  anim_doc_draft_set_range (doc, 0, 7);
  return anim_doc_draft_freeze (doc);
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

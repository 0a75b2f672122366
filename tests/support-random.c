/* Random ways, pixels and documents. */
#include "support.h"

#include "doc/palette.h"
#include "pixel/blend.h"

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

#include "support-kinds.h"

#include "deform/reshape.h"
#include "doc/clones.h"
#include "doc/edit-transforms.h"
#include "doc/filter-kinds.h"
#include "pixel/surface-edit.h"

AnimId
test_add (AnimDoc **doc, const char *kind, AnimId parent)
{
  AnimId id = ANIM_NO_ID;

  test_advance (
      doc, anim_doc_add_layer (*doc, anim_kind_find (kind), FALSE, (AnimPlace){ parent, G_MAXINT }, &id, NULL));
  return id;
}

void
test_set_named (AnimDoc **doc, AnimId layer, const char *param, AnimValue value)
{
  AnimCell at = { layer, anim_kind_find_param (anim_doc_get_layer (*doc, layer)->kind, param) };

  test_advance (doc, anim_doc_set_param (*doc, at, value, FALSE, NULL));
}

double
test_measure_frames_apart (AnimDoc *a, AnimDoc *b, int frame)
{
  g_autoptr (GBytes) first = test_render (a, frame, NULL, 1);
  g_autoptr (GBytes) second = test_render (b, frame, NULL, 1);
  const guint8 *p = g_bytes_get_data (first, NULL);
  const guint8 *q = g_bytes_get_data (second, NULL);
  double sum = 0;

  for (int i = 0; i < 4 * TEST_WIDTH * TEST_HEIGHT; i++)
    sum += i % 4 == 3 ? abs (p[i] - q[i]) : abs (p[i] * p[i | 3] - q[i] * q[i | 3]) / 255.0;
  return sum / (4 * TEST_WIDTH * TEST_HEIGHT);
}

typedef struct
{
  AnimDoc *doc;
  GRand *random;
} Making;

static gboolean
one_in (const Making *job, int n)
{
  return g_rand_int_range (job->random, 0, n) == 0;
}

static double
between (const Making *job, double lowest, double highest)
{
  return g_rand_double_range (job->random, lowest, highest);
}

static int
pick (const Making *job, gsize count)
{
  return (int) between (job, 0, (double) count);
}

static AnimSurface *
patch_new (const Making *job)
{
  AnimRect area = { 0, 0, 96, 96 };
  AnimColour colour = { between (job, 0, 1), between (job, 0, 1), between (job, 0, 1) };
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (area));

  for (int y = 0; y < area.height; y++)
    for (int x = 0; x < area.width; x++)
      {
        colour.g = x / 96.0;
        colour.a = CLAMP ((46 - hypot (x - 48, (y - 48) * 1.2)) / 12, 0, 1);
        pixels[y * area.width + x] = anim_pixel_from_colour (colour);
      }
  return anim_surface_new_from_pixels (pixels, area, NULL);
}

static void
draw (Making *job, AnimId id)
{
  AnimDocDraft *doc = anim_doc_draft_new_from (job->doc);
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (doc, id));
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  int count = one_in (job, 2) ? 1 : 2;

  sheet->animated = count > 1;
  for (int i = 0; i < count; i++)
    {
      g_autoptr (AnimSurface) surface = patch_new (job);
      AnimKey key = { { anim_doc_time_of (doc, 2 * i) }, anim_doc_draft_new_id (doc) };

      key.head.way.segment = count > 1 && one_in (job, 6) ? ANIM_SEGMENT_LINEAR : ANIM_SEGMENT_DEFAULT;
      anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key.drawing, i ? "2" : "1", surface,
                                                              (int) between (job, -10, 110),
                                                              (int) between (job, -10, 50)));
      g_array_append_val (sheet->keys, key);
    }
  if (count > 1 && one_in (job, 3))
    g_array_append_vals (sheet->keys, &(AnimKey){ { anim_doc_time_of (doc, 3), .cycle = ANIM_CYCLE_LOOP } }, 1);
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (layer));
  test_advance (&job->doc, anim_doc_draft_freeze (doc));
}

static AnimValue
random_value (const Making *job, AnimLayer *layer, int param)
{
  static const int modes[] = { ANIM_BLEND_NORMAL, ANIM_BLEND_MULTIPLY, ANIM_BLEND_SCREEN, ANIM_BLEND_BEHIND };
  const AnimParamSpec *spec = anim_kind_get_param (layer->kind, param);
  double reach = MIN ((spec->highest - spec->lowest) / 4, 25);
  gboolean whole = reach > 2 && one_in (job, 2);
  AnimValue value = layer->params[param].value;

  for (int c = 0; c < spec->n_components; c++)
    if (param == ANIM_PARAM_BLEND)
      value.v[c] = modes[pick (job, G_N_ELEMENTS (modes))];
    else if (spec->type == ANIM_PARAM_SWITCH)
      value.v[c] = one_in (job, 2);
    else if (spec->type == ANIM_PARAM_COLOUR)
      value.v[c] = c == 3 && one_in (job, 2) ? 1 : between (job, 0, 1);
    else if (spec->type == ANIM_PARAM_NUMBER)
      value.v[c] =
          whole ? round (value.v[c] + between (job, -reach, reach)) : value.v[c] + between (job, -reach, reach);
  return value;
}

static void
vary (Making *job, AnimId id, int param)
{
  AnimLayer *layer = anim_doc_get_layer (job->doc, id);
  const AnimParamSpec *spec = anim_kind_get_param (layer->kind, param);
  AnimCurveKey keys[2] = { { { ANIM_TIME_ZERO }, random_value (job, layer, param) },
                           { { anim_doc_time_of (job->doc, 4) }, random_value (job, layer, param) } };
  AnimLayerDraft *draft = anim_layer_draft_new_from (layer);

  if (spec->type == ANIM_PARAM_NUMBER || one_in (job, 4))
    keys[0].head.way = test_way (one_in (job, 3) ? "in-out" : "linear");
  if (spec->flags & ANIM_PARAM_KEYABLE && one_in (job, 3))
    anim_layer_draft_take_curve (draft, param, anim_curve_new (spec->n_components, 0, keys, 2));
  else
    anim_layer_draft_set_value (draft, param, keys[0].value);
  test_advance (&job->doc, anim_doc_with_layer (job->doc, anim_layer_draft_freeze (draft)));
}

static void
vary_some (Making *job, AnimId id)
{
  static const char *const left[] = { "locked",  "solo",    "label",   "distance", "aspect",
                                      "shear-x", "shear-y", "falloff", "delay",    "source" };
  const AnimKind *kind = anim_doc_get_layer (job->doc, id)->kind;

  for (int p = 0; p < anim_kind_count_params (kind); p++)
    {
      gboolean often = p >= ANIM_N_COMMON_PARAMS && kind != &anim_kind_paint;
      gboolean seldom = p == ANIM_PARAM_VISIBLE || (p >= ANIM_PARAM_INHERIT_ALPHA && !often);
      gboolean wanted = anim_kind_uses_param (kind, p);

      for (gsize i = 0; i < G_N_ELEMENTS (left); i++)
        wanted &= !g_str_equal (left[i], anim_kind_get_param (kind, p)->name);
      if (wanted && one_in (job, often ? 3 : 5 + 10 * seldom))
        vary (job, id, p);
    }
}

static void
bend (Making *job, AnimId mask)
{
  for (int frame = 0, keyed = one_in (job, 2); frame <= 4 * keyed; frame += 4)
    {
      AnimCursor at = { frame, mask };

      if (keyed)
        test_advance (&job->doc, anim_doc_key_mask (job->doc, at, NULL));

      g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (job->doc, at, NULL);
      g_autoptr (AnimDeformation) bent = anim_deformation_move_points (
          shape, (int[]){ 0 }, 1, (AnimPoint){ between (job, -12, 12), between (job, -12, 12) }, FALSE, NULL);

      test_advance (&job->doc, anim_doc_set_mask_shape (job->doc, at, bent, FALSE, NULL));
    }
}

static const char *
random_filter (const Making *job, gboolean mask)
{
  int count = 0;

  while (anim_filters[count].name)
    count++;
  return anim_filter_get_kind (&anim_filters[pick (job, count)], mask)->name;
}

static void
add_mask (Making *job, AnimId layer)
{
  static const char *const kinds[] = { "transparency-mask",
                                       "transparency-mask",
                                       "free-transform",
                                       "free-transform",
                                       "perspective",
                                       "warp",
                                       "cage",
                                       "mesh",
                                       NULL,
                                       NULL,
                                       NULL };
  const char *kind = kinds[pick (job, G_N_ELEMENTS (kinds))];
  AnimId id = test_add (&job->doc, kind ? kind : random_filter (job, TRUE), layer);
  AnimLayer *mask = anim_doc_get_layer (job->doc, id);

  if (anim_layer_is_deform_mask (mask))
    bend (job, id);
  else if (mask->sheet && (kind || one_in (job, 2)))
    draw (job, id);
  vary_some (job, id);
}

static void
choose_source (Making *job, AnimId clone)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (job->doc->root);
  AnimId source = ((AnimLayer *) layers->pdata[pick (job, layers->len)])->id;

  if (anim_doc_check_clone_source (job->doc, clone, source, NULL))
    test_set (&job->doc, clone, ANIM_CLONE_PARAM_SOURCE, source);
  if (one_in (job, 3))
    test_set (&job->doc, clone, ANIM_CLONE_PARAM_DELAY, round (between (job, -2, 3)));
}

static void
add_layers (Making *job, AnimId parent, int depth)
{
  static const char *const kinds[] = { "paint", "paint", "paint", "paint", "clone",
                                       "clone", "fill",  NULL,    "group", "group" };

  for (int i = 0; i < (depth == 0 ? 4 : 2); i++)
    {
      const char *kind = i == 0 ? "paint" : kinds[pick (job, G_N_ELEMENTS (kinds) - (depth < 2 ? 0 : 2))];
      AnimId id = test_add (&job->doc, kind ? kind : random_filter (job, FALSE), parent);
      AnimLayer *layer = anim_doc_get_layer (job->doc, id);

      if (layer->kind->has_children)
        add_layers (job, id, depth + 1);
      else if (layer->kind == &anim_kind_clone)
        choose_source (job, id);
      else if (kind || one_in (job, 2))
        draw (job, id);
      if (g_strcmp0 (kind, "fill") == 0)
        test_set (&job->doc, id, ANIM_PARAM_OPACITY, 30);
      while (one_in (job, 3))
        add_mask (job, id);
      vary_some (job, id);
    }
}

AnimDoc *
test_random_kinds_doc (guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  AnimDocDraft *doc = anim_doc_draft_new (TEST_WIDTH, TEST_HEIGHT, (AnimRate){ 24, 1 });
  Making job = { NULL, random };

  anim_doc_draft_set_range (doc, 0, TEST_KINDS_FRAMES - 1);
  doc->background = seed % 3 == 0 ? ANIM_WHITE : ANIM_TRANSPARENT;
  job.doc = anim_doc_draft_freeze (doc);
  add_layers (&job, ANIM_ROOT_ID, 0);
  return job.doc;
}

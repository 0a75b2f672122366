/* Documents as text, and comparing them. */
#include "support.h"

#include "base/identity.h"
#include "doc/palette.h"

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

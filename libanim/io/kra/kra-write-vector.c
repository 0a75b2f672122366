/* Writes vector layers. Krita's cannot change over time. */
#include "doc/shape-geometry.h"
#include "doc/shape-trim.h"
#include "io/kra/kra-writer.h"
#include "io/svg/svg.h"

#include <glib/gi18n-lib.h>

static AnimShapes *
get_shapes (const KraWriter *writer, AnimLayer *layer)
{
  return anim_drawing_get_shapes (anim_sheet_get_drawing_at (layer->sheet, writer->doc->start));
}

/* Fills and strokes, up to two. */
static int
count_paints (AnimLayer *shape)
{
  int count = 0;

  for (int part = 0; !anim_shape_is_group (shape) && part < ANIM_N_PARTS; part++)
    count += anim_layer_get_setting (shape, ANIM_PART_PARAM (part)) != ANIM_PAINT_NONE;
  for (int i = 0; count < 2 && i < anim_layer_count_children (shape); i++)
    count += count_paints (anim_layer_get_child (shape, i));
  return count;
}

static const char *
find_obstacle (KraWriter *writer, AnimLayer *layer)
{
  AnimShapes *shapes = get_shapes (writer, layer);
  g_autoptr (GPtrArray) all = shapes ? anim_layer_list_tree (shapes->root) : g_ptr_array_new ();

  for (int frame = 0; frame < writer->n_frames; frame++)
    {
      AnimDrawingFade shown = anim_layer_get_drawings_at (layer, anim_doc_time_of (writer->doc, frame));

      if (anim_drawing_get_shapes (shown.from) != shapes || shown.to != shown.from
          || (shapes && shapes->keyed->len > 0))
        return _ ("Krita’s vector layers have no keys");
    }
  for (guint i = 0; i < all->len; i++)
    if (anim_shape_get_figure (all->pdata[i])->image)
      return _ ("its shapes show images");
    else if (!anim_shape_is_group (all->pdata[i]) && anim_shape_is_trimmed (all->pdata[i]))
      return _ ("Krita cannot trim strokes");
    else if (anim_layer_get_strength (all->pdata[i], ANIM_TIME_ZERO) < 1 && count_paints (all->pdata[i]) > 1)
      return _ ("Krita cannot fade a group of shapes, or a fill with its stroke, as one");
  return NULL;
}

static void
write_vector (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  AnimShapes *shapes = get_shapes (writer, layer);
  g_autoptr (GPtrArray) all = shapes ? anim_layer_list_tree (shapes->root) : g_ptr_array_new ();
  AnimPoint corner = { -node->origin.x, -node->origin.y };
  g_autoptr (GBytes) svg =
      anim_svg_write (shapes, ANIM_TIME_ZERO,
                      (AnimBox){ corner, { corner.x + writer->doc->width, corner.y + writer->doc->height } });

  G_STATIC_ASSERT (KRA_PIXELS_PER_INCH == 72);
  kra_add_entry (writer, node, ".shapelayer/content.svg", svg);
  for (guint i = 0; i < all->len; i++)
    {
      AnimLayer *shape = all->pdata[i];

      if (shape->kind == &anim_kind_text)
        kra_note (writer, _ ("“%s”: its text is written as outlines"), layer->name);
      if (!anim_shape_is_group (shape)
          && anim_layer_get_setting (shape, ANIM_SHAPE_STROKE_TYPE) >= ANIM_PAINT_LINEAR)
        kra_note (writer, _ ("“%s”: Krita spreads the gradient of a stroke a little wider"), layer->name);
    }
  if (layer->sheet->drawings->len > (shapes != NULL))
    kra_note (writer, _ ("“%s”: the drawings that no frame shows are left out"), layer->name);
}

const KraKindWriter kra_write_vector = { "shapelayer", find_obstacle, write_vector };

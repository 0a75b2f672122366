/* Krita has no offset keys, so a layer that moves gets a transform mask. */
#include "doc/clones.h"
#include "doc/kinds.h"
#include "io/kra/kra-transforms.h"

#include <glib/gi18n-lib.h>

/* How far off a position may be, in pixels. */
#define PRECISION 0.05

/* A free transform that does nothing until it is given channels: transform_pos_x and _y (where centre goes),
 * transform_scale_x and _y, and transform_rotation_z (degrees), about centre. */
static KraNode *
add_free_mask (KraWriter *writer, KraNode *layer, const char *name, AnimPoint centre)
{
  KraNode *mask = kra_add_node (writer, layer, "transformmask", name, ANIM_NO_ID);
  KraPose pose = kra_pose_at_rest (centre);

  pose.values[ANIM_FREE_PARAM_SCALE_X] *= KRA_NEARLY_ONE;
  kra_write_pose (writer, mask, KRA_MODE_FREE, TRUE, &pose);
  anim_xml_set_number (mask->xml, "intimeline", TRUE);
  return mask;
}

gboolean
kra_layer_moves (AnimLayer *layer)
{
  const AnimParam *offset = &layer->params[ANIM_PARAM_OFFSET];

  return offset->curve || offset->value.v[0] != round (offset->value.v[0])
         || offset->value.v[1] != round (offset->value.v[1]);
}

static gboolean
is_endless (AnimLayer *layer)
{
  if (layer->kind != &anim_kind_paint)
    return layer->kind == &anim_kind_fill;
  for (guint i = 0; i < layer->sheet->drawings->len; i++)
    if (anim_surface_get_default_pixel (((AnimDrawing *) layer->sheet->drawings->pdata[i])->surface).a > 0)
      return TRUE;
  return layer->params[ANIM_PAINT_PARAM_DEFAULT_PIXEL].curve
         || layer->params[ANIM_PAINT_PARAM_DEFAULT_PIXEL].value.v[3] > 0;
}

const char *
kra_find_endless_obstacle (KraWriter *writer, AnimLayer *layer)
{
  g_autoptr (GPtrArray) shown = anim_doc_list_shown_layers (writer->doc, layer);

  for (guint i = 0; i < shown->len; i++)
    if (is_endless (shown->pdata[i]))
      return _ ("Krita cannot move a colour that has no edge");
  return NULL;
}

void
kra_write_move (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  static const char *const names[] = { "transform_pos_x", "transform_pos_y" };
  const AnimParam *offset = &layer->params[ANIM_PARAM_OFFSET];
  g_autofree char *name = g_strdup_printf (_ ("Offset of %s"), layer->name);
  g_autoptr (AnimCurve) curve =
      offset->curve
          ? anim_curve_ref (offset->curve)
          : anim_curve_new (2, 0, &(AnimCurveKey){ .head.time = ANIM_TIME_ZERO, .value = offset->value }, 1);
  KraNode *mask = add_free_mask (writer, node, name, (AnimPoint){ 0, 0 });

  for (int c = 0; c < 2; c++)
    kra_write_channel (writer, mask, &(KraCurve){ names[c], curve, c, c == 0 ? KRA_UNLIKE : 1, 0, PRECISION });
  if (writer->hiding)
    anim_xml_set_number (mask->xml, "visible", FALSE);
  else
    kra_note (writer, _ ("“%s”: its offset is a transform mask"), layer->name);
}

AnimPoint
kra_find_origin (AnimDoc *doc, AnimId layer)
{
  AnimPath path = anim_doc_find_path (doc, layer);
  AnimPoint origin = { 0, 0 };

  for (int i = 1; i < path.length; i++)
    if (!kra_layer_moves (path.layers[i]))
      {
        origin.x += path.layers[i]->params[ANIM_PARAM_OFFSET].value.v[0];
        origin.y += path.layers[i]->params[ANIM_PARAM_OFFSET].value.v[1];
      }
  return origin;
}

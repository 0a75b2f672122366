/* Reads Krita's transform masks. Krita has pixel centres on whole numbers, and we have them at halves. */
#include "io/kra/kra-transforms.h"

#include <glib/gi18n-lib.h>

#define DEGREES (180 / G_PI)

const KraFreeParam kra_free_params[] = {
  { "transform_pos_x", NULL, ANIM_FREE_PARAM_X, 1, 1 },
  { "transform_pos_y", NULL, ANIM_FREE_PARAM_Y, 1, 1 },
  { "transform_rotation_z", "aZ", ANIM_FREE_PARAM_ROTATION, 1, DEGREES },
  { "transform_scale_x", "scaleX", ANIM_FREE_PARAM_SCALE_X, 100, 100 },
  { "transform_scale_y", "scaleY", ANIM_FREE_PARAM_SCALE_Y, 100, 100 },
  { "transform_shear_x", "shearX", ANIM_FREE_PARAM_SHEAR_X, 100, 100 },
  { "transform_shear_y", "shearY", ANIM_FREE_PARAM_SHEAR_Y, 100, 100 },
  { "transform_rotation_x", "aX", ANIM_FREE_PARAM_TILT_X, 1, DEGREES },
  { "transform_rotation_y", "aY", ANIM_FREE_PARAM_TILT_Y, 1, DEGREES },
};

static double
read_value (const xmlNode *parent, const char *name, double fallback, GError **error)
{
  return anim_xml_number (anim_xml_child (parent, name), "value", fallback, error);
}

static AnimPoint
read_point (const xmlNode *node, GError **error)
{
  return (AnimPoint){ anim_xml_number (node, "x", 0, error), anim_xml_number (node, "y", 0, error) };
}

/* Since 5.3, an animated mask scales about its centre of rotation too, and moves by parts of a pixel. */
static gboolean
has_one_pivot (const xmlNode *node)
{
  return g_ascii_strtod (anim_xml_text (xmlDocGetRootElement (node->doc), "kritaVersion", "5"), NULL) > 5.25;
}

static AnimLayerDraft *
new_mask (KraReader *reader, const xmlNode *node, const AnimKind *kind, GError **error)
{
  AnimLayerDraft *mask = kra_new_layer (reader, node, kind, error);

  anim_layer_draft_set_number (mask, ANIM_PARAM_OPACITY, 100);
  anim_layer_draft_set_number (mask, ANIM_TRANSFORM_PARAM_SAMPLING,
                               has_one_pivot (node) ? ANIM_MASK_SAMPLING_LINEAR : ANIM_MASK_SAMPLING_KRITA);
  return mask;
}

/* All but the position, and no keys. */
static void
read_pose (const xmlNode *free, AnimLayerDraft *mask, GError **error)
{
  for (const KraFreeParam *own = kra_free_params; own < kra_free_params + KRA_N_FREE_PARAMS; own++)
    if (own->element && anim_xml_child (free, own->element))
      anim_layer_draft_set_number (mask, own->param,
                                   read_value (free, own->element, 0, error) * own->element_scale);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_DISTANCE,
                               anim_xml_number (anim_xml_child (free, "cameraPos"), "z", 1024, error));
}

static AnimLayerDraft *
read_free (KraReader *reader, const xmlNode *node, const xmlNode *data, GError **error)
{
  const xmlNode *free = anim_xml_child (data, "free_transform");
  AnimLayerDraft *mask = new_mask (reader, node, &anim_kind_free_mask, error);
  AnimPoint from = read_point (anim_xml_child (free, "originalCenter"), error);
  AnimPoint to = read_point (anim_xml_child (free, "transformedCenter"), error);
  AnimPoint centre = read_point (anim_xml_child (free, "rotationCenterOffset"), error);
  KraChannel channels[KRA_N_FREE_PARAMS + 1] = { 0 };

  for (int i = 0; i < KRA_N_FREE_PARAMS; i++)
    channels[i] = (KraChannel){ kra_free_params[i].channel, kra_free_params[i].param,
                                reader->krita_major < 5 ? kra_free_params[i].element_scale
                                                        : kra_free_params[i].channel_scale };
  read_pose (free, mask, error);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_X, to.x);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_Y, to.y);
  if (!*error)
    kra_read_channels (reader, node, mask, NULL, channels, error);
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_X, (AnimValue){ { 1 } }, (AnimValue){ { -from.x } });
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_Y, (AnimValue){ { 1 } }, (AnimValue){ { -from.y } });
  if (anim_layer_has_keys (mask) && has_one_pivot (node))
    from = (AnimPoint){ from.x + centre.x, from.y + centre.y };
  else if (anim_layer_has_keys (mask))
    anim_layer_draft_set_value (mask, ANIM_FREE_PARAM_TURN_CENTRE, (AnimValue){ { centre.x, centre.y } });
  anim_layer_draft_set_value (mask, ANIM_FREE_PARAM_PIVOT, (AnimValue){ { from.x + 0.5, from.y + 0.5 } });
  return mask;
}

AnimLayerDraft *
kra_read_transform_mask (KraReader *reader, const xmlNode *node, GError **error)
{
  g_autofree char *entry = kra_layer_entry (reader, anim_xml_text (node, "filename", ""), ".transformconfig");
  g_autoptr (xmlDoc) xml = anim_xml_read (reader->zip, entry, error);
  const xmlNode *data = xml ? anim_xml_child (xmlDocGetRootElement (xml), "data") : NULL;
  int mode = anim_xml_int (data, "mode", KRA_MODE_FREE, G_MININT, G_MAXINT, error);

  if (*error)
    return NULL;
  switch (mode)
    {
    case KRA_MODE_FREE:
      return read_free (reader, node, data, error);
    default:
      return kra_leave_out (reader, node, _ ("its type of transform is not supported"));
    }
}

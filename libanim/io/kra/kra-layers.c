/* Reads a Krita document's layer tree. */
#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/kinds.h"
#include "doc/layer-blending.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-reader.h"
#include "io/kra/kra-transforms.h"
#include "ops/shot-size.h"

#include <glib/gi18n-lib.h>

static void
read_blend_mode (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer)
{
  const char *id = anim_xml_text (node, "compositeop", "normal");
  AnimBlendMode mode = ANIM_BLEND_NORMAL;

  /* To copy is a filter layer's usual way. */
  if (!kra_blend_parse (id, &mode) && !(layer->kind->reads_backdrop && g_str_equal (id, "copy")))
    anim_opened_warn (reader->opened,
                      _ ("Layer “%s” is drawn as Normal: the blend mode “%s” is not supported yet"),
                      layer->name, id);
  anim_layer_draft_set_number (layer, ANIM_PARAM_BLEND, mode);
}

/* flags has a digit for each stored channel, or none at all. */
static gboolean
channel_is_on (const char *flags, const KraSpace *space, int channel)
{
  return strlen (flags) <= (gsize) space->order[channel] || flags[space->order[channel]] != '0';
}

static void
read_settings (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer, const KraSpace *space,
               GError **error)
{
  const char *flags = anim_xml_text (node, "channelflags", "");

  for (const KraState *state = kra_states; state->attribute; state++)
    anim_layer_draft_set_number (
        layer, state->param,
        anim_xml_number (node, state->attribute, anim_layer_get_setting (layer, state->param), error));
  anim_layer_draft_set_number (layer, ANIM_PARAM_OPACITY,
                               anim_xml_number (node, "opacity", 255, error) * 100 / 255);
  for (int c = 0; c < 3; c++)
    anim_layer_draft_set_number (layer, ANIM_PARAM_RED + c, channel_is_on (flags, space, c));
  anim_layer_draft_set_number (layer, ANIM_PARAM_INHERIT_ALPHA, !channel_is_on (flags, space, 3));
  if (anim_kind_uses_param (layer->kind, ANIM_PARAM_BLEND))
    read_blend_mode (reader, node, layer);
  if (g_str_equal (anim_xml_text (node, "selected", ""), "true"))
    reader->opened->cursor.layer = layer->id;
  if (*anim_xml_text (node, "layerstyle", ""))
    anim_opened_warn (reader->opened,
                      _ ("Layer “%s” is drawn without its layer style: styles are not supported yet"),
                      layer->name);
}

AnimId
kra_get_id (KraReader *reader, const xmlNode *node)
{
  if (!g_hash_table_contains (reader->ids, node))
    g_hash_table_insert (reader->ids, (gpointer) node, GUINT_TO_POINTER (anim_doc_draft_new_id (reader->doc)));
  return GPOINTER_TO_UINT (g_hash_table_lookup (reader->ids, node));
}

AnimLayerDraft *
kra_new_layer (KraReader *reader, const xmlNode *node, const AnimKind *kind, GError **error)
{
  const KraSpace *space = kra_space_find (anim_xml_text (node, "colorspacename", reader->space_name));
  AnimLayerDraft *layer =
      anim_layer_draft_new (kind, kra_get_id (reader, node), anim_xml_text (node, "name", ""));

  read_settings (reader, node, layer, space ? space : kra_space_find ("RGBA"), error);
  anim_damage_absorb (reader->damage, error, _ ("A property of the layer “%s” is reset"), layer->name);
  return layer;
}

AnimLayerDraft *
kra_leave_out (KraReader *reader, const xmlNode *node, const char *why)
{
  const char *name = anim_xml_text (node, "name", "");

  if (anim_xml_is (node, "mask"))
    anim_opened_warn (reader->opened, _ ("Layer “%s”: “%s” was left out: %s"),
                      anim_xml_text (node->parent->parent, "name", ""), name, why);
  else
    anim_opened_warn (reader->opened, _ ("Layer “%s” was left out: %s"), name, why);
  return NULL;
}

/* Lends the conversion from the layer's colour profile to the image's. */
static AnimConversion *
find_conversion (KraReader *reader, const xmlNode *node, const AnimLayerDraft *layer, GError **error)
{
  g_autofree char *name = kra_layer_entry (reader, anim_xml_text (node, "filename", ""), ".icc");
  g_autoptr (GBytes) icc = anim_zip_get_size (reader->zip, name) > 0
                               ? anim_zip_read (reader->zip, name, ANIM_MAX_XML_BYTES, error)
                               : NULL;
  g_autoptr (AnimProfile) profile = NULL;
  AnimConversion *conversion = NULL;

  anim_damage_absorb (reader->damage, error, _ ("The layer “%s” is taken to have the image’s colour profile"),
                      layer->name);
  if (!icc || g_hash_table_lookup_extended (reader->conversions, icc, NULL, (gpointer *) &conversion))
    return conversion;
  if (!anim_profile_read (icc, &profile, NULL))
    {
      anim_opened_warn (reader->opened,
                        _ ("Layer “%s”: its colour profile cannot be used, so the image’s is assumed"),
                        layer->name);
      return NULL;
    }
  conversion = anim_conversion_new (profile, reader->doc->profile);
  g_hash_table_insert (reader->conversions, g_bytes_ref (icc), conversion);
  return conversion;
}

static void
read_pixels (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer, const KraSpace *space,
             GError **error)
{
  const KraSpace *image_space = kra_space_find (reader->space_name);
  g_autoptr (KraPixels) pixels = kra_pixels_new (space, find_conversion (reader, node, layer, error),
                                                 reader->file_name, layer->name, reader->damage);

  if (space->depth == KRA_F16 || space->depth == KRA_F32)
    anim_opened_warn (reader->opened,
                      _ ("Layer “%s” has floating-point colour: values beyond black and white are clipped"),
                      layer->name);
  if (image_space && image_space->n_channels < space->n_channels)
    anim_opened_warn (reader->opened, _ ("Layer “%s” is shown in colour, though the image is grey"),
                      layer->name);
  anim_layer_draft_set_number (layer, ANIM_PAINT_PARAM_ALPHA_LOCK,
                               !channel_is_on (anim_xml_text (node, "channellockflags", ""), space, 3));
  if (!*error)
    kra_read_keys (reader, node, layer, pixels, error);
}

static AnimLayerDraft *
read_paint (KraReader *reader, const xmlNode *node, GError **error)
{
  const char *space_name = anim_xml_text (node, "colorspacename", reader->space_name);
  const KraSpace *space = kra_space_find (space_name);
  g_autofree char *why = g_strdup_printf (_ ("the colour model %s is not supported"), space_name);

  if (!space)
    return kra_leave_out (reader, node, why);

  AnimLayerDraft *layer = kra_new_layer (reader, node, &anim_kind_paint, error);

  if (!*error)
    read_pixels (reader, node, layer, space, error);
  return layer;
}

AnimLayerDraft *
kra_read_with_selection (KraReader *reader, const xmlNode *node, const AnimKind *kind, GError **error)
{
  AnimLayerDraft *layer = kra_new_layer (reader, node, kind, error);
  g_autoptr (KraPixels) pixels =
      kra_pixels_new (&kra_space_selection, NULL, reader->file_name, layer->name, reader->damage);
  g_autofree char *shapes =
      kra_layer_entry (reader, anim_xml_text (node, "filename", ""), ".shapeselection/content.svg");
  g_autofree char *painted =
      kra_layer_entry (reader, anim_xml_text (node, "filename", ""), KRA_SELECTION_SUFFIX);

  if (anim_zip_has (reader->zip, shapes) && !anim_zip_has (reader->zip, painted))
    anim_opened_warn (reader->opened, _ ("“%s” covers everything: selections made of shapes are not supported"),
                      layer->name);
  else if (!*error)
    kra_read_keys (reader, node, layer, pixels, error);
  return layer;
}

static AnimLayerDraft *
read_transparency_mask (KraReader *reader, const xmlNode *node, GError **error)
{
  return kra_read_with_selection (reader, node, &anim_kind_transparency_mask, error);
}

static AnimLayerDraft *
read_group (KraReader *reader, const xmlNode *node, GError **error)
{
  AnimLayerDraft *group = kra_new_layer (reader, node, &anim_kind_group, error);

  anim_layer_draft_set_number (group, ANIM_GROUP_PARAM_PASS_THROUGH,
                               anim_xml_number (node, "passthrough", 0, error));
  if (!*error)
    kra_read_keys (reader, node, group, NULL, error);
  return group;
}

static const struct
{
  const char *nodetype;
  KraReadFunc read;
} readers[] = {
  { "paintlayer", read_paint },           { "grouplayer", read_group },
  { "shapelayer", kra_read_vector },      { "transparencymask", read_transparency_mask },
  { "filelayer", kra_read_file_layer },   { "generatorlayer", kra_read_fill },
  { "adjustmentlayer", kra_read_filter }, { "filtermask", kra_read_filter },
  { "clonelayer", kra_read_clone },       { "transformmask", kra_read_transform_mask },
};

static const char *const lacking[][2] = {
  { "referenceimages", N_ ("reference images are not supported") },
  { "colorizemask", N_ ("colorize masks are not supported") },
  { "selectionmask", N_ ("saved selections are not supported") },
};

static AnimLayerDraft *
read_own_part (KraReader *reader, const xmlNode *node, GError **error)
{
  const char *type = anim_xml_text (node, "nodetype", "paintlayer");
  g_autofree char *unknown = g_strdup_printf (_ ("the type “%s” is not supported"), type);

  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    if (g_str_equal (type, readers[i].nodetype))
      return readers[i].read (reader, node, error);
  for (gsize i = 0; i < G_N_ELEMENTS (lacking); i++)
    if (g_str_equal (type, lacking[i][0]))
      return kra_leave_out (reader, node, _ (lacking[i][1]));
  return kra_leave_out (reader, node, unknown);
}

static AnimLayer *
read_layer (KraReader *reader, const xmlNode *node, int depth, GError **error)
{
  AnimLayerDraft *layer = read_own_part (reader, node, error);

  if (!*error && layer && layer->kind->has_children && depth >= ANIM_MAX_NESTING)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("Groups can be nested at most %d deep"), ANIM_MAX_NESTING);
  /* Krita shows a layer that is not pinned whenever it is current; here its keys would be out of sight. */
  if (layer && anim_layer_has_keys (layer))
    anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  if (*error)
    g_prefix_error (error, _ ("Layer “%s”: "), anim_xml_text (node, "name", ""));
  else if (layer && !layer->kind->is_mask)
    kra_read_children (reader, node, layer, depth + 1, error);
  if (*error || !layer || layer->kind->is_mask || anim_layer_param_is_initial (layer, ANIM_PARAM_OFFSET))
    return layer;

  /* Krita's masks act after a layer's offset, and ours before. */
  g_autoptr (AnimLayer) unshifted = layer;
  AnimValue offset = layer->params[ANIM_PARAM_OFFSET].value;

  return anim_layer_new_shifted (unshifted, -(int) offset.v[0], -(int) offset.v[1], error);
}

/* In Krita the masks of a pass-through group do nothing. */
static AnimLayer *
hide_idle_mask (KraReader *reader, AnimLayer *mask)
{
  AnimLayerDraft *hidden = anim_layer_draft_new_from (mask);

  if (!anim_layer_is_hidden (mask))
    anim_opened_warn (reader->opened,
                      _ ("“%s” is hidden: in Krita the masks of a pass-through group do nothing"), mask->name);
  anim_layer_draft_set_number (hidden, ANIM_PARAM_VISIBLE, FALSE);
  return anim_layer_draft_freeze (hidden);
}

/* Krita lists the topmost layer first, and the mask that acts last. */
static void
read_list (KraReader *reader, const xmlNode *list, AnimLayerDraft *owner, int depth, GError **error)
{
  for (const xmlNode *child = list ? list->children : NULL; child && !*error; child = child->next)
    {
      if (!anim_xml_is (child, "layer") && !anim_xml_is (child, "mask"))
        continue;
      if (++reader->n_layers > ANIM_MAX_LAYERS)
        {
          anim_fail (error, ANIM_ERROR_LIMIT, _ ("A shot can have at most %d layers"), ANIM_MAX_LAYERS);
          return;
        }

      g_autoptr (AnimLayer) layer = read_layer (reader, child, depth, error);

      if (reader->n_layers <= ANIM_MAX_LAYERS
          && anim_damage_absorb (reader->damage, error, _ ("A layer is left out")))
        continue;
      if (layer && !anim_layer_can_hold (owner, layer->kind))
        kra_leave_out (reader, child, _ ("it is in a place that cannot hold it"));
      else if (layer && layer->kind->is_mask && anim_layer_passes_through (owner))
        anim_layer_draft_take_child (owner, 0, hide_idle_mask (reader, layer));
      else if (layer)
        anim_layer_draft_take_child (owner, 0, g_steal_pointer (&layer));
    }
}

void
kra_read_children (KraReader *reader, const xmlNode *node, AnimLayerDraft *owner, int depth, GError **error)
{
  read_list (reader, anim_xml_child (node, "layers"), owner, depth, error);
  read_list (reader, anim_xml_child (node, "masks"), owner, depth, error);
}

/* Parameters, their curves, and what all keys have in common. Reading sets *error as the functions of io/xml.h
 * do. */
#include "io/native/native.h"

#include <xxhash.h>

/* A clip's channel holds whatever its file did, and its handles may reach further still. */
static double
limit_of (const AnimParamSpec *spec)
{
  return spec->highest >= FLT_MAX ? 1e100 : ANIM_XML_MAX_NUMBER;
}

static void
read_handles (const xmlNode *node, const char *attribute, const AnimParamSpec *spec, AnimHandle *handles,
              GError **error)
{
  int count = spec->n_components;
  double numbers[2 * ANIM_MAX_COMPONENTS] = { 0 };

  anim_xml_numbers_below (node, attribute, numbers, 2 * count, limit_of (spec), error);
  for (gsize c = 0; c < (gsize) count; c++)
    handles[c] = (AnimHandle){ numbers[2 * c], numbers[2 * c + 1] };
}

AnimWay
native_read_way (const xmlNode *node, gboolean may_be_bezier, GError **error)
{
  AnimWay way = { (AnimSegment) native_read_choice (node, "segment", anim_segment_names, error) };

  if (way.segment == ANIM_SEGMENT_BEZIER && !may_be_bezier)
    anim_xml_reject (node, "segment", error);
  if (way.segment != ANIM_SEGMENT_EASING)
    return way;
  if (!anim_way_parse (anim_xml_text (node, "easing", ""), &way) || !way.easing)
    {
      anim_xml_reject (node, "easing", error);
      return (AnimWay){ 0 };
    }
  anim_xml_numbers (node, "argument", way.arguments, way.easing->n_arguments, error);
  return way;
}

AnimKeyHead
native_read_key (const xmlNode *node, gboolean may_be_bezier, GError **error)
{
  return (AnimKeyHead){
    .time = native_read_time (node, "time", error),
    .way = native_read_way (node, may_be_bezier, error),
    .label = (guint8) anim_xml_int (node, "label", 0, 0, ANIM_MAX_LABEL, error),
    .cycle = (guint8) native_read_choice (node, "cycle", anim_cycle_names, error),
    .starts_run = (guint8) anim_xml_int (node, "starts-run", FALSE, FALSE, TRUE, error),
  };
}

static void
read_value (const xmlNode *node, const AnimParamSpec *spec, AnimValue *inout_value, GError **error)
{
  if (spec->type == ANIM_PARAM_CHOICE)
    inout_value->v[0] = native_read_choice (node, "value", spec->choice_names, error);
  else
    anim_xml_numbers_below (node, "value", inout_value->v, spec->n_components, limit_of (spec), error);
}

static AnimCurve *
read_curve (const xmlNode *node, const AnimParamSpec *spec, GError **error)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (const xmlNode *element = anim_xml_child (node, "key"); element; element = anim_xml_next (element))
    {
      AnimCurveKey key = { .head = native_read_key (element, spec->type == ANIM_PARAM_NUMBER, error),
                           .handles = (AnimHandleMode) native_read_choice (element, "handles",
                                                                           anim_handle_mode_names, error) };

      read_value (element, spec, &key.value, error);
      read_handles (element, "in", spec, key.in, error);
      read_handles (element, "out", spec, key.out, error);
      g_array_append_val (keys, key);
    }
  return anim_curve_new (spec->n_components, anim_xml_number (node, "time-tolerance", 0, error),
                         (AnimCurveKey *) keys->data, (int) keys->len);
}

void
native_read_param (const xmlNode *node, AnimLayerDraft *layer, GError **error)
{
  int index = anim_kind_find_param (layer->kind, anim_xml_text (node, "name", NULL));
  const AnimParamSpec *spec = index >= 0 ? anim_kind_get_param (layer->kind, index) : NULL;

  if (!spec || (anim_xml_child (node, "key") && !(spec->flags & ANIM_PARAM_KEYABLE)))
    {
      anim_xml_reject (node, "name", error);
      return;
    }

  AnimValue value = layer->params[index].value;

  read_value (node, spec, &value, error);
  g_autoptr (AnimCurve) curve = read_curve (node, spec, error);

  if (*error)
    return;
  anim_layer_draft_set_value (layer, index, value);
  anim_layer_draft_take_curve (layer, index, g_steal_pointer (&curve));
}

void
native_read_params (const xmlNode *node, AnimLayerDraft *layer, GError **error)
{
  for (const xmlNode *param = anim_xml_child (node, "param"); param; param = anim_xml_next (param))
    native_read_param (param, layer, error);
}

static void
set_handles (xmlNode *node, const char *attribute, const AnimHandle *handles, int count)
{
  double numbers[2 * ANIM_MAX_COMPONENTS];
  gboolean any = FALSE;

  for (gsize c = 0; c < (gsize) count; c++)
    {
      numbers[2 * c] = handles[c].seconds;
      numbers[2 * c + 1] = handles[c].value;
      any |= handles[c].seconds != 0 || handles[c].value != 0;
    }
  if (any)
    anim_xml_set_numbers (node, attribute, numbers, 2 * count);
}

void
native_write_way (xmlNode *node, const AnimWay *way)
{
  if (way->segment != ANIM_SEGMENT_DEFAULT)
    anim_xml_set_text (node, "segment", anim_segment_names[way->segment]);
  if (way->segment != ANIM_SEGMENT_EASING)
    return;
  anim_xml_set_text (node, "easing", way->easing->name);
  if (way->easing->n_arguments > 0)
    anim_xml_set_numbers (node, "argument", way->arguments, way->easing->n_arguments);
}

xmlNode *
native_write_key (xmlNode *parent, const AnimKeyHead *key)
{
  xmlNode *node = anim_xml_add (parent, "key");

  native_write_time (node, "time", key->time);
  native_write_way (node, &key->way);
  if (key->label != 0)
    anim_xml_set_number (node, "label", key->label);
  if (key->cycle)
    anim_xml_set_text (node, "cycle", anim_cycle_names[key->cycle]);
  if (key->starts_run)
    anim_xml_set_number (node, "starts-run", TRUE);
  return node;
}

static void
set_value (xmlNode *node, const AnimParamSpec *spec, AnimValue value)
{
  if (spec->type == ANIM_PARAM_CHOICE)
    anim_xml_set_text (node, "value", spec->choice_names[(int) anim_param_spec_clamp (spec, value).v[0]]);
  else
    anim_xml_set_numbers (node, "value", value.v, spec->n_components);
}

typedef struct
{
  const AnimParamSpec *spec;
  AnimCurve *curve;
} Keyed;

static guint64
identify_curve_key (gconstpointer owner, int index)
{
  const Keyed *keyed = owner;

  return XXH3_64bits_withSeed (&keyed->curve->keys[index], sizeof (AnimCurveKey), (guintptr) keyed->spec);
}

static void
write_curve_key (const NativeWriter *writer, xmlNode *parent, gconstpointer owner, int index)
{
  const Keyed *keyed = owner;
  const AnimCurveKey *key = &keyed->curve->keys[index];
  xmlNode *element = native_write_key (parent, &key->head);

  set_value (element, keyed->spec, key->value);
  if (key->handles != ANIM_HANDLES_BROKEN)
    anim_xml_set_text (element, "handles", anim_handle_mode_names[key->handles]);
  set_handles (element, "in", key->in, keyed->curve->n_components);
  set_handles (element, "out", key->out, keyed->curve->n_components);
}

void
native_write_param (const NativeWriter *writer, xmlNode *parent, AnimLayer *layer, int index)
{
  Keyed keyed = { anim_kind_get_param (layer->kind, index), anim_param_get_keyed (&layer->params[index]) };
  xmlNode *node = anim_xml_add (parent, "param");

  anim_xml_set_text (node, "name", keyed.spec->name);
  set_value (node, keyed.spec, layer->params[index].value);
  if (!keyed.curve)
    return;
  if (keyed.curve->time_tolerance > 0)
    anim_xml_set_number (node, "time-tolerance", keyed.curve->time_tolerance);
  writer->write_list (writer, node,
                      &(NativeList){ &keyed, keyed.curve->n_keys, identify_curve_key, write_curve_key });
}

void
native_write_params (const NativeWriter *writer, xmlNode *node, AnimLayer *layer)
{
  for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
    if (!anim_layer_param_is_initial (layer, p))
      native_write_param (writer, node, layer, p);
}

/* Writes free transform masks, with their curves. */
#include "io/kra/kra-transforms.h"

#include <glib/gi18n-lib.h>

/* How far off a curve may be: in pixels, and in degrees or percent. */
#define PRECISION 0.05
#define POSE_PRECISION 0.01

xmlNode *
kra_start_transform (xmlDoc *xml, int mode, gboolean animated, const char *element)
{
  xmlNode *root = xmlDocGetRootElement (xml);

  anim_xml_set_text (anim_xml_add (root, "main"), "id",
                     animated ? "animatedtransformparams" : "tooltransformparams");

  xmlNode *data = anim_xml_add (root, "data");

  anim_xml_set_number (data, "mode", mode);
  return anim_xml_add (data, element);
}

KraPose
kra_pose_at_rest (AnimPoint centre)
{
  KraPose pose = {
    .from = centre, .to = centre, .distance = 1024, .perspective = ANIM_IDENTITY, .filter = "Bilinear"
  };

  pose.values[ANIM_FREE_PARAM_SCALE_X] = pose.values[ANIM_FREE_PARAM_SCALE_Y] = 100;
  return pose;
}

void
kra_write_pose (KraWriter *writer, KraNode *mask, int mode, gboolean animated, const KraPose *pose)
{
  g_autoptr (xmlDoc) xml = kra_xml_new ("transform_params");
  xmlNode *free = kra_start_transform (xml, mode, animated, "free_transform");
  xmlNode *eye = kra_add_point (free, "cameraPos", (AnimPoint){ 0, 0 });
  xmlNode *matrix = anim_xml_add (free, "flattenedPerspectiveTransform");

  anim_xml_set_text (eye, "type", "vector3d");
  anim_xml_set_number (eye, "z", pose->distance);
  anim_xml_set_text (matrix, "type", "transform");
  for (char entry[] = "m11"; entry[1] <= '3'; entry[1]++)
    for (entry[2] = '1'; entry[2] <= '3'; entry[2]++)
      anim_xml_set_number (matrix, entry, pose->perspective.m[entry[2] - '1'][entry[1] - '1']);
  kra_add_point (free, "originalCenter", pose->from);
  kra_add_point (free, "transformedCenter", pose->to);
  kra_add_point (free, "rotationCenterOffset", pose->turn_centre);
  for (const KraFreeParam *own = kra_free_params; own < kra_free_params + KRA_N_FREE_PARAMS; own++)
    if (own->element)
      kra_add_value (free, own->element, pose->values[own->param] / own->element_scale);
  kra_add_value (free, "transformAroundRotationCenter", FALSE);
  kra_add_value (free, "keepAspectRatio", FALSE);
  anim_xml_set_text (kra_add_value (free, "filterId", 0), "value", pose->filter);
  kra_add_xml_entry (writer, mask, ".transformconfig", xml);
}

const char *
kra_get_filter_id (AnimLayer *mask)
{
  int sampling = anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING);

  if (sampling == ANIM_MASK_SAMPLING_NEAREST)
    return "NearestNeighbor";
  return sampling == ANIM_MASK_SAMPLING_SMOOTH ? "Bicubic" : "Bilinear";
}

static AnimMatrix
matrix_at (const KraWriter *writer, AnimLayer *mask, int frame)
{
  AnimTime time = anim_doc_time_of (writer->doc, frame);
  g_auto (AnimMapping) mapping =
      anim_transform_mask_get_mapping (mask, time, anim_layer_get_strength (mask, time));

  return mapping.matrix;
}

const char *
kra_find_matrix_obstacle (KraWriter *writer, AnimLayer *mask)
{
  int sampling = anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING);
  AnimLayer *owner = anim_doc_get_parent (writer->doc, mask->id);

  if (sampling == ANIM_MASK_SAMPLING_KRITA || writer->hiding)
    return NULL;
  for (int frame = 0; sampling == ANIM_MASK_SAMPLING_NEAREST && frame < writer->n_frames; frame++)
    if (!anim_matrix_keeps_pixels ((AnimMatrix[]){ matrix_at (writer, mask, frame) }))
      return _ ("Krita animates without nearest-pixel sampling");
  return owner ? kra_find_endless_obstacle (writer, owner) : NULL;
}

static const char *
find_obstacle (KraWriter *writer, AnimLayer *mask)
{
  if (!anim_layer_param_is_initial (mask, ANIM_FREE_PARAM_ASPECT))
    return _ ("Krita cannot follow a transform that was stretched with the shot");
  if (mask->params[ANIM_FREE_PARAM_PIVOT].curve
      && !(anim_layer_param_is_initial (mask, ANIM_FREE_PARAM_TILT_X)
           && anim_layer_param_is_initial (mask, ANIM_FREE_PARAM_TILT_Y)))
    return _ ("Krita cannot tilt about a pivot that moves");
  return kra_find_matrix_obstacle (writer, mask);
}

/* Whether Krita would snap a move that lies between pixels. */
static gboolean
would_snap (const KraWriter *writer, AnimLayer *mask)
{
  AnimPoint move;

  for (int frame = 0; frame < writer->n_frames; frame++)
    if (anim_matrix_is_move ((AnimMatrix[]){ matrix_at (writer, mask, frame) }, &move)
        && fabs (move.x - round (move.x)) + fabs (move.y - round (move.y)) > 1e-6)
      return TRUE;
  return FALSE;
}

typedef struct
{
  KraWriter *writer;
  KraNode *node;
  AnimLayer *mask;
  AnimPoint pivot; /* on the mask's plane */
  KraPose pose;
} Writing;

/* In our units, but the position is where the pivot lands on Krita's canvas. Unless the mask is `whole`, its
 * strength and the pivot's own keys are folded in. */
static double
value_at (const Writing *job, int param, int frame, gboolean whole)
{
  AnimTime time = anim_doc_time_of (job->writer->doc, frame);
  double strength = whole ? 1 : anim_layer_get_strength (job->mask, time);
  double value = anim_layer_evaluate (job->mask, param, time).v[0];
  AnimMatrix matrix = anim_free_mask_get_matrix (job->mask, time, strength);
  AnimPoint place = job->pivot;

  if (param > ANIM_FREE_PARAM_Y)
    return value * strength + anim_kind_get_param (job->mask->kind, param)->initial * (1 - strength);
  if (!whole && anim_matrix_map (&matrix, job->pivot, &place))
    value = param == ANIM_FREE_PARAM_X ? place.x - job->pivot.x : place.y - job->pivot.y;
  return value + (param == ANIM_FREE_PARAM_X ? job->pose.from.x : job->pose.from.y);
}

/* Whether it is an X whose Y may change too. */
static gboolean
has_twin (AnimLayer *mask, const KraFreeParam *own, gboolean whole)
{
  return g_str_has_suffix (own->channel, "_x") && (!whole || mask->params[own[1].param].curve);
}

static void
write_samples (const Writing *job, const KraFreeParam *own, double nudge)
{
  g_autofree double *values = g_new (double, job->writer->n_frames);
  gboolean changes = own == kra_free_params; /* so that there is at least one channel */

  for (int frame = 0; frame < job->writer->n_frames; frame++)
    {
      values[frame] = value_at (job, own->param, frame, FALSE) * nudge / own->channel_scale;
      changes |= values[frame] != values[0];
    }
  if (changes)
    kra_write_samples (job->writer, job->node, own->channel, values);
}

static void
write_curve (const Writing *job, const KraFreeParam *own, double nudge)
{
  gboolean is_position = own->param <= ANIM_FREE_PARAM_Y;
  double from = own->param == ANIM_FREE_PARAM_X ? job->pose.from.x : job->pose.from.y;

  kra_write_channel (job->writer, job->node,
                     &(KraCurve){ own->channel, job->mask->params[own->param].curve, 0,
                                  nudge / own->channel_scale, is_position ? from * nudge : 0,
                                  is_position ? PRECISION : POSE_PRECISION / own->channel_scale });
}

static gboolean
has_curves (AnimLayer *mask)
{
  for (int param = ANIM_FREE_PARAM_X; param < ANIM_FREE_PARAM_PIVOT; param++)
    if (mask->params[param].curve)
      return TRUE;
  return FALSE;
}

static void
write_free (KraWriter *writer, KraNode *node, AnimLayer *mask)
{
  AnimValue pivot = anim_layer_evaluate (mask, ANIM_FREE_PARAM_PIVOT, ANIM_TIME_ZERO);
  AnimValue centre = mask->params[ANIM_FREE_PARAM_TURN_CENTRE].value;
  g_autoptr (AnimLayerDraft) shown = anim_layer_draft_new_from (mask);
  Writing job = { writer, node, shown, { pivot.v[0], pivot.v[1] } };
  gboolean animated = anim_layer_has_keys (mask);
  gboolean whole = has_curves (mask) && !mask->params[ANIM_FREE_PARAM_PIVOT].curve
                   && !mask->params[ANIM_PARAM_VISIBLE].curve
                   && anim_layer_param_is_initial (mask, ANIM_PARAM_OPACITY);

  anim_layer_draft_set_number (shown, ANIM_PARAM_VISIBLE, TRUE);
  job.pose = kra_pose_at_rest (kra_place_point (node, job.pivot));

  gboolean snaps = would_snap (writer, shown);

  for (const KraFreeParam *own = kra_free_params; own < kra_free_params + KRA_N_FREE_PARAMS; own++)
    {
      gboolean keyed = whole ? mask->params[own->param].curve != NULL : animated;
      double nudge = keyed && has_twin (mask, own, whole) ? KRA_UNLIKE : 1;

      nudge = snaps && own->param == ANIM_FREE_PARAM_SCALE_X ? KRA_NEARLY_ONE : nudge;
      job.pose.values[own->param] = value_at (&job, own->param, 0, whole) * nudge;
      if (keyed)
        (whole ? write_curve : write_samples) (&job, own, nudge);
    }
  job.pose.to = (AnimPoint){ job.pose.values[ANIM_FREE_PARAM_X], job.pose.values[ANIM_FREE_PARAM_Y] };
  job.pose.turn_centre = whole ? (AnimPoint){ centre.v[0], centre.v[1] } : (AnimPoint){ 0, 0 };
  job.pose.distance = mask->params[ANIM_FREE_PARAM_DISTANCE].value.v[0];
  job.pose.filter = kra_get_filter_id (mask);
  kra_write_pose (writer, node, KRA_MODE_FREE, animated, &job.pose);
  if (animated && !whole)
    kra_note (writer, _ ("“%s”: Krita has no keys for a mask’s strength or pivot, so every frame has a key"),
              mask->name);
  if (anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING) == ANIM_MASK_SAMPLING_SMOOTH
      && !writer->hiding)
    kra_note (writer, "%s",
              _ ("Krita animates transform masks with bilinear sampling, which is a little softer"));
}

const KraKindWriter kra_write_free_mask = {
  .nodetype = "transformmask", .find_obstacle = find_obstacle, .write = write_free, .takes_strength = TRUE
};

#include "doc/rig-layer.h"

#include "doc/scene-pose.h"

#include <glib/gi18n-lib.h>

static const char *const style_names[] = { "model", "bones", "both", NULL };
static const char *const style_titles[] = { N_ ("Model"), N_ ("Bones"), N_ ("Model and Bones"), NULL };

static const AnimParamSpec rig_params[] = {
  { "exported", N_ ("Show in Exports"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
  { "style", N_ ("Show"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_RIG_BOTH, NULL, style_names, style_titles },
  { "names", N_ ("Names of Nodes"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
  { "own-camera", N_ ("Through Its Camera"), ANIM_PARAM_SWITCH, ANIM_PARAM_UNLISTED, 1, 0, 0, 1 },
  { "turn", N_ ("Turn"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, -36000, 36000, "°" },
  { "tilt", N_ ("Tilt"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, -90, 90, "°" },
  { "field", N_ ("Perspective"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, 0, 120, "°" },
  { "zoom", N_ ("Zoom"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 100, 1, 10000, "%" },
  { "skin-step", N_ ("Frames a Skin"), ANIM_PARAM_NUMBER, 0, 1, 2, 1, 100 },
  { "trail", N_ ("Trail"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, -1, -1, ANIM_MAX_RIG_NODES },
  { "centre", N_ ("Centre"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 3, 0, -FLT_MAX, FLT_MAX },
  { "radius", N_ ("Radius"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 1, 1e-9, FLT_MAX },
  { "middle", N_ ("Middle"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  { "size", N_ ("Size"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 2, 1, 1, ANIM_MAX_CANVAS },
  { "room", N_ ("Room"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 0, 0, 1 },
};

static void
rescale_rig (AnimLayerDraft *layer, AnimPoint factor, AnimPoint shift)
{
  AnimValue middle = layer->params[ANIM_RIG_PARAM_MIDDLE].value;
  AnimValue size = layer->params[ANIM_RIG_PARAM_SIZE].value;

  anim_layer_draft_set_value (
      layer, ANIM_RIG_PARAM_MIDDLE,
      (AnimValue){ { middle.v[0] * factor.x + shift.x, middle.v[1] * factor.y + shift.y } });
  anim_layer_draft_set_value (layer, ANIM_RIG_PARAM_SIZE,
                              (AnimValue){ { size.v[0] * factor.x, size.v[1] * factor.y } });
}

/* A scene is seen as it is. */
static gboolean
uses (AnimLayer *layer, int param)
{
  return !anim_layer_get_scene (layer) || param < ANIM_RIG_PARAM_OWN_CAMERA || param > ANIM_RIG_PARAM_ZOOM;
}

const AnimKind anim_kind_rig = {
  .name = "rig",
  .title = N_ ("Rig"),
  .icon = "rig",
  .data = &anim_content_library,
  .exported_param = ANIM_RIG_PARAM_EXPORTED,
  .own_params = rig_params,
  .n_own_params = G_N_ELEMENTS (rig_params),
  .uses = uses,
  .rescale = rescale_rig,
};

static const AnimParamSpec strip_params[] = {
  ANIM_STRIP_TIMING_PARAMS,
  { "influence", N_ ("Influence"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 100, 0, 100, "%" },
  { "muted", N_ ("Muted"), ANIM_PARAM_SWITCH, ANIM_PARAM_STATE, 1, 0, 0, 1 },
  { "fade-in", N_ ("Frames to Blend In"), ANIM_PARAM_NUMBER, ANIM_PARAM_FRAMES, 1, 0, 0, ANIM_MAX_FRAME },
  { "clip", N_ ("Clip"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 0, 0, ANIM_MAX_CLIPS },
  { "lap", N_ ("Length"), ANIM_PARAM_NUMBER, ANIM_PARAM_UNLISTED, 1, 0, 0, ANIM_MAX_MEDIA_SECONDS },
};

const AnimKind anim_kind_clip_strip = {
  .name = "clip",
  .title = N_ ("Clip"),
  .icon = "clip",
  .holder = &anim_kind_rig,
  .is_strip = TRUE,
  .stands_apart = TRUE,
  .unused_params =
      ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY) | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET),
  .own_params = strip_params,
  .n_own_params = G_N_ELEMENTS (strip_params),
};

static void
list_rigs (AnimLayer *group, GPtrArray *rigs)
{
  for (int i = anim_layer_count_layers (group) - 1; i >= 0; i--)
    if (anim_layer_get_child (group, i)->kind == &anim_kind_rig)
      g_ptr_array_add (rigs, group->children->pdata[i]);
    else
      list_rigs (anim_layer_get_child (group, i), rigs);
}

GPtrArray *
anim_doc_list_rigs (AnimDoc *doc)
{
  GPtrArray *rigs = g_ptr_array_new ();

  list_rigs (doc->root, rigs);
  return rigs;
}

AnimLayer *
anim_doc_get_rig_around (AnimDoc *doc, AnimId layer)
{
  AnimPath path = anim_doc_find_path (doc, layer);

  for (int i = 0; i < path.length; i++)
    if (path.layers[i]->kind == &anim_kind_rig)
      return path.layers[i];
  return NULL;
}

AnimOrbit
anim_rig_layer_get_orbit (AnimLayer *layer, AnimTime time)
{
  const double *centre = layer->params[ANIM_RIG_PARAM_CENTRE].value.v;

  return (AnimOrbit){ { centre[0], centre[1], centre[2] },
                      layer->params[ANIM_RIG_PARAM_RADIUS].value.v[0],
                      anim_layer_evaluate (layer, ANIM_RIG_PARAM_TURN, time).v[0],
                      anim_layer_evaluate (layer, ANIM_RIG_PARAM_TILT, time).v[0],
                      anim_layer_evaluate (layer, ANIM_RIG_PARAM_FIELD, time).v[0] };
}

int
anim_rig_layer_get_camera (AnimLayer *layer)
{
  return anim_layer_get_setting (layer, ANIM_RIG_PARAM_OWN_CAMERA)
             ? anim_rig_find_camera (anim_layer_get_rig (layer))
             : -1;
}

static AnimSight
get_flat_sight (AnimLayer *layer)
{
  cairo_matrix_t placing = anim_scene_rig_get_matrix (layer);

  return (AnimSight){ anim_space_scale ((AnimVector){ 1, -placing.yy / placing.xx, 1 }),
                      { placing.x0, placing.y0 },
                      placing.xx };
}

AnimSight
anim_rig_layer_get_sight (AnimLayer *layer, const double *pose, AnimTime time)
{
  g_assert (layer);
  if (anim_layer_get_scene (layer))
    return get_flat_sight (layer);

  AnimOrbit orbit = anim_rig_layer_get_orbit (layer, time);
  const double *at = layer->params[ANIM_RIG_PARAM_MIDDLE].value.v;
  const double *size = layer->params[ANIM_RIG_PARAM_SIZE].value.v;
  AnimPoint middle = { at[0] - layer->params[ANIM_RIG_PARAM_ROOM].value.v[0] * size[0] / 2, at[1] };
  double height = size[1] * anim_layer_evaluate (layer, ANIM_RIG_PARAM_ZOOM, time).v[0] / 100;
  int camera = anim_rig_layer_get_camera (layer);

  return camera < 0
             ? anim_sight_from_orbit (&orbit, middle, height)
             : anim_sight_from_camera (anim_layer_get_rig (layer), pose, camera, orbit.radius, middle, height);
}

int
anim_rig_layer_get_end (AnimLayer *layer, AnimRate rate)
{
  int last = 0;

  for (int i = 0; i < anim_layer_count_layers (layer); i++)
    {
      AnimLayer *child = anim_layer_get_child (layer, i);
      AnimStrip strip = child->kind->is_strip ? anim_layer_get_strip (child, rate) : (AnimStrip){ 0 };
      int start = 0;
      int end = 0;

      anim_strip_get_frames (&strip, rate, &start, &end);
      last = CLAMP (end, last, ANIM_MAX_FRAME);
    }
  return last;
}

#include "doc/camera.h"

#include "doc/edit-layers.h"

#include <glib/gi18n-lib.h>

#define MOST_DEGREES 360000

/* Layers that would be enlarged more than this are as good as behind the camera. */
#define MOST_ENLARGED 1000

static const AnimParamSpec camera_params[] = {
  { "position", N_ ("Position"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  { "zoom", N_ ("Zoom"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 100, 1, 10000, "%" },
  { "rotation", N_ ("Rotation"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 0, -MOST_DEGREES, MOST_DEGREES,
    "°" },
  { "resolution", N_ ("Resolution"), ANIM_PARAM_NUMBER, 0, 2, 1, 1, ANIM_MAX_CANVAS },
  { "home", N_ ("Home"), ANIM_PARAM_NUMBER, 0, 2, 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE },
  { "sampling", N_ ("Sampling"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_N_SAMPLINGS - 1, NULL, anim_sampling_names,
    anim_sampling_titles },
};

/* On a corner between pixels, so that a whole position puts pixels on pixels whatever the size. */
static AnimPoint
middle_of (int width, int height)
{
  return (AnimPoint){ floor (width / 2.0), floor (height / 2.0) };
}

static void
init_camera (AnimLayerDraft *camera, AnimDocDraft *doc, AnimLayer *beside)
{
  AnimRect picture = anim_doc_get_picture (doc);
  AnimLens lens = anim_doc_get_lens (doc, doc->start);

  anim_layer_draft_set_value (camera, ANIM_CAMERA_PARAM_POSITION, (AnimValue){ { lens.home.x, lens.home.y } });
  anim_layer_draft_set_value (camera, ANIM_CAMERA_PARAM_HOME, (AnimValue){ { lens.home.x, lens.home.y } });
  anim_layer_draft_set_value (camera, ANIM_CAMERA_PARAM_RESOLUTION,
                              (AnimValue){ { picture.width, picture.height } });
  anim_layer_draft_set_number (camera, ANIM_PARAM_IN_TIMELINE, TRUE);
}

/* Its pictures scale with the shot. A still camera stays on whole pixels. */
static void
rescale_camera (AnimLayerDraft *camera, AnimPoint factor, AnimPoint shift)
{
  static const int params[] = { ANIM_CAMERA_PARAM_POSITION, ANIM_CAMERA_PARAM_HOME,
                                ANIM_CAMERA_PARAM_RESOLUTION };

  for (gsize i = 0; i < G_N_ELEMENTS (params); i++)
    {
      AnimValue before = camera->params[params[i]].value;
      AnimPoint by = params[i] == ANIM_CAMERA_PARAM_RESOLUTION ? (AnimPoint){ 0 } : shift;

      anim_layer_draft_map_param (camera, params[i], (AnimValue){ { factor.x, factor.y } },
                                  (AnimValue){ { by.x, by.y } });

      AnimValue after = camera->params[params[i]].value;

      for (int c = 0; c < 2; c++)
        after.v[c] = before.v[c] == round (before.v[c]) ? round (after.v[c]) : after.v[c];
      anim_layer_draft_set_value (camera, params[i], after);
    }
}

const AnimKind anim_kind_camera = {
  .name = "camera",
  .title = N_ ("Camera"),
  .icon = "camera",
  .stands_apart = TRUE,
  .unused_params =
      ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY) | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET),
  .own_params = camera_params,
  .n_own_params = G_N_ELEMENTS (camera_params),
  .init = init_camera,
  .rescale = rescale_camera,
};

static gboolean
is_ever_visible (AnimLayer *layer)
{
  AnimCurve *curve = layer->params[ANIM_PARAM_VISIBLE].curve;

  for (int i = 0; curve && i < curve->n_keys; i++)
    if (curve->keys[i].value.v[0] != 0)
      return TRUE;
  return !curve && anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE);
}

/* time is NULL for any. */
static AnimLayer *
find_camera (AnimDoc *doc, const AnimTime *time)
{
  for (int i = anim_layer_count_children (doc->root) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (doc->root, i);

      if (layer->kind == &anim_kind_camera
          && (time ? anim_layer_evaluate (layer, ANIM_PARAM_VISIBLE, *time).v[0] != 0
                   : is_ever_visible (layer)))
        return layer;
    }
  return NULL;
}

gboolean
anim_doc_has_camera (AnimDoc *doc)
{
  return find_camera (doc, NULL) != NULL;
}

AnimLayer *
anim_doc_find_camera (AnimDoc *doc, AnimTime time)
{
  return find_camera (doc, &time);
}

static AnimRect
frame_of (AnimLayer *camera)
{
  AnimValue size = camera->params[ANIM_CAMERA_PARAM_RESOLUTION].value;

  return (AnimRect){ 0, 0, anim_nearest (size.v[0]), anim_nearest (size.v[1]) };
}

AnimRect
anim_doc_get_picture (AnimDoc *doc)
{
  AnimLayer *camera = find_camera (doc, NULL);

  return camera ? frame_of (camera) : (AnimRect){ 0, 0, doc->width, doc->height };
}

double
anim_doc_get_layer_depth (AnimDoc *doc, AnimId layer, AnimTime time)
{
  AnimPath path = anim_doc_find_path (doc, layer);
  double depth = 0;

  for (int i = 0; i < path.length; i++)
    if (anim_kind_uses_param (path.layers[i]->kind, ANIM_PARAM_DEPTH))
      depth += anim_layer_evaluate (path.layers[i], ANIM_PARAM_DEPTH, time).v[0];
  return depth;
}

AnimLens
anim_camera_get_lens (AnimLayer *camera, AnimTime time)
{
  AnimValue position = anim_layer_evaluate (camera, ANIM_CAMERA_PARAM_POSITION, time);
  AnimValue home = camera->params[ANIM_CAMERA_PARAM_HOME].value;

  return (AnimLens){
    .position = { position.v[0], position.v[1] },
    .home = { home.v[0], home.v[1] },
    .zoom = anim_layer_evaluate (camera, ANIM_CAMERA_PARAM_ZOOM, time).v[0] / 100,
    .turn = anim_layer_evaluate (camera, ANIM_CAMERA_PARAM_ROTATION, time).v[0] * G_PI / 180,
    .frame = frame_of (camera),
    .placing = ANIM_IDENTITY,
    .sampling = (AnimSampling) anim_layer_get_setting (camera, ANIM_CAMERA_PARAM_SAMPLING),
  };
}

AnimLens
anim_doc_get_lens (AnimDoc *doc, AnimTime time)
{
  AnimLayer *camera = anim_doc_find_camera (doc, time);
  AnimRect picture = anim_doc_get_picture (doc);
  AnimPoint middle = middle_of (doc->width, doc->height);
  AnimLens lens = camera ? anim_camera_get_lens (camera, time)
                         : (AnimLens){ middle, middle, 1, 0, { 0, 0, doc->width, doc->height } };
  double scale = fmin ((double) picture.width / lens.frame.width, (double) picture.height / lens.frame.height);

  lens.placing =
      anim_matrix_then (anim_matrix_scale (scale, scale),
                        anim_matrix_move (floor ((picture.width - lens.frame.width * scale) / 2 + 1e-6),
                                          floor ((picture.height - lens.frame.height * scale) / 2 + 1e-6)));
  return lens;
}

/* At 100% the camera is 1 from the paper and `distance` from the layers, which are enlarged by as much, so that
 * from home they look as they were drawn. */
gboolean
anim_lens_get_view (const AnimLens *lens, double depth, AnimMatrix *out_view)
{
  double distance = 1 + fmax (depth, ANIM_LEAST_DEPTH) / 100;
  double left = 1 / lens->zoom + (distance - 1);
  AnimPoint middle = middle_of (lens->frame.width, lens->frame.height);

  if (!(left * MOST_ENLARGED > distance))
    return FALSE;

  double scale = depth == 0 ? lens->zoom : distance / left;
  AnimMatrix view = anim_matrix_move (-lens->home.x - (lens->position.x - lens->home.x) / distance,
                                      -lens->home.y - (lens->position.y - lens->home.y) / distance);

  view = anim_matrix_then (anim_matrix_then (view, anim_matrix_turn (-lens->turn)),
                           anim_matrix_scale (scale, scale));
  *out_view = anim_matrix_then (anim_matrix_then (view, anim_matrix_move (middle.x, middle.y)), lens->placing);
  return TRUE;
}

gboolean
anim_layer_has_depths_inside (AnimLayer *layer)
{
  for (int i = 0; i < anim_layer_count_layers (layer); i++)
    if (!anim_layer_param_is_initial (anim_layer_get_child (layer, i), ANIM_PARAM_DEPTH)
        || anim_layer_has_depths_inside (anim_layer_get_child (layer, i)))
      return TRUE;
  return FALSE;
}

gboolean
anim_layers_share_depth (AnimLayer *a, AnimLayer *b)
{
  const AnimParam *first = &a->params[ANIM_PARAM_DEPTH];
  const AnimParam *second = &b->params[ANIM_PARAM_DEPTH];

  return first->curve == second->curve && first->value.v[0] == second->value.v[0];
}

#include "base/limits.h"
#include "doc/doc.h"
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

#define NUMBER(name, title, initial, most, suffix)                                                             \
  {                                                                                                            \
    name, title, ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, initial, -(most), most, suffix                      \
  }

const char *const anim_mask_sampling_names[] = { "smooth", "linear", "nearest", "krita", NULL };
const char *const anim_mask_sampling_titles[] = { N_ ("Smooth"), N_ ("Bilinear"), N_ ("Nearest Pixel"),
                                                  N_ ("As in Krita"), NULL };

static const AnimParamSpec params[] = {
  ANIM_SAMPLING_PARAM_SPEC,
  NUMBER ("x", N_ ("Position X"), 0, ANIM_MAX_COORDINATE, NULL),
  NUMBER ("y", N_ ("Position Y"), 0, ANIM_MAX_COORDINATE, NULL),
  NUMBER ("rotation", N_ ("Rotation"), 0, 1e7, "°"),
  NUMBER ("scale-x", N_ ("Scale X"), 100, 1e6, "%"),
  NUMBER ("scale-y", N_ ("Scale Y"), 100, 1e6, "%"),
  NUMBER ("shear-x", N_ ("Shear X"), 0, 1e5, "%"),
  NUMBER ("shear-y", N_ ("Shear Y"), 0, 1e5, "%"),
  NUMBER ("tilt-x", N_ ("Tilt X"), 0, 1e7, "°"),
  NUMBER ("tilt-y", N_ ("Tilt Y"), 0, 1e7, "°"),
  { "pivot", N_ ("Pivot"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  { "distance", N_ ("Eye Distance"), ANIM_PARAM_NUMBER, 0, 1, 1024, 1, ANIM_MAX_COORDINATE },
  { "turn-centre", N_ ("Turn Centre"), ANIM_PARAM_NUMBER, ANIM_PARAM_RARE, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  ANIM_ASPECT_PARAM_SPEC,
};

/* Turns (x, y, 0) about Z, then Y, then X, and shows it to an eye at that distance along Z. */
static AnimMatrix
turn_in_space (double about_x, double about_y, double about_z, double distance)
{
  AnimMatrix tilt = { { { cos (about_y), 0, 0 },
                        { sin (about_x) * sin (about_y), cos (about_x), 0 },
                        { cos (about_x) * sin (about_y) / distance, -sin (about_x) / distance, 1 } } };

  return anim_matrix_then (anim_matrix_turn (about_z), tilt);
}

AnimMatrix
anim_free_mask_get_matrix (AnimLayer *mask, AnimTime time, double strength)
{
  double v[ANIM_FREE_PARAM_PIVOT];

  for (int i = ANIM_FREE_PARAM_X; i < ANIM_FREE_PARAM_PIVOT; i++)
    {
      double rest = anim_kind_get_param (mask->kind, i)->initial;

      v[i] = anim_layer_evaluate (mask, i, time).v[0] * strength + rest * (1 - strength);
    }

  AnimValue pivot = anim_layer_evaluate (mask, ANIM_FREE_PARAM_PIVOT, time);
  AnimValue centre = mask->params[ANIM_FREE_PARAM_TURN_CENTRE].value;
  double aspect = mask->params[ANIM_FREE_PARAM_ASPECT].value.v[0];
  AnimPoint shear = { v[ANIM_FREE_PARAM_SHEAR_X] / 100, v[ANIM_FREE_PARAM_SHEAR_Y] / 100 };
  AnimMatrix shape = anim_matrix_then (
      anim_matrix_scale (v[ANIM_FREE_PARAM_SCALE_X] / 100 / aspect, v[ANIM_FREE_PARAM_SCALE_Y] / 100),
      anim_matrix_shear (shear.x, shear.y));
  AnimMatrix turn = turn_in_space (
      v[ANIM_FREE_PARAM_TILT_X] * ANIM_DEGREE, v[ANIM_FREE_PARAM_TILT_Y] * ANIM_DEGREE,
      v[ANIM_FREE_PARAM_ROTATION] * ANIM_DEGREE, mask->params[ANIM_FREE_PARAM_DISTANCE].value.v[0]);
  AnimPoint arm = { 0 };

  anim_matrix_map (&shape, (AnimPoint){ -centre.v[0], -centre.v[1] }, &arm);

  AnimPoint turned = arm;

  anim_matrix_map (&turn, arm, &turned);

  AnimMatrix matrix = anim_matrix_then (anim_matrix_move (-pivot.v[0], -pivot.v[1]), shape);

  matrix = anim_matrix_then (anim_matrix_then (matrix, turn), anim_matrix_scale (aspect, 1));
  return anim_matrix_then (matrix,
                           anim_matrix_move (pivot.v[0] + v[ANIM_FREE_PARAM_X] + (turned.x - arm.x) * aspect,
                                             pivot.v[1] + v[ANIM_FREE_PARAM_Y] + turned.y - arm.y));
}

/* On a pixel's corner, so that a quarter turn blurs nothing. */
AnimValue
anim_free_mask_find_middle (AnimDoc *doc, AnimLayer *owner, AnimId mask, const AnimTime *time)
{
  AnimRect canvas = { 0, 0, doc->width, doc->height };
  AnimRect box = owner ? anim_transform_mask_estimate_input (owner, mask, time, canvas) : canvas;

  return (AnimValue){ { floor (box.x + box.width / 2.0), floor (box.y + box.height / 2.0) } };
}

static void
init (AnimLayerDraft *mask, AnimDocDraft *doc, AnimLayer *owner)
{
  anim_layer_draft_set_value (mask, ANIM_FREE_PARAM_PIVOT,
                              anim_free_mask_find_middle (doc, owner, mask->id, NULL));
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_DISTANCE, MAX (1024, MAX (doc->width, doc->height)));
}

static void
rescale (AnimLayerDraft *mask, AnimPoint factor, AnimPoint shift)
{
  AnimValue both = { { factor.x, factor.y } };
  AnimValue none = { 0 };

  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_X, (AnimValue){ { factor.x } }, none);
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_Y, (AnimValue){ { factor.y } }, none);
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_PIVOT, both, (AnimValue){ { shift.x, shift.y } });
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_DISTANCE, (AnimValue){ { factor.y } }, none);
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_TURN_CENTRE, both, none);
  anim_layer_draft_map_param (mask, ANIM_FREE_PARAM_ASPECT, (AnimValue){ { factor.x / factor.y } }, none);
}

const AnimKind anim_kind_free_mask = {
  .name = "free-transform",
  .title = N_ ("Free Transform"),
  .icon = "transform",
  .is_mask = TRUE,
  .unused_params = ANIM_UNUSED_BY_TRANSFORMS,
  .own_params = params,
  .n_own_params = G_N_ELEMENTS (params),
  .init = init,
  .rescale = rescale,
};

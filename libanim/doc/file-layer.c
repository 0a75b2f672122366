#include "doc/file-layer.h"

#include "doc/edit-layers.h"
#include "pixel/sampler.h"

#include <glib/gi18n-lib.h>

/* Of a file that does not say, and of a new layer. */
#define USUAL_PIXELS_PER_INCH 72

static const char *const scaling_names[] = { "none", "fit", "resolution", NULL };
static const char *const scaling_titles[] = { N_ ("Actual Size"), N_ ("Scale to Fit"),
                                              N_ ("Match Pixels per Inch"), NULL };

static const AnimParamSpec file_params[] = {
  { "scaling", N_ ("Scaling"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_N_SCALINGS - 1, NULL, scaling_names,
    scaling_titles },
  { "fit", N_ ("Fit Within"), ANIM_PARAM_NUMBER, 0, 2, 1, 1, ANIM_MAX_COORDINATE },
  { "pixels-per-inch", N_ ("Pixels per Inch"), ANIM_PARAM_NUMBER, 0, 1, USUAL_PIXELS_PER_INCH, 1, 100000 },
  { "sampling", N_ ("Sampling"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_N_SAMPLINGS - 1, NULL, anim_sampling_names,
    anim_sampling_titles },
  { "corner", N_ ("Corner"), ANIM_PARAM_NUMBER, ANIM_PARAM_STATE, 2, 0, -ANIM_MAX_COORDINATE,
    ANIM_MAX_COORDINATE },
  { "stretch", N_ ("Stretch"), ANIM_PARAM_NUMBER, ANIM_PARAM_STATE, 2, 1, 1.0 / ANIM_MAX_CANVAS,
    ANIM_MAX_CANVAS },
};

static void
init_file (AnimLayerDraft *layer, AnimDocDraft *doc, AnimLayer *beside)
{
  anim_layer_draft_set_value (layer, ANIM_FILE_PARAM_BOX, (AnimValue){ { doc->width, doc->height } });
}

static void
rescale_file (AnimLayerDraft *layer, AnimPoint factor, AnimPoint shift)
{
  AnimValue by = { { factor.x, factor.y } };

  anim_layer_draft_map_param (layer, ANIM_FILE_PARAM_BOX, by, (AnimValue){ 0 });
  anim_layer_draft_map_param (layer, ANIM_FILE_PARAM_STRETCH, by, (AnimValue){ 0 });
  anim_layer_draft_map_param (layer, ANIM_FILE_PARAM_CORNER, by, (AnimValue){ { shift.x, shift.y } });
}

const AnimKind anim_kind_file = {
  .name = "file",
  .title = N_ ("File Layer"),
  .icon = "file",
  .has_drawings = TRUE,
  .content = &anim_content_link,
  .own_params = file_params,
  .n_own_params = G_N_ELEMENTS (file_params),
  .init = init_file,
  .rescale = rescale_file,
};

AnimRect
anim_file_layer_place (AnimLayer *layer, AnimPictureSize size)
{
  const double *corner = layer->params[ANIM_FILE_PARAM_CORNER].value.v;
  const double *stretch = layer->params[ANIM_FILE_PARAM_STRETCH].value.v;
  const double *box = layer->params[ANIM_FILE_PARAM_BOX].value.v;
  AnimPoint sides = { size.width * stretch[0], size.height * stretch[1] };
  double scale = 1;

  if (anim_layer_get_setting (layer, ANIM_FILE_PARAM_SCALING) == ANIM_SCALING_FIT)
    scale = fmin (box[0] / sides.x, box[1] / sides.y);
  else if (anim_layer_get_setting (layer, ANIM_FILE_PARAM_SCALING) == ANIM_SCALING_RESOLUTION)
    scale = layer->params[ANIM_FILE_PARAM_PIXELS_PER_INCH].value.v[0]
            / (size.pixels_per_inch > 0 ? size.pixels_per_inch : USUAL_PIXELS_PER_INCH);
  return (AnimRect){ anim_nearest (corner[0]), anim_nearest (corner[1]),
                     anim_nearest (CLAMP (sides.x * scale, 1, ANIM_MAX_COORDINATE)),
                     anim_nearest (CLAMP (sides.y * scale, 1, ANIM_MAX_COORDINATE)) };
}

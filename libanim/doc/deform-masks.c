/* The masks whose drawings are deformations. */
#include "deform/reshape.h"
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

/* In pixels: how far outside the drawing a new mask's points are. */
#define MARGIN 8

typedef struct
{
  struct AnimContentData content;
  AnimDeformation *deformation;
} Content;

AnimContent *
anim_content_new_for_deformation (AnimDeformation *deformation)
{
  Content *own = g_atomic_rc_box_new (Content);

  *own = (Content){ { &anim_deform_content_types[deformation->type] }, anim_deformation_ref (deformation) };
  return &own->content;
}

AnimDeformation *
anim_content_get_deformation (AnimContent *content)
{
  return ((const Content *) content)->deformation;
}

static void
clear_content (gpointer content)
{
  anim_deformation_unref (anim_content_get_deformation (content));
}

static AnimContent *
rescale_content (AnimContent *content, AnimPoint factor, AnimPoint shift)
{
  g_autoptr (AnimDeformation) rescaled =
      anim_deformation_new_rescaled (anim_content_get_deformation (content), factor, shift);

  return anim_content_new_for_deformation (rescaled);
}

const AnimContentType anim_deform_content_types[] = {
  [ANIM_DEFORM_PERSPECTIVE] = { "perspective", clear_content, .rescale = rescale_content },
  [ANIM_DEFORM_WARP] = { "warp", clear_content, .rescale = rescale_content },
  [ANIM_DEFORM_CAGE] = { "cage", clear_content, .rescale = rescale_content },
  [ANIM_DEFORM_MESH] = { "mesh", clear_content, .rescale = rescale_content },
  [ANIM_DEFORM_LIQUIFY] = { "liquify", clear_content, .rescale = rescale_content },
};

void
anim_deform_mask_draft_start (AnimLayerDraft *mask, AnimDocDraft *doc, AnimDeformation *deformation)
{
  mask->usual_way.segment = ANIM_SEGMENT_LINEAR;
  if (!deformation)
    return;

  g_autoptr (AnimContent) content = anim_content_new_for_deformation (deformation);

  anim_layer_draft_take_still (mask, anim_drawing_new_with_content (anim_doc_draft_new_id (doc), "1", content));
}

/* Around what the layer has drawn, where its masks up to this one put that. owner may be NULL. */
static AnimDeformation *
shape_new_around (AnimDoc *doc, AnimLayer *owner, AnimLayer *mask)
{
  AnimDeformType type = anim_deform_mask_get_type (mask);
  AnimRect canvas = { 0, 0, doc->width, doc->height };
  AnimRect box = owner ? anim_transform_mask_estimate_input (owner, mask->id, NULL, canvas) : canvas;
  int lines = type == ANIM_DEFORM_LIQUIFY ? 2 : 3;

  /* A cage cuts off what it does not hold. The others keep their points within reach of the pen. */
  AnimRect near = type == ANIM_DEFORM_CAGE ? anim_rect_intersect (anim_rect_grow (box, MARGIN),
                                                                  anim_rect_grow (canvas, ANIM_MAX_CANVAS))
                                           : anim_rect_intersect (box, canvas);

  box = anim_rect_count (near) > 0 ? near : canvas;
  return anim_deformation_new_in_box (type, (AnimPoint){ box.x, box.y },
                                      (AnimPoint){ box.x + box.width, box.y + box.height }, lines, lines, NULL);
}

static void
init (AnimLayerDraft *mask, AnimDocDraft *doc, AnimLayer *owner)
{
  g_autoptr (AnimDeformation) shape = shape_new_around (doc, owner, mask);

  anim_deform_mask_draft_start (mask, doc, shape);
}

static void
rescale_aspect (AnimLayerDraft *mask, AnimPoint factor, AnimPoint shift)
{
  anim_layer_draft_map_param (mask, ANIM_CAGE_PARAM_ASPECT, (AnimValue){ { factor.x / factor.y } },
                              (AnimValue){ 0 });
}

static const char *const rigidity_titles[] = { N_ ("Stretchy"), N_ ("Scaling"), N_ ("Rigid"), NULL };

/* A perspective has the first of these, and a cage the first two. */
static const AnimParamSpec warp_params[] = {
  ANIM_SAMPLING_PARAM_SPEC,
  ANIM_ASPECT_PARAM_SPEC,
  { "rigidity", N_ ("Material"), ANIM_PARAM_CHOICE, 0, 1, ANIM_RIGIDITY_RIGID, 0, ANIM_RIGIDITY_RIGID, NULL,
    anim_rigidity_names, rigidity_titles },
  { "falloff", N_ ("Falloff"), ANIM_PARAM_NUMBER, ANIM_PARAM_KEYABLE, 1, 1, 0, 10 },
};

static const AnimParamSpec grid_params[] = {
  ANIM_SAMPLING_PARAM_SPEC,
  { "crop", N_ ("Crop to the Grid"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },
};

#define KIND(type, name_, title_, params, n_params, rescale_)                                                  \
  [type] = { .name = (name_),                                                                                  \
             .title = (title_),                                                                                \
             .icon = (name_),                                                                                  \
             .family = &anim_kind_free_mask,                                                                   \
             .is_mask = TRUE,                                                                                  \
             .has_drawings = TRUE,                                                                             \
             .content = &anim_deform_content_types[type],                                                      \
             .unused_params = ANIM_UNUSED_BY_TRANSFORMS,                                                       \
             .own_params = (params),                                                                           \
             .n_own_params = (n_params),                                                                       \
             .init = init,                                                                                     \
             .rescale = (rescale_) }

const AnimKind anim_kinds_of_deform_mask[] = {
  KIND (ANIM_DEFORM_PERSPECTIVE, "perspective", N_ ("Perspective"), warp_params, 1, NULL),
  KIND (ANIM_DEFORM_WARP, "warp", N_ ("Warp"), warp_params, 4, rescale_aspect),
  KIND (ANIM_DEFORM_CAGE, "cage", N_ ("Cage"), warp_params, 2, rescale_aspect),
  KIND (ANIM_DEFORM_MESH, "mesh", N_ ("Mesh"), grid_params, 2, NULL),
  KIND (ANIM_DEFORM_LIQUIFY, "liquify", N_ ("Liquify"), grid_params, 2, NULL),
};

AnimDeformOptions
anim_deform_mask_get_options (AnimLayer *mask, AnimTime time)
{
  AnimDeformType type = anim_deform_mask_get_type (mask);
  AnimDeformOptions options = { .falloff = 1, .aspect = 1 };

  options.crops = anim_deform_type_is_grid (type) && anim_layer_get_setting (mask, ANIM_GRID_PARAM_CROPS);
  if (type == ANIM_DEFORM_WARP || type == ANIM_DEFORM_CAGE)
    options.aspect = mask->params[ANIM_CAGE_PARAM_ASPECT].value.v[0];
  if (type == ANIM_DEFORM_WARP)
    {
      options.rigidity = (AnimRigidity) anim_layer_get_setting (mask, ANIM_WARP_PARAM_RIGIDITY);
      options.falloff = anim_layer_evaluate (mask, ANIM_WARP_PARAM_FALLOFF, time).v[0];
    }
  return options;
}

static AnimDeformation *
deformation_of (AnimDrawing *drawing)
{
  return drawing && drawing->content ? anim_content_get_deformation (drawing->content) : NULL;
}

/* A blank has the points of the drawing that it fades with, or else of the newest. */
AnimDeformation *
anim_deform_mask_dup_shape (AnimDoc *doc, AnimLayer *mask, AnimTime time)
{
  AnimDrawingFade fade = anim_layer_get_drawings_at (mask, time);
  GPtrArray *drawings = mask->sheet->drawings;
  AnimDeformation *from = deformation_of (fade.from);
  AnimDeformation *to = deformation_of (fade.to);
  AnimDeformation *any = from ? from : to;

  if (!any && drawings->len > 0)
    any = deformation_of (drawings->pdata[drawings->len - 1]);
  if (!any)
    return shape_new_around (doc, anim_doc_get_parent (doc, mask->id), mask);

  g_autoptr (AnimDeformation) rest = from && to ? NULL : anim_deformation_new_at_rest (any);

  return anim_deformation_new_mixed (from ? from : rest, to ? to : rest, fade.part,
                                     anim_deform_mask_get_options (mask, time));
}

AnimMapping
anim_transform_mask_get_mapping (AnimLayer *mask, AnimTime time, double strength)
{
  AnimDrawingFade fade = mask->sheet ? anim_layer_get_drawings_at (mask, time) : (AnimDrawingFade){ 0 };
  AnimMapping mapping =
      mask->sheet ? anim_mapping_between (deformation_of (fade.from), deformation_of (fade.to), fade.part,
                                          strength, anim_deform_mask_get_options (mask, time))
                  : (AnimMapping){ anim_free_mask_get_matrix (mask, time, strength) };
  int sampling = anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING);
  AnimPoint move;

  /* Halves go as they do in Krita. */
  if ((sampling == ANIM_MASK_SAMPLING_NEAREST || sampling == ANIM_MASK_SAMPLING_KRITA)
      && anim_matrix_is_move (&mapping.matrix, &move))
    mapping.matrix = anim_matrix_move (-floor (0.5 - move.x), -floor (0.5 - move.y));
  return mapping;
}

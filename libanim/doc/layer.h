/* One node of the layer tree. */
#pragma once

#include "doc/kind.h"
#include "doc/sheet.h"

typedef struct
{
  AnimValue value;     /* used while there is no curve */
  AnimCurve *curve;    /* NULL unless keyed */
  AnimContent *driven; /* NULL unless a driver makes the curve, or a scene feeds it without one */
  AnimCurve *clock;    /* NULL unless it plays the curve in place of time, from 0 to the last key */
} AnimParam;

static inline gboolean
anim_param_varies (const AnimParam *param)
{
  return param->curve || param->driven;
}

/* Its curve, if that is one whose keys can be edited. */
static inline AnimCurve *
anim_param_get_keyed (const AnimParam *param)
{
  return param->driven ? NULL : param->curve;
}

typedef struct AnimLayerData AnimLayerDraft;
typedef const struct AnimLayerData AnimLayer;

struct AnimLayerData
{
  AnimId id;
  const AnimKind *kind;
  char *name;
  AnimSheet *sheet; /* NULL unless the kind has drawings */
  GPtrArray
      *children; /* AnimLayer: a group's layers, bottom first, and then masks in the order that they act */
  AnimContent *figure;     /* NULL unless it is a shape; see shape.h */
  AnimContent *link;       /* NULL unless it is a reference or a sound; see link.h */
  AnimContent *data;       /* as the kind describes; may be NULL */
  AnimWay usual_way;       /* how held keys fade that have no rule of their own */
  gboolean mixes_in_oklab; /* its keyed colours travel through that space, and are not faded */
  AnimContent *memo;  /* NULL until something is worked out from the frozen layer; copies start without it */
  AnimParam params[]; /* as the kind describes */
};

/* A kind with drawings starts as a still layer with nothing on it. */
AnimLayerDraft *anim_layer_draft_new (const AnimKind *kind, AnimId id, const char *name);
AnimLayerDraft *anim_layer_draft_new_from (AnimLayer *base);
void anim_layer_draft_free (AnimLayerDraft *draft);

void anim_layer_draft_set_name (AnimLayerDraft *draft, const char *name);
void anim_layer_draft_set_value (AnimLayerDraft *draft, int param, AnimValue value);
void anim_layer_draft_set_number (AnimLayerDraft *draft, int param, double number);

/* Both of these cover its keys too. The first is for a parameter that source has at the same index. */
void anim_layer_draft_copy_param (AnimLayerDraft *draft, AnimLayer *source, int param);
void anim_layer_draft_reset_param (AnimLayerDraft *draft, int param);

/* Makes each component v of a parameter v * scale + shift, in its keys and their handles too. */
void anim_layer_draft_map_param (AnimLayerDraft *draft, int param, AnimValue scale, AnimValue shift);

/* These consume their last argument. curve may be NULL; index -1 puts the child on top, and any other is
 * brought within the layers or the masks. */
void anim_layer_draft_take_curve (AnimLayerDraft *draft, int param, AnimCurve *curve);
void anim_layer_draft_take_sheet (AnimLayerDraft *draft, AnimSheet *sheet);
void anim_layer_draft_take_child (AnimLayerDraft *draft, int index, AnimLayer *child);

/* Consumes drawing, which a new layer then shows in place of its blank. */
void anim_layer_draft_take_still (AnimLayerDraft *draft, AnimDrawing *drawing);

/* Consumes draft. */
static inline AnimLayer *
anim_layer_draft_freeze (AnimLayerDraft *draft)
{
  return draft;
}

AnimLayer *anim_layer_ref (AnimLayer *layer);
void anim_layer_unref (AnimLayer *layer);

static inline int
anim_layer_count_children (AnimLayer *layer)
{
  return (int) layer->children->len;
}

static inline AnimLayer *
anim_layer_get_child (AnimLayer *layer, int index)
{
  return layer->children->pdata[index];
}

/* How many of the children are not masks, which is also the index of the first mask. */
int anim_layer_count_layers (AnimLayer *layer);

/* Whether its row can be opened and closed. */
static inline gboolean
anim_layer_opens (AnimLayer *layer)
{
  return layer->kind->has_children || layer->kind->lists_params || anim_layer_count_children (layer) > 0;
}

/* Whether the parameter has no keys, and the value that it starts with. */
gboolean anim_layer_param_is_initial (AnimLayer *layer, int param);

/* On every frame, by its own switch. */
gboolean anim_layer_is_hidden (AnimLayer *layer);

/* Whether it has a mask that is ever visible. */
gboolean anim_layer_is_masked (AnimLayer *layer);

static inline gboolean
anim_layer_uses_param (AnimLayer *layer, int param)
{
  return anim_kind_uses_param (layer->kind, param)
         && (param < ANIM_N_COMMON_PARAMS || !layer->kind->uses || layer->kind->uses (layer, param));
}

/* The time on its curve that shows at a time of the shot. */
AnimTime anim_param_get_time (const AnimParam *param, AnimTime time);

/* For parameters that cannot be keyed. */
static inline int
anim_layer_get_setting (AnimLayer *layer, int param)
{
  return (int) layer->params[param].value.v[0];
}

static inline gboolean
anim_layer_locks_alpha (AnimLayer *layer)
{
  return layer->kind == &anim_kind_paint && anim_layer_get_setting (layer, ANIM_PAINT_PARAM_ALPHA_LOCK);
}

static inline gboolean
anim_layer_is_animated (AnimLayer *layer)
{
  return layer->sheet && layer->sheet->animated;
}

/* Two values of a parameter, and how far the result of the first has faded into that of the second. */
typedef struct
{
  AnimValue from, to;
  double part;
} AnimValueFade;

/* A parameter whose keys are held has the value of the one in force, however far it has faded. */
AnimValue anim_layer_evaluate (AnimLayer *layer, int param, AnimTime time);
AnimValueFade anim_layer_evaluate_fade (AnimLayer *layer, int param, AnimTime time);

/* The same at a time on its curve, which is the shot's unless a clock plays that. */
AnimValueFade anim_layer_evaluate_keys (AnimLayer *layer, int param, AnimTime time);

/* 0 when hidden and 1 when shown; between them in a fade. */
double anim_layer_get_visibility (AnimLayer *layer, AnimTime time);

/* Its visibility times its opacity, from 0 to 1: how far a mask acts. */
double anim_layer_get_strength (AnimLayer *layer, AnimTime time);

/* Two drawings, either NULL for a blank, and how far the first has become the second. */
typedef struct
{
  AnimDrawing *from, *to;
  double part;
} AnimDrawingFade;

/* Lends them. The layer has a sheet. */
AnimDrawingFade anim_layer_get_drawings_at (AnimLayer *layer, AnimTime time);

/* Whether it is animated or has a keyed parameter. */
gboolean anim_layer_has_keys (AnimLayer *layer);

/* Its own and those of all inside it, exposed or not. */
int anim_layer_count_drawings (AnimLayer *layer);

/* Lends layer and everything inside it, as a list shows them: top first, each layer before its masks and
 * children. */
GPtrArray *anim_layer_list_tree (AnimLayer *layer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimLayer, anim_layer_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimLayerDraft, anim_layer_draft_free)

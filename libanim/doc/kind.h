/* Kinds of layer, and their parameters described as data. The property panel, the timeline and the native
 * format all work from these descriptions. */
#pragma once

#include "curve/param.h"
#include "doc/content.h"
#include "pixel/pixel.h"

/* Every kind has these parameters, at these indices. Its own follow. */
enum
{
  ANIM_PARAM_VISIBLE,
  ANIM_PARAM_LOCKED,
  ANIM_PARAM_COLLAPSED,
  ANIM_PARAM_ONION_SKINS,
  ANIM_PARAM_LABEL,
  ANIM_PARAM_IN_TIMELINE,
  ANIM_PARAM_SOLO,
  ANIM_PARAM_BLEND,
  ANIM_PARAM_OPACITY, /* percent */
  ANIM_PARAM_OFFSET,  /* x and y in canvas pixels */
  ANIM_PARAM_INHERIT_ALPHA,
  ANIM_PARAM_RED,
  ANIM_PARAM_GREEN,
  ANIM_PARAM_BLUE,
  ANIM_PARAM_DEPTH, /* behind the paper, in percent of the camera's distance from it */
  ANIM_N_COMMON_PARAMS,

  ANIM_PAINT_PARAM_ALPHA_LOCK = ANIM_N_COMMON_PARAMS,
  ANIM_PAINT_PARAM_DEFAULT_PIXEL, /* lies behind the drawing, on every frame */
  ANIM_GROUP_PARAM_PASS_THROUGH = ANIM_N_COMMON_PARAMS,
};

#define ANIM_LEAST_DEPTH (-95)
#define ANIM_MOST_DEPTH 100000

#define ANIM_PARAM_BIT(param) (1U << (param))

/* The common parameters that mean nothing on a mask. */
#define ANIM_UNUSED_BY_MASKS                                                                                   \
  (ANIM_PARAM_BIT (ANIM_PARAM_ONION_SKINS) | ANIM_PARAM_BIT (ANIM_PARAM_SOLO)                                  \
   | ANIM_PARAM_BIT (ANIM_PARAM_BLEND) | ANIM_PARAM_BIT (ANIM_PARAM_INHERIT_ALPHA)                             \
   | ANIM_PARAM_BIT (ANIM_PARAM_RED) | ANIM_PARAM_BIT (ANIM_PARAM_GREEN) | ANIM_PARAM_BIT (ANIM_PARAM_BLUE)    \
   | ANIM_PARAM_BIT (ANIM_PARAM_DEPTH))

struct AnimLayerData;
struct AnimDocData;

typedef struct AnimKind
{
  const char *name;              /* as stored in files */
  const char *title;             /* untranslated; new layers are named after it */
  const char *icon;              /* may be NULL */
  const struct AnimKind *family; /* the kind whose code serves this one too; may be NULL */

  const struct AnimKind *holder; /* the only kind that it can be inside, if it is a part of one; may be NULL */

  gboolean is_mask;      /* it changes the picture of the layer that holds it */
  gboolean has_children; /* that are layers; any layer can hold masks */
  gboolean stands_apart; /* it has no picture or masks, and stays out of groups */
  gboolean has_drawings;
  gboolean lists_params;   /* its row stands for those of its parameters, and closes over them */
  gboolean is_strip;       /* it plays linked media or a clip; see strip.h */
  gboolean reads_backdrop; /* its picture is made from what is below it */
  guint32 unused_params;   /* ANIM_PARAM_BIT of each common one that it does not show */

  const AnimContentType *content; /* of its drawings; NULL if they are pixels */
  const AnimContentType *data;    /* of what the layer itself holds; may be NULL */
  int exported_param;             /* the switch without which it is only there to draw over, or 0 */
  const AnimParamSpec *own_params;
  int n_own_params;

  /* For a family whose parameters depend on the layer that holds it: the kind that goes in that one, or NULL if
   * none does. May be NULL. */
  const struct AnimKind *(*specialise) (const struct AnimLayerData *holder);

  /* Whether one of its own parameters means anything on that layer. NULL if all do. */
  gboolean (*uses) (const struct AnimLayerData *layer, int param);

  /* Gives a new one the settings that suit the document and the layer it goes on or above, which may be NULL.
   * So may this. */
  void (*init) (struct AnimLayerData *layer, struct AnimDocData *doc, const struct AnimLayerData *beside);

  /* Makes its own parameters suit a plane on which every point has been multiplied by factor and then shifted,
   * when the shot is cropped or scaled. The common ones and the drawings are seen to. May be NULL. */
  void (*rescale) (struct AnimLayerData *layer, AnimPoint factor, AnimPoint shift);
} AnimKind;

extern const AnimKind anim_kind_paint, anim_kind_group;

const AnimKind *anim_kind_find (const char *name);

static inline const AnimKind *
anim_kind_get_family (const AnimKind *kind)
{
  return kind->family ? kind->family : kind;
}

static inline gboolean
anim_kind_uses_param (const AnimKind *kind, int index)
{
  return index >= ANIM_N_COMMON_PARAMS || !(kind->unused_params & ANIM_PARAM_BIT (index));
}

/* The family's kind with those parameters, whose texts must last for ever. There is one kind for each such
 * list, and it is never freed, since layers can outlive their source on the clipboard. */
const AnimKind *anim_kind_provide (const AnimKind *family, const AnimParamSpec *params, int count);

int anim_kind_count_params (const AnimKind *kind);
const AnimParamSpec *anim_kind_get_param (const AnimKind *kind, int index);

/* The index, or -1. */
int anim_kind_find_param (const AnimKind *kind, const char *name);

/* Translated, and with its axis if the parameter has several: “Offset X”. */
char *anim_param_spec_dup_title (const AnimParamSpec *spec, int component);

/* The nearest value that the parameter can take. */
AnimValue anim_param_spec_clamp (const AnimParamSpec *spec, AnimValue value);

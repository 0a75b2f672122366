/* One shape of a vector drawing. It is a node as a layer is, with an id and the parameters of its kind, so
 * every edit to keys and curves works on it too. What cannot be a parameter is its figure. */
#pragma once

#include "doc/layer.h"
#include "vector/lettering.h"

#define ANIM_MAX_SHAPES 50000 /* in one drawing */
#define ANIM_MAX_SHAPE_NESTING 64
#define ANIM_MAX_STOPS 1024
#define ANIM_MAX_DASHES 64

extern const AnimKind anim_kind_shape_group, anim_kind_path, anim_kind_rectangle, anim_kind_ellipse,
    anim_kind_text;

/* Of the common parameters a shape has only opacity. A group has these up to the pivot. */
enum
{
  ANIM_SHAPE_POSITION = ANIM_N_COMMON_PARAMS, /* of the pivot, in the group around it */
  ANIM_SHAPE_ROTATION,                        /* degrees */
  ANIM_SHAPE_SCALE,                           /* percent */
  ANIM_SHAPE_SKEW,                            /* degrees */
  ANIM_SHAPE_STRETCH, /* percent, after it is turned: what scaling the shot unevenly leaves */
  ANIM_SHAPE_PIVOT,
  ANIM_SHAPE_FILL_TYPE, /* AnimPaintType */
  ANIM_SHAPE_FILL,      /* a colour, or a gradient's first */
  ANIM_SHAPE_FILL_END,  /* a gradient's last */
  ANIM_SHAPE_STROKE_TYPE,
  ANIM_SHAPE_STROKE,
  ANIM_SHAPE_STROKE_END,
  ANIM_SHAPE_STROKE_WIDTH,
  ANIM_SHAPE_DASH,
  ANIM_SHAPE_GAP,
  ANIM_SHAPE_DASH_OFFSET,
  ANIM_SHAPE_CAPS,  /* cairo_line_cap_t */
  ANIM_SHAPE_JOINS, /* cairo_line_join_t */
  ANIM_SHAPE_MITRE_LIMIT,
  ANIM_SHAPE_EVEN_ODD,
  ANIM_SHAPE_STROKE_BEHIND,
  ANIM_SHAPE_SIZE,   /* of a rectangle or an ellipse, around its origin; of text, the em */
  ANIM_SHAPE_CORNER, /* of a rectangle */
};

typedef enum
{
  ANIM_PAINT_NONE,
  ANIM_PAINT_COLOUR,
  ANIM_PAINT_LINEAR,
  ANIM_PAINT_RADIAL
} AnimPaintType;

typedef enum
{
  ANIM_FILL_PART,
  ANIM_STROKE_PART,
  ANIM_N_PARTS
} AnimShapePart;

/* The parameter of a part's type, which its two colours follow. */
#define ANIM_PART_PARAM(part) ((part) == ANIM_FILL_PART ? ANIM_SHAPE_FILL_TYPE : ANIM_SHAPE_STROKE_TYPE)

/* As stored in files, and ending in NULL. Spreads are as SVG names them. */
extern const char *const anim_part_names[], *const anim_spread_names[];

typedef struct
{
  double offset;
  AnimColour colour; /* sRGB */
} AnimStop;

/* In its own space a linear gradient runs from x = 0 to 1, and a radial one from focus to the unit circle. */
typedef struct
{
  gboolean placed;      /* if not, it fits the shape, and matrix means nothing */
  gboolean follows_box; /* matrix leads to the shape's box as a unit square, and not to its own space */
  cairo_matrix_t matrix;
  AnimPoint focus;
  int spread;
  GArray *stops; /* AnimStop; may be NULL. The shape's parameters give the first and last colours. */
} AnimShapeGradient;

/* Shared, as are its arrays. */
typedef struct
{
  struct AnimContentData content;
  guint64 serial;
  GArray *spline; /* a path's own, the outlines of text, or what a group is clipped to; may be NULL */
  gboolean clips_even_odd;
  AnimLettering lettering;
  AnimShapeGradient gradients[ANIM_N_PARTS];
  GArray *more_dashes; /* double: lengths that follow the first dash and gap; may be NULL */
} AnimFigure;

static inline gboolean
anim_layer_is_shape (AnimLayer *node)
{
  return anim_kind_get_family (node->kind) == &anim_kind_shape_group;
}

static inline gboolean
anim_shape_is_group (AnimLayer *shape)
{
  return shape->kind == &anim_kind_shape_group;
}

const AnimKind *anim_shape_kind_find (const char *name);

/* name is NULL for that of its kind. */
AnimLayerDraft *anim_shape_draft_new (const AnimKind *kind, AnimId id, const char *name);

const AnimFigure *anim_shape_get_figure (AnimLayer *shape);

/* Gives the draft a figure of its own, and lends that to be changed. */
AnimFigure *anim_shape_draft_edit_figure (AnimLayerDraft *draft);

/* The first consumes spline. The second fails past ANIM_MAX_LETTERS. */
void anim_shape_draft_take_spline (AnimLayerDraft *draft, GArray *spline);
gboolean anim_shape_draft_set_lettering (AnimLayerDraft *draft, const AnimLettering *lettering, GError **error);

void anim_shape_draft_set_point (AnimLayerDraft *draft, int param, AnimPoint point);

/* With their keys. The second takes the fill and the stroke, and is not for groups. */
void anim_shape_draft_copy_params (AnimLayerDraft *draft, AnimLayer *from, int first, int last);
void anim_shape_draft_copy_style (AnimLayerDraft *draft, AnimLayer *from);

/* The same with new ids throughout. */
AnimLayerDraft *anim_shape_copy (AnimLayer *shape, AnimId *inout_last_id);

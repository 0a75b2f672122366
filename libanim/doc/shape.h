/* One shape of a vector drawing. It is a node as a layer is, with an id and the parameters of its kind, so
 * every edit to keys and curves works on it too. What cannot be a parameter is its figure. */
#pragma once

#include "doc/image.h"
#include "vector/lettering.h"

#define ANIM_MAX_SHAPES 50000 /* in one drawing */
#define ANIM_MAX_SHAPE_NESTING 64
#define ANIM_MAX_STOPS 1024
#define ANIM_MAX_DASHES 64
#define ANIM_MAX_FORMS 2000

extern const AnimKind anim_kind_shape_group, anim_kind_path, anim_kind_rectangle, anim_kind_ellipse,
    anim_kind_text, anim_kind_image;

/* Of the common parameters a shape has only opacity. A group has these up to the fill's type. */
enum
{
  ANIM_SHAPE_X = ANIM_N_COMMON_PARAMS,
  ANIM_SHAPE_Y,
  ANIM_SHAPE_POSITION, /* of the pivot, in the group around it */
  ANIM_SHAPE_ROTATION, /* degrees */
  ANIM_SHAPE_SCALE,    /* percent */
  ANIM_SHAPE_SKEW,     /* degrees */
  ANIM_SHAPE_STRETCH,  /* percent, after it is turned: what scaling the shot unevenly leaves */
  ANIM_SHAPE_PIVOT,
  ANIM_SHAPE_SCALE_X,
  ANIM_SHAPE_SCALE_Y,
  ANIM_SHAPE_SEPARATE,       /* AnimSeparation: the pairs whose axes have parameters of their own */
  ANIM_SHAPE_ANCHOR,         /* added to the pivot, in parts of the size */
  ANIM_SHAPE_FORM,           /* which of its figure's forms it shows */
  ANIM_SHAPE_PASSES_OPACITY, /* of a group: its shapes fade one by one */
  ANIM_SHAPE_CARRY, /* by which a bone takes it along: a matrix's xx, yx, xy and yy less the identity's, */
  ANIM_SHAPE_CARRY_OFFSET, /* and its translation */
  ANIM_SHAPE_FILL_TYPE,    /* AnimPaintType */
  ANIM_SHAPE_FILL,         /* a colour, or a gradient's first */
  ANIM_SHAPE_FILL_END,     /* a gradient's last */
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
  ANIM_SHAPE_TRIM_START, /* percent of the outline's length, as are the next two */
  ANIM_SHAPE_TRIM_END,
  ANIM_SHAPE_TRIM_OFFSET,
  ANIM_SHAPE_TRIM_ORDER, /* its place in a sequence of strokes that are trimmed as one, or 0 */
  ANIM_SHAPE_SIZE,       /* of a rectangle, an ellipse or an image, around its origin; of text, the em */
  ANIM_SHAPE_WIDTH,
  ANIM_SHAPE_HEIGHT,
  ANIM_SHAPE_CORNER, /* of a rectangle */
};

typedef enum
{
  ANIM_SEPARATE_POSITION = 1 << 0,
  ANIM_SEPARATE_SCALE = 1 << 1,
  ANIM_SEPARATE_SIZE = 1 << 2,
} AnimSeparation;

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
  AnimImage *image;    /* may be NULL, as may the next three */
  GArray *texture;     /* for a path of triangles that shows the image: the same triangles in a unit square */
  GPtrArray *forms; /* AnimFigure: other splines, letterings or images that it shows by turns, from form 1 on */
  char *origin;     /* what it stands for in a scene's file; see scene.h */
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

/* Whether a bone takes it along. */
static inline gboolean
anim_shape_is_carried (AnimLayer *shape)
{
  return shape->params[ANIM_SHAPE_CARRY].driven != NULL;
}

/* Whether it is an ellipse whose size is the same both ways at every key. */
gboolean anim_shape_is_circle (AnimLayer *shape);

/* Whether it has a width and a height. */
static inline gboolean
anim_shape_is_box (AnimLayer *shape)
{
  return anim_kind_count_params (shape->kind) > ANIM_SHAPE_HEIGHT;
}

/* Whether a scene moves it; see scene-drive.h. */
gboolean anim_shape_is_bound (AnimLayer *shape);

/* For the position, scale or size: the first of the two parameters that stand for it on this shape, or else -1.
 */
int anim_shape_find_axes (AnimLayer *shape, int param);

const AnimKind *anim_shape_kind_find (const char *name);

/* name is NULL for that of its kind. */
AnimLayerDraft *anim_shape_draft_new (const AnimKind *kind, AnimId id, const char *name);

const AnimFigure *anim_shape_get_figure (AnimLayer *shape);

/* The figure whose spline, lettering and image show at a time, and its number. */
const AnimFigure *anim_shape_get_form (AnimLayer *shape, AnimTime time);
int anim_shape_find_form (AnimLayer *shape, AnimTime time);

/* Exchanges the spline, lettering and image of the figure with those of a form, so that it can be edited. */
void anim_shape_draft_swap_form (AnimLayerDraft *draft, int form);

/* Keeps the spline, lettering and image of another shape as its last form. */
void anim_shape_draft_add_form (AnimLayerDraft *draft, AnimLayer *from);

/* Both take a reference or a copy. */
void anim_shape_draft_set_image (AnimLayerDraft *draft, AnimImage *image);
void anim_shape_draft_set_origin (AnimLayerDraft *draft, const char *origin);

/* Gives the draft a figure of its own, and lends that to be changed. */
AnimFigure *anim_shape_draft_edit_figure (AnimLayerDraft *draft);

/* The first consumes spline. The second fails past ANIM_MAX_LETTERS. */
void anim_shape_draft_take_spline (AnimLayerDraft *draft, GArray *spline);
gboolean anim_shape_draft_set_lettering (AnimLayerDraft *draft, const AnimLettering *lettering, GError **error);

/* These follow a pair to its separate axes. The second is as anim_layer_draft_map_param. */
void anim_shape_draft_set_point (AnimLayerDraft *draft, int param, AnimPoint point);
void anim_shape_draft_map_point (AnimLayerDraft *draft, int param, AnimPoint scale, AnimPoint shift);
gboolean anim_shape_param_has_keys (AnimLayer *shape, int param);

/* With their keys. The second takes the fill and the stroke, and is not for groups. */
void anim_shape_draft_copy_params (AnimLayerDraft *draft, AnimLayer *from, int first, int last);
void anim_shape_draft_copy_style (AnimLayerDraft *draft, AnimLayer *from);

/* The same with new ids throughout. */
AnimLayerDraft *anim_shape_copy (AnimLayer *shape, AnimId *inout_last_id);

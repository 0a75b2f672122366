/* Vector layers, whose drawings are trees of shapes. */
#pragma once

#include "doc/doc.h"
#include "doc/shape.h"

extern const AnimKind anim_kind_vector;
extern const AnimContentType anim_content_shapes;

/* A shape that is in a trim sequence. */
typedef struct
{
  AnimLayer *shape;
  double length; /* of its outline, or -1 if that depends on the time */
} AnimSequenced;

typedef const struct AnimShapesData
{
  struct AnimContentData content;
  AnimLayer *root; /* a group without an id that only holds the shapes, bottom first */
  guint64 serial;
  GPtrArray *keyed;    /* AnimLayer: those with curves, top first */
  GHashTable *parents; /* the id of each shape to the group that holds it */
  GArray *sequenced;   /* AnimSequenced, top first */
  gboolean is_bound;   /* a scene moves some of them; see scene-drive.h */
} AnimShapes;

AnimLayerDraft *anim_shapes_root_new (void);

/* Consumes root. The second refuses one past the limits. */
AnimContent *anim_shapes_new (AnimLayer *root);
AnimContent *anim_shapes_new_checked (AnimLayer *root, GError **error);

/* These lend, and take and give NULL. */
AnimShapes *anim_drawing_get_shapes (AnimDrawing *drawing);
AnimLayer *anim_shapes_find (AnimShapes *shapes, AnimId id);
AnimLayer *anim_shapes_get_parent (AnimShapes *shapes, AnimId id);
AnimShapes *anim_doc_get_shapes_at (AnimDoc *doc, AnimCursor at);

/* From the space around a shape to the layer's. */
cairo_matrix_t anim_shapes_get_matrix_around (AnimShapes *shapes, AnimId id, AnimTime time);

/* Where a shape is; all NULL if nowhere. */
typedef struct
{
  AnimLayer *layer;
  AnimDrawing *drawing;
  AnimLayer *shape;
} AnimShapeHome;

AnimShapeHome anim_doc_find_shape (AnimDoc *doc, AnimId id);

/* Consumes shape, which takes the place of the one with its id. */
void anim_doc_draft_take_shape (AnimDocDraft *draft, AnimLayer *shape);

/* These append, and lend, the shapes in all of a layer's drawings, or those with curves. Any kind of layer will
 * do. */
void anim_layer_list_shapes (AnimLayer *layer, GPtrArray *out_shapes);
void anim_layer_list_keyed_shapes (AnimLayer *layer, GPtrArray *out_shapes);

/* anim_layer_list_tree, with those shapes after each layer. */
GPtrArray *anim_layer_list_with_shapes (AnimLayer *layer);

/* What the tests of transform masks share. */
#pragma once

#include "deform/liquify.h"
#include "deform/reshape.h"
#include "doc/edit-transforms.h"
#include "ops/support-ops.h"
#include "support-work.h"

#define CANVAS ((AnimRect){ 0, 0, TEST_WIDTH, TEST_HEIGHT })
#define BLOCK ((AnimRect){ 60, 40, 80, 60 })

/* In place of an AnimDeformType. */
#define FREE ANIM_N_DEFORM_TYPES
#define N_KINDS (FREE + 1)

/* Nine frames of one block, on transparency. */
static inline AnimDoc *
block_doc_new (AnimPixel colour)
{
  AnimDoc *doc = test_doc_parse ("x--------");

  put_block (&doc, FIRST_FRAME (TEST_LAYER), BLOCK, colour, ANIM_TRANSPARENT);
  return doc;
}

static inline AnimId
add_mask (AnimDoc **doc, AnimId owner, int kind)
{
  AnimId mask = ANIM_NO_ID;

  test_advance (doc, anim_doc_add_layer (*doc,
                                         kind == FREE ? &anim_kind_free_mask : &anim_kinds_of_deform_mask[kind],
                                         FALSE, (AnimPlace){ owner, G_MAXINT }, &mask, NULL));
  return mask;
}

/* Consumes shape. */
static inline void
set_shape (AnimDoc **doc, AnimCursor at, AnimDeformation *shape)
{
  g_autoptr (AnimDeformation) own = shape;

  g_assert_nonnull (own);
  test_advance (doc, anim_doc_set_mask_shape (*doc, at, own, TRUE, NULL));
}

/* Takes every control point through a matrix. */
static inline void
map_shape (AnimDoc **doc, AnimCursor at, AnimMatrix matrix)
{
  g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (*doc, at, NULL);
  AnimDeformationDraft *draft = anim_deformation_draft_new_from (shape);

  for (int i = 0; i < draft->n_points; i++)
    anim_matrix_map (&matrix, draft->to[i], &draft->to[i]);
  set_shape (doc, at, anim_deformation_draft_freeze (draft));
}

/* Changes a mask of any kind so that its picture is far from where it was, and does not fold. */
static inline void
bend (AnimDoc **doc, AnimCursor at)
{
  g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (*doc, at, NULL);

  if (!shape)
    {
      test_advance (doc, anim_doc_set_param (*doc, (AnimCell){ at.layer, ANIM_FREE_PARAM_ROTATION, at.frame },
                                             (AnimValue){ { 35 } }, TRUE, NULL));
      test_advance (doc, anim_doc_set_param (*doc, (AnimCell){ at.layer, ANIM_FREE_PARAM_SCALE_X, at.frame },
                                             (AnimValue){ { 130 } }, TRUE, NULL));
    }
  else if (shape->type == ANIM_DEFORM_LIQUIFY)
    set_shape (doc, at,
               anim_liquify_stroke (shape, &(AnimLiquifyBrush){ ANIM_LIQUIFY_PUSH, 120, 1, 4 },
                                    (AnimPoint[]){ { 100, 70 }, { 116, 80 } }, 2, NULL));
  else
    set_shape (doc, at,
               anim_deformation_move_points (shape, (int[]){ 0 }, 1, (AnimPoint){ -25, -18 }, FALSE, NULL));
}

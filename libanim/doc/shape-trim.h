/* Trimming: a stroke that is drawn along only part of its outline. */
#pragma once

#include "doc/shapes.h"

/* The strokes that are trimmed as one long line: those with a place in the sequence, in the vector layers of
 * one group. They follow each other by that place, and then from the bottom. */
typedef struct
{
  GHashTable *starts; /* each shape's id to the length before it, a double */
  double length;
  guint64 key;
} AnimTrimSequence;

/* NULL if none of the layer's shapes is in one. It is a g_atomic_rc_box. */
AnimTrimSequence *anim_trim_sequence_new (AnimDoc *doc, AnimLayer *layer, AnimShapes *shapes, AnimTime time);

/* These take NULL. */
AnimTrimSequence *anim_trim_sequence_ref (AnimTrimSequence *sequence);
void anim_trim_sequence_unref (AnimTrimSequence *sequence);

/* Whether any of the stroke is ever left out. The shape is not a group. */
gboolean anim_shape_is_trimmed (AnimLayer *shape);

/* The part of the shape's outline that is stroked, which may be a reference to all of it. sequence may be NULL.
 */
GArray *anim_shape_ref_stroked (AnimLayer *shape, GArray *outline, AnimTime time,
                                const AnimTrimSequence *sequence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimTrimSequence, anim_trim_sequence_unref)

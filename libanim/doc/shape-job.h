/* Private to doc/: one edit to a vector drawing while it is made. */
#pragma once

#include "doc/edit-shapes.h"

typedef struct
{
  AnimShapeEdit *edit;
  AnimDocDraft *doc;  /* gives new ids */
  AnimShapes *shapes; /* as they were; NULL on a blank */
  AnimTime time;
  GHashTable *targets; /* the chosen ids, without those inside a chosen group */
  GArray *chosen;      /* AnimId: for afterwards */
  GArray *keyed;       /* values that go to keys */
  gboolean changed;    /* the drawing itself */
} AnimShapeJob;

AnimShapeJob anim_shape_job_begin (AnimShapeEdit *edit);
void anim_shape_job_clear (AnimShapeJob *job);

static inline gboolean
anim_shape_job_targets (const AnimShapeJob *job, AnimLayer *shape)
{
  return g_hash_table_contains (job->targets, GUINT_TO_POINTER (shape->id));
}

/* Leaves alone a parameter that has the value already. */
void anim_shape_job_set (AnimShapeJob *job, AnimLayerDraft *shape, int param, AnimValue value);

/* Whether a change to the drawing makes a new one. */
gboolean anim_shape_job_is_off_key (const AnimShapeJob *job);

/* Consumes root. */
AnimDoc *anim_shape_job_finish (AnimShapeJob *job, AnimLayer *root, GError **error);

/* Calls func on each group that holds a target, and finishes. */
typedef gboolean (*AnimShapeFunc) (AnimShapeJob *job, AnimLayerDraft *node, gconstpointer data, GError **error);

AnimDoc *anim_shape_job_change_groups (AnimShapeJob *job, AnimShapeFunc func, gconstpointer data,
                                       GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimShapeJob, anim_shape_job_clear)

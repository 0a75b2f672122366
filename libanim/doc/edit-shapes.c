#include "doc/edit-shapes.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/shape-geometry.h"
#include "doc/shape-job.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnimShapeFunc func;
  gconstpointer data;
  gboolean reaches_inside; /* func is for the shapes in a group, and not the group */
} Change;

static gboolean
change_child (AnimShapeJob *job, AnimLayerDraft *group, int index, const Change *change, GError **error)
{
  AnimLayerDraft *shape = anim_layer_draft_new_from (anim_layer_get_child (group, index));

  anim_layer_unref (anim_layer_get_child (group, index));
  group->children->pdata[index] = shape;
  if (!change->reaches_inside || !anim_shape_is_group (shape))
    return change->func (job, shape, change->data, error);
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    if (!change_child (job, shape, i, change, error))
      return FALSE;
  return TRUE;
}

static gboolean
change_targets (AnimShapeJob *job, AnimLayerDraft *group, gconstpointer change, GError **error)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    if (anim_shape_job_targets (job, anim_layer_get_child (group, i))
        && !change_child (job, group, i, change, error))
      return FALSE;
  return TRUE;
}

static AnimDoc *
change_shapes (AnimShapeEdit *edit, Change change, GError **error)
{
  g_auto (AnimShapeJob) job = anim_shape_job_begin (edit);

  return anim_shape_job_change_groups (&job, change_targets, &change, error);
}

static void
set_point (AnimShapeJob *job, AnimLayerDraft *shape, int param, AnimPoint point)
{
  anim_shape_job_set (job, shape, param, (AnimValue){ { point.x, point.y } });
}

static gboolean
transform (AnimShapeJob *job, AnimLayerDraft *shape, gconstpointer data, GError **error)
{
  const cairo_matrix_t *matrix = data;
  cairo_matrix_t around = anim_shapes_get_matrix_around (job->shapes, shape->id, job->time);
  cairo_matrix_t within = anim_affine_then (anim_affine_then (around, *matrix), anim_affine_invert (around));
  AnimShapePlace place = anim_shape_find_place (
      shape, job->time, anim_affine_then (anim_shape_get_matrix (shape, job->time), within));
  gboolean only_moves = matrix->xx == 1 && matrix->yy == 1 && matrix->xy == 0 && matrix->yx == 0;

  for (int i = 0; i < (only_moves ? 1 : (int) G_N_ELEMENTS (place.of)); i++)
    anim_shape_job_set (job, shape, ANIM_SHAPE_POSITION + i, place.of[i]);
  return TRUE;
}

AnimDoc *
anim_shape_edit_transform (AnimShapeEdit *edit, cairo_matrix_t matrix, GError **error)
{
  return change_shapes (edit, (Change){ transform, &matrix }, error);
}

typedef struct
{
  const char *name;
  AnimValue value;
} Setting;

static gboolean
set_param (AnimShapeJob *job, AnimLayerDraft *shape, gconstpointer data, GError **error)
{
  const Setting *setting = data;
  int param = anim_kind_find_param (shape->kind, setting->name);

  if (param < 0 || anim_kind_get_param (shape->kind, param)->flags & ANIM_PARAM_UNLISTED
      || (!anim_layer_uses_param (shape, param) && anim_shape_find_axes (shape, param) < 0))
    return TRUE;
  for (int part = 0; part < ANIM_N_PARTS;
       part++) /* the place of one type of gradient does not suit the other */
    if (param == ANIM_PART_PARAM (part) && setting->value.v[0] != anim_layer_get_setting (shape, param))
      anim_shape_draft_edit_figure (shape)->gradients[part].placed = FALSE;
  if (param == ANIM_SHAPE_GAP && setting->value.v[0] <= 0 && anim_shape_get_figure (shape)->more_dashes)
    {
      g_clear_pointer (&anim_shape_draft_edit_figure (shape)->more_dashes, g_array_unref);
      job->changed = TRUE;
    }
  anim_shape_job_set (job, shape, param, setting->value);
  return TRUE;
}

AnimDoc *
anim_shape_edit_set_param (AnimShapeEdit *edit, const char *name, AnimValue value, GError **error)
{
  gboolean groups_have_it = anim_kind_find_param (&anim_kind_shape_group, name) >= 0;

  return change_shapes (edit, (Change){ set_param, &(Setting){ name, value }, !groups_have_it }, error);
}

static gboolean
set_pivot (AnimShapeJob *job, AnimLayerDraft *shape, gconstpointer data, GError **error)
{
  const AnimPoint *pivot = data;
  AnimPoint own = anim_shape_get_point (shape, ANIM_SHAPE_PIVOT, job->time);
  AnimPoint was = anim_shape_get_pivot (shape, job->time);

  set_point (job, shape, ANIM_SHAPE_POSITION,
             anim_affine_map (anim_shape_get_own_matrix (shape, job->time), *pivot));
  set_point (job, shape, ANIM_SHAPE_PIVOT,
             (AnimPoint){ pivot->x - (was.x - own.x), pivot->y - (was.y - own.y) });
  return TRUE;
}

AnimDoc *
anim_shape_edit_set_pivot (AnimShapeEdit *edit, AnimPoint pivot, GError **error)
{
  return change_shapes (edit, (Change){ set_pivot, &pivot }, error);
}

static gboolean
set_box (AnimShapeJob *job, AnimLayerDraft *shape, gconstpointer data, GError **error)
{
  const AnimBox *box = data;
  AnimPoint middle = anim_point_between (box->low, box->high, 0.5);
  AnimPoint pivot = anim_shape_get_point (shape, ANIM_SHAPE_PIVOT, job->time);
  AnimPoint size = anim_box_get_size (*box);
  const double *anchor = shape->params[ANIM_SHAPE_ANCHOR].value.v;

  if (!anim_shape_is_box (shape))
    return TRUE;
  set_point (job, shape, ANIM_SHAPE_POSITION,
             anim_affine_map (anim_shape_get_own_matrix (shape, job->time),
                              (AnimPoint){ pivot.x + middle.x + anchor[0] * size.x,
                                           pivot.y + middle.y + anchor[1] * size.y }));
  set_point (job, shape, ANIM_SHAPE_SIZE, size);
  return TRUE;
}

AnimDoc *
anim_shape_edit_set_box (AnimShapeEdit *edit, AnimBox box, GError **error)
{
  return change_shapes (edit, (Change){ set_box, &box }, error);
}

static AnimPoint
find_middle (const AnimShapeJob *job, AnimLayer *shape)
{
  AnimBox box = anim_shape_measure (shape, job->time, ANIM_NO_AFFINE);

  return anim_point_between (box.low, box.high, 0.5);
}

/* After a change to its outline, if it was there before and neither keys nor a scene's file depend on it. */
static void
keep_pivot_in_middle (AnimShapeJob *job, AnimLayerDraft *shape)
{
  AnimPoint pivot = anim_shape_get_pivot (shape, job->time);
  AnimPoint was = find_middle (job, anim_shapes_find (job->shapes, shape->id));
  AnimPoint now = find_middle (job, shape);

  if (hypot (pivot.x - was.x, pivot.y - was.y) < 1e-5 && isfinite (now.x) && !anim_layer_has_keys (shape)
      && !anim_shape_get_figure (shape)->origin)
    set_pivot (job, shape, &now, NULL);
}

static gboolean
set_spline (AnimShapeJob *job, AnimLayerDraft *shape, gconstpointer spline, GError **error)
{
  int form = anim_shape_find_form (shape, job->time);

  if (shape->kind != &anim_kind_path)
    return TRUE;
  anim_shape_draft_swap_form (shape, form);
  anim_shape_draft_take_spline (shape, g_array_ref ((GArray *) spline));
  anim_shape_draft_swap_form (shape, form);
  keep_pivot_in_middle (job, shape);
  job->changed = TRUE;
  return TRUE;
}

AnimDoc *
anim_shape_edit_set_spline (AnimShapeEdit *edit, GArray *spline, GError **error)
{
  return change_shapes (edit, (Change){ set_spline, spline }, error);
}

typedef struct
{
  AnimShapePart part;
  AnimPoint from, to;
} Ends;

/* It is turned and scaled as a whole, so an oval one keeps its proportions. */
static gboolean
set_gradient (AnimShapeJob *job, AnimLayerDraft *shape, gconstpointer data, GError **error)
{
  const Ends *ends = data;
  AnimPoint along = { ends->to.x - ends->from.x, ends->to.y - ends->from.y };

  if (anim_shape_is_group (shape) || anim_points_coincide (ends->from, ends->to))
    return TRUE;

  cairo_matrix_t old = anim_shape_get_gradient_matrix (shape, ends->part, job->time);
  cairo_matrix_t was = { old.xx, old.yx, -old.yx, old.xx, old.x0, old.y0 };
  cairo_matrix_t now = { along.x, along.y, -along.y, along.x, ends->from.x, ends->from.y };
  AnimShapeGradient *gradient = &anim_shape_draft_edit_figure (shape)->gradients[ends->part];
  gboolean radial = anim_layer_get_setting (shape, ANIM_PART_PARAM (ends->part)) == ANIM_PAINT_RADIAL;

  gradient->placed = TRUE;
  gradient->follows_box = FALSE;
  gradient->matrix = radial ? anim_affine_then (anim_affine_then (old, anim_affine_invert (was)), now) : now;
  job->changed = TRUE;
  return TRUE;
}

AnimDoc *
anim_shape_edit_set_gradient (AnimShapeEdit *edit, AnimShapePart part, AnimPoint from, AnimPoint to,
                              GError **error)
{
  return change_shapes (edit, (Change){ set_gradient, &(Ends){ part, from, to } }, error);
}

static gboolean
set_lettering (AnimShapeJob *job, AnimLayerDraft *shape, gconstpointer data, GError **error)
{
  const AnimLettering *given = data;
  int form = anim_shape_find_form (shape, job->time);
  g_autoptr (AnimContent) kept = anim_content_ref (shape->figure);
  const AnimLettering *had = &anim_shape_get_form (shape, job->time)->lettering;
  AnimLettering lettering = { given->text ? given->text : had->text, given->font ? given->font : had->font,
                              given->align, had->spacing };

  if (shape->kind != &anim_kind_text
      || (g_strcmp0 (lettering.text, had->text) == 0 && g_strcmp0 (lettering.font, had->font) == 0
          && lettering.align == had->align))
    return TRUE;
  anim_shape_draft_swap_form (shape, form);
  if (!anim_shape_draft_set_lettering (shape, &lettering, error))
    return FALSE;
  anim_shape_draft_swap_form (shape, form);
  keep_pivot_in_middle (job, shape);
  job->changed = TRUE;
  return TRUE;
}

AnimDoc *
anim_shape_edit_set_lettering (AnimShapeEdit *edit, const AnimLettering *lettering, GError **error)
{
  return change_shapes (edit, (Change){ set_lettering, lettering, TRUE }, error);
}

/* A name is no part of the picture, so it needs no key. */
AnimDoc *
anim_shape_edit_rename (AnimShapeEdit *edit, const char *name, GError **error)
{
  g_auto (AnimShapeJob) job = anim_shape_job_begin (edit);

  if (job.chosen->len == 0)
    return anim_shape_job_change_groups (&job, NULL, NULL, error); /* which refuses */
  if (!anim_doc_get_unlocked_layer (edit->doc, edit->at.layer, error))
    return NULL;
  for (guint i = 0; i < job.chosen->len; i++)
    {
      AnimLayerDraft *shape =
          anim_layer_draft_new_from (anim_shapes_find (job.shapes, g_array_index (job.chosen, AnimId, i)));

      anim_layer_draft_set_name (shape, name);
      anim_doc_draft_take_shape (job.doc, shape);
    }
  return anim_doc_ref (job.doc);
}

static gboolean
make_path (AnimShapeJob *job, AnimLayerDraft *group, int index, GError **error)
{
  g_autoptr (AnimLayer) old = anim_layer_get_child (group, index);
  gboolean stays = anim_shape_is_group (old) || old->kind == &anim_kind_path || old->kind == &anim_kind_image;
  AnimLayerDraft *shape =
      stays ? anim_layer_draft_new_from (old) : anim_shape_draft_new (&anim_kind_path, old->id, old->name);

  group->children->pdata[index] = shape;
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    if (!make_path (job, shape, i, error))
      return FALSE;
  if (stays)
    return TRUE;
  for (int param = ANIM_SHAPE_FORM; param < anim_kind_count_params (old->kind); param++)
    if (anim_param_varies (&old->params[param]) && (param == ANIM_SHAPE_FORM || param >= ANIM_SHAPE_SIZE))
      return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has keys for “%s”, which a path cannot keep"),
                        old->name, _ (anim_kind_get_param (old->kind, param)->title));
  anim_shape_draft_copy_params (shape, old, 0, ANIM_SHAPE_FILL_TYPE - 1);
  anim_layer_draft_reset_param (shape, ANIM_SHAPE_ANCHOR);
  anim_shape_draft_copy_style (shape, old);
  anim_shape_draft_set_origin (shape, anim_shape_get_figure (old)->origin);

  g_autoptr (GArray) outline = anim_shape_ref_outline (old, job->time);
  AnimPoint own = anim_shape_get_point (old, ANIM_SHAPE_PIVOT, job->time);
  AnimPoint anchored = anim_shape_get_pivot (old, job->time);

  anim_shape_draft_take_spline (shape, anim_spline_new ());
  anim_spline_add_spline (anim_shape_get_figure (shape)->spline, outline,
                          anim_affine_move (own.x - anchored.x, own.y - anchored.y));
  job->changed = TRUE;
  return anim_shape_get_figure (shape)->spline->len <= ANIM_MAX_KNOTS
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("A path can have at most %d points"), ANIM_MAX_KNOTS);
}

static gboolean
make_paths (AnimShapeJob *job, AnimLayerDraft *group, gconstpointer unused, GError **error)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    if (anim_shape_job_targets (job, anim_layer_get_child (group, i)) && !make_path (job, group, i, error))
      return FALSE;
  return TRUE;
}

AnimDoc *
anim_shape_edit_make_paths (AnimShapeEdit *edit, GError **error)
{
  g_auto (AnimShapeJob) job = anim_shape_job_begin (edit);

  return anim_shape_job_change_groups (&job, make_paths, NULL, error);
}

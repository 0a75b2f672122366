/* Looks at planned steps through the camera. Each step knows its depth; runs of steps at one depth are put
 * together first, so that every pixel is resampled once and a shot without depths is a single picture. */
#include "doc/camera.h"
#include "effect/projection.h"
#include "render/planner.h"
#include "render/product.h"

typedef struct
{
  AnimPlanner flat; /* with no lens */
  const AnimLens *lens;
  GArray *steps;    /* that are looked at */
  AnimMatrix after; /* from the picture to the plane of the result */
} Sight;

static const AnimStep *
get_step (const Sight *sight, int index)
{
  return &g_array_index (sight->steps, AnimStep, index);
}

/* Whether all that have a place are at one depth. It is NAN until one is met. */
static gboolean
share_depth (GArray *steps, int first, int end, double *inout_depth)
{
  for (int i = first; i < end; i++)
    {
      const AnimStep *step = &g_array_index (steps, AnimStep, i);

      if (!anim_step_is_placed (step))
        continue;
      if (!isnan (*inout_depth) && step->depth != *inout_depth)
        return FALSE;
      *inout_depth = step->depth;
    }
  return TRUE;
}

static void
copy_steps (Sight *sight, int first, int end)
{
  for (int i = first; i < end; i++)
    {
      AnimStep step = anim_step_copy (get_step (sight, i));

      step.depth = sight->flat.depth;
      g_array_append_val (sight->flat.steps, step);
    }
}

/* Paint that ends at the canvas's edge stays solid there. */
static void
enlarge (AnimPlanner *planner, guint first, const AnimMatrix *view, AnimSampling sampling)
{
  if (!anim_planner_redraw_shapes (planner, first, view))
    anim_planner_apply (
        planner, first,
        anim_projection_new_stretch (planner->doc->width, planner->doc->height, planner->enlarged, sampling));
}

/* A slow pan is filtered as a zoom is, since lines would throb under the compositor's bilinear moves. */
static void
project (Sight *sight, guint first, double depth)
{
  AnimSampling sampling = sight->lens->sampling;
  AnimMatrix view;
  AnimPoint move;

  if (isnan (depth))
    return;
  if (!anim_lens_get_view (sight->lens, depth, &view))
    {
      g_array_set_size (sight->flat.steps, first);
      return;
    }
  view = anim_matrix_then (view, sight->after);
  if (sampling == ANIM_SAMPLING_SMOOTH && anim_matrix_is_move (&view, &move)
      && !anim_matrix_keeps_pixels (&view))
    {
      if (!anim_planner_redraw_shapes (&sight->flat, first, &view))
        anim_planner_apply (&sight->flat, first, anim_projection_new (&view, sampling));
    }
  else if (sight->flat.enlarged.width > 0 && !anim_matrix_is_move (&view, &move))
    enlarge (&sight->flat, first, &view, sampling);
  else
    anim_planner_project (&sight->flat, first, &view, sampling);
}

/* Lists where each picture between first and end ends, bottom first. */
static GArray *
list_ends (const Sight *sight, int first, int end)
{
  GArray *ends = g_array_new (FALSE, FALSE, sizeof (int));

  for (; end > first; end -= 1 + get_step (sight, end - 1)->n_inside)
    g_array_prepend_val (ends, end);
  return ends;
}

/* Whether the pictures are only laid over what is below, and so can be put together without it. */
static gboolean
only_cover (const Sight *sight, int first, int end)
{
  for (int i = end - 1; i >= first; i--)
    {
      const AnimStep *step = get_step (sight, i);

      if (step->blend.mode != ANIM_BLEND_NORMAL || step->blend.keep != 0 || step->blend.fade != 0)
        return FALSE;
      if (step->fade == 0)
        i -= step->n_inside;
    }
  return TRUE;
}

static void see_steps (Sight *sight, int first, int end, gboolean on_nothing);

/* One picture, which keeps its way of blending. */
static void
see_apart (Sight *sight, int first, int end)
{
  AnimStep last = *get_step (sight, end - 1);
  GArray *out = sight->flat.steps;
  guint start = out->len;

  if (last.fade > 0)
    {
      see_steps (sight, first, first + last.n_in_first_run, FALSE);

      int n_in_first_run = (int) (out->len - start);

      see_steps (sight, first + last.n_in_first_run, end - 1, FALSE);
      last.n_in_first_run = n_in_first_run;
    }
  else if (last.n_inside > 0)
    see_steps (sight, first, end - 1, TRUE);
  else
    {
      copy_steps (sight, first, end);

      AnimStep *copy = &g_array_index (out, AnimStep, start);

      copy->blend = ANIM_BLEND_OPAQUE;
      copy->tint = ANIM_TRANSPARENT;
      copy->stencil = FALSE;
      project (sight, start, anim_step_is_placed (&last) ? last.depth : NAN);
      last = (AnimStep){ .blend = last.blend, .tint = last.tint, .stencil = last.stencil };
    }
  last.n_inside = (int) (out->len - start);
  if (last.n_inside > 0 || anim_blend_acts_everywhere (last.blend))
    g_array_append_val (out, last);
}

static void
see_run (Sight *sight, int first, int end, double depth)
{
  guint start = sight->flat.steps->len;

  copy_steps (sight, first, end);
  project (sight, start, depth);
}

/* Flat colours join a run only if it stays in sight, so that passing a layer does not take the paper away. */
static gboolean
joins (const Sight *sight, int first, int end, double *inout_depth)
{
  double depth = *inout_depth;
  AnimMatrix view;

  for (int i = first; i < end; i++) /* by themselves they can be drawn sharp */
    if (anim_step_draws_shapes (get_step (sight, i)))
      return FALSE;
  if (!share_depth (sight->steps, first, end, &depth)
      || (!isnan (depth) && !anim_lens_get_view (sight->lens, depth, &view)))
    return FALSE;
  *inout_depth = depth;
  return TRUE;
}

static void
see_steps (Sight *sight, int first, int end, gboolean on_nothing)
{
  g_autoptr (GArray) ends = list_ends (sight, first, end);
  int run = first;
  double depth = NAN;

  for (guint i = 0; i < ends->len; i++)
    {
      int start = i > 0 ? g_array_index (ends, int, i - 1) : first;
      int stop = g_array_index (ends, int, i);
      gboolean covers = only_cover (sight, start, stop);

      if ((covers || (on_nothing && run == first)) && joins (sight, start, stop, &depth))
        continue;
      see_run (sight, run, start, depth);
      depth = NAN;
      run = covers && joins (sight, start, stop, &depth) ? start : stop;
      if (run == stop)
        see_apart (sight, start, stop);
    }
  see_run (sight, run, end, depth);
}

static void
see (AnimPlanner *planner, guint first, AnimMatrix after)
{
  Sight sight = { *planner, planner->lens, NULL, after };

  sight.flat.lens = NULL;
  sight.flat.off_pegs = NULL;

  g_autoptr (AnimPlan) taken = anim_planner_take_steps (&sight.flat, first);

  sight.steps = taken->steps;
  see_steps (&sight, 0, (int) taken->steps->len, TRUE);
}

void
anim_planner_look_through (AnimPlanner *planner, guint first)
{
  see (planner, first, ANIM_IDENTITY);
}

void
anim_planner_level (AnimPlanner *planner, guint first)
{
  double depth = planner->depth;
  AnimMatrix view;

  if (planner->lens && !share_depth (planner->steps, (int) first, (int) planner->steps->len, &depth)
      && anim_lens_get_view (planner->lens, planner->depth, &view) && anim_matrix_invert (&view, &view))
    see (planner, first, view);
}

/* A clone of a camera is blank. */
static void
add_camera (AnimPlanner *planner, AnimLayer *camera, const AnimPlacing *placing)
{
  anim_planner_add_surface (planner, NULL, placing->origin, placing->blend);
}

const AnimKindPlanner anim_plan_camera = { .add = add_camera };

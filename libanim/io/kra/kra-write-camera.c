/* Krita has no camera. So a shot that has one becomes a shot of the camera's size, in which each run of layers
 * at one depth is a group, placed by its offset or moved by a transform mask. Where that cannot do it, the
 * frames are baked. */
#include "base/error.h"
#include "doc/camera.h"
#include "doc/edit-layers.h"
#include "doc/layer-blending.h"
#include "doc/transform-masks.h"
#include "effect/effect.h"
#include "io/kra/kra-writer.h"
#include "ops/bake.h"
#include "pixel/surface-edit.h"
#include "render/flatten.h"

#include <glib/gi18n-lib.h>

/* The parameters of a mask that a camera needs. */
static const int moved[] = { ANIM_FREE_PARAM_X, ANIM_FREE_PARAM_Y, ANIM_FREE_PARAM_ROTATION,
                             ANIM_FREE_PARAM_SCALE_X, ANIM_FREE_PARAM_SCALE_Y };

typedef struct
{
  KraWriter *writer;
  AnimDoc *doc;
  AnimDocDraft *result;
  const char *obstacle; /* why the frames must be baked, or NULL */
  gboolean has_masks;
} Filming;

/* As the paper is, which looks the same from anywhere. */
static gboolean
is_flat (AnimLayer *layer)
{
  gboolean flat = layer->kind == &anim_kind_paint && !anim_layer_is_masked (layer);

  for (guint i = 0; flat && i < layer->sheet->drawings->len; i++)
    {
      AnimRect extent;

      flat =
          anim_surface_read_extent (((AnimDrawing *) layer->sheet->drawings->pdata[i])->surface, &extent, NULL)
          && anim_rect_count (extent) == 0;
    }
  return flat;
}

/* What the camera does to a layer on each frame, within the group around it, whose own offset comes after. */
static gboolean
find_views (Filming *job, AnimLayer *layer, AnimMatrix *out_views)
{
  AnimId parent = anim_doc_get_parent (job->doc, layer->id)->id;

  for (int frame = 0; frame < job->writer->n_frames; frame++)
    {
      AnimTime time = anim_doc_time_of (job->doc, frame);
      AnimLens lens = anim_doc_get_lens (job->doc, time);
      AnimPoint origin = anim_doc_get_layer_origin (job->doc, parent, time);
      AnimMatrix view;

      if (!anim_lens_get_view (&lens, anim_doc_get_layer_depth (job->doc, layer->id, time), &view))
        return FALSE;
      out_views[frame] = anim_matrix_then (anim_matrix_then (anim_matrix_move (origin.x, origin.y), view),
                                           anim_matrix_move (-origin.x, -origin.y));
    }
  return TRUE;
}

static void
key_frames (Filming *job, AnimLayerDraft *mask, int param, const double *values)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (int frame = 0; frame < job->writer->n_frames; frame++)
    if (frame == 0 || values[frame] != values[frame - 1])
      g_array_append_vals (
          keys,
          &(AnimCurveKey){ .head = { anim_doc_time_of (job->doc, frame), { ANIM_SEGMENT_HOLD } },
                           .value = { { values[frame] } } },
          1);
  anim_layer_draft_set_number (mask, param, values[0]);
  if (keys->len > 1)
    anim_layer_draft_take_curve (mask, param,
                                 anim_curve_new (1, 0, (AnimCurveKey *) keys->data, (int) keys->len));
}

/* shift is the offset of the mask's group, which the mask has to make up for. */
static AnimLayer *
mask_new (Filming *job, const AnimMatrix *views, AnimPoint shift)
{
  AnimLayerDraft *mask = anim_layer_draft_new (&anim_kind_free_mask, anim_doc_draft_new_id (job->result),
                                               _ (anim_kind_camera.title));
  g_autofree double *values = g_new0 (double, job->writer->n_frames);

  for (gsize i = 0; i < G_N_ELEMENTS (moved); i++)
    {
      for (int frame = 0; frame < job->writer->n_frames; frame++)
        {
          const double (*m)[3] = views[frame].m;
          double percent = 100 * hypot (m[0][0], m[1][0]);

          values[frame] = (double[]){ m[0][2] - shift.x, m[1][2] - shift.y,
                                      atan2 (m[1][0], m[0][0]) * 180 / G_PI, percent, percent }[i];
        }
      key_frames (job, mask, moved[i], values);
    }
  anim_layer_draft_set_number (mask, ANIM_TRANSFORM_PARAM_SAMPLING, ANIM_MASK_SAMPLING_LINEAR);
  anim_layer_draft_set_number (mask, ANIM_PARAM_IN_TIMELINE, TRUE);
  job->has_masks = TRUE;
  return anim_layer_draft_freeze (mask);
}

/* Its offset puts all that the camera ever sees of it on the canvas, since Krita puts no more of a group
 * together. */
static void
aim_group (Filming *job, AnimLayerDraft *group, const AnimMatrix *views)
{
  AnimRect picture = { 0, 0, job->result->width, job->result->height };
  gboolean still = TRUE;
  AnimRect seen = { 0 };
  AnimPoint shift;

  for (int frame = 0; frame < job->writer->n_frames; frame++)
    {
      AnimMatrix back = ANIM_IDENTITY;

      anim_matrix_invert (&views[frame], &back);
      seen = anim_rect_unite (seen, anim_matrix_map_area (&back, picture, ANIM_WHOLE_PLANE));
      still &= anim_matrix_is_move (&views[frame], &shift) && anim_matrix_keeps_pixels (&views[frame])
               && shift.x == views[0].m[0][2] && shift.y == views[0].m[1][2];
    }
  shift = (AnimPoint){ floor ((picture.width - seen.width) / 2.0) - seen.x,
                       floor ((picture.height - seen.height) / 2.0) - seen.y };
  if (still)
    shift = (AnimPoint){ round (views[0].m[0][2]), round (views[0].m[1][2]) };
  else if (seen.width > picture.width || seen.height > picture.height)
    job->obstacle = _ ("it ranges over more of the paper than fits on Krita’s canvas");
  else
    anim_layer_draft_take_child (group, -1, mask_new (job, views, shift));
  anim_layer_draft_set_value (group, ANIM_PARAM_OFFSET, (AnimValue){ { shift.x, shift.y } });
}

static AnimLayerDraft *
group_new (Filming *job, AnimLayer *first)
{
  g_autofree char *name = g_strdup_printf (_ ("Camera, depth %.0f%%"),
                                           anim_doc_get_layer_depth (job->doc, first->id, job->doc->start));
  AnimLayerDraft *group = anim_layer_draft_new (&anim_kind_group, anim_doc_draft_new_id (job->result), name);
  g_autofree AnimMatrix *views = g_new0 (AnimMatrix, job->writer->n_frames);

  if (find_views (job, first, views))
    aim_group (job, group, views);
  else
    job->obstacle = _ ("it goes past a layer");
  return group;
}

/* A layer that blends is alone in its group, which blends in its place. */
static AnimLayer *
blending_group_new (Filming *job, AnimLayer *layer)
{
  static const int params[] = { ANIM_PARAM_VISIBLE,       ANIM_PARAM_BLEND, ANIM_PARAM_OPACITY,
                                ANIM_PARAM_INHERIT_ALPHA, ANIM_PARAM_RED,   ANIM_PARAM_GREEN,
                                ANIM_PARAM_BLUE };
  AnimLayerDraft *group = group_new (job, layer);
  AnimLayerDraft *plain = anim_layer_draft_new_from (layer);

  for (gsize i = 0; i < G_N_ELEMENTS (params); i++)
    {
      anim_layer_draft_copy_param (group, layer, params[i]);
      anim_layer_draft_reset_param (plain, params[i]);
    }
  group->usual_way = layer->usual_way;
  anim_layer_draft_take_child (group, -1, anim_layer_draft_freeze (plain));
  return anim_layer_draft_freeze (group);
}

static AnimLayer *film_group (Filming *job, AnimLayer *group);

/* NULL for one that can share a group with its neighbours. */
static AnimLayer *
film_alone (Filming *job, AnimLayer *layer, gboolean in_run)
{
  if (layer->kind->reads_backdrop && !anim_layer_is_hidden (layer))
    job->obstacle = _ ("it would have to move a filter layer");
  if (!in_run && is_flat (layer))
    return anim_layer_ref (layer);
  if (anim_layer_has_depths_inside (layer)
      || (anim_layer_passes_through (layer) && !anim_layer_is_plain (layer)))
    return film_group (job, layer);
  return anim_layer_is_plain (layer) || layer->kind->reads_backdrop ? NULL : blending_group_new (job, layer);
}

static AnimLayer *
film_group (Filming *job, AnimLayer *group)
{
  AnimLayerDraft *filmed = anim_layer_draft_new_from (group);
  gboolean restyles = anim_doc_restyles_children (job->doc, group->id);
  AnimLayerDraft *run = NULL; /* lent by filmed */

  if (anim_layer_is_masked (group))
    job->obstacle = _ ("a group with masks holds layers at several depths");
  g_ptr_array_remove_range (filmed->children, 0, (guint) anim_layer_count_layers (group));
  for (int i = 0; i < anim_layer_count_layers (group) && !job->obstacle; i++)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      if (layer->kind->stands_apart)
        continue;

      AnimLayer *alone = film_alone (job, layer, run != NULL);

      if (alone || restyles || (run && !anim_layers_share_depth (anim_layer_get_child (run, 0), layer)))
        run = NULL;
      if (alone || !run)
        anim_layer_draft_take_child (filmed, -1, alone ? alone : (run = group_new (job, layer)));
      if (run)
        anim_layer_draft_take_child (run, -1, anim_layer_ref (layer));
    }
  return anim_layer_draft_freeze (filmed);
}

/* The command line of Krita 5.1 mostly fails to render an image that has several masks on large layers. */
static int
count_moves (AnimLayer *layer)
{
  int count = anim_layer_is_transform (layer) || (!layer->kind->is_mask && kra_layer_moves (layer));

  for (int i = 0; i < anim_layer_count_children (layer); i++)
    count += count_moves (anim_layer_get_child (layer, i));
  return count;
}

static AnimId
bake_frame (Filming *job, AnimSheetDraft *sheet, AnimPlan *plan)
{
  GError **error = &job->writer->error;
  g_autoptr (AnimSurface) surface =
      anim_plan_flatten (plan, (AnimRect){ 0, 0, plan->width, plan->height }, error);
  g_autofree char *name = g_strdup_printf ("%u", sheet->drawings->len + 1);
  AnimId id = anim_doc_draft_new_id (job->result);

  if (surface && sheet->drawings->len == ANIM_MAX_BAKED_DRAWINGS)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("Baking the camera would take more than %d drawings"),
               ANIM_MAX_BAKED_DRAWINGS);
  else if (surface)
    anim_sheet_draft_take_drawing (sheet, anim_drawing_new (id, name, surface, 0, 0));
  return id;
}

static AnimSheet *
bake_frames (Filming *job)
{
  KraWriter *writer = job->writer;
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  AnimId last = ANIM_NO_ID;

  sheet->animated = TRUE;
  for (int frame = 0;
       frame < writer->n_frames && !writer->error && anim_progress_check (writer->progress, &writer->error);
       frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (job->doc, frame, &(AnimPlanOptions){ .camera = TRUE });
      AnimKey key = { { anim_doc_time_of (job->doc, frame) },
                      GPOINTER_TO_UINT (g_hash_table_lookup (ids, &plan->key)) };

      if (key.drawing == ANIM_NO_ID)
        key.drawing = bake_frame (job, sheet, plan);
      g_hash_table_insert (ids, g_memdup2 (&plan->key, sizeof plan->key), GUINT_TO_POINTER (key.drawing));
      if (key.drawing != last && !writer->error)
        g_array_append_val (sheet->keys, key);
      last = key.drawing;
    }
  return anim_sheet_draft_freeze (sheet);
}

static void
take_layers (AnimLayerDraft *to, AnimLayer *from)
{
  for (int i = 0; i < anim_layer_count_children (from); i++)
    if (!anim_layer_get_child (from, i)->kind->stands_apart)
      anim_layer_draft_take_child (to, -1, anim_layer_ref (anim_layer_get_child (from, i)));
}

static void
bake (Filming *job, AnimLayerDraft *root)
{
  g_autofree char *name = g_strdup_printf (_ ("%s, before baking"), _ (anim_kind_camera.title));
  AnimLayerDraft *hidden = anim_layer_draft_new (&anim_kind_group, anim_doc_draft_new_id (job->result), name);
  AnimLayerDraft *baked =
      anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (job->result), _ (anim_kind_camera.title));

  take_layers (hidden, job->doc->root);
  anim_layer_draft_set_number (hidden, ANIM_PARAM_VISIBLE, FALSE);
  anim_layer_draft_set_number (baked, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_take_sheet (baked, bake_frames (job));
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (hidden));
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (baked));
  job->result->background = ANIM_TRANSPARENT;
  kra_note (job->writer, _ ("What the camera sees is baked into drawings, and the layers are hidden: %s"),
            job->obstacle);
}

static gboolean
holds_camera (AnimLayer *root)
{
  for (int i = 0; i < anim_layer_count_children (root); i++)
    if (anim_layer_get_child (root, i)->kind == &anim_kind_camera)
      return TRUE;
  return FALSE;
}

AnimDoc *
kra_remove_cameras (KraWriter *writer)
{
  AnimDoc *doc = writer->doc;
  Filming job = { writer, doc, anim_doc_draft_new_from (doc) };
  AnimLayerDraft *root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");

  job.result->width = anim_doc_get_picture (doc).width;
  job.result->height = anim_doc_get_picture (doc).height;

  g_autoptr (AnimLayer) filmed = anim_doc_has_camera (doc) ? film_group (&job, doc->root) : NULL;

  if (!job.obstacle && job.has_masks && count_moves (filmed) > 1)
    job.obstacle = _ ("Krita would need several transform masks, which it does not render reliably");
  if (job.obstacle)
    bake (&job, root);
  else
    take_layers (root, filmed ? filmed : doc->root);
  if (filmed)
    kra_note (writer, _ ("Krita has no camera, so the image has the camera’s size, %d × %d"), job.result->width,
              job.result->height);
  else if (holds_camera (doc->root))
    kra_note (writer, "%s", _ ("The hidden camera is left out"));
  if (job.has_masks && !job.obstacle)
    kra_note (writer, "%s", _ ("The camera’s move is a transform mask on a group, with a key on every frame"));
  anim_doc_draft_take_layer (job.result, anim_layer_draft_freeze (root));
  return anim_doc_draft_freeze (job.result);
}

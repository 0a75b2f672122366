/* Plans one layer on every frame. Frames whose plans are alike share a picture, so holds, clones and cycles
 * need no cases of their own. */
#include "base/identity.h"
#include "doc/camera.h"
#include "doc/edit-layers.h"
#include "io/cels/cel-names.h"
#include "io/cels/cel-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  CelShot *shot;
  const CelPlace *place;
  AnimLayer *plain;  /* the layer, without the settings by which it is laid on others */
  gboolean carries;  /* its moves are those of the exposures, and not baked */
  GHashTable *known; /* CelPicture, by a key */
  GHashTable *names;
  GHashTable *shown; /* the layer's own drawings that some frame shows */
  gboolean is_dimmed;
} Exposing;

/* The layer's settings together with those of the groups around it. */
typedef struct
{
  AnimPoint origin;
  double depth;
  double strength; /* that the settings of the layers as they are written do not account for */
} Pose;

static void
picture_free (gpointer data)
{
  CelPicture *picture = data;

  g_clear_pointer (&picture->plan, anim_plan_unref);
  g_bytes_unref (picture->png);
  g_free (picture->file);
  g_free (picture->name);
  g_free (picture);
}

static Pose
find_pose (const CelPlace *place, AnimTime time)
{
  Pose pose = { .strength = 1 };

  for (; place->outer; place = place->outer)
    {
      AnimValue offset = anim_layer_evaluate (place->layer, ANIM_PARAM_OFFSET, time);
      double opacity = anim_layer_evaluate (place->layer, ANIM_PARAM_OPACITY, time).v[0] / 100;
      double written = place->cel ? place->cel->opacity : 1;

      pose.origin = (AnimPoint){ pose.origin.x + offset.v[0], pose.origin.y + offset.v[1] };
      pose.depth += anim_layer_evaluate (place->layer, ANIM_PARAM_DEPTH, time).v[0];
      pose.strength *= written > 0 ? opacity / written : 1;
      if (!place->cel || place->cel->visible)
        pose.strength *= anim_layer_get_visibility (place->layer, time);
    }
  return pose;
}

/* How far the layer travels, which is nothing unless an offset has keys. */
static AnimRect
find_travel (const CelShot *shot, const CelPlace *place)
{
  AnimPoint start = find_pose (place, anim_doc_time_of (shot->doc, shot->first)).origin;
  AnimRect travel = { 0 };

  for (int frame = shot->first + 1; frame <= shot->last; frame++)
    {
      AnimPoint origin = find_pose (place, anim_doc_time_of (shot->doc, frame)).origin;

      if (origin.x != start.x || origin.y != start.y)
        travel = anim_rect_unite (
            travel, anim_rect_around ((AnimPoint[]){ start, origin, { start.x + 1, start.y + 1 } }, 3));
    }
  return travel;
}

static AnimPlan *
plan_new (const Exposing *job, int frame, Pose pose)
{
  g_autoptr (AnimLayerDraft) root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");
  AnimLayerDraft *around = anim_layer_draft_new (&anim_kind_group, ANIM_NO_ID, "");

  anim_layer_draft_set_value (around, ANIM_PARAM_OFFSET, (AnimValue){ { pose.origin.x, pose.origin.y } });
  anim_layer_draft_set_number (around, ANIM_PARAM_DEPTH, pose.depth);
  anim_layer_draft_set_number (around, ANIM_PARAM_OPACITY, 100 * pose.strength);
  anim_layer_draft_take_child (around, -1, anim_layer_ref (job->plain));
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (around));
  return anim_plan_new (job->shot->doc, frame,
                        &(AnimPlanOptions){ .root = root, .camera = TRUE, .to_srgb = TRUE });
}

/* Two drawings that look the same stay two, with their names. */
static CelPicture *
find_picture (Exposing *job, AnimPlan *plan, AnimDrawing *drawing)
{
  GPtrArray *pictures = job->place->cel->pictures;
  guint64 key = anim_key_mix (plan->key, drawing ? drawing->id : ANIM_NO_ID);
  CelPicture *picture = g_hash_table_lookup (job->known, &key);

  if (picture)
    return picture;

  g_autofree char *number = g_strdup_printf ("%u", pictures->len + 1);

  picture = g_new0 (CelPicture, 1);
  picture->name = cel_names_claim (job->names, drawing ? drawing->name : number);
  picture->plan = anim_plan_ref (plan);
  g_ptr_array_add (pictures, picture);
  g_hash_table_insert (job->known, g_memdup2 (&key, sizeof key), picture);
  return picture;
}

static void
take_in_canvas (const CelShot *shot, CelPicture *picture, AnimPoint origin)
{
  AnimRect canvas = anim_rect_around (
      (AnimPoint[]){ { -origin.x, -origin.y }, { shot->width - origin.x, shot->height - origin.y } }, 2);

  picture->seen = anim_rect_unite (picture->seen, canvas);
  picture->moves = picture->seen.width > shot->width || picture->seen.height > shot->height;
}

static CelExposure
look_at_frame (Exposing *job, int frame)
{
  AnimTime time = anim_doc_time_of (job->shot->doc, frame);
  AnimDrawing *drawing = job->plain->sheet ? anim_sheet_get_drawing_at (job->plain->sheet, time) : NULL;
  Pose pose = find_pose (job->place, time);
  CelExposure exposure = { .frame = frame, .opacity = 1 };

  if (pose.strength == 0)
    return exposure;
  if (job->carries)
    {
      exposure.origin = pose.origin;
      pose.origin = (AnimPoint){ 0, 0 };
    }
  if (job->shot->traits->styles_exposures)
    {
      exposure.opacity = pose.strength;
      pose.strength = 1;
    }
  job->is_dimmed |= pose.strength < 1;

  g_autoptr (AnimPlan) plan = plan_new (job, frame, pose);

  if (plan->steps->len == 0 && !drawing)
    return (CelExposure){ .frame = frame, .opacity = 1 };
  if (drawing)
    g_hash_table_add (job->shown, (gpointer) drawing);
  exposure.picture = find_picture (job, plan, drawing);
  take_in_canvas (job->shot, exposure.picture, exposure.origin);
  return exposure;
}

static gboolean
continues (const CelExposure *a, const CelExposure *b)
{
  return a->picture == b->picture && a->opacity == b->opacity && a->origin.x == b->origin.x
         && a->origin.y == b->origin.y;
}

static void
note_changes (const Exposing *job, gboolean travels)
{
  CelShot *shot = job->shot;
  AnimLayer *layer = job->plain;
  AnimKeys keys = layer->sheet ? anim_key_array_view (layer->sheet->keys) : (AnimKeys){ 0 };
  guint n_unseen = layer->sheet ? layer->sheet->drawings->len - g_hash_table_size (job->shown) : 0;

  if (job->is_dimmed)
    cel_note (shot, _ ("The opacity of “%s” is baked into its drawings"), layer->name);
  if (shot->first == shot->last)
    return;
  if (travels && !job->carries)
    cel_note (shot, _ ("The move of “%s” is baked into its drawings"), layer->name);
  if (anim_keys_ever_fade (keys, &layer->usual_way))
    cel_note (shot, _ ("The cross-fades of “%s” are baked into drawings"), layer->name);
  for (int i = 0; i < keys.count; i++)
    if (anim_keys_get (keys, i)->cycle != ANIM_CYCLE_NONE)
      cel_note (shot, _ ("The cycles of “%s” are written out, as repeats of its drawings"), layer->name);
  if (n_unseen > 0)
    cel_note (shot,
              ngettext ("%u drawing of “%s” is left out: no frame up to the end of the range shows it",
                        "%u drawings of “%s” are left out: no frame up to the end of the range shows them",
                        n_unseen),
              n_unseen, layer->name);
}

static AnimLayer *
plain_layer_new (AnimLayer *layer)
{
  AnimLayerDraft *plain = anim_layer_draft_new_from (layer);

  for (int param = 0; param < ANIM_N_COMMON_PARAMS; param++)
    anim_layer_draft_reset_param (plain, param);
  return anim_layer_draft_freeze (plain);
}

gboolean
cel_expose (CelShot *shot, const CelPlace *place, GError **error)
{
  g_autoptr (AnimLayer) plain = plain_layer_new (place->layer);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GHashTable) names = cel_names_new ();
  g_autoptr (GHashTable) shown = g_hash_table_new (NULL, NULL);
  AnimRect travel = find_travel (shot, place);
  gboolean carries = shot->traits->styles_exposures && travel.width > 0 && !anim_doc_has_camera (shot->doc)
                     && travel.width + shot->width < ANIM_MAX_CANVAS
                     && travel.height + shot->height < ANIM_MAX_CANVAS;
  Exposing job = { shot, place, plain, carries, known, names, shown };
  CelLayer *cel = place->cel;
  CelExposure last = { 0 };

  cel->pictures = g_ptr_array_new_with_free_func (picture_free);
  cel->exposures = g_array_new (FALSE, FALSE, sizeof (CelExposure));
  for (int frame = shot->first; frame <= shot->last; frame++)
    {
      CelExposure exposure = look_at_frame (&job, frame);

      if (!anim_progress_check (shot->progress, error))
        return FALSE;
      if (frame == shot->first || !continues (&last, &exposure))
        g_array_append_val (cel->exposures, exposure);
      last = exposure;
    }
  cel->animated = cel->exposures->len > 1 || anim_layer_is_animated (plain);
  note_changes (&job, travel.width > 0);
  return TRUE;
}

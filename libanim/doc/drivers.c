#include "doc/drivers.h"

#include "doc/scene.h"

#include <glib/gi18n-lib.h>

const char *const anim_drive_source_names[] = { "position", "rotation", "scale", "shown", "channel", NULL };

static void
drive_clear (gpointer data)
{
  AnimDrive *drive = data;

  g_free (drive->channel);
  g_free (drive->param);
}

const AnimContentType anim_content_drive = { "drive", drive_clear };

static const AnimParamSpec params[] = {
  { "target", N_ ("Target"), ANIM_PARAM_LAYER, ANIM_PARAM_UNLISTED, 1, 0, 0, G_MAXINT },
  { "multiply", N_ ("Multiply By"), ANIM_PARAM_NUMBER, 0, 1, 1, -FLT_MAX, FLT_MAX },
  { "add", N_ ("Then Add"), ANIM_PARAM_NUMBER, 0, 2, 0, -FLT_MAX, FLT_MAX },
};

const AnimKind anim_kind_driver = {
  .name = "driver",
  .title = N_ ("Driver"),
  .icon = "driver",
  .holder = &anim_kind_rig,
  .stands_apart = TRUE,
  .data = &anim_content_drive,
  .unused_params = ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_VISIBLE)
                   | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY) | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET),
  .own_params = params,
  .n_own_params = G_N_ELEMENTS (params),
};

AnimContent *
anim_drive_new (const AnimDrive *drive)
{
  AnimDrive *copy = g_atomic_rc_box_dup (sizeof *drive, (gpointer) drive);

  copy->content.type = &anim_content_drive;
  copy->channel = g_strdup (drive->channel ? drive->channel : "");
  copy->param = g_strdup (drive->param);
  return &copy->content;
}

static AnimPoint
measure_seen (const AnimDrive *drive, AnimLayer *rig, const double *pose, AnimTime time)
{
  AnimSight sight = anim_rig_layer_get_sight (rig, pose, time);
  AnimSpace seen =
      anim_space_multiply (sight.to_eye, anim_pose_get_world (anim_layer_get_rig (rig), pose, drive->node));
  AnimVector origin = anim_space_get_column (&seen, 3);
  AnimVector axis = anim_space_get_column (&seen, drive->component % 3);
  AnimPoint at = anim_sight_project (&sight, origin);
  AnimValue offset = anim_layer_evaluate (rig, ANIM_PARAM_OFFSET, time);
  double size = 0;

  if (drive->source == ANIM_FROM_POSITION)
    return (AnimPoint){ at.x + offset.v[0], at.y + offset.v[1] };
  if (drive->source == ANIM_FROM_ROTATION)
    { /* with perspective, going away also leads towards the middle */
      double drift = sight.nearest > 0 ? axis.z / fmax (-origin.z, sight.nearest) : 0;

      return (AnimPoint){ atan2 (-axis.y - origin.y * drift, axis.x + origin.x * drift) * 180 / G_PI };
    }
  for (int column = 0; column < 3; column++)
    size += anim_vector_length (anim_space_get_column (&seen, column)) / 3;
  return (AnimPoint){ size * anim_sight_get_scale (&sight, origin) };
}

/* The slot of its channel's component in a pose, or -1. */
static int
find_slot (const AnimDrive *drive, AnimClipSource *source)
{
  const AnimNode *node = anim_rig_get_node (source->rig, drive->node);
  int index = anim_kind_find_param (source->kinds[drive->node], drive->channel) - ANIM_N_COMMON_PARAMS;

  if (index < 0 || drive->component >= anim_channel_count_components (anim_node_get_channel (node, index)))
    return -1;
  return node->first_slot + anim_node_get_channel (node, index)->slot + drive->component;
}

gboolean
anim_drive_measure (const AnimDrive *drive, AnimLayer *rig, AnimRate rate, int first_frame, int count,
                    AnimPoint *out_values)
{
  AnimClipSource *source = anim_layer_get_library (rig)->source;

  if (drive->node < 0 || drive->node >= (int) source->rig->nodes->len || drive->component < 0)
    return FALSE;

  int slot = drive->source == ANIM_FROM_CHANNEL ? find_slot (drive, source) : 0;
  int only = anim_rig_layer_get_camera (rig) < 0 ? drive->node : -1;

  for (int i = 0; slot >= 0 && i < count; i++)
    {
      AnimTime time = anim_time_from_frame (first_frame + i, rate);
      g_autofree double *pose = anim_rig_layer_dup_pose (rig, rate, time, only);

      if (drive->source == ANIM_FROM_CHANNEL)
        out_values[i] = (AnimPoint){ pose[slot] };
      else if (drive->source == ANIM_FROM_SHOWN)
        out_values[i] = (AnimPoint){ anim_pose_shows (source->rig, pose, drive->node) };
      else
        out_values[i] = measure_seen (drive, rig, pose, time);
      if (drive->source == ANIM_FROM_ROTATION && i > 0)
        out_values[i].x = out_values[i - 1].x + remainder (out_values[i].x - out_values[i - 1].x, 360);
    }
  return slot >= 0;
}

/* What a driven curve was made from. The rig layer is held, so that no other can come to have its address. */
typedef struct
{
  struct AnimContentData content;
  AnimLayer *rig;
  AnimId target;
  AnimFrames frames;
} Origin;

static void
origin_clear (gpointer origin)
{
  anim_layer_unref (((Origin *) origin)->rig);
}

static const AnimContentType origin_type = { "origin", origin_clear };

AnimFrames
anim_doc_find_frames_until (AnimDoc *doc, int last)
{
  int first = MIN (MAX (last + 1 - ANIM_MAX_DRIVEN_FRAMES, 0), anim_doc_get_first_frame (doc));

  return (AnimFrames){ doc->rate, first, MIN (last + 1 - first, ANIM_MAX_DRIVEN_FRAMES) };
}

AnimFrames
anim_doc_find_driven_frames (AnimDoc *doc, AnimLayer *rig)
{
  AnimScene *scene = anim_layer_get_scene (rig);
  int last = MAX (anim_doc_get_last_frame (doc), anim_rig_layer_get_end (rig, doc->rate));
  int own = scene ? anim_doc_frame_of (doc, anim_time_from_frame (scene->n_frames, scene->rate)) - 1 : 0;

  return anim_doc_find_frames_until (doc, MAX (last, own));
}

static gboolean
drives (AnimLayer *driver, AnimLayer *target, int param)
{
  return driver->kind == &anim_kind_driver
         && (AnimId) anim_layer_get_setting (driver, ANIM_DRIVER_PARAM_TARGET) == target->id
         && g_str_equal (((const AnimDrive *) driver->data)->param,
                         anim_kind_get_param (target->kind, param)->name);
}

static void
apply_driver (AnimLayer *driver, const Origin *origin, const AnimParamSpec *spec, AnimValue *inout_values)
{
  const AnimDrive *drive = (const AnimDrive *) driver->data;
  g_autofree AnimPoint *values = g_new (AnimPoint, origin->frames.count);
  double multiply = driver->params[ANIM_DRIVER_PARAM_MULTIPLY].value.v[0];
  const double *add = driver->params[ANIM_DRIVER_PARAM_ADD].value.v;

  if (!anim_drive_measure (drive, origin->rig, origin->frames.rate, origin->frames.first, origin->frames.count,
                           values))
    return;
  for (int i = 0; i < origin->frames.count; i++)
    for (int c = 0; c < spec->n_components; c++)
      {
        gboolean takes_y = drive->source == ANIM_FROM_POSITION && (drive->into < 0 ? c : drive->component) == 1;
        double value = multiply * (takes_y ? values[i].y : values[i].x) + add[drive->into < 0 && c == 1];

        if ((drive->into < 0 || drive->into == c) && isfinite (value))
          inout_values[i].v[c] = value;
      }
}

static AnimCurve *
curve_new (const Origin *origin, AnimLayer *target, int param)
{
  const AnimParamSpec *spec = anim_kind_get_param (target->kind, param);
  g_autofree AnimValue *values = g_new (AnimValue, origin->frames.count);

  for (int i = 0; i < origin->frames.count; i++)
    values[i] = target->params[param].value;
  for (int i = 0; i < anim_layer_count_layers (origin->rig); i++)
    if (drives (anim_layer_get_child (origin->rig, i), target, param))
      apply_driver (anim_layer_get_child (origin->rig, i), origin, spec, values);
  for (int i = 0; i < origin->frames.count; i++)
    values[i] = anim_param_spec_clamp (spec, values[i]);
  return anim_curve_new_sampled (spec->n_components, values, origin->frames, spec->type != ANIM_PARAM_NUMBER);
}

/* The topmost that drives the parameter, or NULL. */
static AnimLayer *
find_rig (GPtrArray *rigs, AnimLayer *target, int param)
{
  for (guint r = 0; r < rigs->len; r++)
    for (int i = 0; i < anim_layer_count_layers (rigs->pdata[r]); i++)
      if (drives (anim_layer_get_child (rigs->pdata[r], i), target, param))
        return rigs->pdata[r];
  return NULL;
}

static void
update (AnimDocDraft *draft, AnimId target, int param, AnimLayer *rig)
{
  AnimLayer *old = anim_doc_get_layer (draft, target);
  const Origin *was = (const Origin *) old->params[param].driven;
  Origin now =
      rig ? (Origin){ { &origin_type }, rig, target, anim_doc_find_driven_frames (draft, rig) } : (Origin){ 0 };

  if (was && rig && was->rig == rig && was->target == target && anim_frames_equal (was->frames, now.frames))
    return;

  AnimLayerDraft *layer = anim_layer_draft_new_from (old);

  if (rig)
    {
      anim_layer_draft_take_curve (layer, param, curve_new (&now, old, param));
      anim_layer_ref (rig);
      layer->params[param].driven = (AnimContent *) g_atomic_rc_box_dup (sizeof now, &now);
    }
  else if (was && was->target == target && anim_layer_get_library (anim_doc_get_layer (draft, was->rig->id)))
    anim_layer_draft_take_curve (layer, param, NULL);
  else /* a copy of a driven layer, or one whose rig has gone, keeps its motion as keys */
    g_clear_pointer (&layer->params[param].driven, anim_content_unref);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
}

void
anim_doc_draft_drive (AnimDocDraft *draft)
{
  g_autoptr (AnimLayer) root = anim_layer_ref (draft->root);
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (draft);
  g_autoptr (GHashTable) targets = g_hash_table_new (NULL, NULL);

  for (guint r = 0; r < rigs->len; r++)
    for (int i = 0; i < anim_layer_count_layers (rigs->pdata[r]); i++)
      if (anim_layer_get_child (rigs->pdata[r], i)->kind == &anim_kind_driver)
        g_hash_table_add (targets, GINT_TO_POINTER (anim_layer_get_setting (
                                       anim_layer_get_child (rigs->pdata[r], i), ANIM_DRIVER_PARAM_TARGET)));
  if (g_hash_table_size (targets) == 0 && !draft->has_drivers)
    return;

  g_autoptr (GPtrArray) layers = anim_layer_list_tree (root);

  for (guint i = 1; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      gboolean is_target = g_hash_table_contains (targets, GUINT_TO_POINTER (layer->id))
                           && !anim_doc_get_rig_around (draft, layer->id);

      for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
        {
          gboolean may_be = is_target && anim_kind_get_param (layer->kind, p)->flags & ANIM_PARAM_KEYABLE;
          AnimLayer *rig = may_be ? find_rig (rigs, layer, p) : NULL;

          if (rig || layer->params[p].driven)
            update (draft, layer->id, p, rig);
        }
    }
  draft->has_drivers = g_hash_table_size (targets) > 0;
}

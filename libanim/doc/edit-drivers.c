#include "doc/edit-drivers.h"

#include "base/error.h"
#include "doc/camera.h"
#include "doc/edit-layers.h"
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

static AnimId
target_of (AnimLayer *driver)
{
  return (AnimId) anim_layer_get_setting (driver, ANIM_DRIVER_PARAM_TARGET);
}

static GPtrArray *
list_drivers (AnimDoc *doc)
{
  GPtrArray *layers = anim_layer_list_tree (doc->root);

  for (guint i = layers->len; i-- > 0;)
    if (((AnimLayer *) layers->pdata[i])->kind != &anim_kind_driver)
      g_ptr_array_remove_index (layers, i);
  return layers;
}

static void
remove_rivals (AnimDocDraft *draft, AnimDoc *doc, AnimId rig, AnimId target, const AnimDrive *drive)
{
  g_autoptr (GPtrArray) drivers = list_drivers (doc);

  for (guint i = 0; i < drivers->len; i++)
    {
      AnimLayer *driver = drivers->pdata[i];
      const AnimDrive *other = (const AnimDrive *) driver->data;

      if (target_of (driver) == target && g_str_equal (other->param, drive->param)
          && (drive->into < 0 || other->into == drive->into
              || anim_doc_get_parent (doc, driver->id)->id != rig))
        anim_doc_draft_remove_layer (draft, driver->id);
    }
}

/* The index of the parameter, or -1. */
static int
check_drive (AnimDoc *doc, AnimId rig, const AnimDrive *drive, AnimCursor at, AnimPoint *out_now,
             GError **error)
{
  AnimLayer *target = anim_doc_get_unlocked_layer (doc, at.layer, error);
  AnimLayer *source = anim_doc_get_layer (doc, rig);
  int param = target ? anim_kind_find_param (target->kind, drive->param) : -1;
  const AnimParamSpec *spec = param >= 0 ? anim_kind_get_param (target->kind, param) : NULL;

  if (!target)
    return -1;
  if (anim_doc_get_rig_around (doc, at.layer) || !anim_doc_get_layer (doc, at.layer))
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("Choose the layer that is to follow the rig"));
  else if (!spec || !(spec->flags & ANIM_PARAM_KEYABLE) || !anim_kind_uses_param (target->kind, param)
           || spec->type > ANIM_PARAM_SWITCH || drive->into >= spec->n_components)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("That property of “%s” cannot be driven"), target->name);
  else if (!anim_layer_get_library (source)
           || !anim_drive_measure (drive, source, doc->rate, at.frame, 1, out_now))
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("The rig has no such node or channel"));
  else
    return param;
  return -1;
}

/* Angles are unwound from the first frame on, so that at a later one may be some turns from what it is alone.
 */
static double
find_angle (AnimDoc *doc, AnimLayer *rig, const AnimDrive *drive, int frame)
{
  int count = MIN (frame + 1, ANIM_MAX_DRIVEN_FRAMES);
  g_autofree AnimPoint *angles = g_new0 (AnimPoint, count);

  anim_drive_measure (drive, rig, doc->rate, frame + 1 - count, count, angles);
  return angles[count - 1].x;
}

static void
calibrate (AnimLayerDraft *driver, AnimPoint now, AnimValue value, double multiply)
{
  const AnimDrive *drive = (const AnimDrive *) driver->data;
  double own = value.v[MAX (drive->into, 0)];
  AnimValue add = { 0 };

  if (drive->source == ANIM_FROM_SCALE && isnormal (now.x))
    multiply *= own / now.x;
  if (drive->source == ANIM_FROM_ROTATION)
    add = (AnimValue){ { own - multiply * now.x, value.v[1] - multiply * now.x } };
  if (drive->source == ANIM_FROM_POSITION)
    add = (AnimValue){ { own - multiply * (drive->into >= 0 && drive->component == 1 ? now.y : now.x),
                         value.v[1] - multiply * now.y } };
  if (drive->into >= 0)
    add.v[1] = 0;
  anim_layer_draft_set_number (driver, ANIM_DRIVER_PARAM_MULTIPLY, multiply);
  anim_layer_draft_set_value (driver, ANIM_DRIVER_PARAM_ADD, add);
}

AnimDoc *
anim_doc_add_driver (AnimDoc *doc, AnimId rig, const AnimDrive *drive, double multiply, AnimCursor target,
                     GError **error)
{
  AnimPoint now = { 0 };
  int param = check_drive (doc, rig, drive, target, &now, error);

  if (param < 0)
    return NULL;

  AnimLayer *source = anim_doc_get_layer (doc, rig);
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (doc, target.layer));
  AnimValue value = anim_layer_evaluate (layer, param, anim_doc_time_of (doc, target.frame));
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autofree char *name =
      g_strdup_printf (_ ("%s → %s of %s"), anim_rig_get_node (anim_layer_get_rig (source), drive->node)->name,
                       _ (anim_kind_get_param (layer->kind, param)->title), layer->name);
  g_autoptr (AnimLayerDraft) driver =
      anim_layer_draft_new (&anim_kind_driver, anim_doc_draft_new_id (draft), name);

  if (drive->source == ANIM_FROM_ROTATION)
    now.x = find_angle (doc, source, drive, target.frame);
  driver->data = anim_drive_new (drive);
  anim_layer_draft_set_number (driver, ANIM_DRIVER_PARAM_TARGET, target.layer);
  calibrate (driver, now, value, multiply);
  anim_layer_draft_take_curve (layer, param, NULL);
  anim_layer_draft_set_value (layer, param, value);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
  remove_rivals (draft, doc, rig, target.layer, drive);
  if (!anim_doc_draft_insert_layer (draft, driver, (AnimPlace){ rig, 0 }, error))
    return NULL;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

/* The one that lies most across the view, and so shows its turning best. */
static int
choose_axis (AnimLayer *rig, int node, AnimRate rate, AnimTime time)
{
  g_autofree double *pose = anim_rig_layer_dup_pose (rig, rate, time, -1);
  AnimSpace seen = anim_space_without_scale (
      anim_space_multiply (anim_rig_layer_get_sight (rig, pose, time).to_eye,
                           anim_pose_get_world (anim_layer_get_rig (rig), pose, node)));

  if (fabs (seen.m[2][0]) < 0.8)
    return 0;
  return fabs (seen.m[2][1]) <= fabs (seen.m[2][2]) ? 1 : 2;
}

/* Consumes doc. Gives the new mask in *out_mask. */
static AnimDoc *
add_pivoted_mask (AnimDoc *doc, AnimCursor target, AnimPoint on_canvas, AnimId *out_mask, GError **error)
{
  g_autoptr (AnimDoc) before = doc;
  g_autoptr (AnimDoc) masked = anim_doc_add_layer (doc, &anim_kind_free_mask, FALSE,
                                                   (AnimPlace){ target.layer, G_MAXINT }, out_mask, error);

  if (!masked)
    return NULL;

  AnimLayerDraft *mask = anim_layer_draft_new_from (anim_doc_get_layer (masked, *out_mask));
  AnimPoint origin = anim_doc_get_layer_origin (doc, target.layer, anim_doc_time_of (doc, target.frame));

  anim_layer_draft_set_value (mask, anim_kind_find_param (mask->kind, "pivot"),
                              (AnimValue){ { on_canvas.x - origin.x, on_canvas.y - origin.y } });
  return anim_doc_with_layer (masked, anim_layer_draft_freeze (mask));
}

/* A camera turns about its middle, so only a node that is there stays put. Consumes doc. */
static AnimDoc *
centre_newest_driver (AnimDoc *doc, AnimId rig)
{
  g_autoptr (AnimDoc) before = doc;
  AnimLayerDraft *driver = anim_layer_draft_new_from (anim_layer_get_child (anim_doc_get_layer (doc, rig), 0));

  anim_layer_draft_set_value (driver, ANIM_DRIVER_PARAM_ADD, (AnimValue){ 0 });
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (driver));
}

/* Consumes doc, which may be NULL. */
static AnimDoc *
add_next (AnimDoc *doc, AnimId rig, AnimDrive drive, AnimCursor target, GError **error)
{
  g_autoptr (AnimDoc) before = doc;

  return doc ? anim_doc_add_driver (doc, rig, &drive, 1, target, error) : NULL;
}

AnimDoc *
anim_doc_follow_node (AnimDoc *doc, AnimId rig, int node, gboolean turns, AnimCursor target, GError **error)
{
  AnimLayer *layer = anim_doc_get_layer (doc, target.layer);
  gboolean is_camera = layer && layer->kind == &anim_kind_camera;
  gboolean is_free = layer && layer->kind == &anim_kind_free_mask;
  AnimDrive place = { .node = node, .param = (char *) (is_camera ? "position" : "offset"), .into = -1 };
  AnimDoc *edited = anim_doc_ref (doc);
  AnimPoint now = { 0 };

  for (int c = 0; is_free && c < 2; c++)
    edited =
        add_next (edited, rig, (AnimDrive){ .node = node, .component = c, .param = (char *) (c ? "y" : "x") },
                  target, error);
  if (!is_free)
    edited = add_next (edited, rig, place, target, error);
  if (!edited || !turns)
    return edited;

  AnimLayer *source = anim_doc_get_layer (doc, rig);
  int axis = choose_axis (source, node, doc->rate, anim_doc_time_of (doc, target.frame));

  anim_drive_measure (&place, source, doc->rate, target.frame, 1, &now);
  if (is_camera)
    edited = centre_newest_driver (edited, rig);
  else if (!is_free)
    edited = add_pivoted_mask (edited, target, now, &target.layer, error);
  edited =
      add_next (edited, rig, (AnimDrive){ { 0 }, node, ANIM_FROM_ROTATION, NULL, axis, (char *) "rotation" },
                target, error);
  for (int c = 0; !is_camera && c < 2; c++)
    edited = add_next (
        edited, rig, (AnimDrive){ { 0 }, node, ANIM_FROM_SCALE, .param = (char *) (c ? "scale-y" : "scale-x") },
        target, error);
  return edited;
}

static gboolean
is_meant (AnimDoc *doc, AnimLayer *driver, AnimLayer *chosen)
{
  AnimLayer *target = anim_doc_get_layer (doc, target_of (driver));

  if (chosen->kind == &anim_kind_driver)
    return target_of (driver) == target_of (chosen)
           && g_str_equal (((const AnimDrive *) driver->data)->param,
                           ((const AnimDrive *) chosen->data)->param);
  return target == chosen
         || (target && target->kind->is_mask && anim_doc_get_parent (doc, target->id) == chosen);
}

static void
keep_as_keys (AnimDocDraft *draft, AnimLayer *driver)
{
  AnimLayer *old = anim_doc_get_layer (draft, target_of (driver));
  int param = old ? anim_kind_find_param (old->kind, ((const AnimDrive *) driver->data)->param) : -1;

  if (param < 0)
    return;

  AnimLayerDraft *layer = anim_layer_draft_new_from (old);

  g_clear_pointer (&layer->params[param].driven, anim_content_unref);
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
}

AnimDoc *
anim_doc_remove_drivers (AnimDoc *doc, AnimId layer, gboolean bakes, GError **error)
{
  AnimLayer *chosen = anim_doc_get_unlocked_layer (doc, layer, error);
  g_autoptr (GPtrArray) drivers = list_drivers (doc);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);

  if (!chosen)
    return NULL;
  for (guint i = 0; i < drivers->len; i++)
    {
      if (!is_meant (doc, drivers->pdata[i], chosen))
        continue;
      if (bakes)
        keep_as_keys (draft, drivers->pdata[i]);
      anim_doc_draft_remove_layer (draft, ((AnimLayer *) drivers->pdata[i])->id);
    }
  if (draft->root != doc->root)
    return anim_doc_draft_freeze (g_steal_pointer (&draft));
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” does not follow a rig"), chosen->name);
  return NULL;
}

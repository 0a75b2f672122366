#include "doc/edit-transforms.h"

#include "base/error.h"
#include "doc/edit-drawing.h"
#include "doc/edit-layers.h"
#include "doc/edit-params.h"

#include <glib/gi18n-lib.h>

AnimLayer *
anim_doc_get_transform_mask (AnimDoc *doc, AnimId mask, GError **error)
{
  if (anim_layer_is_transform (anim_doc_get_layer (doc, mask)))
    return anim_doc_get_unlocked_layer (doc, mask, error);
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("Choose a transform mask first"));
  return NULL;
}

AnimDeformation *
anim_doc_dup_mask_shape (AnimDoc *doc, AnimCursor at, GError **error)
{
  AnimLayer *mask = anim_doc_get_transform_mask (doc, at.layer, error);

  if (mask && !mask->sheet)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("A free transform has no control points"));
  return mask && mask->sheet ? anim_deform_mask_dup_shape (doc, mask, anim_doc_time_of (doc, at.frame)) : NULL;
}

AnimDoc *
anim_doc_set_mask_shape (AnimDoc *doc, AnimCursor at, AnimDeformation *shape, gboolean auto_key, GError **error)
{
  g_autoptr (AnimContent) content = anim_content_new_for_deformation (shape);

  return anim_doc_put_content (doc, at, auto_key ? ANIM_AUTO_KEY_COPY : ANIM_AUTO_KEY_OFF, content, error);
}

static AnimDoc *
key_pose (AnimDoc *doc, AnimCursor at, GError **error)
{
  AnimLayer *mask = anim_doc_get_layer (doc, at.layer);
  AnimDoc *edited = anim_doc_ref (doc);

  for (int param = ANIM_FREE_PARAM_X; edited && param <= ANIM_FREE_PARAM_PIVOT; param++)
    if (param <= ANIM_FREE_PARAM_SCALE_Y || mask->params[param].curve)
      {
        g_autoptr (AnimDoc) before = edited;

        edited = anim_doc_key_param (before, (AnimCell){ at.layer, param, at.frame }, error);
      }
  return edited;
}

static AnimDoc *
key_shape (AnimDoc *doc, AnimCursor at, GError **error)
{
  g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (doc, at, error);

  if (shape && anim_track_find_key_to_change (anim_doc_get_track (doc, at.layer, ANIM_DRAWINGS), at.frame) >= 0)
    return anim_doc_ref (doc);
  return shape ? anim_doc_set_mask_shape (doc, at, shape, TRUE, error) : NULL;
}

AnimDoc *
anim_doc_key_mask (AnimDoc *doc, AnimCursor at, GError **error)
{
  AnimLayer *mask = anim_doc_get_transform_mask (doc, at.layer, error);
  g_autoptr (AnimDoc) listed = mask ? anim_doc_set_in_timeline (doc, at.layer, TRUE, error) : NULL;

  if (!listed)
    return NULL;
  return mask->sheet ? key_shape (listed, at, error) : key_pose (listed, at, error);
}

static AnimDoc *
reset_pose (AnimDoc *doc, AnimCursor at, gboolean auto_key, GError **error)
{
  AnimLayer *mask = anim_doc_get_layer (doc, at.layer);
  AnimDoc *edited = anim_doc_ref (doc);

  for (int param = ANIM_FREE_PARAM_X; edited && param < ANIM_FREE_PARAM_PIVOT; param++)
    {
      double rest = anim_kind_get_param (mask->kind, param)->initial;
      g_autoptr (AnimDoc) before = edited;

      edited = anim_layer_evaluate (mask, param, anim_doc_time_of (doc, at.frame)).v[0] == rest
                   ? anim_doc_ref (before)
                   : anim_doc_set_param (before, (AnimCell){ at.layer, param, at.frame },
                                         (AnimValue){ { rest } }, auto_key, error);
    }
  return edited;
}

AnimDoc *
anim_doc_reset_mask (AnimDoc *doc, AnimCursor at, gboolean auto_key, GError **error)
{
  AnimLayer *mask = anim_doc_get_transform_mask (doc, at.layer, error);

  if (!mask || !mask->sheet)
    return mask ? reset_pose (doc, at, auto_key, error) : NULL;

  g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (doc, at, NULL);
  g_autoptr (AnimDeformation) rest = anim_deformation_new_at_rest (shape);

  return anim_deformation_is_at_rest (shape) ? anim_doc_ref (doc)
                                             : anim_doc_set_mask_shape (doc, at, rest, auto_key, error);
}

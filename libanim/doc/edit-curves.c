#include "doc/edit-curves.h"

#include "base/error.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static AnimCurveKey *
key_at (const AnimTrackEdit *edit, guint index)
{
  return &g_array_index (edit->keys, AnimCurveKey, index);
}

static double
apply (AnimStretch stretch, double x)
{
  return stretch.pivot + (x - stretch.pivot) * stretch.scale + stretch.shift;
}

typedef struct
{
  AnimStretch frames, values;
  gboolean snap;
} Stretching;

static AnimTime
stretch_time (const Stretching *how, AnimTime time, AnimRate rate)
{
  double frame = apply (how->frames, anim_time_to_frames (time, rate));

  if (how->frames.scale == 1 && how->frames.shift == round (how->frames.shift))
    return anim_time_add_frames (time, (int) CLAMP (how->frames.shift, -ANIM_FOR_EVER, ANIM_FOR_EVER), rate);
  return anim_time_from_frames (how->snap && how->frames.scale != 1 ? round (frame) : frame, rate);
}

static void
stretch_values (const Stretching *how, const AnimParamSpec *spec, AnimCurveKey *key)
{
  double unit = anim_param_spec_get_unit (spec);

  for (int c = 0; c < spec->n_components; c++)
    {
      gboolean chosen = key->head.chosen >> c & 1 && (how->values.scale != 1 || how->values.shift != 0);
      double scale = chosen ? how->values.scale : 1;

      if (chosen)
        key->value.v[c] =
            CLAMP (apply (how->values, key->value.v[c] * unit) / unit, spec->lowest, spec->highest);
      key->in[c] = (AnimHandle){ key->in[c].seconds * how->frames.scale, key->in[c].value * scale };
      key->out[c] = (AnimHandle){ key->out[c].seconds * how->frames.scale, key->out[c].value * scale };
    }
}

static gboolean
stretch_keys (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Stretching *how = data;
  g_autoptr (GArray) arrivals = anim_track_edit_new_keys (edit);

  for (guint i = 0; i < edit->keys->len; i++)
    {
      if (!anim_track_edit_key (edit, i)->chosen)
        continue;

      AnimAnyKey key = anim_track_edit_copy_key (edit, i);

      key.head.time = stretch_time (how, key.head.time, edit->doc->rate);
      if (arrivals->len > 0
          && anim_time_compare (anim_key_array_get (arrivals, arrivals->len - 1)->time, key.head.time) >= 0)
        return anim_fail (error, ANIM_ERROR_REFUSED,
                          _ ("Two keys would land on one frame; scale less, or turn snapping off"));

      int met = anim_key_ref_find (&(AnimKeyRef){ .time = key.head.time }, edit->before);

      if (met >= 0 && !anim_track_edit_key (edit, (guint) met)->chosen)
        return anim_fail (error, ANIM_ERROR_REFUSED, _ ("Another key is on that frame"));
      if (anim_track_has_curve (edit->before))
        stretch_values (how, anim_track_get_spec (edit->before), &key.valued);
      anim_track_edit_key (edit, i)->starts_run = FALSE;
      g_array_append_vals (arrivals, &key, 1);
    }
  anim_track_edit_remove_chosen (edit);
  g_array_append_vals (edit->keys, arrivals->data, arrivals->len);
  return TRUE;
}

static gboolean
is_sound (AnimStretch stretch)
{
  const double far = 1e9;

  return fabs (stretch.shift) < far && fabs (stretch.scale) < far && fabs (stretch.pivot) < far;
}

AnimDoc *
anim_doc_stretch_keys (AnimDoc *doc, AnimSelection *selection, AnimStretch frames, AnimStretch values,
                       gboolean snap, GError **error)
{
  if (!is_sound (frames) || !is_sound (values) || frames.scale <= 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("Keys cannot be scaled by that much"));
      return NULL;
    }

  AnimDoc *edited =
      anim_doc_edit_keys (doc, selection, stretch_keys, &(Stretching){ frames, values, snap }, NULL, error);

  if (edited)
    anim_selection_drop_range (selection);
  return edited;
}

static void
make_bezier (AnimTrackEdit *edit, guint index, AnimHandleSide side)
{
  if (side == ANIM_HANDLE_OUT || index > 0)
    anim_curve_set_way (edit->keys, index - (side == ANIM_HANDLE_IN), &(AnimWay){ ANIM_SEGMENT_BEZIER });
}

typedef struct
{
  AnimHandleSide side;
  AnimHandle handle;
} HandleMove;

static gboolean
move_handle (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const HandleMove *move = data;

  if (!anim_track_interpolates (edit->before))
    return FALSE;
  for (guint i = 0; i < edit->keys->len; i++)
    for (int c = 0; c < anim_track_get_spec (edit->before)->n_components; c++)
      if (key_at (edit, i)->head.chosen >> c & 1)
        {
          make_bezier (edit, i, move->side);
          anim_curve_key_move_handle (key_at (edit, i), c, move->side, move->handle);
        }
  return TRUE;
}

AnimDoc *
anim_doc_move_handle (AnimDoc *doc, AnimSelection *selection, AnimHandleSide side, AnimHandle handle,
                      GError **error)
{
  if (!is_sound ((AnimStretch){ handle.seconds, handle.value }))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("A handle cannot reach that far"));
      return NULL;
    }
  return anim_doc_edit_keys (doc, selection, move_handle, &(HandleMove){ side, handle },
                             _ ("Only keys on a curve have handles"), error);
}

static gboolean
set_handle_mode (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  AnimHandleMode mode = GPOINTER_TO_INT (data);

  if (!anim_track_interpolates (edit->before))
    return FALSE;
  for (guint i = 0; i < edit->keys->len; i++)
    {
      const AnimCurveKey *key = key_at (edit, i);
      gboolean has_handles = (i + 1 < edit->keys->len && key->head.way.segment == ANIM_SEGMENT_BEZIER)
                             || (i > 0 && key[-1].head.way.segment == ANIM_SEGMENT_BEZIER);

      for (AnimHandleSide side = ANIM_HANDLE_IN; key->head.chosen && !has_handles && side <= ANIM_HANDLE_OUT;
           side++)
        make_bezier (edit, i, side);
    }

  /* Handles that have just become automatic get their places before they are set free. */
  g_autoptr (AnimCurve) placed = anim_curve_new (anim_track_get_spec (edit->before)->n_components, 0,
                                                 key_at (edit, 0), (int) edit->keys->len);

  for (guint i = 0; i < edit->keys->len; i++)
    if (key_at (edit, i)->head.chosen)
      {
        *key_at (edit, i) = placed->keys[i];
        anim_curve_key_set_handle_mode (key_at (edit, i), mode);
      }
  return TRUE;
}

AnimDoc *
anim_doc_set_handle_mode (AnimDoc *doc, AnimSelection *selection, AnimHandleMode mode, GError **error)
{
  return anim_doc_edit_keys (doc, selection, set_handle_mode, GINT_TO_POINTER (mode),
                             _ ("Only keys on a curve have handles"), error);
}

static gboolean
simplify (AnimTrackEdit *edit, gconstpointer tolerance, GError **error)
{
  guint before = edit->keys->len;
  guint n_chosen = 0;

  if (!anim_track_interpolates (edit->before))
    return FALSE;
  for (guint i = 0; i < before; i++)
    n_chosen += key_at (edit, i)->head.chosen != 0;
  for (guint i = 0; n_chosen == 1 && i < before; i++)
    key_at (edit, i)->head.chosen = ANIM_ALL_COMPONENTS;
  anim_curve_simplify (edit->before.layer->params[edit->before.param].curve, edit->keys,
                       *(const double *) tolerance);
  return edit->keys->len < before;
}

AnimDoc *
anim_doc_simplify_curves (AnimDoc *doc, AnimSelection *selection, double tolerance, GError **error)
{
  tolerance = fmax (tolerance, 0);
  return anim_doc_edit_keys (doc, selection, simplify, &tolerance,
                             _ ("No key of a curve can go within that tolerance"), error);
}

/* The commands of the curve editor. */
#include "base/error.h"
#include "doc/edit-curves.h"
#include "doc/edit-params.h"
#include "editor/editor-private.h"
#include "rig/rig.h"

#include <glib/gi18n.h>

static void
stretch (PbEditor *self, PbKeyEdit *edit, AnimStretch frames, AnimStretch values)
{
  gboolean snap = g_settings_get_boolean (self->options, "snap-to-frames");

  if (edit->keys->keys->len > 0 && frames.shift == 0 && frames.scale == 1 && values.shift == 0
      && values.scale == 1)
    pb_editor_commit_keys (self, edit, anim_doc_ref (edit->doc));
  else
    pb_editor_commit_keys (self, edit,
                           anim_doc_stretch_keys (edit->doc, edit->keys, frames, values, snap, &edit->error));
}

static void
stretch_keys (PbEditor *self, int amount, GVariant *numbers)
{
  AnimStretch frames;
  AnimStretch values;

  g_variant_get (numbers, "((ddd)(ddd))", &frames.shift, &frames.scale, &frames.pivot, &values.shift,
                 &values.scale, &values.pivot);

  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (
      self, frames.scale == 1 && values.scale == 1 ? _ ("Move Keys") : _ ("Scale Keys"), FALSE);

  stretch (self, &edit, frames, values);
}

static const AnimCurveKey *
get_curve_key (AnimDoc *doc, const AnimKeyRef *ref)
{
  AnimTrack track = anim_doc_get_track (doc, ref->layer, ref->param);

  return anim_track_has_curve (track)
             ? &track.layer->params[ref->param].curve->keys[anim_key_ref_find (ref, track)]
             : NULL;
}

static double
get_shown_value (AnimDoc *doc, const AnimKeyRef *ref, int component)
{
  return get_curve_key (doc, ref)->value.v[component]
         * anim_param_spec_get_unit (anim_track_get_spec (anim_doc_get_track (doc, ref->layer, ref->param)));
}

static void
set_key_angle (PbEditor *self, int amount, GVariant *axis_and_degrees)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimSelection) keys = pb_editor_dup_chosen (self, TRUE);
  AnimDoc *edited = anim_doc_ref (pb_editor_get_doc (self));
  int axis = 0;
  double degrees = 0;

  g_variant_get (axis_and_degrees, "(id)", &axis, &degrees);
  for (guint i = 0; edited && i < keys->keys->len; i++)
    {
      const AnimKeyRef *ref = &g_array_index (keys->keys, AnimKeyRef, i);
      const AnimCurveKey *key = get_curve_key (edited, ref);

      if (!key
          || !(anim_track_get_spec (anim_doc_get_track (edited, ref->layer, ref->param))->flags
               & ANIM_PARAM_ROTATION))
        continue;

      g_autoptr (AnimDoc) before = edited;

      edited = anim_doc_set_param (
          before, (AnimCell){ ref->layer, ref->param, anim_doc_frame_of (before, ref->time) },
          anim_quaternion_with_angle (key->value, CLAMP (axis, 0, 2), degrees), FALSE, &error);
    }
  pb_editor_commit (self, edited, &error, pb_editor_edit (self, _ ("Change Key Value")));
}

static const AnimKeyRef *
get_earliest (const AnimSelection *selection)
{
  const AnimKeyRef *earliest = NULL;

  for (guint i = 0; i < selection->keys->len; i++)
    if (!earliest
        || anim_time_compare (g_array_index (selection->keys, AnimKeyRef, i).time, earliest->time) < 0)
      earliest = &g_array_index (selection->keys, AnimKeyRef, i);
  return earliest;
}

/* By percentages: time about the earliest key, and each channel's values about its own first. */
static void
scale_keys (PbEditor *self, int amount, GVariant *percentages)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Scale Keys"), FALSE);
  const AnimKeyRef *keys = (AnimKeyRef *) edit.keys->keys->data;
  const AnimKeyRef *earliest = get_earliest (edit.keys);
  g_autoptr (AnimDoc) scaled = anim_doc_ref (edit.doc);
  double in_time = 0;
  double in_value = 0;

  g_variant_get (percentages, "(dd)", &in_time, &in_value);
  for (guint first = 0, end = 0; first < edit.keys->keys->len; first = end)
    {
      gboolean has_curve = get_curve_key (edit.doc, &keys[first]) != NULL;

      while (end < edit.keys->keys->len && keys[end].layer == keys[first].layer
             && keys[end].param == keys[first].param)
        end++;
      for (int c = 0; has_curve && scaled && c < ANIM_MAX_COMPONENTS; c++)
        {
          g_autoptr (AnimDoc) before = scaled;
          g_autoptr (AnimSelection) channel = anim_selection_new ();

          g_array_append_vals (channel->keys, &keys[first], end - first);
          for (guint i = 0; i < channel->keys->len; i++)
            g_array_index (channel->keys, AnimKeyRef, i).components &= 1U << c;
          scaled = anim_doc_stretch_keys (
              before, channel, ANIM_NO_STRETCH,
              (AnimStretch){ 0, in_value / 100, get_shown_value (edit.doc, &keys[first], c) }, FALSE,
              &edit.error);
        }
    }

  AnimStretch frames = { 0, in_time / 100,
                         earliest ? anim_time_to_frames (earliest->time, edit.doc->rate) : 0 };

  pb_editor_commit_keys (
      self, &edit,
      scaled ? anim_doc_stretch_keys (scaled, edit.keys, frames, ANIM_NO_STRETCH,
                                      g_settings_get_boolean (self->options, "snap-to-frames"), &edit.error)
             : NULL);
}

/* The first key goes to that frame, and the others keep their distance. */
static void
set_key_frame (PbEditor *self, int amount, GVariant *frame)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Move Keys"), TRUE);
  const AnimKeyRef *first = (AnimKeyRef *) edit.keys->keys->data;
  double from = edit.keys->keys->len > 0 ? anim_time_to_frames (first->time, edit.doc->rate) : 0;

  edit.selects = TRUE;
  stretch (self, &edit, (AnimStretch){ g_variant_get_double (frame) - from, 1, 0 }, ANIM_NO_STRETCH);
}

/* One component of every chosen key that belongs to the same parameter as the first. */
static void
set_key_value (PbEditor *self, int amount, GVariant *component_and_value)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Change Key Value"), TRUE);
  AnimKeyRef *keys = (AnimKeyRef *) edit.keys->keys->data;
  const AnimCurveKey *first = edit.keys->keys->len > 0 ? get_curve_key (edit.doc, keys) : NULL;
  int component = 0;
  double value = 0;

  g_variant_get (component_and_value, "(id)", &component, &value);
  if (!first || component < 0 || component >= ANIM_MAX_COMPONENTS)
    {
      anim_fail (&edit.error, ANIM_ERROR_REFUSED, _ ("Select a key on a curve first"));
      pb_editor_commit_keys (self, &edit, NULL);
      return;
    }

  double old = get_shown_value (edit.doc, keys, component);

  for (guint i = 0; i < edit.keys->keys->len; i++)
    keys[i].components = keys[i].param == keys[0].param ? 1U << component : 0;
  anim_selection_settle (edit.keys);

  /* A single key takes its handles along; several become level. */
  AnimStretch values = { value - old, edit.keys->keys->len == 1, old };

  pb_editor_commit (self,
                    anim_doc_stretch_keys (edit.doc, edit.keys, ANIM_NO_STRETCH, values, FALSE, &edit.error),
                    &edit.error, edit.step);
}

static void
move_handle (PbEditor *self, int breaks, GVariant *side_frames_value)
{
  static const char *const sides[] = { "in", "out", NULL };
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Move Handle"), TRUE);
  g_autoptr (GVariant) name = NULL;
  AnimHandle handle;

  g_variant_get (side_frames_value, "(@sdd)", &name, &handle.seconds, &handle.value);
  handle.seconds *= (double) edit.doc->rate.den / edit.doc->rate.num;

  int side = pb_find_name (sides, name, &edit.error);
  g_autoptr (AnimDoc) freed = NULL;

  if (side >= 0)
    freed = breaks ? anim_doc_set_handle_mode (edit.doc, edit.keys, ANIM_HANDLES_BROKEN, &edit.error)
                   : anim_doc_ref (edit.doc);
  pb_editor_commit_keys (self, &edit,
                         freed ? anim_doc_move_handle (freed, edit.keys, side, handle, &edit.error) : NULL);
}

static void
set_handles (PbEditor *self, int amount, GVariant *name)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Change Handles"), TRUE);
  int mode = pb_find_name (anim_handle_mode_names, name, &edit.error);

  pb_editor_commit_keys (self, &edit,
                         mode >= 0 ? anim_doc_set_handle_mode (edit.doc, edit.keys, mode, &edit.error) : NULL);
}

static GVariant *
get_handles (PbEditor *self)
{
  AnimTrack track;
  int index = pb_editor_find_first_chosen (self, &track);
  const AnimCurveKey *key = index >= 0 && anim_track_interpolates (track)
                                ? &track.layer->params[track.param].curve->keys[index]
                                : NULL;
  gboolean has_handles = key
                         && (key->head.way.segment == ANIM_SEGMENT_BEZIER
                             || (index > 0 && key[-1].head.way.segment == ANIM_SEGMENT_BEZIER));

  return g_variant_new_string (has_handles ? anim_handle_mode_names[key->handles] : "");
}

static int
count_keys (AnimDoc *doc)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);
  int count = 0;

  for (guint i = 0; i < tracks->len; i++)
    count += anim_track_count_keys (g_array_index (tracks, AnimTrack, i));
  return count;
}

static void
simplify (PbEditor *self, int amount, GVariant *tolerance)
{
  g_auto (PbKeyEdit) edit = pb_editor_begin_keys (self, _ ("Simplify"), TRUE);
  AnimDoc *edited =
      anim_doc_simplify_curves (edit.doc, edit.keys, g_variant_get_double (tolerance), &edit.error);
  int dropped = edited ? count_keys (edit.doc) - count_keys (edited) : 0;

  if (pb_editor_commit_keys (self, &edit, edited))
    pb_editor_notify (self, ngettext ("%d key was not needed", "%d keys were not needed", (gulong) dropped),
                      dropped);
}

const PbEditorAction pb_curve_actions[] = {
  { "stretch-keys", "((ddd)(ddd))", stretch_keys },
  { "scale-keys", "(dd)", scale_keys },
  { "set-key-frame", "d", set_key_frame },
  { "set-key-value", "(id)", set_key_value },
  { "set-key-angle", "(id)", set_key_angle },
  { "move-handle", "(sdd)", move_handle, FALSE },
  { "break-handle", "(sdd)", move_handle, TRUE },
  { "set-handles", "s", set_handles, .get_state = get_handles },
  { "simplify-curves", "d", simplify },
  { NULL },
};

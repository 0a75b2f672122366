/* Commands on rigs, their clips and their drivers. All work on the shot, whether or not a clip is open. */
#include "editor/editor-clips.h"

#include "base/error.h"
#include "doc/edit-clips.h"
#include "doc/edit-drivers.h"
#include "doc/edit-params.h"
#include "editor/editor-private.h"
#include "io/clips/clip-shot.h"

#include <glib/gi18n.h>

static AnimDoc *
read_clips (AnimWork *work, gconstpointer path, GError **error)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  AnimDoc *edited = anim_doc_import_clips (work->doc, path, &work->at, warnings, error);

  g_ptr_array_add (warnings, NULL);
  if (warnings->len > 1)
    work->notice = g_strjoinv ("\n", (char **) warnings->pdata);
  return edited;
}

static void
import_clips (PbEditor *self, int amount, GVariant *path)
{
  pb_editor_close_clip (self);
  pb_editor_start_work (self, _ ("Import Clips"), PB_WORK_SHOT, read_clips,
                        g_variant_dup_bytestring (path, NULL), g_free);
}

static AnimId
rig_or_current (PbEditor *self, AnimId rig)
{
  return rig != ANIM_NO_ID ? rig : pb_editor_get_clip (self).rig;
}

static void
open_clip (PbEditor *self, int amount, GVariant *rig_and_index)
{
  AnimClipRef ref = pb_editor_get_clip (self);

  if (rig_and_index)
    g_variant_get (rig_and_index, "(ui)", &ref.rig, &ref.clip);
  if (!rig_and_index && self->staged)
    pb_editor_close_clip (self);
  else if (!rig_and_index && ref.clip < 0)
    pb_editor_notify (self, "%s", _ ("Choose a clip’s bar first"));
  else
    pb_editor_open_clip (self, (AnimClipRef){ rig_or_current (self, ref.rig), ref.clip });
}

static void
open_named (PbEditor *self, int amount, GVariant *name)
{
  AnimLibrary *library = anim_layer_get_library (pb_editor_get_rig (self));

  pb_editor_open_clip (
      self,
      (AnimClipRef){ pb_editor_get_clip (self).rig,
                     library ? anim_library_find_clip (library, g_variant_get_string (name, NULL)) : -1 });
}

static void
close_clip (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_close_clip (self);
}

static void
search_tracks (PbEditor *self, int amount, GVariant *text)
{
  pb_editor_search_tracks (self, g_variant_get_string (text, NULL));
}

static void
go_to_key (PbEditor *self, int amount, GVariant *spot)
{
  AnimClipRef ref;
  int node = 0;
  int channel = 0;
  int frame = 0;

  g_variant_get (spot, "(uiiii)", &ref.rig, &ref.clip, &node, &channel, &frame);
  if (!pb_editor_open_clip (self, (AnimClipRef){ rig_or_current (self, ref.rig), ref.clip }))
    return;
  pb_editor_search_tracks (self, "");

  AnimLayer *layer = node >= 0 ? anim_doc_get_layer (self->staged, ANIM_NODE_ID (node)) : NULL;
  gboolean is_keyed =
      layer && channel < layer->kind->n_own_params && anim_clip_get_curve (self->staged, node, channel);
  AnimCell cell = { layer ? layer->id : self->cursor.layer,
                    is_keyed ? ANIM_CHANNEL_PARAM (channel) : ANIM_DRAWINGS,
                    frame >= 0 ? frame : self->cursor.frame };
  AnimTrack track = anim_doc_get_track (self->staged, cell.layer, cell.param);
  g_autoptr (AnimSelection) keys = anim_selection_new ();

  pb_editor_go_to_cell (self, cell, FALSE);
  anim_selection_add_frames (keys, track, cell.frame, cell.frame + (frame >= 0));
  anim_selection_settle (keys);
  pb_editor_select (self, keys);
}

enum
{
  AT_PLAYHEAD,
  AFTER_LAST,
  ALONE
};

static void
place_clip (PbEditor *self, int where, GVariant *unused)
{
  AnimClipRef ref = pb_editor_get_clip (self);
  int frame = self->staged ? pb_editor_get_stage (self)->home.frame : self->cursor.frame;
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = NULL;
  AnimId bar = ANIM_NO_ID;

  if (ref.clip < 0)
    {
      pb_editor_notify (self, "%s", _ ("Choose a clip in the list first"));
      return;
    }
  pb_editor_close_clip (self);

  AnimDoc *shot = pb_editor_get_shot (self);
  AnimEdit edit = pb_editor_edit (self, where == ALONE ? _ ("Use Alone") : _ ("Place a Clip"));

  if (where != ALONE)
    edited = anim_doc_place_clip (shot, ref, where == AFTER_LAST ? -1 : frame, &bar, &error);
  else if (anim_doc_get_clip_rig (shot, ref, &error))
    edited = anim_doc_show_only_clip (shot, ref);
  if (bar != ANIM_NO_ID
      && anim_doc_get_rig_around (shot, edit.after.layer)) /* a layer to draw on stays current */
    edit.after.layer = bar;
  edit.after.frame = where == ALONE ? 0 : frame;
  pb_editor_commit (self, edited, &error, edit);
}

static void
retime_clip (PbEditor *self, int amount, GVariant *frames)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimSelection) none = anim_selection_new ();

  if (pb_editor_open_clip (self, pb_editor_get_clip (self)))
    pb_editor_commit_selecting (self,
                                anim_clip_retime (self->staged, g_variant_get_int32 (frames), TRUE, &error),
                                &error, pb_editor_edit (self, _ ("Retime Clip")), none);
}

static AnimClipRef
get_framed (PbEditor *self)
{
  return self->staged ? pb_editor_get_stage (self)->ref : (AnimClipRef){ pb_editor_get_clip (self).rig, -1 };
}

static void
set_view (PbEditor *self, int amount, GVariant *name)
{
  g_autoptr (GError) error = NULL;
  int view = pb_find_name (anim_rig_view_names, name, &error);
  int frame = pb_editor_get_shot_cursor (self).frame;

  pb_editor_commit (
      self,
      view < 0 ? NULL
               : anim_doc_set_rig_view (pb_editor_get_shot (self), get_framed (self), view, frame, &error),
      &error, pb_editor_edit (self, _ ("Change the Rig’s View")));
}

static void
frame_rig (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GError) error = NULL;
  int frame = pb_editor_get_shot_cursor (self).frame;

  pb_editor_commit (self, anim_doc_frame_rig (pb_editor_get_shot (self), get_framed (self), frame, &error),
                    &error, pb_editor_edit (self, _ ("Frame the Rig")));
}

/* Consumes doc, which may be NULL. */
static AnimDoc *
with_rig_param (PbEditor *self, AnimDoc *doc, int param, double number, GError **error)
{
  g_autoptr (AnimDoc) before = doc;
  AnimCell cell = { pb_editor_get_clip (self).rig, param, pb_editor_get_shot_cursor (self).frame };

  if (doc && cell.layer == ANIM_NO_ID)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no rig layer. Import a clip file first"));
  if (!doc || cell.layer == ANIM_NO_ID)
    return NULL;
  return anim_doc_set_param (doc, cell, (AnimValue){ { number } }, TRUE, error);
}

static void
orbit (PbEditor *self, int amount, GVariant *turn_tilt_and_zoom)
{
  static const int params[] = { ANIM_RIG_PARAM_TURN, ANIM_RIG_PARAM_TILT, ANIM_RIG_PARAM_ZOOM };
  g_autoptr (GError) error = NULL;
  AnimDoc *shot = pb_editor_get_shot (self);
  AnimDoc *edited = anim_doc_get_viewed_rig (shot, pb_editor_get_clip (self).rig, &error)
                        ? with_rig_param (self, anim_doc_ref (shot), ANIM_RIG_PARAM_OWN_CAMERA, FALSE, &error)
                        : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (params); i++)
    {
      double number = 0;

      g_variant_get_child (turn_tilt_and_zoom, i, "d", &number);
      edited = with_rig_param (self, edited, params[i], number, &error);
    }
  pb_editor_commit (self, edited, &error, pb_editor_edit (self, _ ("Orbit")));
}

static void
set_trail (PbEditor *self, int amount, GVariant *node)
{
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    with_rig_param (self, anim_doc_ref (pb_editor_get_shot (self)), ANIM_RIG_PARAM_TRAIL,
                                    g_variant_get_int32 (node), &error),
                    &error, pb_editor_edit (self, _ ("Motion Trail")));
}

static GVariant *
get_exported (PbEditor *self)
{
  return g_variant_new_boolean (pb_editor_get_rig (self) && !anim_layer_is_guide (pb_editor_get_rig (self)));
}

static void
toggle_exported (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GVariant) now = g_variant_ref_sink (get_exported (self));

  pb_editor_commit (self,
                    with_rig_param (self, anim_doc_ref (pb_editor_get_shot (self)), ANIM_RIG_PARAM_EXPORTED,
                                    !g_variant_get_boolean (now), &error),
                    &error, pb_editor_edit (self, _ ("Show in Exports")));
}

static void
waive_rule (PbEditor *self, int amount, GVariant *parameter)
{
  AnimDoc *shot = pb_editor_get_shot (self);
  AnimId rig = ANIM_NO_ID;
  const char *rule = NULL;
  gboolean waived = FALSE;

  g_variant_get (parameter, "(u&sb)", &rig, &rule, &waived);
  rig = rig_or_current (self, rig);

  AnimLibrary *old = anim_layer_get_library (anim_doc_get_layer (shot, rig));

  if (!old || anim_library_waives (old, rule) == waived)
    return;

  AnimLibraryDraft *library = anim_library_draft_new_from (old);

  anim_library_draft_waive (library, rule, waived);
  pb_editor_commit (self, anim_doc_with_library (shot, rig, library), NULL,
                    pb_editor_edit (self, waived ? _ ("Waive a Rule") : _ ("Restore a Rule")));
}

typedef struct
{
  AnimId rig;
  AnimClipOption option;
  double value;
} Option;

static AnimDoc *
read_again (AnimWork *work, gconstpointer data, GError **error)
{
  const Option *job = data;

  return anim_doc_set_clip_option (work->doc, job->rig, job->option, job->value, error);
}

static void
set_option (PbEditor *self, int amount, GVariant *name_and_value)
{
  const char *names[ANIM_N_CLIP_OPTIONS + 1] = { NULL };
  Option job = { pb_editor_get_clip (self).rig };

  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    names[i] = anim_clip_options[i].name;

  int option = pb_editor_read_name (self, names, name_and_value, 0);

  if (option < 0)
    return;
  job.option = option;
  g_variant_get_child (name_and_value, 1, "d", &job.value);
  pb_editor_close_clip (self);
  pb_editor_start_work (self, _ ("Read the Clips Again"), PB_WORK_SHOT, read_again,
                        g_memdup2 (&job, sizeof job), g_free);
}

static void
follow_node (PbEditor *self, int amount, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  AnimId rig = ANIM_NO_ID;
  int node = 0;
  gboolean turns = FALSE;

  g_variant_get (parameter, "(uib)", &rig, &node, &turns);
  if (pb_editor_check_in_shot (self))
    pb_editor_commit (self,
                      anim_doc_follow_node (pb_editor_get_shot (self), rig_or_current (self, rig), node, turns,
                                            self->cursor, &error),
                      &error, pb_editor_edit (self, _ ("Follow a Node")));
}

static void
add_driver (PbEditor *self, int amount, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;
  int source = pb_editor_read_name (self, anim_drive_source_names, parameter, 2);
  AnimDrive drive = { .source = MAX (source, 0) };
  AnimId rig = ANIM_NO_ID;
  double multiply = 1;

  g_variant_get (parameter, "(ui&s&si&sid)", &rig, &drive.node, NULL, &drive.channel, &drive.component,
                 &drive.param, &drive.into, &multiply);
  drive.component = CLAMP (drive.component, 0, ANIM_MAX_COMPONENTS - 1);
  drive.into = MAX (drive.into, -1);
  if (source >= 0 && pb_editor_check_in_shot (self))
    pb_editor_commit (self,
                      anim_doc_add_driver (pb_editor_get_shot (self), rig_or_current (self, rig), &drive,
                                           multiply, self->cursor, &error),
                      &error, pb_editor_edit (self, _ ("Follow a Node")));
}

static void
remove_drivers (PbEditor *self, int bakes, GVariant *unused)
{
  g_autoptr (GError) error = NULL;

  if (pb_editor_check_in_shot (self))
    pb_editor_commit (self,
                      anim_doc_remove_drivers (pb_editor_get_shot (self), self->cursor.layer, bakes, &error),
                      &error, pb_editor_edit (self, bakes ? _ ("Bake to Keys") : _ ("Unlink from the Rig")));
}

const PbEditorAction pb_clip_actions[] = {
  { "import-clips", "ay", import_clips },
  { "open-clip", "(ui)", open_clip },
  { "open-clip-named", "s", open_named },
  { "toggle-clip", NULL, open_clip },
  { "close-clip", NULL, close_clip },
  { "search-tracks", "s", search_tracks },
  { "go-to-key", "(uiiii)", go_to_key },
  { "place-clip", NULL, place_clip, AT_PLAYHEAD },
  { "append-clip", NULL, place_clip, AFTER_LAST },
  { "use-only-clip", NULL, place_clip, ALONE },
  { "retime-clip", "i", retime_clip },
  { "rig-view", "s", set_view },
  { "frame-rig", NULL, frame_rig },
  { "orbit-rig", "(ddd)", orbit },
  { "set-trail", "i", set_trail },
  { "export-rig", NULL, toggle_exported, .get_state = get_exported },
  { "waive-rule", "(usb)", waive_rule },
  { "set-clip-option", "(sd)", set_option },
  { "follow-node", "(uib)", follow_node },
  { "add-driver", "(uissisid)", add_driver },
  { "bake-drivers", NULL, remove_drivers, TRUE },
  { "remove-drivers", NULL, remove_drivers, FALSE },
  { NULL },
};

/* What is heard: the frames that play, and the frame that is scrubbed or stepped to. */
#include "base/error.h"
#include "doc/strip.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

gboolean
pb_editor_is_audible (PbEditor *self)
{
  return !g_settings_get_boolean (self->settings, "mute-all")
         && anim_doc_is_audible (pb_editor_get_previewed_doc (self));
}

void
pb_editor_play_tape (PbEditor *self, const AnimTape *tape)
{
  if (!self->speaker)
    self->speaker = pb_speaker_new ();
  pb_speaker_play (self->speaker, pb_editor_get_previewed_doc (self), tape);
}

void
pb_editor_sound_frame (PbEditor *self)
{
  int frame = self->cursor.frame;

  if (!self->player && g_settings_get_boolean (self->settings, "scrub-sound") && pb_editor_is_audible (self))
    pb_editor_play_tape (self, &(AnimTape){ pb_editor_get_doc (self)->rate, frame, frame, .speed = 1 });
}

gboolean
pb_editor_get_heard (PbEditor *self, double *out_seconds)
{
  if (pb_speaker_get_heard (self->speaker, out_seconds))
    return TRUE;
  if (!self->told_of_silence)
    pb_editor_notify (self, _ ("Playing without sound: no sound server answers"));
  self->told_of_silence = TRUE;
  return FALSE;
}

static void
toggle_muted (PbEditor *self, int amount, GVariant *unused)
{
  AnimLayer *layer = pb_editor_get_layer (self);
  g_autoptr (GError) error = NULL;

  if (layer && anim_layer_has_sound (layer))
    pb_editor_toggle_switch (self, layer->id, ANIM_STRIP_PARAM_MUTED);
  else if (!anim_fail (&error, ANIM_ERROR_REFUSED, _ ("Choose a sound, or a reference that has one")))
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
}

static GVariant *
get_muted (PbEditor *self)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  return g_variant_new_boolean (layer && anim_layer_has_sound (layer)
                                && anim_layer_get_setting (layer, ANIM_STRIP_PARAM_MUTED));
}

const PbEditorAction pb_sound_actions[] = {
  { "layer-muted", NULL, toggle_muted, .get_state = get_muted },
  { NULL },
};

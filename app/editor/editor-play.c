/* Playback. The frame is always worked out from the clock, so a slow machine drops frames and never drifts. */
#include "editor/editor-private.h"

gboolean
pb_editor_is_playing (PbEditor *self)
{
  return self->player != NULL;
}

/* When the nth frame since the start is due, rounded up so that waking then never finds it still to come. */
static gint64
time_of (const PbEditor *self, gint64 n)
{
  return self->play_started
         + (n * G_USEC_PER_SEC * self->play_rate.den + self->play_rate.num - 1) / self->play_rate.num;
}

static void
start_clock (PbEditor *self)
{
  self->play_started = g_get_monotonic_time ();
  self->play_from = self->cursor.frame;
  self->play_rate = pb_editor_get_doc (self)->rate;
}

static gboolean
advance (gpointer editor)
{
  PbEditor *self = editor;
  AnimDoc *doc = pb_editor_get_doc (self);
  int first = anim_doc_get_first_frame (doc);
  int last = anim_doc_get_last_frame (doc);

  if (!anim_rate_equal (self->play_rate, doc->rate))
    start_clock (self);

  gint64 gone = (g_get_monotonic_time () - self->play_started) * self->play_rate.num
                / ((gint64) G_USEC_PER_SEC * self->play_rate.den);
  gint64 frame = MAX (self->play_from + gone, first);

  if (frame > last && !g_settings_get_boolean (self->settings, "loop"))
    {
      self->cursor.frame = last;
      pb_editor_set_playing (self, FALSE);
      return G_SOURCE_REMOVE;
    }
  self->cursor.frame = first + (int) ((frame - first) % (last - first + 1));
  /* Counting on from here lets the range change under a running loop. */
  self->play_from = (int) (self->cursor.frame - gone);
  g_source_set_ready_time (self->player, time_of (self, gone + 1));
  pb_editor_emit (self, PB_CHANGE_FRAME);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static void
start (PbEditor *self)
{
  static GSourceFuncs when_ready = { .dispatch = dispatch };
  AnimDoc *doc = pb_editor_get_doc (self);

  if (self->cursor.frame < anim_doc_get_first_frame (doc)
      || self->cursor.frame >= anim_doc_get_last_frame (doc))
    self->cursor.frame = anim_doc_get_first_frame (doc);
  start_clock (self);
  self->player = g_source_new (&when_ready, sizeof (GSource));
  g_source_set_callback (self->player, advance, self, NULL);
  g_source_set_ready_time (self->player, time_of (self, 1));
  g_source_attach (self->player, NULL);
}

void
pb_editor_set_playing (PbEditor *self, gboolean playing)
{
  if (playing == pb_editor_is_playing (self))
    return;
  if (playing)
    {
      pb_editor_settle (self);
      start (self);
    }
  else
    {
      g_source_destroy (self->player);
      g_clear_pointer (&self->player, g_source_unref);
    }
  pb_editor_emit (self, PB_CHANGE_PLAYING | PB_CHANGE_FRAME);
}

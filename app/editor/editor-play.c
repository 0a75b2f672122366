/* Playback. The frame is always worked out from the clock, so a slow machine drops frames and never drifts.
 * While there is sound, the clock is the sound card's. */
#include "base/error.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

static const char *const mode_names[] = { "once", "loop", "ping-pong", NULL };

/* The rate achieved is measured over at least this many microseconds. */
#define MEASURED_OVER 900000

/* And the sound card is asked no more often than this. */
#define LEAST_WAIT 2000

/* What is played, and how. Whenever it changes, the clock starts again from the current frame. */
typedef struct
{
  AnimRate rate;
  double speed, fps;
  int first, last;
  AnimPlayMode mode;
} Course;

struct PbPlayer
{
  GSource source;

  int start, end; /* of the selection being played; both 0 for the range */
  Course course;
  gboolean sounds, follows_card;
  gint64 started;
  gint64 from;  /* how far along a lap it was then */
  gint64 gone;  /* frames since */
  guint64 tick; /* counts the frames asked of the canvas */

  guint64 last_shown;
  gint64 measured_since;
  int shown;
  double achieved;
};

gboolean
pb_editor_is_playing (PbEditor *self)
{
  return self->player != NULL;
}

static AnimPlayMode
get_mode (PbEditor *self)
{
  if (!g_settings_get_boolean (self->settings, "loop"))
    return ANIM_PLAY_ONCE;
  return g_settings_get_boolean (self->settings, "ping-pong") ? ANIM_PLAY_PING_PONG : ANIM_PLAY_LOOP;
}

double
pb_editor_get_wanted_rate (PbEditor *self)
{
  AnimRate rate = pb_editor_get_doc (self)->rate;

  return g_settings_get_double (self->settings, "play-speed") / 100 * rate.num / rate.den;
}

static Course
get_course (PbEditor *self)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  const PbPlayer *player = self->player;

  return (Course){ doc->rate,
                   g_settings_get_double (self->settings, "play-speed") / 100,
                   pb_editor_get_wanted_rate (self),
                   player->end > 0 ? player->start : anim_doc_get_first_frame (doc),
                   player->end > 0 ? player->end - 1 : anim_doc_get_last_frame (doc),
                   get_mode (self) };
}

static int
frame_after (const PbPlayer *player, gint64 gone)
{
  const Course *course = &player->course;
  gint64 length = course->last - course->first;
  gint64 along = player->from + gone;

  if (course->mode == ANIM_PLAY_ONCE || length == 0)
    return course->first + (int) MIN (along, length);
  if (course->mode == ANIM_PLAY_LOOP)
    return course->first + (int) (along % (length + 1));
  return course->last - (int) ABS (along % (2 * length) - length);
}

/* Rounded up, so that waking then never finds the frame still to come. */
static void
wait_for_next (PbPlayer *player)
{
  g_source_set_ready_time (&player->source,
                           player->started + 1
                               + (gint64) ((double) (player->gone + 1) * G_USEC_PER_SEC / player->course.fps));
}

/* From some frames into a lap. */
static void
start_clock (PbEditor *self, Course course, gint64 from)
{
  PbPlayer *player = self->player;

  player->course = course;
  player->started = g_get_monotonic_time ();
  player->from = from;
  player->gone = 0;
  player->sounds = player->follows_card = pb_editor_is_audible (self);
  if (player->sounds)
    pb_editor_play_tape (
        self, &(AnimTape){ course.rate, course.first, course.last, course.mode, from, course.speed });
  else if (self->speaker)
    pb_speaker_hush (self->speaker);
}

static void
start_at_cursor (PbEditor *self, Course course)
{
  int frame = self->cursor.frame;

  start_clock (self, course, frame < course.first || frame > course.last ? 0 : frame - course.first);
}

/* FALSE if the next frame is not yet due. If the card gives up, the system's clock goes on from where it was.
 */
static gboolean
read_clock (PbEditor *self)
{
  PbPlayer *player = self->player;
  gint64 now = g_get_monotonic_time ();
  gint64 before = player->gone;
  double heard = 0;

  player->follows_card = player->follows_card && pb_editor_get_heard (self, &heard);
  if (player->follows_card)
    player->started = now - (gint64) (heard * G_USEC_PER_SEC);
  player->gone =
      MAX (before, (gint64) ((double) (now - player->started) * player->course.fps / G_USEC_PER_SEC));
  wait_for_next (player);
  if (player->gone == before && g_source_get_ready_time (&player->source) < now + LEAST_WAIT)
    g_source_set_ready_time (&player->source, now + LEAST_WAIT);
  return player->gone > before;
}

static gboolean
advance (gpointer editor)
{
  PbEditor *self = editor;
  PbPlayer *player = self->player;
  Course course = get_course (self);

  if (course.fps != player->course.fps || course.first != player->course.first
      || course.last != player->course.last || course.mode != player->course.mode)
    start_at_cursor (self, course);
  else if (player->sounds != pb_editor_is_audible (self))
    start_clock (self, course, player->from + player->gone + 1);
  if (!read_clock (self) && self->cursor.frame == frame_after (player, player->gone))
    return G_SOURCE_CONTINUE;
  player->tick++;
  self->cursor.frame = frame_after (player, player->gone);
  if (course.mode == ANIM_PLAY_ONCE && player->from + player->gone > course.last - course.first)
    {
      pb_editor_set_playing (self, FALSE);
      return G_SOURCE_REMOVE;
    }
  pb_editor_emit (self, PB_CHANGE_FRAME);
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static void
start (PbEditor *self, int start, int end)
{
  static GSourceFuncs when_ready = { .dispatch = dispatch };

  pb_editor_settle (self);
  self->player = (PbPlayer *) g_source_new (&when_ready, sizeof (PbPlayer));
  self->player->start = start;
  self->player->end = end;
  self->player->tick = 1;

  Course course = get_course (self);

  if (end > 0 || self->cursor.frame < course.first || self->cursor.frame >= course.last)
    self->cursor.frame = course.first;
  start_at_cursor (self, course);
  g_source_set_callback (&self->player->source, advance, self, NULL);
  wait_for_next (self->player);
  g_source_attach (&self->player->source, NULL);
  pb_editor_emit (self, PB_CHANGE_PLAYING | PB_CHANGE_FRAME);
}

void
pb_editor_drop_player (PbEditor *self)
{
  GSource *source = (GSource *) g_steal_pointer (&self->player);

  if (source)
    g_source_destroy (source);
  if (source && self->speaker)
    pb_speaker_hush (self->speaker);
  g_clear_pointer (&source, g_source_unref);
}

void
pb_editor_set_playing (PbEditor *self, gboolean playing)
{
  if (playing && !self->player)
    start (self, 0, 0);
  else if (!playing && self->player)
    {
      pb_editor_drop_player (self);
      pb_editor_emit (self, PB_CHANGE_PLAYING | PB_CHANGE_FRAME);
    }
}

int
pb_editor_get_next_played (PbEditor *self)
{
  return frame_after (self->player, self->player->gone + 1);
}

guint64
pb_editor_get_tick (PbEditor *self)
{
  return self->player ? self->player->tick : 0;
}

void
pb_editor_count_shown (PbEditor *self, guint64 tick)
{
  PbPlayer *player = self->player;
  gint64 now = g_get_monotonic_time ();

  if (!player || tick == 0 || tick == player->last_shown)
    return;
  player->last_shown = tick;
  player->shown++;
  if (player->measured_since > 0 && now - player->measured_since < MEASURED_OVER)
    return;
  if (player->measured_since > 0)
    player->achieved = (double) player->shown * G_USEC_PER_SEC / (double) (now - player->measured_since);
  player->measured_since = now;
  player->shown = 0;
}

double
pb_editor_get_achieved_rate (PbEditor *self)
{
  return self->player ? self->player->achieved : 0;
}

static void
play_selection (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (AnimSelection) range = anim_selection_with_range (self->selection, pb_editor_get_doc (self));
  g_autoptr (GError) error = NULL;

  if (self->player)
    pb_editor_set_playing (self, FALSE);
  else if (range->start < range->end && range->start <= ANIM_MAX_FRAME)
    start (self, range->start, MIN (range->end, ANIM_MAX_FRAME + 1));
  else if (!anim_fail (&error, ANIM_ERROR_REFUSED, _ ("Select some keys or frames to play")))
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
}

static void
set_mode (PbEditor *self, int amount, GVariant *name)
{
  int mode = pb_editor_find_name (self, mode_names, name);

  if (mode < 0)
    return;
  g_settings_set_boolean (self->settings, "loop", mode != ANIM_PLAY_ONCE);
  g_settings_set_boolean (self->settings, "ping-pong", mode == ANIM_PLAY_PING_PONG);
}

const char *
pb_editor_get_play_mode (PbEditor *self)
{
  return mode_names[get_mode (self)];
}

static GVariant *
get_mode_state (PbEditor *self)
{
  return g_variant_new_string (pb_editor_get_play_mode (self));
}

const PbEditorAction pb_play_actions[] = {
  { "play-selection", NULL, play_selection, .edits_nothing = TRUE },
  { "play-mode", "s", set_mode, .get_state = get_mode_state },
  { NULL },
};

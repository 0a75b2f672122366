#include "editor/speaker.h"

#include "media/sound-output.h"

#include <math.h>

/* Samples over which one sound gives way to the next. */
#define CROSSFADE 192

/* In microseconds. */
#define PATIENCE 3000000 /* with a server that does not answer, or a card that does not start */
#define TRUSTED 150000   /* how long the card is taken to run on after a report */
#define LINGER                                                                                                 \
  10000000 /* the connection is kept this long for the next step; an open one keeps the card awake */

#define POLL_MS 20

/* What the main thread wants. Each number counts changes. */
typedef struct
{
  guint64 take, edition;
  AnimDoc *doc; /* NULL for silence, and once the thread has it */
  AnimTape tape;
  gboolean plays, quits;
} Order;

struct PbSpeaker
{
  AnimSoundOutput *output;

  GMutex lock; /* for these, and never held for long */
  Order order;
  AnimCardClock clock; /* from the start of the take that is ordered */
  gboolean ran_out, gave_up;
  AnimMixer *mixer; /* only the thread changes or reads from it */

  /* The thread's own. */
  Order current;
  gint64 take_start;         /* in what has been written */
  gint64 waited;             /* since the last sign of life */
  gint64 last_report;        /* or else when the take began */
  float tail[2 * CROSSFADE]; /* what would have come next, but for the last change */
  int faded;                 /* how much of that has been used */
};

static void
set_mixer (PbSpeaker *self, AnimMixer *mixer)
{
  g_autoptr (AnimMixer) old = self->mixer;

  g_mutex_lock (&self->lock);
  self->mixer = mixer;
  g_mutex_unlock (&self->lock);
}

static gboolean
is_sounding (PbSpeaker *self)
{
  return self->faded < CROSSFADE || (self->current.plays && !anim_tape_has_ended (&self->current.tape));
}

static void
produce (PbSpeaker *self, AnimTape *tape, int count, float *out_pairs)
{
  if (self->current.plays)
    anim_tape_read (tape, self->mixer, count, out_pairs);
  else
    memset (out_pairs, 0, 2 * sizeof (float) * count);
  for (gsize i = 0; i < (gsize) count && self->faded < CROSSFADE; i++, self->faded++)
    for (gsize side = 0; side < 2; side++)
      {
        float old = self->tail[2 * (gsize) self->faded + side];

        out_pairs[2 * i + side] = old + (out_pairs[2 * i + side] - old) * (float) self->faded / CROSSFADE;
      }
}

/* Keeps what would have come next, to fade it out under what does. */
static void
keep_tail (PbSpeaker *self)
{
  AnimTape tape = self->current.tape;
  float tail[2 * CROSSFADE] = { 0 };

  if (self->faded == 0) /* nothing has been written since the last change */
    return;
  if (is_sounding (self))
    {
      produce (self, &tape, CROSSFADE, tail);
      self->faded = 0;
    }
  memcpy (self->tail, tail, sizeof tail);
}

static void
take_order (PbSpeaker *self)
{
  g_mutex_lock (&self->lock);

  Order order = self->order;
  g_autoptr (AnimDoc) doc = g_steal_pointer (&self->order.doc);

  g_mutex_unlock (&self->lock);
  self->current.quits = order.quits;
  if (order.quits || (order.take == self->current.take && !(doc && is_sounding (self))))
    return;
  keep_tail (self);
  if (doc && self->mixer)
    anim_mixer_set_doc (self->mixer, doc);
  else if (doc)
    set_mixer (self, anim_mixer_new (doc));
  if (order.take == self->current.take)
    return;
  if (order.plays)
    {
      anim_sound_output_open (self->output);
      self->faded = 0;
    }
  self->current = order;
  self->take_start = anim_sound_output_count_written (self->output);
  self->last_report = g_get_monotonic_time ();
  self->waited = 0;
}

static void
feed (PbSpeaker *self)
{
  int count = anim_sound_output_get_room (self->output);

  if (count == 0)
    return;

  g_autofree float *pairs = g_new (float, 2 * (gsize) count);
  gboolean follows_on = anim_sound_output_count_written (self->output) > self->take_start;

  produce (self, &self->current.tape, count, pairs);
  anim_sound_output_write (self->output, pairs, count, follows_on);
}

static void
report (PbSpeaker *self)
{
  AnimCardClock clock = anim_sound_output_read_clock (self->output);

  if (clock.at <= self->last_report)
    return;
  self->last_report = clock.at;
  if (clock.taken > self->take_start)
    self->waited = 0;
  if (!is_sounding (self) && clock.taken >= anim_sound_output_count_written (self->output))
    self->current.plays = FALSE;
  clock.heard -= (double) self->take_start;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->order.take != self->current.take)
    return;
  self->clock = clock;
  self->ran_out = !self->current.plays;
}

static void
close_down (PbSpeaker *self)
{
  anim_sound_output_close (self->output);
  set_mixer (self, NULL);
  self->current.plays = FALSE;
  self->faded = CROSSFADE;
  self->waited = 0;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->gave_up = self->order.take == self->current.take;
}

/* Only time spent waiting counts against the server, since a slow disk is not its fault. */
static void
wait_for_news (PbSpeaker *self)
{
  gboolean is_open = anim_sound_output_is_open (self->output);
  gboolean is_busy = self->current.plays || is_sounding (self);
  gint64 before = g_get_monotonic_time ();

  if (!is_open || self->waited >= (is_busy ? PATIENCE : LINGER))
    close_down (self);
  is_open = anim_sound_output_is_open (self->output);
  anim_sound_output_wait (self->output, !is_open  ? -1
                                        : is_busy ? POLL_MS
                                                  : (int) ((LINGER - self->waited) / 1000) + 1);
  if (is_open)
    self->waited += MIN (g_get_monotonic_time () - before, is_busy ? 2000 * POLL_MS : LINGER);
}

static gpointer
run (gpointer data)
{
  PbSpeaker *self = data;

  for (take_order (self); !self->current.quits; take_order (self))
    {
      if (is_sounding (self))
        feed (self);
      if (self->current.plays)
        report (self);
      wait_for_news (self);
    }
  set_mixer (self, NULL);
  anim_sound_output_free (self->output);
  g_mutex_clear (&self->lock);
  g_free (self);
  return NULL;
}

PbSpeaker *
pb_speaker_new (void)
{
  PbSpeaker *self = g_new0 (PbSpeaker, 1);

  self->output = anim_sound_output_new (ANIM_SAMPLE_RATE);
  self->faded = CROSSFADE;
  g_mutex_init (&self->lock);
  g_thread_unref (g_thread_new ("speaker", run, self));
  return self;
}

/* The thread frees it, once it is back from the disk. */
void
pb_speaker_free (PbSpeaker *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->mixer)
    anim_mixer_stop (self->mixer);
  self->order.quits = TRUE;
  anim_sound_output_wake (self->output);
}

static void
order_doc_locked (PbSpeaker *self, AnimDoc *doc)
{
  g_clear_pointer (&self->order.doc, anim_doc_unref);
  self->order.doc = doc ? anim_doc_ref (doc) : NULL;
  anim_sound_output_wake (self->output);
}

void
pb_speaker_play (PbSpeaker *self, AnimDoc *doc, const AnimTape *tape)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->order.take++;
  self->order.plays = TRUE;
  self->order.tape = *tape;
  self->clock = (AnimCardClock){ 0 };
  self->ran_out = self->gave_up = FALSE;
  order_doc_locked (self, doc);
}

void
pb_speaker_hush (PbSpeaker *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  self->order.take++;
  self->order.plays = FALSE;
  order_doc_locked (self, NULL);
}

void
pb_speaker_set_doc (PbSpeaker *self, AnimDoc *doc)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  order_doc_locked (self, doc);
}

gboolean
pb_speaker_get_heard (PbSpeaker *self, double *out_seconds)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 since = g_get_monotonic_time () - self->clock.at;

  if (!self->ran_out)
    since = self->clock.running ? MIN (since, TRUSTED) : 0;
  *out_seconds = self->clock.heard / ANIM_SAMPLE_RATE + (double) since / G_USEC_PER_SEC;
  return !self->gave_up;
}

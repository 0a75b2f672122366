#include "media/sound-output.h"

#include <glib/gi18n-lib.h>
#include <pulse/pulseaudio.h>

#define PAIR_BYTES (2 * sizeof (float))

/* In microseconds. */
#define LEAST_LATENCY 70000
#define MOST_LATENCY 400000
#define ASK_EVERY 20000

struct AnimSoundOutput
{
  pa_mainloop *loop;
  pa_sample_spec spec;
  int woken;

  /* All zeros while it is closed. */
  struct Connection
  {
    pa_context *context;
    pa_stream *stream;
    pa_usec_t latency;
    gint64 written;
    gint64 unbroken_since; /* in what was written */
    gboolean ran_dry, is_asking;
    AnimCardClock clock;
  } to;
};

AnimSoundOutput *
anim_sound_output_new (int rate)
{
  AnimSoundOutput *output = g_new0 (AnimSoundOutput, 1);

  output->loop = pa_mainloop_new ();
  output->spec = (pa_sample_spec){ PA_SAMPLE_FLOAT32NE, rate, 2 };
  return output;
}

void
anim_sound_output_free (AnimSoundOutput *output)
{
  anim_sound_output_close (output);
  g_clear_pointer (&output->loop, pa_mainloop_free);
  g_free (output);
}

void
anim_sound_output_open (AnimSoundOutput *output)
{
  if (output->to.context)
    return;

  pa_proplist *about = pa_proplist_new ();

  pa_proplist_sets (about, PA_PROP_APPLICATION_ID, PEGBAR_APP_ID);
  pa_proplist_sets (about, PA_PROP_APPLICATION_ICON_NAME, PEGBAR_APP_ID);
  pa_proplist_sets (about, PA_PROP_MEDIA_ROLE, "production");
  output->to.context = pa_context_new_with_proplist (pa_mainloop_get_api (output->loop), "Pegbar", about);
  output->to.latency = LEAST_LATENCY;
  pa_proplist_free (about);
  if (output->to.context && pa_context_connect (output->to.context, NULL, PA_CONTEXT_NOAUTOSPAWN, NULL) < 0)
    anim_sound_output_close (output);
}

void
anim_sound_output_close (AnimSoundOutput *output)
{
  if (output->to.context)
    pa_context_disconnect (output->to.context);
  g_clear_pointer (&output->to.stream, pa_stream_unref);
  g_clear_pointer (&output->to.context, pa_context_unref);
  output->to = (struct Connection){ 0 };
}

gboolean
anim_sound_output_is_open (AnimSoundOutput *output)
{
  return output->to.context != NULL;
}

static gboolean
is_ready (AnimSoundOutput *output)
{
  return output->to.stream && pa_stream_get_state (output->to.stream) == PA_STREAM_READY;
}

/* It starts on the first pair, since the sound of one frame would never fill the buffer. */
static pa_buffer_attr
get_buffering (AnimSoundOutput *output)
{
  return (pa_buffer_attr){ .maxlength = G_MAXUINT32,
                           .tlength = pa_usec_to_bytes (output->to.latency, &output->spec),
                           .prebuf = PAIR_BYTES,
                           .minreq = pa_usec_to_bytes (output->to.latency / 7, &output->spec),
                           .fragsize = G_MAXUINT32 };
}

/* Running dry at the end of one sound, before the next began, is as it should be. */
static void
on_underflow (pa_stream *stream, void *data)
{
  AnimSoundOutput *output = data;
  gint64 at = pa_stream_get_underflow_index (stream) / (gint64) PAIR_BYTES;

  output->to.ran_dry |= at > output->to.unbroken_since;
}

static gboolean
start_stream (AnimSoundOutput *output)
{
  pa_buffer_attr buffering = get_buffering (output);

  output->to.stream = pa_stream_new (output->to.context, _ ("Playback"), &output->spec, NULL);
  if (!output->to.stream)
    return FALSE;
  pa_stream_set_underflow_callback (output->to.stream, on_underflow, output);
  return pa_stream_connect_playback (output->to.stream, NULL, &buffering, PA_STREAM_ADJUST_LATENCY, NULL, NULL)
         >= 0;
}

static gboolean
keep_connecting (AnimSoundOutput *output)
{
  pa_context_state_t state = pa_context_get_state (output->to.context);

  if (state != PA_CONTEXT_READY)
    return PA_CONTEXT_IS_GOOD (state);
  return output->to.stream ? PA_STREAM_IS_GOOD (pa_stream_get_state (output->to.stream))
                           : start_stream (output);
}

void
anim_sound_output_wait (AnimSoundOutput *output, int milliseconds)
{
  pa_mainloop_prepare (output->loop, milliseconds < 0 ? -1 : milliseconds * 1000);
  if (g_atomic_int_exchange (&output->woken, FALSE)) /* preparing forgets that */
    pa_mainloop_wakeup (output->loop);
  pa_mainloop_poll (output->loop);
  pa_mainloop_dispatch (output->loop);
  if (output->to.context && !keep_connecting (output))
    anim_sound_output_close (output);
}

void
anim_sound_output_wake (AnimSoundOutput *output)
{
  g_atomic_int_set (&output->woken, TRUE);
  pa_mainloop_wakeup (output->loop);
}

int
anim_sound_output_get_room (AnimSoundOutput *output)
{
  return is_ready (output)
             ? (int) MIN (pa_stream_writable_size (output->to.stream) / PAIR_BYTES, output->spec.rate)
             : 0;
}

static void
let_go (pa_operation *operation)
{
  if (operation)
    pa_operation_unref (operation);
}

void
anim_sound_output_write (AnimSoundOutput *output, const float *pairs, int count, gboolean follows_on)
{
  if (follows_on && output->to.ran_dry && output->to.latency < MOST_LATENCY)
    {
      output->to.latency = MIN (output->to.latency * 3 / 2, MOST_LATENCY);

      pa_buffer_attr buffering = get_buffering (output);

      let_go (pa_stream_set_buffer_attr (output->to.stream, &buffering, NULL, NULL));
    }
  if (!follows_on)
    output->to.unbroken_since = output->to.written;
  output->to.ran_dry = FALSE;
  output->to.written += count;
  pa_stream_write (output->to.stream, pairs, count * PAIR_BYTES, NULL, 0, PA_SEEK_RELATIVE);
}

gint64
anim_sound_output_count_written (AnimSoundOutput *output)
{
  return output->to.written;
}

/* pa_stream_get_time would smooth over the silences between sounds, and so be out at the start of each. */
static void
on_timing (pa_stream *stream, int success, void *data)
{
  AnimSoundOutput *output = data;
  const pa_timing_info *timing = success ? pa_stream_get_timing_info (stream) : NULL;

  output->to.is_asking = FALSE;
  if (!timing || timing->read_index_corrupt)
    return;
  output->to.clock = (AnimCardClock){
    .at = g_get_monotonic_time () - (gint64) pa_timeval_age (&timing->timestamp),
    .heard = (double) timing->read_index / PAIR_BYTES
             - (double) timing->sink_usec * output->spec.rate / G_USEC_PER_SEC,
    .running = timing->playing && !pa_stream_is_suspended (stream),
    .taken = timing->read_index / (gint64) PAIR_BYTES,
  };
}

AnimCardClock
anim_sound_output_read_clock (AnimSoundOutput *output)
{
  if (is_ready (output) && !output->to.is_asking && g_get_monotonic_time () - output->to.clock.at >= ASK_EVERY)
    {
      output->to.is_asking = TRUE;
      let_go (pa_stream_update_timing_info (output->to.stream, on_timing, output));
    }
  return output->to.clock;
}

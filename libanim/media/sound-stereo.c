#include "media/sound-stereo.h"

#include <libswresample/swresample.h>
#include <math.h>

#define MOST_CHANNELS 64

/* Files of floats may pass full scale, but by this much only if damaged. */
#define LOUDEST 1000.0F

struct AnimStereo
{
  int rate;
  GArray *pairs;

  /* A broadcast may change any of these between programmes. */
  SwrContext *converter;
  AVChannelLayout from_layout;
  int from_format, from_rate;
};

AnimStereo *
anim_stereo_new (int rate)
{
  AnimStereo *stereo = g_new0 (AnimStereo, 1);

  stereo->rate = rate;
  stereo->pairs = g_array_new (FALSE, FALSE, 2 * sizeof (float));
  return stereo;
}

void
anim_stereo_free (AnimStereo *stereo)
{
  swr_free (&stereo->converter);
  av_channel_layout_uninit (&stereo->from_layout);
  g_array_unref (stereo->pairs);
  g_free (stereo);
}

/* With to_middle every channel is heard in both ears: a lone one at full level, and the microphones of a field
 * recorder at a level that keeps their power. Otherwise it is the standard downmix. */
static SwrContext *
converter_new (const AVFrame *frame, int rate, gboolean to_middle)
{
  AVChannelLayout from = frame->ch_layout;
  AVChannelLayout to = AV_CHANNEL_LAYOUT_STEREO;
  double matrix[2 * MOST_CHANNELS];
  SwrContext *converter = NULL;

  if (to_middle || from.order == AV_CHANNEL_ORDER_UNSPEC)
    av_channel_layout_default (&from, from.nb_channels);
  for (int i = 0; i < 2 * MOST_CHANNELS; i++)
    matrix[i] = 1 / sqrt (from.nb_channels);
  if (swr_alloc_set_opts2 (&converter, &to, AV_SAMPLE_FMT_FLT, rate, &from, frame->format, frame->sample_rate,
                           0, NULL)
          < 0
      || (to_middle && swr_set_matrix (converter, matrix, MOST_CHANNELS) < 0) || swr_init (converter) < 0)
    swr_free (&converter);
  return converter;
}

static gboolean
suit (AnimStereo *stereo, const AVFrame *frame)
{
  int channels = frame->ch_layout.nb_channels;

  if (stereo->converter && stereo->from_format == frame->format && stereo->from_rate == frame->sample_rate
      && av_channel_layout_compare (&stereo->from_layout, &frame->ch_layout) == 0)
    return TRUE;
  swr_free (&stereo->converter);
  if (channels < 1 || channels > MOST_CHANNELS || frame->sample_rate < stereo->rate / 100
      || av_channel_layout_copy (&stereo->from_layout, &frame->ch_layout) < 0)
    return FALSE;
  stereo->from_format = frame->format;
  stereo->from_rate = frame->sample_rate;
  if (channels == 2 || (channels > 2 && frame->ch_layout.order != AV_CHANNEL_ORDER_UNSPEC))
    stereo->converter = converter_new (frame, stereo->rate, FALSE);
  if (!stereo->converter)
    stereo->converter = converter_new (frame, stereo->rate, TRUE);
  return stereo->converter != NULL;
}

int
anim_stereo_convert (AnimStereo *stereo, const AVFrame *frame, const float **out_pairs)
{
  int room = suit (stereo, frame) ? swr_get_out_samples (stereo->converter, frame->nb_samples) : 0;

  if (room <= 0)
    return 0;

  float *pairs = (float *) g_array_set_size (stereo->pairs, room)->data;
  int count = swr_convert (stereo->converter, (guint8 **) &pairs, room, (const guint8 **) frame->extended_data,
                           frame->nb_samples);

  for (int i = 0; i < 2 * count; i++)
    pairs[i] = fabsf (pairs[i]) <= LOUDEST ? pairs[i] : 0;
  *out_pairs = pairs;
  return MAX (count, 0);
}

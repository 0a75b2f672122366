#include "media/sound-peaks.h"

#include "media/sound-decoder.h"

#include <math.h>

/* The finest buckets are 2 ms long, or in a sound of over an hour as long as keeps them within 9 MB. */
#define FINEST 0.002
#define MOST_BUCKETS 1800000

/* Each tier has a bucket for every 2 ^ SHIFT of the one below. */
#define SHIFT 3
#define N_TIERS 7

#define SECONDS_AT_A_TIME 0.5

typedef struct
{
  guint16 peak, rms;
} Bucket;

struct AnimPeaks
{
  char *path;
  double origin, bucket_seconds;
  int n_buckets;
  int n_read; /* atomic; no bucket that ends by here changes again */
  Bucket *tiers[N_TIERS];
  AnimSoundDecoder *decoder;
};

AnimPeaks *
anim_peaks_new (const char *path, double origin, double seconds)
{
  AnimPeaks *peaks = g_atomic_rc_box_new0 (AnimPeaks);

  *peaks = (AnimPeaks){ g_strdup (path), origin, fmax (FINEST, seconds / MOST_BUCKETS) };
  peaks->n_buckets = (int) ceil (seconds / peaks->bucket_seconds);
  for (int tier = 0; tier < N_TIERS; tier++)
    peaks->tiers[tier] = g_new0 (Bucket, peaks->n_buckets >> (SHIFT * tier));
  return peaks;
}

AnimPeaks *
anim_peaks_ref (AnimPeaks *peaks)
{
  return g_atomic_rc_box_acquire (peaks);
}

static void
peaks_clear (void *data)
{
  AnimPeaks *peaks = data;

  for (int tier = 0; tier < N_TIERS; tier++)
    g_free (peaks->tiers[tier]);
  g_clear_pointer (&peaks->decoder, anim_sound_decoder_free);
  g_free (peaks->path);
}

void
anim_peaks_unref (AnimPeaks *peaks)
{
  g_atomic_rc_box_release_full (peaks, peaks_clear);
}

/* The buckets from first up to end, taken in the largest that fit. */
static Bucket
combine (const AnimPeaks *peaks, int first, int end, int n_tiers)
{
  guint16 peak = 0;
  double power = 0;

  for (int at = first, size; at < end; at += size)
    {
      int tier = 0;

      for (size = 1; tier + 1 < n_tiers && at % (size << SHIFT) == 0 && at + (size << SHIFT) <= end; tier++)
        size <<= SHIFT;

      Bucket bucket = peaks->tiers[tier][at / size];

      peak = MAX (peak, bucket.peak);
      power += (double) bucket.rms * bucket.rms * size;
    }
  return (Bucket){ peak, first < end ? (guint16) lround (sqrt (power / (end - first))) : 0 };
}

static void
add_bucket (AnimPeaks *peaks, int index, const float *samples, gint64 count)
{
  float peak = 0;
  float power = 0;

  for (gint64 i = 0; i < count; i++)
    {
      peak = MAX (peak, fabsf (samples[i]));
      power += samples[i] * samples[i];
    }
  peaks->tiers[0][index] =
      (Bucket){ (guint16) lroundf (fminf (peak, 1) * G_MAXUINT16),
                (guint16) lroundf (fminf (sqrtf (power / (float) count), 1) * G_MAXUINT16) };
  for (int tier = 1, size = 1 << SHIFT; tier < N_TIERS && (index + 1) % size == 0; tier++, size <<= SHIFT)
    peaks->tiers[tier][index / size] = combine (peaks, index + 1 - size, index + 1, tier);
}

static gint64
sample_of (AnimPeaks *peaks, int bucket)
{
  return llround (bucket * peaks->bucket_seconds * anim_sound_decoder_get_rate (peaks->decoder));
}

static gboolean
read_buckets (AnimPeaks *peaks, int first, int end)
{
  gint64 start = sample_of (peaks, first);
  gint64 count = sample_of (peaks, end) - start;
  g_autofree float *pairs = g_new (float, 2 * count);

  if (!anim_sound_decoder_read (peaks->decoder, start, (int) count, pairs, NULL))
    return FALSE;
  for (int i = first; i < end; i++)
    add_bucket (peaks, i, pairs + 2 * (sample_of (peaks, i) - start),
                2 * (sample_of (peaks, i + 1) - sample_of (peaks, i)));
  return TRUE;
}

gboolean
anim_peaks_extend (AnimPeaks *peaks)
{
  int first = g_atomic_int_get (&peaks->n_read);
  int end = MIN (first + (int) (SECONDS_AT_A_TIME / peaks->bucket_seconds), peaks->n_buckets);

  if (!peaks->decoder && first < end)
    peaks->decoder = anim_sound_decoder_new (peaks->path, peaks->origin, NULL, NULL);
  if (!peaks->decoder || !read_buckets (peaks, first, end))
    end = peaks->n_buckets;
  g_atomic_int_set (&peaks->n_read, end);
  if (end == peaks->n_buckets)
    g_clear_pointer (&peaks->decoder, anim_sound_decoder_free);
  return end < peaks->n_buckets;
}

double
anim_peaks_get_unread (AnimPeaks *peaks)
{
  return (peaks->n_buckets - g_atomic_int_get (&peaks->n_read)) * peaks->bucket_seconds;
}

AnimLevel
anim_peaks_measure (AnimPeaks *peaks, double from, double to)
{
  double n_read = g_atomic_int_get (&peaks->n_read);
  Bucket bucket = combine (peaks, (int) fmin (fmax (floor (from / peaks->bucket_seconds), 0), n_read),
                           (int) fmin (fmax (ceil (to / peaks->bucket_seconds), 0), n_read), N_TIERS);

  return (AnimLevel){ (float) bucket.peak / G_MAXUINT16, (float) bucket.rms / G_MAXUINT16 };
}

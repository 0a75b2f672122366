#include "media/sound-decoder.h"
#include "media/sound-peaks.h"
#include "support-sound.h"

#define SECONDS 14

/* Two rising tones, so that no stretch is like another, with bursts that make codecs change their block size.
 */
#define SWEEPS "0.4*sin(2*PI*(200+30*t)*t)*(1-0.5*gt(mod(t,0.7),0.6))|0.3*sin(2*PI*(900+20*t)*t)"

typedef struct
{
  const char *name, *arguments;
  int rate;
  double loss;    /* the most that the codec may change, as a root mean square */
  double padding; /* seconds that the file has no way to mark as such */
} Format;

static const Format formats[] = {
  { "8-bit.wav", "-c:a pcm_u8", 11025, 0.01 },
  { "24-bit.wav", "-c:a pcm_s24le", 96000, 1e-6 },
  { "adpcm.wav", "-c:a adpcm_ima_wav", 22050, 0.02, 0.05 },
  { "a.aiff", "", 44100, 1e-4 },
  { "a.flac", "", 44100, 1e-4 },
  { "constant.mp3", "-b:a 128k", 44100, 0.02 },
  { "variable.mp3", "-q:a 4", 48000, 0.02 },
  { "vorbis.ogg", "-c:a libvorbis -q:a 6", 44100, 0.02 },
  { "a.opus", "-b:a 128k", 48000, 0.02 },
  { "aac.m4a", "-b:a 192k", 44100, 0.02 },
  { "flac.mka", "-c:a flac", 44100, 1e-4 },
  { "opus.webm", "-b:a 128k", 48000, 0.02 },
};

static float *
read_pairs (AnimSoundDecoder *decoder, gint64 first, int count)
{
  float *pairs = g_new (float, 2 * (gsize) count);

  g_assert_true (anim_sound_decoder_read (decoder, first, count, pairs, NULL));
  return pairs;
}

static double
measure_apart (const float *a, const float *b, int count)
{
  double sum = 0;

  for (int i = 0; i < 2 * count; i++)
    sum += pow (a[i] - b[i], 2);
  return sqrt (sum / (2 * count));
}

/* An error of one sample puts these tones 0.03 or more apart. */
static void
check_seeks (const char *path, double origin, const float *whole, int count)
{
  for (int again = 0; again < 2; again++)
    {
      g_autoptr (AnimSoundDecoder) decoder = anim_sound_decoder_new (path, origin, NULL, NULL);

      for (int i = 0; i < 12; i++)
        {
          gint64 first = (gint64) (count - 5000) * (again ? 11 - i : (i * 7 + 10) % 12) / 11;
          g_autofree float *part = read_pairs (decoder, first, 5000);

          g_assert_cmpfloat (measure_apart (part, whole + 2 * first, 5000), <, 0.002);
        }
    }
}

static void
test_format (const void *data)
{
  const Format *format = data;
  int count = SECONDS * format->rate;
  g_autofree char *master = test_sound_new ("master.wav", SWEEPS, format->rate, SECONDS);
  g_autofree char *path = test_ffmpeg (format->name, "-i '%s' %s", master, format->arguments);
  g_autofree char *second_name = g_strconcat ("unread-", format->name, NULL);
  g_autofree char *unread = test_ffmpeg (second_name, "-i '%s' %s", master, format->arguments);
  double origin;
  double seconds;

  g_assert_true (anim_sound_measure (path, &origin, &seconds, NULL));
  g_assert_cmpfloat_with_epsilon (seconds, SECONDS, 0.002 + format->padding);

  g_autoptr (AnimSoundDecoder) plain = anim_sound_decoder_new (master, 0, NULL, NULL);
  g_autoptr (AnimSoundDecoder) decoder = anim_sound_decoder_new (path, origin, NULL, NULL);
  g_autofree float *expected = read_pairs (plain, 0, count);
  g_autofree float *whole = read_pairs (decoder, 0, count);

  g_assert_cmpint (anim_sound_decoder_get_rate (decoder), ==, format->rate);
  g_assert_cmpfloat (measure_apart (whole, expected, count), <, format->loss);
  check_seeks (unread, origin, whole, count);
}

/* Its length is guessed from its first, silent, frames unless it is read through. */
static void
test_mp3_without_header (void)
{
  g_autofree char *master = test_sound_new ("master.wav", "gt(t,5)*(random(0)-0.5)", 44100, SECONDS);
  g_autofree char *path = test_ffmpeg ("bare.mp3", "-i '%s' -q:a 2 -write_xing 0", master);
  g_autoptr (AnimSoundDecoder) decoder = anim_sound_decoder_new (path, 0, NULL, NULL);
  g_autofree float *whole = read_pairs (decoder, 0, SECONDS * 44100);
  double origin;
  double seconds;

  g_assert_true (anim_sound_measure (path, &origin, &seconds, NULL));
  g_assert_cmpfloat_with_epsilon (seconds, SECONDS, 0.06);
  check_seeks (path, 0, whole, SECONDS * 44100);
}

static double
find_onset (const float *pairs, int from, int rate)
{
  while (fabsf (pairs[2 * (gsize) from]) < 0.25)
    from++;
  return (double) from / rate;
}

/* The sound starts half a second after the picture, and two seconds of it are lost in the middle. */
static void
test_video (const void *name)
{
  g_autofree char *master =
      test_sound_new ("master.wav", "0.6*cos(3000*t)*lt(mod(t,4),1)*gt(t,1)", 48000, SECONDS);
  g_autofree char *path = test_ffmpeg (name,
                                       "-f lavfi -i color=s=32x32:r=25:d=%d -itsoffset 0.5 -i '%s' -c:v mpeg4 "
                                       "-af \"aselect='not(between(t,6,8))'\" -c:a aac -output_ts_offset 10",
                                       SECONDS, master);
  AnimMediaFacts facts;

  g_assert_true (anim_media_probe (path, &facts, NULL));

  g_autoptr (AnimSoundDecoder) decoder = anim_sound_decoder_new (path, facts.origin, NULL, NULL);
  g_autofree float *whole = read_pairs (decoder, 0, SECONDS * 48000);

  g_assert_cmpfloat_with_epsilon (find_onset (whole, 0, 48000), 4.5, 0.002);
  g_assert_cmpfloat_with_epsilon (find_onset (whole, 10 * 48000, 48000), 12.5, 0.002);
  check_seeks (path, facts.origin, whole, SECONDS * 48000);
}

static void
check_levels (const char *expressions, double left, double right)
{
  g_autofree char *path = test_sound_new ("levels.wav", expressions, 8000, 0.1);
  g_autoptr (AnimSoundDecoder) decoder = anim_sound_decoder_new (path, 0, NULL, NULL);
  g_autofree float *pairs = read_pairs (decoder, -1, 802);

  g_assert_cmpfloat (pairs[0], ==, 0);
  g_assert_cmpfloat_with_epsilon (pairs[2], left, 1e-4);
  g_assert_cmpfloat_with_epsilon (pairs[1601], right, 1e-4);
  g_assert_cmpfloat (pairs[1602], ==, 0);
}

static void
test_channels (void)
{
  check_levels ("0.5", 0.5, 0.5);
  check_levels ("0.5|-0.25", 0.5, -0.25);
  check_levels ("0.1|0|0.5|0|0|0", 0.1 + 0.5 / G_SQRT2, 0.5 / G_SQRT2);
  check_levels ("0|0|0|0|0|0|0|0|0.6", 0.2, 0.2);
  check_levels ("0/0|1e30", 0, 0);
}

static void
check_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_path_get_basename (path);

  g_assert_null (anim_sound_decoder_new (path, 0, NULL, &error));
  g_assert_nonnull (strstr (error->message, name));
  g_assert_nonnull (strstr (error->message, cause));
}

static void
test_bad_files (void)
{
  g_autofree char *missing = test_path_new ("missing.wav");
  g_autofree char *mute = test_ffmpeg ("mute.mkv", "-f lavfi -i color=s=32x32:d=0.2 -c:v mpeg4");
  g_autofree char *slow = test_sound_new ("slow.wav", "0", 100, 1);

  check_refused (missing, "No such file");
  check_refused (mute, "no sound");
  check_refused (slow, "100 samples a second");
  g_assert_true (g_file_set_contents (slow, "Just some text", -1, NULL));
  check_refused (slow, "Pegbar can read");
}

/* What follows a damaged stretch stays in its place, and a file cut short ends in silence. */
static void
test_damage (void)
{
  g_autofree char *master = test_sound_new ("master.wav", SWEEPS, 44100, 6);
  g_autofree char *path = test_ffmpeg ("damaged.flac", "-i '%s'", master);
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  memset (bytes + size / 4, 0x55, size / 20);
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size * 9 / 10, NULL));

  g_autoptr (AnimSoundDecoder) plain = anim_sound_decoder_new (master, 0, NULL, NULL);
  g_autoptr (AnimSoundDecoder) decoder = anim_sound_decoder_new (path, 0, NULL, NULL);
  g_autofree float *expected = read_pairs (plain, 0, 6 * 44100);
  g_autofree float *whole = read_pairs (decoder, 0, 6 * 44100);

  g_assert_cmpfloat (measure_apart (whole + 300000, expected + 300000, 44100), <, 1e-4);
  g_assert_cmpfloat (whole[2 * 6 * 44100 - 1], ==, 0);
}

/* A tone, with one loud sample in it. */
static void
test_peaks (void)
{
  g_autofree char *path = test_sound_new ("a.wav", "if(eq(n,70001),-0.9,0.2*sin(2*PI*500*t))", 8000, 20);
  g_autoptr (AnimPeaks) peaks = anim_peaks_new (path, 0, 20);
  g_autoptr (AnimPeaks) missing = anim_peaks_new ("/no/such/sound.wav", 0, 20);

  g_assert_true (anim_peaks_extend (peaks));
  g_assert_cmpfloat_with_epsilon (anim_peaks_measure (peaks, 0, INFINITY).peak, 0.2, 1e-3);
  g_assert_cmpfloat (anim_peaks_measure (peaks, 10, 11).peak, ==, 0);
  while (anim_peaks_extend (peaks))
    ;
  for (int i = 1; i < 15; i++)
    {
      double reach = 0.001 * (1 << i);

      g_assert_cmpfloat_with_epsilon (anim_peaks_measure (peaks, 8.75 - reach, 8.75 + reach).peak, 0.9, 1e-3);
      g_assert_cmpfloat_with_epsilon (anim_peaks_measure (peaks, 8.74 - reach, 8.745).peak, 0.2, 1e-3);
      g_assert_cmpfloat_with_epsilon (anim_peaks_measure (peaks, 8.755, 8.76 + reach).rms, 0.2 / G_SQRT2, 1e-3);
    }
  g_assert_false (anim_peaks_extend (missing));
  g_assert_cmpfloat (anim_peaks_get_unread (missing), ==, 0);
  g_assert_cmpfloat (anim_peaks_measure (missing, 0, 20).peak, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *name = g_strconcat ("/sound/format/", formats[i].name, NULL);

      g_test_add_data_func (name, &formats[i], test_format);
    }
  g_test_add_func ("/sound/mp3-without-header", test_mp3_without_header);
  g_test_add_data_func ("/sound/video/mp4", "late.mp4", test_video);
  g_test_add_data_func ("/sound/video/mkv", "late.mkv", test_video);
  g_test_add_data_func ("/sound/video/ts", "late.ts", test_video);
  g_test_add_func ("/sound/channels", test_channels);
  g_test_add_func ("/sound/bad-files", test_bad_files);
  g_test_add_func ("/sound/damage", test_damage);
  g_test_add_func ("/sound/peaks", test_peaks);
  return g_test_run ();
}

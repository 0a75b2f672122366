#include "media/picture-decoder.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "media/frame-pixels.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <libavcodec/avcodec.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

#define HEAD_BYTES 16
#define MERGED_PICTURE "mergedimage.png"

/* FFmpeg refuses not much more. */
#define MOST_MEGAPIXELS 250

const char *const anim_picture_extensions[] = { "png", "jpg", "jpeg", "tif", "tiff", "webp", "bmp",
                                                "gif", "tga", "psd",  "kra", "ora",  NULL };

typedef struct
{
  int fd;
  AVPacket *packet;
  AVCodecContext *codec;
  AVFrame *frame;
} Decoding;

static void
decoding_clear (Decoding *job)
{
  if (job->fd >= 0)
    close (job->fd);
  av_packet_free (&job->packet);
  avcodec_free_context (&job->codec);
  av_frame_free (&job->frame);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Decoding, decoding_clear)

/* A Targa file has no mark at its start. */
static enum AVCodecID
recognise (const char *path, const char *head)
{
  static const struct
  {
    const char *mark;
    int at;
    enum AVCodecID codec;
  } formats[] = {
    { "\x89PNG", 0, AV_CODEC_ID_PNG }, { "\xff\xd8\xff", 0, AV_CODEC_ID_MJPEG }, { "II*", 0, AV_CODEC_ID_TIFF },
    { "MM", 0, AV_CODEC_ID_TIFF },     { "WEBP", 8, AV_CODEC_ID_WEBP },          { "BM", 0, AV_CODEC_ID_BMP },
    { "GIF8", 0, AV_CODEC_ID_GIF },    { "8BPS", 0, AV_CODEC_ID_PSD },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (memcmp (head + formats[i].at, formats[i].mark, strlen (formats[i].mark)) == 0)
      return formats[i].codec;
  return anim_path_has_extension (path, "tga") ? AV_CODEC_ID_TARGA : AV_CODEC_ID_NONE;
}

static gboolean
read_bytes (int fd, guint8 *bytes, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      ssize_t got = pread (fd, bytes + done, size - done, (off_t) done);

      if (got <= 0)
        return anim_fail (error, ANIM_ERROR_IO, "%s",
                          got < 0 ? g_strerror (errno) : _ ("The file changed while it was read"));
      done += (gsize) got;
    }
  return TRUE;
}

static gboolean
refuse_format (GError **error)
{
  return anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                    _ ("This is not a PNG, JPEG, TIFF, WebP or other picture that Pegbar can link"));
}

/* FFmpeg pads it with zeros, further than any mark reaches. */
static gboolean
make_room (Decoding *job, guint64 size, GError **error)
{
  if (size > ANIM_MAX_ENTRY_BYTES || av_new_packet (job->packet, (int) size) < 0)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("A linked file can be at most %d MB"),
                      (int) (ANIM_MAX_ENTRY_BYTES >> 20));
  return TRUE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (zip_file_t, zip_fclose)

/* Krita and OpenRaster documents hold a picture of all their layers. */
static gboolean
load_merged (Decoding *job, GError **error)
{
  g_autoptr (zip_t) zip = zip_fdopen (job->fd, 0, NULL);
  g_autoptr (zip_file_t) entry = zip ? zip_fopen (zip, MERGED_PICTURE, 0) : NULL;
  zip_stat_t status;

  if (zip)
    job->fd = -1;
  if (!entry || zip_stat (zip, MERGED_PICTURE, 0, &status) != 0)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                      _ ("This document is damaged, or holds no merged picture"));
  if (!make_room (job, status.size, error))
    return FALSE;
  return zip_fread (entry, job->packet->data, status.size) == (zip_int64_t) status.size
         || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("This document is damaged, or holds no merged picture"));
}

/* Opens without blocking, so that a pipe is refused and not waited for. */
static gboolean
load (Decoding *job, const char *path, GError **error)
{
  char head[HEAD_BYTES] = { 0 };
  struct stat status;

  job->fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
  if (job->fd < 0 || fstat (job->fd, &status) != 0)
    return anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));
  if (!S_ISREG (status.st_mode))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is a folder or a device, not a picture"));
  if (!read_bytes (job->fd, (guint8 *) head, MIN (sizeof head, (gsize) status.st_size), error))
    return FALSE;
  if (head[0] == 'P' && head[1] == 'K')
    return load_merged (job, error);
  if (recognise (path, head) == AV_CODEC_ID_NONE)
    return refuse_format (error);
  return make_room (job, (guint64) status.st_size, error)
         && read_bytes (job->fd, job->packet->data, (gsize) job->packet->size, error);
}

AnimPictureSort
anim_picture_sniff (const char *path)
{
  g_auto (Decoding) job = { open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY) };
  char head[HEAD_BYTES] = { 0 };

  if (job.fd < 0 || pread (job.fd, head, sizeof head, 0) < 0)
    return ANIM_PICTURE_NONE;

  enum AVCodecID codec = recognise (path, head);

  if (codec == AV_CODEC_ID_GIF || codec == AV_CODEC_ID_PNG)
    return ANIM_PICTURE_MAY_MOVE;
  return codec != AV_CODEC_ID_NONE || g_str_has_prefix (head, "PK") ? ANIM_PICTURE_STILL : ANIM_PICTURE_NONE;
}

static gboolean
decode (Decoding *job, const char *path, GError **error)
{
  const AVCodec *decoder =
      job->packet->size > 0 ? avcodec_find_decoder (recognise (path, (const char *) job->packet->data)) : NULL;

  if (!decoder)
    return refuse_format (error);

  AVCodecContext *codec = job->codec = avcodec_alloc_context3 (decoder);

  av_log_set_level (AV_LOG_QUIET);
  codec->thread_count = 1;
  codec->max_pixels = (gint64) MOST_MEGAPIXELS * 1000000;
  /* Half a picture is not to pass for a whole one. The strict TIFF decoder also refuses any tag it does not
   * know. */
  codec->err_recognition = codec->codec_id == AV_CODEC_ID_TIFF ? 0 : AV_EF_CRCCHECK | AV_EF_EXPLODE;
  job->packet->flags = AV_PKT_FLAG_KEY;
  if (avcodec_open2 (codec, NULL, NULL) < 0 || avcodec_send_packet (codec, job->packet) < 0
      || avcodec_send_packet (codec, NULL) < 0 || avcodec_receive_frame (codec, job->frame) < 0)
    return anim_fail (error, ANIM_ERROR_DAMAGED,
                      _ ("The picture is damaged, of an unsupported variety, or over %d million pixels"),
                      MOST_MEGAPIXELS);
  return TRUE;
}

static AnimSurface *
read_picture (Decoding *job, const char *path, AnimProfile *profile, AnimPictureSize *out_size, GError **error)
{
  if (!decode (job, path, error))
    return NULL;

  AnimPictureTags tags = anim_picture_tags_read (job->packet->data, (gsize) job->packet->size);
  gboolean swaps = anim_orientation_swaps_sides (tags.orientation);

  *out_size = (AnimPictureSize){ swaps ? job->frame->height : job->frame->width,
                                 swaps ? job->frame->width : job->frame->height, tags.pixels_per_inch };

  g_autoptr (AnimFramePixels) pixels =
      anim_frame_pixels_new (job->frame, tags, (AnimRect){ 0 }, profile, error);

  return pixels ? anim_frame_pixels_to_surface (pixels, error) : NULL;
}

AnimSurface *
anim_picture_read (const char *path, AnimProfile *profile, AnimPictureSize *out_size, GError **error)
{
  g_auto (Decoding) job = { -1, av_packet_alloc (), NULL, av_frame_alloc () };
  AnimSurface *surface = load (&job, path, error) ? read_picture (&job, path, profile, out_size, error) : NULL;

  if (!surface)
    anim_error_name_file (error, path);
  return surface;
}

AnimSurface *
anim_picture_decode (GBytes *bytes, const char *name, AnimProfile *profile, AnimPictureSize *out_size,
                     GError **error)
{
  g_auto (Decoding) job = { -1, av_packet_alloc (), NULL, av_frame_alloc () };

  if (!make_room (&job, g_bytes_get_size (bytes), error))
    return NULL;
  if (job.packet->size > 0)
    memcpy (job.packet->data, g_bytes_get_data (bytes, NULL), (gsize) job.packet->size);
  return read_picture (&job, name, profile, out_size, error);
}

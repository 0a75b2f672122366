#include "media/container.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <libavutil/avstring.h>
#include <sys/stat.h>
#include <unistd.h>

#define BUFFER_BYTES (64 << 10)

/* Each of a decoder's threads holds a picture of its own. */
#define MOST_DECODING_THREADS 8

/* Formats that hold their own pictures and sound. Those that list other files are not among them. */
#define READABLE_FORMATS                                                                                       \
  "mov,matroska,avi,mpegts,mpeg,flv,asf,mxf,dv,nut,ivf,yuv4mpegpipe,h264,hevc,m4v,mpegvideo,gif,apng,"         \
  "ogg,wav,w64,aiff,caf,au,flac,mp3,aac,ac3,eac3,wv"

typedef struct
{
  int fd;
  gint64 position, size;
} File;

static int
read_bytes (void *data, guint8 *bytes, int count)
{
  File *file = data;
  ssize_t got = pread (file->fd, bytes, (gsize) count, file->position);

  if (got <= 0)
    return got < 0 ? AVERROR (errno) : AVERROR_EOF;
  file->position += got;
  return (int) got;
}

static gint64
seek_to (void *data, gint64 offset, int whence)
{
  File *file = data;

  if (whence & AVSEEK_SIZE)
    return file->size;
  whence &= ~AVSEEK_FORCE;
  if (whence != SEEK_SET)
    offset = av_sat_add64 (offset, whence == SEEK_END ? file->size : file->position);
  if (offset < 0)
    return AVERROR (EINVAL);
  file->position = offset;
  return offset;
}

static int
refuse_to_open (AVFormatContext *container, AVIOContext **out_io, const char *name, int flags,
                AVDictionary **options)
{
  return AVERROR (EPERM);
}

static void
io_free (AVIOContext *io)
{
  File *file = io->opaque;

  close (file->fd);
  g_free (file);
  av_free (io->buffer);
  avio_context_free (&io);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVIOContext, io_free)

/* Opens without blocking, so that a pipe is refused and not waited for. */
static AVIOContext *
io_new (const char *path, GError **error)
{
  struct stat status;
  File file = { open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY) };

  if (file.fd < 0 || fstat (file.fd, &status) != 0)
    anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));
  else if (!S_ISREG (status.st_mode))
    anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is a folder or a device, not a video or a sound"));
  else
    {
      file.size = status.st_size;
      return avio_alloc_context (av_malloc (BUFFER_BYTES), BUFFER_BYTES, FALSE, g_memdup2 (&file, sizeof file),
                                 read_bytes, NULL, seek_to);
    }
  if (file.fd >= 0)
    close (file.fd);
  return NULL;
}

static gboolean
is_readable (const AVInputFormat *format)
{
  g_autofree char *name = g_strndup (format->name, strcspn (format->name, ","));

  return av_match_name (name, READABLE_FORMATS) > 0;
}

/* A WAV is taken at its word. FFmpeg 9 would take a steady tone in one for the even packets of a broadcast. */
static const AVInputFormat *
find_format (AVIOContext *io)
{
  const File *file = io->opaque;
  const AVInputFormat *format = NULL;
  char head[12] = { 0 };

  if (pread (file->fd, head, sizeof head, 0) > 0 && memcmp (head, "RIFF", 4) == 0
      && memcmp (head + 8, "WAVE", 4) == 0)
    return av_find_input_format ("wav");
  return av_probe_input_buffer2 (io, &format, "", NULL, 0, 0) >= 0 && is_readable (format) ? format : NULL;
}

static AVFormatContext *
open_container (const char *path, gboolean trusts_header, GError **error)
{
  g_autoptr (AVIOContext) io = io_new (path, error);

  av_log_set_level (AV_LOG_QUIET);
  if (!io)
    return NULL;

  const AVInputFormat *format = find_format (io);

  if (!format)
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                 _ ("This is not a document, picture, video or sound that Pegbar can read"));
      return NULL;
    }

  AVFormatContext *opened = avformat_alloc_context ();

  opened->pb = io;
  opened->io_open = refuse_to_open;
  opened->protocol_whitelist = av_strdup ("none");
  if (avformat_open_input (&opened, "", format, NULL) < 0
      || (!(trusts_header && g_str_has_prefix (format->name, "mov,"))
          && avformat_find_stream_info (opened, NULL) < 0))
    {
      avformat_close_input (&opened);
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is damaged or cut short"));
      return NULL;
    }
  opened->opaque = g_steal_pointer (&io);
  return opened;
}

AVFormatContext *
anim_container_open (const char *path, GError **error)
{
  return open_container (path, FALSE, error);
}

AVFormatContext *
anim_container_open_to_decode (const char *path, GError **error)
{
  return open_container (path, TRUE, error);
}

void
anim_container_close (AVFormatContext *container)
{
  AVIOContext *io = container->opaque;

  avformat_close_input (&container);
  io_free (io);
}

AVStream *
anim_container_find_stream (AVFormatContext *container, enum AVMediaType type)
{
  AVStream *found = NULL;

  for (guint i = 0; i < container->nb_streams; i++)
    {
      AVStream *stream = container->streams[i];

      if (stream->codecpar->codec_type != type || stream->disposition & AV_DISPOSITION_ATTACHED_PIC)
        continue;
      if (!found || stream->disposition & ~found->disposition & AV_DISPOSITION_DEFAULT)
        found = stream;
    }
  return found;
}

void
anim_container_choose_stream (AVFormatContext *container, AVStream *stream)
{
  for (guint i = 0; i < container->nb_streams; i++)
    container->streams[i]->discard = container->streams[i] == stream ? AVDISCARD_DEFAULT : AVDISCARD_ALL;
}

/* FFmpeg's own VP8 and VP9 decoders drop WebM's alpha. */
static const AVCodec *
find_decoder (AVStream *stream)
{
  const AVDictionaryEntry *alpha = av_dict_get (stream->metadata, "alpha_mode", NULL, 0);
  enum AVCodecID id = stream->codecpar->codec_id;
  const AVCodec *decoder = NULL;

  if (alpha && g_str_equal (alpha->value, "1") && (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9))
    decoder = avcodec_find_decoder_by_name (id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
  return decoder ? decoder : avcodec_find_decoder (id);
}

AVCodecContext *
anim_decoder_new (AVStream *stream, int threads, GError **error)
{
  const AVCodec *codec = find_decoder (stream);
  g_autoptr (AVCodecContext) decoder = codec ? avcodec_alloc_context3 (codec) : NULL;

  if (!decoder)
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This machine has no decoder for “%s”"),
                 avcodec_get_name (stream->codecpar->codec_id));
      return NULL;
    }
  decoder->thread_count = MIN (anim_parallel_threads (threads), MOST_DECODING_THREADS);
  decoder->pkt_timebase = stream->time_base;
  decoder->max_pixels = (gint64) ANIM_MAX_VIDEO * ANIM_MAX_VIDEO;
  if (avcodec_parameters_to_context (decoder, stream->codecpar) < 0 || avcodec_open2 (decoder, codec, NULL) < 0)
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its “%s” stream is damaged, or of an unsupported variety"),
                 codec->name);
      return NULL;
    }
  return g_steal_pointer (&decoder);
}

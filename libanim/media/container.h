/* Private to media/: opens a video or sound file. FFmpeg is given the file's bytes and never its name, and may
 * open nothing else, so a name is never an address or a pattern and playlists are not followed. */
#pragma once

#include <glib.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

/* Errors do not name the file. */
AVFormatContext *anim_container_open (const char *path, GError **error);

/* The same, but where the header is enough to decode by, it spares the trial decoding that finds out the rest.
 */
AVFormatContext *anim_container_open_to_decode (const char *path, GError **error);

void anim_container_close (AVFormatContext *container);

/* Lends the main stream of a type, or gives NULL. Cover art is no video. */
AVStream *anim_container_find_stream (AVFormatContext *container, enum AVMediaType type);

/* Has every other stream skipped. */
void anim_container_choose_stream (AVFormatContext *container, AVStream *stream);

/* An open decoder for a stream. threads is 0 for as many as pay. */
AVCodecContext *anim_decoder_new (AVStream *stream, int threads, GError **error);

static inline void
anim_decoder_free (AVCodecContext *decoder)
{
  avcodec_free_context (&decoder);
}

static inline void
anim_packet_free (AVPacket *packet)
{
  av_packet_free (&packet);
}

static inline void
anim_frame_free (AVFrame *frame)
{
  av_frame_free (&frame);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVFormatContext, anim_container_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVCodecContext, anim_decoder_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVPacket, anim_packet_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVFrame, anim_frame_free)

#include "media/frame-surface.h"

#include "base/error.h"
#include "pixel/surface-edit.h"

#include <glib/gi18n-lib.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

#define SIZE ANIM_TILE_SIZE

typedef struct
{
  const AVFrame *frame; /* grey, RGB or with a palette */
  AnimPictureTags tags;
  AnimRect upright;
  AnimConversion *conversion;
} Reading;

static void
frame_free (AVFrame *frame)
{
  av_frame_free (&frame);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVFrame, frame_free)

/* One channel of a run of pixels, from 0 to ANIM_ONE. */
static void
read_channel (const AVFrame *frame, int channel, int x, int y, int count, guint16 *out)
{
  const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get (frame->format);
  gboolean has_palette = (layout->flags & AV_PIX_FMT_FLAG_PAL) != 0;
  gboolean has_alpha = (layout->flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
  int of_colour = layout->nb_components >= 3 ? channel : 0;
  int component = channel == 3 ? layout->nb_components - 1 : of_colour;
  guint32 most = (1U << layout->comp[component].depth) - 1;
  guint64 scale = (((guint64) ANIM_ONE << 32) + most / 2) / most;

  av_read_image_line (out, (const guint8 **) frame->data, frame->linesize, layout, x, y, component, count,
                      FALSE);
  for (int i = 0; has_palette && i < count; i++)
    out[i] = frame->data[1][4 * out[i] + (channel == 3 ? 3 : 2 - channel)];
  for (int i = 0; frame->format == AV_PIX_FMT_MONOWHITE && i < count; i++)
    out[i] = !out[i];
  for (int i = 0; i < count; i++)
    out[i] = channel == 3 && !has_alpha ? ANIM_ONE : (guint16) ((out[i] * scale + (1U << 31)) >> 32);
}

static void
read_run (const Reading *job, int x, int y, int count, AnimPixel *out)
{
  guint16 channels[4][SIZE];

  for (int c = 0; c < 4; c++)
    read_channel (job->frame, c, x, y, count, channels[c]);
  for (int i = 0; i < count; i++)
    {
      AnimPixel pixel = { channels[0][i], channels[1][i], channels[2][i], ANIM_ONE };

      out[i] = job->tags.premultiplied
                   ? anim_pixel_make_valid ((AnimPixel){ pixel.r, pixel.g, pixel.b, channels[3][i] })
                   : anim_pixel_scale (pixel, channels[3][i]);
    }
}

/* The stored rows are the upright picture's rows or columns, either of which may run backwards. */
static gboolean
read_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Reading *job = data;
  int orientation = job->tags.orientation;
  gboolean swaps = anim_orientation_swaps_sides (orientation);
  gboolean flips_x = swaps ? orientation >= 7 : orientation == 2 || orientation == 3;
  gboolean flips_y = swaps ? orientation == 6 || orientation == 7 : orientation >= 3;
  AnimRect part = anim_rect_intersect (tile, job->upright);
  AnimPixel run[SIZE];

  if (swaps)
    part = (AnimRect){ part.y, part.x, part.height, part.width };
  for (int y = 0; y < part.height; y++)
    {
      read_run (job, flips_x ? job->frame->width - part.x - part.width : part.x,
                flips_y ? job->frame->height - 1 - part.y - y : part.y + y, part.width, run);
      for (int x = 0; x < part.width; x++)
        pixels[swaps ? x * SIZE + y : y * SIZE + x] = run[flips_x ? part.width - 1 - x : x];
    }
  anim_conversion_apply (job->conversion, pixels, ANIM_TILE_PIXELS);
  return TRUE;
}

static AVFrame *
rgb_frame_new (const AVFrame *frame)
{
  gboolean deep = av_pix_fmt_desc_get (frame->format)->comp[0].depth > 8;
  g_autoptr (AVFrame) rgb = av_frame_alloc ();
  const int *matrix = sws_getCoefficients (frame->colorspace);

  rgb->format = deep ? AV_PIX_FMT_RGBA64 : AV_PIX_FMT_RGBA;
  rgb->width = frame->width;
  rgb->height = frame->height;

  struct SwsContext *scaler =
      sws_getContext (frame->width, frame->height, frame->format, rgb->width, rgb->height, rgb->format,
                      SWS_BILINEAR | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT, NULL, NULL, NULL);

  if (scaler)
    sws_setColorspaceDetails (scaler, matrix, frame->color_range == AVCOL_RANGE_JPEG, matrix, TRUE, 0, 1 << 16,
                              1 << 16);

  gboolean done = scaler && av_frame_get_buffer (rgb, 0) >= 0
                  && sws_scale (scaler, (const guint8 *const *) frame->data, frame->linesize, 0, frame->height,
                                rgb->data, rgb->linesize)
                         > 0;

  sws_freeContext (scaler);
  return done ? g_steal_pointer (&rgb) : NULL;
}

/* A profile that is not for RGB or grey describes numbers that the decoder has converted already. */
static AnimConversion *
conversion_new (const AVFrame *frame, AnimProfile *to)
{
  const AVFrameSideData *stored = av_frame_get_side_data (frame, AV_FRAME_DATA_ICC_PROFILE);
  g_autoptr (GBytes) icc = stored ? g_bytes_new (stored->data, stored->size) : NULL;
  g_autoptr (AnimProfile) from = NULL;

  if (icc)
    anim_profile_read (icc, &from, NULL);
  return anim_conversion_new (from, to);
}

AnimSurface *
anim_surface_new_from_frame (const AVFrame *frame, AnimPictureTags tags, AnimProfile *profile, GError **error)
{
  const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get (frame->format);
  gboolean direct = layout->flags & AV_PIX_FMT_FLAG_RGB || layout->nb_components < 3;
  g_autoptr (AVFrame) rgb = direct ? NULL : rgb_frame_new (frame);

  if (layout->flags & (AV_PIX_FMT_FLAG_FLOAT | AV_PIX_FMT_FLAG_BAYER) || layout->comp[0].depth > 16
      || (!direct && !rgb))
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("The pixel format “%s” is not supported"), layout->name);
      return NULL;
    }

  g_autoptr (AnimConversion) conversion = conversion_new (frame, profile);
  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);
  Reading job = { rgb ? rgb : frame, tags, { 0, 0, frame->width, frame->height }, conversion };

  if (anim_orientation_swaps_sides (tags.orientation))
    job.upright = (AnimRect){ 0, 0, frame->height, frame->width };
  return anim_surface_change (empty, job.upright, read_tile, &job, NULL, error);
}

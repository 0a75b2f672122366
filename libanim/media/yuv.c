#include "media/yuv.h"

#include "pixel/pixel.h"

#include <math.h>

#define RUN ANIM_YUV_RUN

gboolean
anim_yuv_can_read (const AVPixFmtDescriptor *layout)
{
  for (int c = 0; c < 3; c++)
    if (layout->comp[c].plane != c || layout->comp[c].shift != 0)
      return FALSE;
  return !(layout->flags & AV_PIX_FMT_FLAG_BE);
}

static void
set_weights (AnimYuv *yuv, enum AVColorSpace space, double gain)
{
  static const struct
  {
    enum AVColorSpace space;
    double red, blue;
  } matrices[] = {
    { AVCOL_SPC_BT709, 0.2126, 0.0722 },     { AVCOL_SPC_FCC, 0.30, 0.11 },
    { AVCOL_SPC_SMPTE240M, 0.212, 0.087 },   { AVCOL_SPC_BT2020_NCL, 0.2627, 0.0593 },
    { AVCOL_SPC_BT2020_CL, 0.2627, 0.0593 },
  };
  double red = 0.299; /* BT.601 */
  double blue = 0.114;

  for (gsize i = 0; i < G_N_ELEMENTS (matrices); i++)
    if (matrices[i].space == space)
      {
        red = matrices[i].red;
        blue = matrices[i].blue;
      }

  double green = 1 - red - blue;
  const double usual[3][2] = { { 0, 2 * (1 - red) },
                               { -2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green },
                               { 2 * (1 - blue), 0 } };
  const double ycgco[3][2] = { { -1, 1 }, { 1, 0 }, { -1, -1 } };

  for (int c = 0; c < 3; c++)
    for (int i = 0; i < 2; i++)
      yuv->weights[c][i] = (float) (gain * (space == AVCOL_SPC_YCGCO ? ycgco : usual)[c][i]);
}

AnimYuv
anim_yuv_describe (const AVFrame *frame)
{
  const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get (frame->format);
  enum AVChromaLocation site = frame->chroma_location;
  gboolean full = frame->color_range == AVCOL_RANGE_JPEG || g_str_has_prefix (layout->name, "yuvj");
  gboolean centred = site == AVCHROMA_LOC_CENTER || site == AVCHROMA_LOC_TOP || site == AVCHROMA_LOC_BOTTOM;
  int depth = layout->comp[0].depth;
  double level = 1 << (depth - 8);
  double most = (1 << depth) - 1;
  AnimYuv yuv = { frame, depth > 8, layout->log2_chroma_w, layout->log2_chroma_h };

  yuv.x_site = centred ? (float) ((1 << yuv.x_shift) - 1) / 2 : 0;
  yuv.y_site =
      site == AVCHROMA_LOC_TOPLEFT || site == AVCHROMA_LOC_TOP ? 0 : (float) ((1 << yuv.y_shift) - 1) / 2;
  yuv.black = full ? 0 : (float) (16 * level);
  yuv.grey = (float) (128 * level);
  yuv.gain = (float) (ANIM_ONE / (full ? most : 219 * level));
  set_weights (&yuv, frame->colorspace, ANIM_ONE / (full ? most : 224 * level));
  return yuv;
}

static inline void
load (const AnimYuv *yuv, int plane, int x, int y, int count, float *restrict out)
{
  const void *row = yuv->frame->data[plane] + (gssize) y * yuv->frame->linesize[plane];

  if (yuv->wide)
    for (int i = 0; i < count; i++)
      out[i] = ((const guint16 *) row)[x + i];
  else
    for (int i = 0; i < count; i++)
      out[i] = ((const guint8 *) row)[x + i];
}

/* Samples from first on, between two rows, less grey. Beyond its edges the plane is as at them. */
static void
load_between_rows (const AnimYuv *yuv, int plane, int first, int y, int count, float *restrict out)
{
  int width = AV_CEIL_RSHIFT (yuv->frame->width, yuv->x_shift);
  int height = AV_CEIL_RSHIFT (yuv->frame->height, yuv->y_shift);
  float place = fmaxf (((float) y - yuv->y_site) / (float) (1 << yuv->y_shift), 0);
  int row = (int) place;
  float weight = place - (float) row;
  int start = MAX (-first, 0);
  int end = MIN (count, width - first);
  float below[RUN + 3];

  load (yuv, plane, first + start, row, end - start, out + start);
  load (yuv, plane, first + start, MIN (row + 1, height - 1), end - start, below + start);
  for (int i = start; i < end; i++)
    out[i] += (below[i] - out[i]) * weight - yuv->grey;
  for (int i = 0; i < start; i++)
    out[i] = out[start];
  for (int i = end; i < count; i++)
    out[i] = out[end - 1];
}

/* Gives the pixels of every chroma sample that the run touches, from the start of the first. */
static void
load_chroma (const AnimYuv *yuv, int plane, int x, int y, int count, float *restrict out)
{
  int first = x >> yuv->x_shift;
  int n_samples = ((x + count - 1) >> yuv->x_shift) - first + 1;
  int span = 1 << yuv->x_shift;
  float samples[RUN + 3] = { 0 };

  load_between_rows (yuv, plane, first - 1, y, n_samples + 2, samples);
  if (span == 2) /* the usual case, in a form that vectorises */
    {
      float back = yuv->x_site / 2;
      float on = (1 - yuv->x_site) / 2;

      for (gsize i = 0; i < (gsize) n_samples; i++)
        {
          out[2 * i] = samples[i + 1] + (samples[i] - samples[i + 1]) * back;
          out[2 * i + 1] = samples[i + 1] + (samples[i + 2] - samples[i + 1]) * on;
        }
      return;
    }
  for (int phase = 0; phase < span; phase++)
    {
      float away = ((float) phase - yuv->x_site) / (float) span;
      const float *other = samples + (away < 0 ? 0 : 2);

      for (int i = 0; i < n_samples; i++)
        out[i * span + phase] = samples[i + 1] + (other[i] - samples[i + 1]) * fabsf (away);
    }
}

void
anim_yuv_read (const AnimYuv *yuv, int x, int y, int count, guint16 out_channels[][ANIM_YUV_RUN])
{
  float luma[RUN];
  float chroma[2][RUN + 8] = { 0 };
  const float *u = chroma[0] + (x & ((1 << yuv->x_shift) - 1));
  const float *v = chroma[1] + (u - chroma[0]);

  load (yuv, 0, x, y, count, luma);
  load_chroma (yuv, 1, x, y, count, chroma[0]);
  load_chroma (yuv, 2, x, y, count, chroma[1]);
  for (int i = 0; i < count; i++)
    luma[i] = (luma[i] - yuv->black) * yuv->gain + 0.5F;
  for (int c = 0; c < 3; c++)
    {
      float of_u = yuv->weights[c][0];
      float of_v = yuv->weights[c][1];

      for (int i = 0; i < count; i++)
        {
          float value = luma[i] + u[i] * of_u + v[i] * of_v;

          value = value > 0 ? value : 0;
          out_channels[c][i] = (guint16) (int) (value < ANIM_ONE ? value : ANIM_ONE);
        }
    }
}

#include "media/video-matrix.h"

#include "pixel/pixel.h"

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
  AnimYuv yuv = { { frame->data[0], frame->data[1], frame->data[2] },
                  { frame->linesize[0], frame->linesize[1], frame->linesize[2] },
                  frame->width,
                  frame->height,
                  depth > 8,
                  layout->log2_chroma_w,
                  layout->log2_chroma_h };

  yuv.x_site = centred ? (float) ((1 << yuv.x_shift) - 1) / 2 : 0;
  yuv.y_site =
      site == AVCHROMA_LOC_TOPLEFT || site == AVCHROMA_LOC_TOP ? 0 : (float) ((1 << yuv.y_shift) - 1) / 2;
  yuv.black = full ? 0 : (float) (16 * level);
  yuv.grey = (float) (128 * level);
  yuv.gain = (float) (ANIM_ONE / (full ? most : 219 * level));
  set_weights (&yuv, frame->colorspace, ANIM_ONE / (full ? most : 224 * level));
  return yuv;
}

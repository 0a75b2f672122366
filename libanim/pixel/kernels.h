/* The inner loops. kernels/ holds their one source, built once for each AnimCpuLevel; all builds give the same
 * bits. Buffers need no alignment and must not overlap. */
#pragma once

#include "base/cpu.h"
#include "base/geometry.h"
#include "pixel/blend.h"

struct AnimPatch;
struct AnimProbe;
struct AnimYuv;

typedef struct
{
  gboolean opaque; /* every alpha is ANIM_ONE */
  gboolean solid;  /* every pixel equals `colour` */
  AnimPixel colour;
} AnimTraits;

typedef struct
{
  void (*over) (AnimPixel *backdrop, const AnimPixel *source, int count, guint16 opacity);
  void (*multiply) (AnimPixel *backdrop, const AnimPixel *source, int count, guint16 opacity);
  void (*blend) (AnimPixel *backdrop, const AnimPixel *source, int count, AnimBlend blend);

  /* a (1 - weight) + b weight */
  void (*mix) (AnimPixel *out, const AnimPixel *a, const AnimPixel *b, int count, guint16 weight);

  /* Moves each colour towards tint's, as far as tint's alpha says, and keeps its own alpha. */
  void (*tint) (AnimPixel *out, const AnimPixel *source, int count, AnimPixel tint);

  AnimTraits (*survey) (const AnimPixel *pixels, int count);

  /* From one plane of straight 8-bit values for each of R, G, B and A. */
  void (*from_planes8) (AnimPixel *out, const guint8 *const planes[4], int count);

  /* To the bytes R, G, B, A with straight alpha; colour is zero where alpha is. */
  void (*to_straight8) (guint32 *out, const AnimPixel *pixels, int count);

  /* To premultiplied 0xAARRGGBB, which Cairo and GDK show as it is. */
  void (*to_display8) (guint32 *out, const AnimPixel *pixels, int count);

  /* a - b, modulo 256 */
  void (*subtract_bytes) (guint8 *out, const guint8 *a, const guint8 *b, int count);

  /* sums += bytes * weight */
  void (*accumulate_bytes) (guint16 *sums, const guint8 *bytes, int count, guint16 weight);

  /* As in sampler.h. The second makes a tile whose rows and columns run along the patch's, step apart. */
  void (*sample) (AnimPixel *out, const struct AnimPatch *patch, int sampling, const struct AnimProbe *probes,
                  int count);
  void (*sample_upright) (AnimPixel *out, const struct AnimPatch *patch, int sampling,
                          const struct AnimProbe *first, AnimPoint step);

  /* Up to ANIM_YUV_RUN opaque pixels of one row. */
  void (*from_yuv) (AnimPixel *out, const struct AnimYuv *yuv, int x, int y, int count);

  /* From the bytes R, G, B and an unused one, to BT.709 of limited range. A chroma sample is made of two
   * columns of the four rows around it, weighted 1, 3, 3, 1. */
  void (*to_luma) (guint8 *out, const guint32 *row, int count);
  void (*to_chroma) (guint8 *out_u, guint8 *out_v, const guint32 *const rows[4], int count);
} AnimKernels;

/* The best ones for this processor. */
const AnimKernels *anim_kernels_get (void);

/* level must not be above anim_cpu_detect (). */
const AnimKernels *anim_kernels_get_for_level (AnimCpuLevel level);

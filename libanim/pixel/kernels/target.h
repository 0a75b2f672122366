/* The build compiles this folder once per target, with ANIM_TARGET naming it and ANIM_VECTOR_BYTES its width.
 */
#pragma once

#include "pixel/kernels.h"

#define ANIM_FOR_TARGET(name) G_PASTE (name##_, ANIM_TARGET)

void ANIM_FOR_TARGET (anim_blend_modes) (AnimPixel *backdrop, const AnimPixel *source, int count,
                                         AnimBlend blend);
void ANIM_FOR_TARGET (anim_sample) (AnimPixel *out, const struct AnimPatch *source, int sampling,
                                    const struct AnimProbe *probes, int count);
void ANIM_FOR_TARGET (anim_sample_upright) (AnimPixel *out, const struct AnimPatch *source, int sampling,
                                            const struct AnimProbe *first, AnimPoint step);
void ANIM_FOR_TARGET (anim_from_yuv) (AnimPixel *out, const struct AnimYuv *yuv, int x, int y, int count);
void ANIM_FOR_TARGET (anim_to_luma) (guint8 *out, const guint32 *row, int count);
void ANIM_FOR_TARGET (anim_to_chroma) (guint8 *out_u, guint8 *out_v, const guint32 *const rows[4], int count);

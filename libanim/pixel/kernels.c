#include "pixel/kernels.h"

extern const AnimKernels anim_kernels_plain, anim_kernels_baseline, anim_kernels_sse41, anim_kernels_avx2;

const AnimKernels *
anim_kernels_get_for_level (AnimCpuLevel level)
{
  static const AnimKernels *const by_level[] = {
    &anim_kernels_plain,
    &anim_kernels_baseline,
#ifdef __x86_64__
    &anim_kernels_sse41,
    &anim_kernels_avx2,
#endif
  };

  g_return_val_if_fail (level < G_N_ELEMENTS (by_level), by_level[0]);
  return by_level[level];
}

const AnimKernels *
anim_kernels_get (void)
{
  static const AnimKernels *chosen;

  if (g_once_init_enter (&chosen))
    g_once_init_leave (&chosen, anim_kernels_get_for_level (anim_cpu_choose ()));
  return chosen;
}

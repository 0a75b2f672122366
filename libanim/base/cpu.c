#include "base/cpu.h"

const char *
anim_cpu_level_name (AnimCpuLevel level)
{
  static const char *const names[] = { "plain", "baseline", "sse4.1", "avx2" };

  return names[level];
}

AnimCpuLevel
anim_cpu_detect (void)
{
#ifdef __x86_64__
  if (__builtin_cpu_supports ("avx2"))
    return ANIM_CPU_AVX2;
  if (__builtin_cpu_supports ("sse4.1"))
    return ANIM_CPU_SSE41;
#endif
  return ANIM_CPU_BASELINE;
}

AnimCpuLevel
anim_cpu_choose (void)
{
  AnimCpuLevel best = anim_cpu_detect ();

  for (AnimCpuLevel level = ANIM_CPU_PLAIN; level < best; level++)
    if (g_strcmp0 (g_getenv ("PEGBAR_CPU"), anim_cpu_level_name (level)) == 0)
      return level;
  return best;
}

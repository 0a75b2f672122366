/* Which vector instructions this processor has. */
#pragma once

#include <glib.h>

typedef enum
{
  ANIM_CPU_PLAIN,    /* none: the loops as written */
  ANIM_CPU_BASELINE, /* what every processor of the architecture has: SSE2, NEON */
  ANIM_CPU_SSE41,
  ANIM_CPU_AVX2,
} AnimCpuLevel;

AnimCpuLevel anim_cpu_detect (void);

/* The detected level, or a lower one if PEGBAR_CPU names it: plain, baseline, sse4.1 or avx2. */
AnimCpuLevel anim_cpu_choose (void);

const char *anim_cpu_level_name (AnimCpuLevel level);

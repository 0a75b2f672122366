/* Steps through a video as the canvas does, as fast as it can, and reports the time that took.
 *
 * usage: bench-video FILE FIRST LAST */
#include "base/parallel.h"
#include "figures.h"
#include "io/format.h"
#include "render/frame-cache.h"

#include <stdlib.h>

#define CACHE_BYTES ((gsize) 64 << 20)

static void
show (AnimFrameCache *cache, AnimDoc *doc, int frame)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, &(AnimPlanOptions){ .to_srgb = TRUE });
  g_autoptr (GError) error = NULL;

  anim_frame_cache_get (cache, plan, anim_parallel_threads (0), &error);
  g_assert_no_error (error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimOpened) opened = argc == 4 ? anim_open (argv[1], &error) : NULL;
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (CACHE_BYTES);

  g_assert_no_error (error);
  if (!opened)
    return EXIT_FAILURE;

  int frame = (int) g_ascii_strtoll (argv[2], NULL, 10);
  int last = (int) g_ascii_strtoll (argv[3], NULL, 10);

  show (cache, opened->doc, frame);

  double start = bench_now ();

  while (frame != last)
    {
      frame += last > frame ? 1 : -1;
      show (cache, opened->doc, frame);
    }
  bench_report (bench_now () - start, "time");
  return EXIT_SUCCESS;
}

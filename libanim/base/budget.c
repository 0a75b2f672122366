#include "base/budget.h"

#include <stdatomic.h>
#include <unistd.h>

#define MIB ((gsize) 1 << 20)

/* Of the usual budget. What they leave is for the program itself and the work at hand. */
#define USUAL_SHARES                                                                                           \
  {                                                                                                            \
    [ANIM_SHARE_TILES] = 512 * MIB, [ANIM_SHARE_PASSING] = 256 * MIB, [ANIM_SHARE_PARCELS] = 384 * MIB,        \
    [ANIM_SHARE_UNDO] = 192 * MIB, [ANIM_SHARE_FRAMES] = 768 * MIB, [ANIM_SHARE_EFFECTS] = 96 * MIB,           \
    [ANIM_SHARE_PICTURES] = 256 * MIB, [ANIM_SHARE_VIDEO] = 320 * MIB,                                         \
  }
#define UNSHARED_MIB 288

static atomic_size_t shares[ANIM_N_SHARES] = USUAL_SHARES;

gsize
anim_budget_get (AnimShare share)
{
  return atomic_load_explicit (&shares[share], memory_order_relaxed);
}

void
anim_budget_set_share (AnimShare share, gsize bytes)
{
  atomic_store_explicit (&shares[share], bytes, memory_order_relaxed);
}

void
anim_budget_set_total (int mebibytes)
{
  static const gsize usual[ANIM_N_SHARES] = USUAL_SHARES;
  double part =
      (double) (MAX (mebibytes, ANIM_LEAST_BUDGET_MIB) - UNSHARED_MIB) / (ANIM_USUAL_BUDGET_MIB - UNSHARED_MIB);

  for (int share = 0; share < ANIM_N_SHARES; share++)
    anim_budget_set_share (share, (gsize) ((double) usual[share] * part));
}

int
anim_budget_suggest_total (void)
{
  gint64 half = (gint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE) / 2 / (gint64) MIB;

  return half > 0 ? (int) CLAMP (half, ANIM_LEAST_BUDGET_MIB, ANIM_USUAL_BUDGET_MIB) : ANIM_USUAL_BUDGET_MIB;
}

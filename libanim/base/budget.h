/* The memory budget, and each cache's share of it. Any thread may call these functions. */
#pragma once

#include <glib.h>

#define ANIM_LEAST_BUDGET_MIB 512
#define ANIM_USUAL_BUDGET_MIB 3072

typedef enum
{
  ANIM_SHARE_TILES,   /* expanded */
  ANIM_SHARE_PASSING, /* expanded tiles that are never compressed */
  ANIM_SHARE_PARCELS, /* compressed tiles; the rest go to disk */
  ANIM_SHARE_UNDO,    /* what undo steps hold beside pixels */
  ANIM_SHARE_FRAMES,
  ANIM_SHARE_EFFECTS,
  ANIM_SHARE_PICTURES,
  ANIM_SHARE_VIDEO,
  ANIM_N_SHARES
} AnimShare;

/* In bytes. */
gsize anim_budget_get (AnimShare share);

/* Caches shrink to these when they are next used. */
void anim_budget_set_total (int mebibytes);
void anim_budget_set_share (AnimShare share, gsize bytes);

/* The usual budget, or half of this computer's memory if that is less. */
int anim_budget_suggest_total (void);

/* A mask that is put away: compressed, as a parcel. */
#pragma once

#include "base/parcel.h"
#include "pixel/mask.h"

AnimParcel *anim_mask_pack (AnimMask *mask);

/* NULL if the disk has failed. */
AnimMask *anim_mask_unpack (AnimParcel *packed);

/* RGB colour spaces, and conversion between them. Wherever a profile or a conversion is taken, NULL is allowed:
 * a NULL profile is sRGB, and a NULL conversion changes nothing. */
#pragma once

#include "pixel/pixel.h"

typedef struct AnimProfile AnimProfile;
typedef struct AnimConversion AnimConversion;

/* Reads an ICC profile. A grey one becomes RGB with sRGB's primaries and the grey's curve. *out_profile is NULL
 * when the profile is sRGB under any name. */
gboolean anim_profile_read (GBytes *icc, AnimProfile **out_profile, GError **error);

AnimProfile *anim_profile_ref (AnimProfile *profile);
void anim_profile_unref (AnimProfile *profile);

GBytes *anim_profile_get_icc (AnimProfile *profile);
AnimConversion *anim_profile_get_conversion_to_srgb (AnimProfile *profile);

AnimColour anim_profile_colour_from_srgb (AnimProfile *profile, AnimColour srgb);
AnimPixel anim_profile_pixel_from_srgb (AnimProfile *profile, AnimColour srgb);
AnimColour anim_profile_colour_to_srgb (AnimProfile *profile, AnimColour colour);

/* Returns NULL when the two spaces are the same. */
AnimConversion *anim_conversion_new (AnimProfile *from, AnimProfile *to);
AnimConversion *anim_conversion_ref (AnimConversion *conversion);
void anim_conversion_unref (AnimConversion *conversion);

guint64 anim_conversion_get_serial (AnimConversion *conversion);

/* Converts in place. Any thread may call it. */
void anim_conversion_apply (AnimConversion *conversion, AnimPixel *pixels, int count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimProfile, anim_profile_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimConversion, anim_conversion_unref)

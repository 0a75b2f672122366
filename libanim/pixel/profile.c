#include "pixel/profile.h"

#include "base/error.h"
#include "base/identity.h"

#include <glib/gi18n-lib.h>
#include <lcms2.h>
#include <math.h>

/* Profiles that agree this closely (of 1) are one space: under half a level of 8-bit colour. */
#define SAME 0.0018

struct AnimProfile
{
  GBytes *icc;
  AnimConversion *to_srgb, *from_srgb;
};

struct AnimConversion
{
  guint64 serial;
  cmsHTRANSFORM transform; /* straight RGB in floats */
  guint16 *curve;          /* ANIM_ONE + 1 entries, when one curve on each channel does the whole conversion */
};

static cmsHPROFILE
open_icc (GBytes *icc)
{
  if (!icc)
    return cmsCreate_sRGBProfile ();
  return cmsOpenProfileFromMem (g_bytes_get_data (icc, NULL), (cmsUInt32Number) g_bytes_get_size (icc));
}

static cmsHTRANSFORM
transform_new (GBytes *from_icc, GBytes *to_icc)
{
  cmsHPROFILE from = open_icc (from_icc);
  cmsHPROFILE to = open_icc (to_icc);
  cmsHTRANSFORM transform = cmsCreateTransform (from, TYPE_RGB_FLT, to, TYPE_RGB_FLT, INTENT_PERCEPTUAL,
                                                cmsFLAGS_NOCACHE | cmsFLAGS_BLACKPOINTCOMPENSATION);

  cmsCloseProfile (from);
  cmsCloseProfile (to);
  return transform;
}

static AnimColour
convert_colour (const AnimConversion *conversion, AnimColour colour)
{
  float rgb[3] = { (float) colour.r, (float) colour.g, (float) colour.b };

  if (conversion)
    cmsDoTransform (conversion->transform, rgb, rgb, 1);
  /* fmin and fmax also rid us of the NaN that a bad profile can give. */
  return (AnimColour){ fmin (fmax (rgb[0], 0), 1), fmin (fmax (rgb[1], 0), 1), fmin (fmax (rgb[2], 0), 1),
                       colour.a };
}

static double
convert_grey (const AnimConversion *conversion, double grey)
{
  return convert_colour (conversion, (AnimColour){ grey, grey, grey, 1 }).g;
}

/* Whether the primaries agree, so that each channel converts as a grey would. The probes stay away from black,
 * where the rounding of a profile's primaries alone is worth more than a level. */
static gboolean
keeps_channels_apart (const AnimConversion *conversion)
{
  const double levels[] = { 0.25, 0.9 };
  const double expected[] = { convert_grey (conversion, levels[0]), convert_grey (conversion, levels[1]) };

  for (int i = 0; i < 8; i++)
    {
      int r = i & 1;
      int g = i >> 1 & 1;
      int b = i >> 2;
      AnimColour out = convert_colour (conversion, (AnimColour){ levels[r], levels[g], levels[b], 1 });

      if (fabs (out.r - expected[r]) > SAME || fabs (out.g - expected[g]) > SAME
          || fabs (out.b - expected[b]) > SAME)
        return FALSE;
    }
  return TRUE;
}

static gboolean
keeps_greys (const AnimConversion *conversion)
{
  for (int level = 0; level <= 255; level += 5)
    if (fabs (convert_grey (conversion, level / 255.0) - level / 255.0) > SAME)
      return FALSE;
  return TRUE;
}

static void
conversion_clear (gpointer data)
{
  AnimConversion *conversion = data;

  g_clear_pointer (&conversion->transform, cmsDeleteTransform);
  g_free (conversion->curve);
}

/* Consumes transform. */
static AnimConversion *
conversion_new (cmsHTRANSFORM transform)
{
  g_autoptr (AnimConversion) conversion = g_atomic_rc_box_new0 (AnimConversion);

  conversion->serial = anim_serial_next ();
  conversion->transform = transform;
  if (!transform)
    return NULL;
  if (!keeps_channels_apart (conversion))
    return g_steal_pointer (&conversion);
  if (keeps_greys (conversion))
    return NULL;
  conversion->curve = g_new (guint16, ANIM_ONE + 1);
  for (guint i = 0; i <= ANIM_ONE; i++)
    conversion->curve[i] = anim_fixed (convert_grey (conversion, (double) i / ANIM_ONE));
  return g_steal_pointer (&conversion);
}

AnimConversion *
anim_conversion_new (AnimProfile *from, AnimProfile *to)
{
  if (!to)
    return anim_conversion_ref (anim_profile_get_conversion_to_srgb (from));
  if (!from)
    return anim_conversion_ref (to->from_srgb);
  return from == to ? NULL : conversion_new (transform_new (from->icc, to->icc));
}

AnimConversion *
anim_conversion_ref (AnimConversion *conversion)
{
  return conversion ? g_atomic_rc_box_acquire (conversion) : NULL;
}

void
anim_conversion_unref (AnimConversion *conversion)
{
  if (conversion)
    g_atomic_rc_box_release_full (conversion, conversion_clear);
}

guint64
anim_conversion_get_serial (AnimConversion *conversion)
{
  return conversion ? conversion->serial : 0;
}

static AnimPixel
convert_pixel (const AnimConversion *conversion, AnimPixel p)
{
  const guint16 *curve = conversion->curve;

  if (!curve)
    return anim_pixel_from_colour (convert_colour (conversion, anim_pixel_to_colour (p)));
  if (p.a == ANIM_ONE)
    return (AnimPixel){ curve[p.r], curve[p.g], curve[p.b], p.a };
  return anim_pixel_scale ((AnimPixel){ curve[p.r * ANIM_ONE / p.a], curve[p.g * ANIM_ONE / p.a],
                                        curve[p.b * ANIM_ONE / p.a], ANIM_ONE },
                           p.a);
}

void
anim_conversion_apply (AnimConversion *conversion, AnimPixel *pixels, int count)
{
  AnimPixel before = ANIM_TRANSPARENT;
  AnimPixel after = ANIM_TRANSPARENT;

  for (int i = 0; conversion && i < count; i++)
    {
      if (pixels[i].a == 0)
        continue;
      if (anim_pixel_bits (pixels[i]) != anim_pixel_bits (before))
        {
          before = pixels[i];
          after = convert_pixel (conversion, before);
        }
      pixels[i] = after;
    }
}

static GBytes *
rgb_icc_from_grey (cmsHPROFILE grey)
{
  static const cmsCIExyY d65 = { 0.3127, 0.3290, 1 };
  static const cmsCIExyYTRIPLE primaries = { { 0.64, 0.33, 1 }, { 0.30, 0.60, 1 }, { 0.15, 0.06, 1 } };
  cmsToneCurve *curve = cmsReadTag (grey, cmsSigGrayTRCTag);
  cmsToneCurve *curves[] = { curve, curve, curve };
  cmsHPROFILE rgb = curve ? cmsCreateRGBProfile (&d65, &primaries, curves) : NULL;
  cmsUInt32Number size = 0;

  if (!rgb)
    return NULL;
  cmsSaveProfileToMem (rgb, NULL, &size);

  gpointer data = g_malloc0 (size);

  cmsSaveProfileToMem (rgb, data, &size);
  cmsCloseProfile (rgb);
  return g_bytes_new_take (data, size);
}

static GBytes *
rgb_icc_new (GBytes *icc)
{
  cmsHPROFILE profile = open_icc (icc);
  GBytes *rgb = NULL;

  if (!profile)
    return NULL;
  if (cmsGetColorSpace (profile) == cmsSigRgbData)
    rgb = g_bytes_ref (icc);
  else if (cmsGetColorSpace (profile) == cmsSigGrayData)
    rgb = rgb_icc_from_grey (profile);
  cmsCloseProfile (profile);
  return rgb;
}

gboolean
anim_profile_read (GBytes *icc, AnimProfile **out_profile, GError **error)
{
  g_autoptr (AnimProfile) profile = g_atomic_rc_box_new0 (AnimProfile);

  profile->icc = rgb_icc_new (icc);

  cmsHTRANSFORM to_srgb = profile->icc ? transform_new (profile->icc, NULL) : NULL;

  *out_profile = NULL;
  if (!to_srgb)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The colour profile is not a usable RGB or grey one"));
  profile->to_srgb = conversion_new (to_srgb);
  if (profile->to_srgb)
    {
      profile->from_srgb = conversion_new (transform_new (NULL, profile->icc));
      *out_profile = g_steal_pointer (&profile);
    }
  return TRUE;
}

static void
profile_clear (gpointer data)
{
  AnimProfile *profile = data;

  g_bytes_unref (profile->icc);
  anim_conversion_unref (profile->to_srgb);
  anim_conversion_unref (profile->from_srgb);
}

AnimProfile *
anim_profile_ref (AnimProfile *profile)
{
  return profile ? g_atomic_rc_box_acquire (profile) : NULL;
}

void
anim_profile_unref (AnimProfile *profile)
{
  if (profile)
    g_atomic_rc_box_release_full (profile, profile_clear);
}

GBytes *
anim_profile_get_icc (AnimProfile *profile)
{
  return profile ? profile->icc : NULL;
}

AnimConversion *
anim_profile_get_conversion_to_srgb (AnimProfile *profile)
{
  return profile ? profile->to_srgb : NULL;
}

AnimColour
anim_profile_colour_from_srgb (AnimProfile *profile, AnimColour srgb)
{
  return convert_colour (profile ? profile->from_srgb : NULL, srgb);
}

AnimPixel
anim_profile_pixel_from_srgb (AnimProfile *profile, AnimColour srgb)
{
  return anim_pixel_from_colour (anim_profile_colour_from_srgb (profile, srgb));
}

AnimColour
anim_profile_colour_to_srgb (AnimProfile *profile, AnimColour colour)
{
  return convert_colour (anim_profile_get_conversion_to_srgb (profile), colour);
}

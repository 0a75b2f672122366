#include "io/palette/colour-converter.h"

#include "pixel/colour.h"

#include <lcms2.h>

struct AnimColourConverter
{
  AnimColourModel model;
  cmsHTRANSFORM
      transform; /* to linear sRGB, where little errors at the edge of the gamut stay little; may be NULL */
  gboolean linear;
};

/* Consumes from. */
static cmsHTRANSFORM
transform_new (AnimColourModel model, cmsHPROFILE from)
{
  static const cmsUInt32Number formats[] = { TYPE_RGB_DBL, TYPE_GRAY_DBL, TYPE_CMYK_DBL, TYPE_Lab_DBL,
                                             TYPE_XYZ_DBL };
  static const cmsCIExyY d65 = { 0.3127, 0.3290, 1 };
  static const cmsCIExyYTRIPLE primaries = { { 0.64, 0.33, 1 }, { 0.30, 0.60, 1 }, { 0.15, 0.06, 1 } };
  cmsToneCurve *straight = cmsBuildGamma (NULL, 1);
  cmsHPROFILE to = cmsCreateRGBProfile (&d65, &primaries, (cmsToneCurve *[]){ straight, straight, straight });
  cmsHTRANSFORM transform =
      cmsCreateTransform (from, formats[model], to, TYPE_RGB_DBL, INTENT_RELATIVE_COLORIMETRIC,
                          model == ANIM_MODEL_CMYK ? cmsFLAGS_BLACKPOINTCOMPENSATION : 0);

  cmsCloseProfile (from);
  cmsCloseProfile (to);
  cmsFreeToneCurve (straight);
  return transform;
}

static AnimColourConverter *
converter_new (AnimColourModel model, cmsHTRANSFORM transform, gboolean linear)
{
  return g_memdup2 (&(AnimColourConverter){ model, transform, linear }, sizeof (AnimColourConverter));
}

AnimColourConverter *
anim_colour_converter_new (AnimColourModel model, GBytes *icc)
{
  cmsHPROFILE from =
      cmsOpenProfileFromMem (g_bytes_get_data (icc, NULL), (cmsUInt32Number) g_bytes_get_size (icc));
  cmsHTRANSFORM transform = from ? transform_new (model, from) : NULL;

  return transform ? converter_new (model, transform, TRUE) : NULL;
}

AnimColourConverter *
anim_colour_converter_new_plain (AnimColourModel model, gboolean linear)
{
  if (model == ANIM_MODEL_LAB)
    return converter_new (model, transform_new (model, cmsCreateLab4Profile (NULL)), TRUE);
  if (model == ANIM_MODEL_XYZ)
    return converter_new (model, transform_new (model, cmsCreateXYZProfile ()), TRUE);
  return converter_new (model, NULL, linear);
}

void
anim_colour_converter_free (AnimColourConverter *converter)
{
  g_clear_pointer (&converter->transform, cmsDeleteTransform);
  g_free (converter);
}

/* What is below 0 is left linear, so that it says how far outside the gamut the colour is. */
static double
encode (double linear)
{
  return linear < 0 ? linear : anim_srgb_from_light (linear);
}

AnimColour
anim_colour_converter_apply (const AnimColourConverter *converter, const double values[4])
{
  gboolean is_ink = converter->model == ANIM_MODEL_CMYK;
  double in[4];
  double rgb[3];

  for (int c = 0; c < 4; c++) /* Little CMS takes inks in percent */
    in[c] = is_ink ? CLAMP (values[c], 0, 1) * 100 : CLAMP (values[c], -1000, 1000);
  for (int c = 0; c < 3; c++)
    rgb[c] = is_ink ? (1 - in[c] / 100) * (1 - in[3] / 100) : in[converter->model == ANIM_MODEL_GREY ? 0 : c];
  if (converter->transform)
    cmsDoTransform (converter->transform, in, rgb, 1);
  for (int c = 0; c < 3 && converter->linear; c++)
    rgb[c] = encode (rgb[c]);
  return (AnimColour){ rgb[0], rgb[1], rgb[2], 1 };
}

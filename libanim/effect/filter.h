/* Filters: what each can be told, and running one on some pixels. Describing a filter does not start GEGL;
 * the first run does, so none may happen on the main thread. */
#pragma once

#include "base/geometry.h"
#include "curve/param.h"
#include "pixel/profile.h"

#define ANIM_MAX_FILTER_PARAMS 5

/* See filter-graph.h. */
typedef struct AnimFilterGraph AnimFilterGraph;

typedef struct
{
  const char *name;                                                /* for scripts and files */
  const char *title;                                               /* untranslated */
  void (*build) (AnimFilterGraph *graph, const AnimValue *values); /* may be NULL */

  /* How far from a pixel its result can be changed. NULL for a filter of tones, which looks at one pixel at a
   * time, in sRGB; the others mix the document's own values, as the compositor does. */
  double (*reach) (const AnimValue *values);

  /* The babl format that its operations work in. Pixels are only labelled as that, never converted, so
   * operations meant for linear light act on the values that people see. */
  const char *format;

  AnimParamSpec params[ANIM_MAX_FILTER_PARAMS]; /* numbers, and colours without alpha */
  guint8 digits[ANIM_MAX_FILTER_PARAMS];        /* after the point, in a dialog */

  /* Works on the source pixels in place before GEGL sees them; may be NULL. */
  void (*prepare) (float *pixels, int width, int height, const AnimValue *values);

  gboolean own_values; /* a filter of tones that works on the document's own values too */
  gboolean is_round;   /* it acts alike in every direction, and its first parameter is its only length */
} AnimFilter;

/* In the order menus list them. Ends with a NULL name. */
extern const AnimFilter anim_filters[];

/* Fails with a list of the names. */
const AnimFilter *anim_filter_find (const char *name, GError **error);
int anim_filter_count_params (const AnimFilter *filter);

/* A filter, and a value within range for each of its parameters. */
typedef struct
{
  const AnimFilter *filter;
  AnimValue values[ANIM_MAX_FILTER_PARAMS];
} AnimFilterSetting;

AnimFilterSetting anim_filter_get_defaults (const AnimFilter *filter);

/* As a GVariant of type (sa{sv}): the name, and a number or a colour such as "#rrggbb" for each parameter.
 * Those left out have their defaults. The second gives a floating reference. */
gboolean anim_filter_setting_parse (GVariant *variant, AnimFilterSetting *out_setting, GError **error);
GVariant *anim_filter_setting_to_variant (const AnimFilterSetting *setting);

/* The pixels on every side of an area that filtering it needs, and by which a drawing can grow. */
int anim_filter_get_margin (const AnimFilterSetting *setting);

/* Gives the pixels of an area of the canvas, row by row, from those of that area grown by the margin. profile
 * is their colour space. Any number of threads may call it at once. */
gboolean anim_filter_run (const AnimFilterSetting *setting, AnimProfile *profile, AnimRect area,
                          const AnimPixel *source, AnimPixel *out_pixels, GError **error);

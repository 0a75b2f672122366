/* Named easings: functions from the time gone (0 to 1) to the distance covered. */
#pragma once

#include <glib.h>

#define ANIM_MAX_EASING_ARGUMENTS 4
/* The easing that is a cubic Bezier from (0, 0) to (1, 1). Its arguments are x1, y1, x2 and y2, as in CSS. */
#define ANIM_CUSTOM_EASING "custom"

/* The end of the segment at which an easing's shape shows. */
typedef enum
{
  ANIM_EASE_IN,
  ANIM_EASE_OUT,
  ANIM_EASE_IN_OUT
} AnimEaseSide;

typedef struct
{
  const char *name;  /* as stored in files */
  const char *title; /* untranslated */
  double (*shape) (double t, const double *arguments);
  AnimEaseSide side;
  int n_arguments;
  double usual_arguments[ANIM_MAX_EASING_ARGUMENTS];
  gboolean is_rare; /* here for the clips of other programs */
} AnimEasing;

/* Ends with a NULL name. */
extern const AnimEasing anim_easings[];

const AnimEasing *anim_easing_find (const char *name);
double anim_easing_apply (const AnimEasing *easing, const double *arguments, double t);

/* The easing that covers the same ground backwards. Changes arguments to suit it. */
const AnimEasing *anim_easing_reverse (const AnimEasing *easing, double *arguments);

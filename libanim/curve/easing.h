/* Named easings: functions from the time gone (0 to 1) to the distance covered. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;  /* as stored in files */
  const char *title; /* untranslated */
  double (*ease) (double t, double argument);
  double usual_argument;
} AnimEasing;

/* Ends with a NULL name. */
extern const AnimEasing anim_easings[];

const AnimEasing *anim_easing_find (const char *name);

#include "curve/easing.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static double
ease_in (double t, double power)
{
  return pow (t, CLAMP (power, 0.01, 100));
}

static double
ease_out (double t, double power)
{
  return 1 - ease_in (1 - t, power);
}

static double
ease_in_out (double t, double power)
{
  return t < 0.5 ? ease_in (2 * t, power) / 2 : 0.5 + ease_out (2 * t - 1, power) / 2;
}

const AnimEasing anim_easings[] = {
  { "in", N_ ("Start Slowly"), ease_in, 2 },
  { "out", N_ ("End Slowly"), ease_out, 2 },
  { "in-out", N_ ("Start and End Slowly"), ease_in_out, 2 },
  { NULL, NULL, NULL, 0 },
};

const AnimEasing *
anim_easing_find (const char *name)
{
  for (const AnimEasing *easing = anim_easings; easing->name; easing++)
    if (g_strcmp0 (easing->name, name) == 0)
      return easing;
  return NULL;
}

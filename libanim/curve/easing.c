#include "curve/easing.h"

#include "curve/bezier.h"

#include <glib/gi18n-lib.h>

/* Each shape is given as it is at the start of a segment. */

static double
power (double t, const double *arguments)
{
  return pow (t, CLAMP (arguments[0], 0.01, 100));
}

static double
sine (double t, const double *unused)
{
  return 1 - cos (t * G_PI_2);
}

/* Pulls back before it goes. The usual argument takes it a tenth of the distance. */
static double
back (double t, const double *arguments)
{
  return t * t * ((arguments[0] + 1) * t - arguments[0]);
}

/* A swing that doubles ten times. The argument counts the swings. */
static double
elastic (double t, const double *arguments)
{
  return (exp2 (10 * t) - 1) / 1023 * cos (2 * G_PI * arguments[0] * (1 - t));
}

/* Backwards, a ball that falls for one unit of time and then bounces three times, each half as long. */
static double
bounce (double t, const double *unused)
{
  double time = (1 - t) * 2.75;
  double top = 0;
  double half = 1;

  while (time > top + half && half > 0.125)
    {
      top += half * 1.5;
      half /= 2;
    }
  return half * half - (time - top) * (time - top);
}

static double
exponential (double t, const double *unused)
{
  return exp2 (10 * t - 10);
}

static double
circle (double t, const double *unused)
{
  return 1 - sqrt (1 - t * t);
}

/* GeckoLib's elastic. */
static double
wobble (double t, const double *arguments)
{
  return 1 - pow (cos (t * G_PI_2), 3) * cos (arguments[0] * G_PI * t);
}

/* GeckoLib's bounce: it arrives early, and falls back three times by a part of the last. */
static double
rebound (double t, const double *arguments)
{
  double n = arguments[0];

  return fmin (fmin (7.5625 * t * t, 30.25 * n * pow (t - 6.0 / 11, 2) + 1 - n),
               fmin (121 * n * n * pow (t - 9.0 / 11, 2) + 1 - n * n,
                     484 * n * n * n * pow (t - 21.0 / 22, 2) + 1 - n * n * n));
}

/* Robert Penner's elastic, by its amplitude and its period. */
static double
twang (double t, const double *arguments)
{
  double amplitude = fmax (arguments[0], 1);

  return -amplitude * exp2 (10 * t - 10)
         * sin (2 * G_PI * (t - 1) / fmax (arguments[1], 1e-3) - asin (1 / amplitude));
}

static double
swing_of_spring (double time, double damping, double frequency)
{
  double damped = frequency * sqrt (1 - damping * damping);

  return exp (-damping * frequency * time)
         * (cos (damped * time) + damping * frequency / damped * sin (damped * time));
}

/* Backwards, a spring that is let go, by its damping ratio and its frequency in radians. What it has left at
 * the end is taken off evenly. */
static double
spring (double t, const double *arguments)
{
  double damping = CLAMP (arguments[0], 0, 0.999);
  double frequency = fmax (arguments[1], 1e-3);

  return swing_of_spring (1 - t, damping, frequency) - (1 - t) * swing_of_spring (1, damping, frequency);
}

static double
steps (double t, const double *arguments)
{
  double count = fmax (arguments[0], 1);

  return floor (count * t + 1e-9) / count;
}

static double
custom (double t, const double *arguments)
{
  return anim_bezier_at (0, arguments[1], arguments[3], 1,
                         anim_bezier_solve (CLAMP (arguments[0], 0, 1), CLAMP (arguments[2], 0, 1), 1, t, 0));
}

const AnimEasing anim_easings[] = {
  { "in", N_ ("Start Slowly"), power, ANIM_EASE_IN, 1, { 2 } },
  { "out", N_ ("End Slowly"), power, ANIM_EASE_OUT, 1, { 2 } },
  { "in-out", N_ ("Start and End Slowly"), power, ANIM_EASE_IN_OUT, 1, { 2 } },
  { "sine-in", N_ ("Swing from Rest"), sine, ANIM_EASE_IN },
  { "sine-out", N_ ("Swing to Rest"), sine, ANIM_EASE_OUT },
  { "sine-in-out", N_ ("Pendulum"), sine, ANIM_EASE_IN_OUT },
  { "back-in", N_ ("Anticipate"), back, ANIM_EASE_IN, 1, { 1.70158 } },
  { "back-out", N_ ("Overshoot"), back, ANIM_EASE_OUT, 1, { 1.70158 } },
  { "back-in-out", N_ ("Anticipate and Overshoot"), back, ANIM_EASE_IN_OUT, 1, { 1.70158 } },
  { "elastic-in", N_ ("Spring at the Start"), elastic, ANIM_EASE_IN, 1, { 3 } },
  { "elastic-out", N_ ("Spring at the End"), elastic, ANIM_EASE_OUT, 1, { 3 } },
  { "bounce-in", N_ ("Bounce at the Start"), bounce, ANIM_EASE_IN },
  { "bounce-out", N_ ("Bounce at the End"), bounce, ANIM_EASE_OUT },
  { "expo-in", N_ ("Exponential Start"), exponential, ANIM_EASE_IN, .is_rare = TRUE },
  { "expo-out", N_ ("Exponential End"), exponential, ANIM_EASE_OUT, .is_rare = TRUE },
  { "expo-in-out", N_ ("Exponential Start and End"), exponential, ANIM_EASE_IN_OUT, .is_rare = TRUE },
  { "circle-in", N_ ("Circular Start"), circle, ANIM_EASE_IN, .is_rare = TRUE },
  { "circle-out", N_ ("Circular End"), circle, ANIM_EASE_OUT, .is_rare = TRUE },
  { "circle-in-out", N_ ("Circular Start and End"), circle, ANIM_EASE_IN_OUT, .is_rare = TRUE },
  { "wobble-in", N_ ("Wobble at the End"), wobble, ANIM_EASE_IN, 1, { 1 }, TRUE },
  { "wobble-out", N_ ("Wobble at the Start"), wobble, ANIM_EASE_OUT, 1, { 1 }, TRUE },
  { "wobble-in-out", N_ ("Wobble in the Middle"), wobble, ANIM_EASE_IN_OUT, 1, { 1 }, TRUE },
  { "rebound-in", N_ ("Rebound at the End"), rebound, ANIM_EASE_IN, 1, { 0.5 }, TRUE },
  { "rebound-out", N_ ("Rebound at the Start"), rebound, ANIM_EASE_OUT, 1, { 0.5 }, TRUE },
  { "rebound-in-out", N_ ("Rebound in the Middle"), rebound, ANIM_EASE_IN_OUT, 1, { 0.5 }, TRUE },
  { "bounce-in-out", N_ ("Bounce at Both Ends"), bounce, ANIM_EASE_IN_OUT, .is_rare = TRUE },
  { "twang-in", N_ ("Twang at the Start"), twang, ANIM_EASE_IN, 2, { 1, 0.3 }, TRUE },
  { "twang-out", N_ ("Twang at the End"), twang, ANIM_EASE_OUT, 2, { 1, 0.3 }, TRUE },
  { "twang-in-out", N_ ("Twang at Both Ends"), twang, ANIM_EASE_IN_OUT, 2, { 1, 0.45 }, TRUE },
  { "settle-in", N_ ("Wind Up"), spring, ANIM_EASE_IN, 2, { 0.4, 16 }, TRUE },
  { "settle-out", N_ ("Settle"), spring, ANIM_EASE_OUT, 2, { 0.4, 16 }, TRUE },
  { "steps-in", N_ ("Steps, Starting Late"), steps, ANIM_EASE_IN, 1, { 2 }, TRUE },
  { "steps-out", N_ ("Steps, Starting at Once"), steps, ANIM_EASE_OUT, 1, { 2 }, TRUE },
  { ANIM_CUSTOM_EASING, N_ ("Custom Curve"), custom, ANIM_EASE_IN, 4, { 0.42, 0, 0.58, 1 } },
  { NULL },
};

const AnimEasing *
anim_easing_find (const char *name)
{
  for (const AnimEasing *easing = anim_easings; easing->name; easing++)
    if (g_strcmp0 (easing->name, name) == 0)
      return easing;
  return NULL;
}

double
anim_easing_apply (const AnimEasing *easing, const double *arguments, double t)
{
  if (t <= 0 || t >= 1)
    return t >= 1;
  if (easing->side == ANIM_EASE_IN)
    return easing->shape (t, arguments);
  if (easing->side == ANIM_EASE_OUT)
    return 1 - easing->shape (1 - t, arguments);
  return t < 0.5 ? easing->shape (2 * t, arguments) / 2 : 0.5 + (1 - easing->shape (2 - 2 * t, arguments)) / 2;
}

const AnimEasing *
anim_easing_reverse (const AnimEasing *easing, double *arguments)
{
  if (easing->shape == custom)
    {
      double turned[] = { 1 - arguments[2], 1 - arguments[3], 1 - arguments[0], 1 - arguments[1] };

      memcpy (arguments, turned, sizeof turned);
    }
  for (const AnimEasing *other = anim_easings; other->name && easing->side != ANIM_EASE_IN_OUT; other++)
    if (other->shape == easing->shape && other->side != easing->side && other->side != ANIM_EASE_IN_OUT)
      return other;
  return easing;
}

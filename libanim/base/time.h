/* Exact times and frame rates. Keys belong to times, so changing the rate alters none of them. */
#pragma once

#include <glib.h>

/* Seconds as a fraction in lowest terms, with den > 0. */
typedef struct
{
  gint64 num, den;
} AnimTime;

/* Frames per second as a fraction in lowest terms. */
typedef struct
{
  int num, den;
} AnimRate;

#define ANIM_TIME_ZERO ((AnimTime){ 0, 1 })

AnimTime anim_time_from_frame (int frame, AnimRate rate);

/* For times between frames. The first rounds to a millionth of a frame. */
AnimTime anim_time_from_frames (double frames, AnimRate rate);
double anim_time_to_frames (AnimTime time, AnimRate rate);

/* The time that has the same frame number at another rate. */
AnimTime anim_time_keep_frame (AnimTime time, AnimRate from, AnimRate to);

AnimTime anim_time_add (AnimTime a, AnimTime b);
AnimTime anim_time_subtract (AnimTime a, AnimTime b);

/* What is left of time, which is not negative, after every whole period. */
AnimTime anim_time_modulo (AnimTime time, AnimTime period);

/* The first frame at or after time. */
int anim_time_to_frame (AnimTime time, AnimRate rate);

/* Keeps the part of time that lies between two frames. */
AnimTime anim_time_add_frames (AnimTime time, int frames, AnimRate rate);

int anim_time_compare (AnimTime a, AnimTime b);
double anim_time_to_seconds (AnimTime time);

/* "3" or "7/24". Negative times are refused. */
gboolean anim_time_parse (const char *text, AnimTime *out_time);
char *anim_time_to_string (AnimTime time);

/* "24", "12.5", "12,5" or "24000/1001". 23.976, 29.97 and their kin stand for the exact NTSC fractions. */
gboolean anim_rate_parse (const char *text, AnimRate *out_rate, GError **error);

/* The shortest text that anim_rate_parse reads back as the same rate. */
char *anim_rate_to_string (AnimRate rate);

static inline gboolean
anim_rate_equal (AnimRate a, AnimRate b)
{
  return a.num == b.num && a.den == b.den;
}

/* A strip is a layer that plays part of some source: a reference, a sound or a clip. On the timeline it is a
 * bar. Times here are in seconds, on the timeline or in the source. */
#pragma once

#include "doc/link.h"

/* What follows the bar. */
typedef enum
{
  ANIM_AFTER_NOTHING,
  ANIM_AFTER_HOLD, /* its last picture, in silence */
  ANIM_AFTER_LOOP,
  ANIM_AFTER_PING_PONG,
  ANIM_N_AFTERS
} AnimAfter;

enum
{
  ANIM_STRIP_PARAM_START = ANIM_N_COMMON_PARAMS, /* a frame, which may be negative or a fraction */
  ANIM_STRIP_PARAM_IN,                           /* the part of the source that is played */
  ANIM_STRIP_PARAM_OUT,
  ANIM_STRIP_PARAM_SPEED, /* percent */
  ANIM_STRIP_PARAM_REVERSE,
  ANIM_STRIP_PARAM_AFTER,
  ANIM_STRIP_PARAM_VOLUME, /* percent; can be keyed */
  ANIM_STRIP_PARAM_MUTED,

  ANIM_REFERENCE_PARAM_EXPORTED,
  ANIM_REFERENCE_PARAM_SCALE, /* percent, about its middle */
  ANIM_REFERENCE_PARAM_SAMPLING,
  ANIM_REFERENCE_PARAM_MIDDLE,
  ANIM_REFERENCE_PARAM_STRETCH, /* what scaling the shot has done to it */
};

extern const AnimKind anim_kind_reference, anim_kind_sound;
extern const char *const anim_after_names[], *const anim_after_titles[];

/* The first parameters of every kind of strip. */
#define ANIM_STRIP_TIMING_PARAMS                                                                                 \
  {                                                                                                              \
    "start", N_ ("Start Frame"), ANIM_PARAM_NUMBER, ANIM_PARAM_FRAMES, 1, 0, -ANIM_MAX_FRAME, ANIM_MAX_FRAME     \
  },                                                                                                             \
      { "in", N_ ("In Point"), ANIM_PARAM_NUMBER, ANIM_PARAM_SECONDS, 1, 0, 0, ANIM_MAX_MEDIA_SECONDS, " s" },   \
      { "out", N_ ("Out Point"), ANIM_PARAM_NUMBER, ANIM_PARAM_SECONDS, 1, 0, 0, ANIM_MAX_MEDIA_SECONDS, " s" }, \
      { "speed", N_ ("Speed"), ANIM_PARAM_NUMBER, 0, 1, 100, 1, 10000, "%" },                                    \
      { "reverse", N_ ("Reverse"), ANIM_PARAM_SWITCH, 0, 1, 0, 0, 1 },                                           \
  {                                                                                                              \
    "after", N_ ("After the End"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_N_AFTERS - 1, NULL, anim_after_names,     \
        anim_after_titles                                                                                        \
  }

/* One strip's timing. */
typedef struct
{
  double start, length; /* of the bar */
  double in, out;       /* in the source; out is never before in */
  double speed;         /* 1 at 100% */
  gboolean reverse;
  AnimAfter after;
} AnimStrip;

/* One pass through the source: the bar itself, or a repeat of it. */
typedef struct
{
  double start, end;
  double source; /* the time in it at start */
  double speed;  /* negative when it runs backwards */
} AnimPass;

/* Endless for a still. */
double anim_strip_get_source_seconds (AnimLayer *layer);

AnimStrip anim_layer_get_strip (AnimLayer *layer, AnimRate rate);

/* The pass in force at a time. FALSE before the bar, and after one that does not repeat. */
gboolean anim_strip_find_pass (const AnimStrip *strip, double time, AnimPass *out_pass);

/* The time in the source whose picture a frame shows. A reversed bar shows the same pictures, mirrored. FALSE
 * if it shows none. */
gboolean anim_strip_find_picture (const AnimStrip *strip, AnimTime time, AnimRate rate, double *out_source);

/* The frames that the bar covers; end is the one after the last. They may be negative. */
void anim_strip_get_frames (const AnimStrip *strip, AnimRate rate, int *out_start, int *out_end);

/* Whether it is a strip whose media has sound, muted or not. */
static inline gboolean
anim_layer_has_sound (AnimLayer *layer)
{
  return layer->link && anim_layer_get_link (layer)->facts.has_sound;
}

/* Whether it is a reference or a rig that is only there to draw over. */
static inline gboolean
anim_layer_is_guide (AnimLayer *layer)
{
  return layer->kind->exported_param && !anim_layer_get_setting (layer, layer->kind->exported_param);
}

gboolean anim_doc_has_guides (AnimDoc *doc);

/* The whole pixels of a reference that a picture of that size covers. */
AnimRect anim_reference_place (AnimLayer *layer, int width, int height);

/* The numbers in a configuration that are times in clips. */
#pragma once

#include "io/gwo/gwo-config.h"

typedef enum
{
  ANIM_GWO_COMMAND,
  ANIM_GWO_TUBE_EVENT,
  ANIM_GWO_COMMIT, /* of action_commit_ms */
  ANIM_GWO_ATTACK, /* a melee attack's commit, or the opening of its chain */
  ANIM_GWO_PHASE,  /* of frame_lengths */
  ANIM_GWO_LENGTH, /* a duration, which is no marker */
  ANIM_GWO_MOMENT, /* where a channel starts, ends or freezes its clip; no marker either */
} AnimGwoTimingKind;

typedef struct
{
  AnimGwoTimingKind kind;
  int clip;
  const char *subject; /* its state, or else its member's name */
  char *text;          /* of its marker; NULL if it has none */
  AnimGwoFile file;
  const AnimLiteral *owner; /* the table that it is a member of */
  const char *member;
  const AnimLiteral *value; /* a number; or NULL if the member is not there, but could be added */
  const AnimLiteral *list;  /* that holds a command */
  gboolean is_shared;       /* between a clip and its aimed twin */
} AnimGwoTiming;

/* Each AnimGwoTiming of a clip that exists. They borrow from config. */
GArray *anim_gwo_list_timings (const AnimGwoConfig *config);

gboolean anim_gwo_timing_is_in_seconds (const AnimGwoTiming *timing);

/* How many frames one of its units is. */
double anim_gwo_timing_get_unit (const AnimGwoTiming *timing, AnimRate rate);

/* On a frame, if its unit can come no closer to one. */
double anim_gwo_timing_get_frames (const AnimGwoTiming *timing, AnimRate rate);

/* Whether a clip can be that long. */
gboolean anim_gwo_timing_has_marker (const AnimGwoTiming *timing, AnimRate rate);

/* A command as Lua or JSON, from the text of a marker; or NULL if that is none. */
char *anim_gwo_dup_command (const char *text, int frame, gboolean in_lua);

/* Puts new bytes, for each file that config has, in out_bytes. They have the markers and lengths of the
 * writer's library. */
void anim_gwo_patch_config (const AnimGwoConfig *config, AnimClipWriter *writer, GBytes **out_bytes);

/* In frames, as it would be written. */
double anim_gwo_measure_clip (AnimLibrary *library, int clip);

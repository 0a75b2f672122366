/* What the files of rules share. */
#pragma once

#include "io/gwo/gwo-names.h"
#include "io/gwo/gwo-pack.h"

/* What a node is for; several can be joined. */
typedef enum
{
  ANIM_GWO_ARM = 1 << 0,
  ANIM_GWO_ROOT = 1 << 1,
  ANIM_GWO_VIEW = 1 << 2,
  ANIM_GWO_CAMERA = 1 << 3,
  ANIM_GWO_WEAPON = 1 << 4,
  ANIM_GWO_ADS = 1 << 5,
  ANIM_GWO_AMMO = 1 << 6,
  ANIM_GWO_SWITCH = 1 << 7, /* the fire selector */
  ANIM_GWO_PART = 1 << 8,   /* any other */

  ANIM_GWO_POSE = ANIM_GWO_ARM | ANIM_GWO_ROOT | ANIM_GWO_VIEW | ANIM_GWO_CAMERA | ANIM_GWO_WEAPON,
  ANIM_GWO_ANY = (ANIM_GWO_PART << 1) - 1,
} AnimGwoRole;

typedef struct
{
  int index;
  const char *name;
  AnimGwoName meaning;
  AnimDoc *doc;
  double length;       /* in frames */
  gboolean is_checked; /* not if its name is a repeat or an exporter's leftover */
  GArray *curves;      /* AnimClipCurve, without those whose keys are faulty */
  GHashTable *keyed;   /* the AnimChannel of each of those, to its AnimCurve */
} AnimGwoClip;

typedef struct
{
  AnimLint *lint;
  const AnimRig *rig;
  const AnimGwoPack *pack;
  const AnimGwoConfig *config; /* as it would be written; may be NULL */
  gboolean is_weapon;
  GArray *clips;      /* AnimGwoClip, as the library has them */
  GPtrArray *checked; /* lends those that are */
  GHashTable *named;  /* a stem and suffixes to the first checked AnimGwoClip that has them */
  guint *roles;       /* of each node */
  GHashTable *reported;
} AnimGwoCheck;

/* Once for a rule, a level and a subject. */
void anim_gwo_report (const AnimGwoCheck *check, const char *rule, AnimLevel level, const char *subject,
                      AnimSpot spot, const char *format, ...) G_GNUC_PRINTF (6, 7);

/* NULL for -1, and for a clip that is not checked. */
const AnimGwoClip *anim_gwo_check_get_clip (const AnimGwoCheck *check, int index);

/* By its current name, or NULL. */
const AnimGwoClip *anim_gwo_check_find_clip (const AnimGwoCheck *check, const char *stem, const char *suffixes);

/* clip may be NULL. */
AnimSpot anim_gwo_spot_of_clip (const AnimGwoClip *clip);

/* frames is a time in the file. */
AnimSpot anim_gwo_spot_at (const AnimGwoClip *clip, int node, int channel, double frames);

/* At its first key. */
AnimSpot anim_gwo_spot_of_curve (const AnimGwoClip *clip, const AnimClipCurve *curve);

gboolean anim_gwo_poses_agree (const AnimClipCurve *curve, AnimValue a, AnimValue b);
gboolean anim_gwo_curve_moves (const AnimClipCurve *curve);

/* The rules. The first also takes faulty channels out of the clips, and is all that applies to other rigs. */
void anim_gwo_check_files (AnimGwoCheck *check);
void anim_gwo_check_names (const AnimGwoCheck *check);
void anim_gwo_check_channels (const AnimGwoCheck *check);
void anim_gwo_check_poses (const AnimGwoCheck *check);
void anim_gwo_check_config (const AnimGwoCheck *check);
void anim_gwo_check_machine (const AnimGwoCheck *check);

/* Lends the AnimLiteral of the steps of each sequence of an action; or of every action, if that is NULL. */
GPtrArray *anim_gwo_list_sequences (const AnimGwoConfig *config, const char *action);

/* Whether the configuration lists its states, and all of them can be read. */
gboolean anim_gwo_check_knows_states (const AnimGwoCheck *check);

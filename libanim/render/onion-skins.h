/* The neighbouring poses of a layer, tinted and faded beside it. Only the canvas asks for them. */
#pragma once

#include "doc/doc.h"

#define ANIM_MAX_SKINS 10

typedef enum
{
  ANIM_SKINS_BEFORE,
  ANIM_SKINS_AFTER,
  ANIM_SKINS_PINNED,
  ANIM_N_SKIN_KINDS
} AnimSkinKind;

/* Names a skin: by its drawing where the layer's skins are drawings, so that retiming does not lose it, and
 * otherwise by its frame. The other is 0. */
typedef struct
{
  AnimId layer, drawing;
  int frame;
} AnimSkinRef;

/* A skin taken off its pegs: turned about the canvas's origin, and then shifted. */
typedef struct
{
  AnimSkinRef skin;
  double turn; /* radians */
  AnimPoint shift;
} AnimOffPegs;

typedef struct
{
  double opacities[2][ANIM_MAX_SKINS]; /* before and after, nearest first; 0 to 1, and 0 for off */
  double pinned_opacity;
  AnimColour tints[ANIM_N_SKIN_KINDS]; /* sRGB; alpha is the strength */
  AnimId layer;                        /* has skins besides those whose switch is on */
  gboolean on_top, wraps;
  guint labels;     /* as in AnimNeighbourFilter */
  GArray *off_pegs; /* AnimOffPegs; may be NULL */
} AnimOnionSkins;

/* Lends the skin's entry in off_pegs, which may be NULL, or gives NULL. */
AnimOffPegs *anim_off_pegs_find (GArray *off_pegs, AnimSkinRef skin);

/* Finds the showing skin whose lines are nearest to a point of the canvas, and gives their distance. If none is
 * within reach it gives reach, with the skin nearest in time; if there is no skin, -1. Never waits for the
 * disk. */
double anim_onion_skins_pick (const AnimOnionSkins *skins, AnimDoc *doc, int frame, AnimPoint point,
                              double reach, AnimSkinRef *out_skin);

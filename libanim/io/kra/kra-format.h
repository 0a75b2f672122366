/* Facts about Krita that reading and writing share. */
#pragma once

#include "pixel/blend.h"

#define KRA_MIME_TYPE "application/x-krita"

/* Krita solves a Bezier for time only this closely, in frames, and its pictures show it. */
#define KRA_BEZIER_TOLERANCE 0.05

/* Follows a node's file name in that of its selection. */
#define KRA_SELECTION_SUFFIX ".pixelselection"

/* The first byte of a tile. */
enum
{
  KRA_TILE_RAW,
  KRA_TILE_LZF
};

/* An attribute of a node that is simply a parameter. */
typedef struct
{
  const char *attribute;
  int param;
} KraState;

/* Ends with a NULL attribute. */
extern const KraState kra_states[];

gboolean kra_blend_parse (const char *id, AnimBlendMode *out_mode);
const char *kra_blend_get_id (AnimBlendMode mode);

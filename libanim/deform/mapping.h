/* What a transform mask does to the plane at one moment: a matrix, or a weighted sum of deformations.
 *
 * A cage cuts the plane into pieces, each of which is mapped smoothly. A piece is a set of bits, one for each
 * term that moves it. The other types have one piece, with every bit. */
#pragma once

#include "deform/deformation.h"

#define ANIM_MAX_TERMS 2
#define ANIM_MAX_PIECES (1 << ANIM_MAX_TERMS)

/* The piece of what is cropped away. */
#define ANIM_NO_PIECE ANIM_MAX_PIECES

/* What a warp may do to the neighbourhood of a point. The numbers are Krita's. */
typedef enum
{
  ANIM_RIGIDITY_AFFINE,
  ANIM_RIGIDITY_SIMILAR,
  ANIM_RIGIDITY_RIGID,
} AnimRigidity;

extern const char *const anim_rigidity_names[];

typedef struct
{
  AnimRigidity rigidity;
  double falloff;
  double aspect;  /* angles are those of a plane this many times narrower */
  gboolean crops; /* a grid shows nothing that lies outside it */
} AnimDeformOptions;

typedef struct
{
  AnimMatrix matrix; /* if there are no terms */
  int n_terms;
  AnimDeformation *terms[ANIM_MAX_TERMS]; /* owned, and of one type */
  double weights[ANIM_MAX_TERMS];
  AnimDeformOptions options;
  AnimPoint crop[4]; /* if options.crops */
} AnimMapping;

/* Part of the way from a to b, either of which may be NULL for rest, and then only as far from rest as strength
 * says. */
AnimMapping anim_mapping_between (AnimDeformation *a, AnimDeformation *b, double part, double strength,
                                  AnimDeformOptions options);
AnimMapping anim_mapping_copy (const AnimMapping *mapping);
void anim_mapping_clear (AnimMapping *mapping);

guint64 anim_mapping_get_key (const AnimMapping *mapping);

static inline int
anim_mapping_get_top_piece (const AnimMapping *mapping)
{
  return (1 << CLAMP (mapping->n_terms, 0, ANIM_MAX_TERMS)) - 1;
}

/* Higher pieces lie on lower ones. */
int anim_mapping_get_bottom_piece (const AnimMapping *mapping);

/* Whether not all of the plane is in the top piece. */
gboolean anim_mapping_cuts (const AnimMapping *mapping);

/* The part of an area that a piece can lie in. */
AnimRect anim_mapping_limit_to_piece (const AnimMapping *mapping, int piece, AnimRect area);

/* The piece of each of count points, which go rightwards from start a pixel apart. */
void anim_mapping_read_pieces (const AnimMapping *mapping, AnimPoint start, int count, guint8 *out_pieces);

/* For a mapping with terms. The point may lie a little outside the piece. */
AnimPoint anim_mapping_map_piece (const AnimMapping *mapping, int piece, AnimPoint point);

/* FALSE for a point behind the viewer. */
gboolean anim_mapping_map (const AnimMapping *mapping, AnimPoint point, AnimPoint *out_point);

/* The point that shows at a place, and in a fold the uppermost. FALSE if none does. */
gboolean anim_mapping_unmap (const AnimMapping *mapping, AnimPoint place, AnimPoint *out_point);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimMapping, anim_mapping_clear)

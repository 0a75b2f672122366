/* SVG to and from the shapes of a vector drawing. Nothing outside the file is ever read. */
#pragma once

#include "doc/shapes.h"

#define ANIM_MAX_SVG_KNOTS 400000 /* in all of its paths */

typedef struct
{
  double scale;  /* our pixels to one of the SVG's, which is 1/96 inch; 0 is 1 */
  AnimPoint fit; /* unless 0, a canvas to centre its page on, shrunk if it is larger */
} AnimSvgOptions;

typedef struct
{
  AnimLayer *root;  /* as in AnimShapes */
  AnimPoint size;   /* of its page, before any fitting */
  GPtrArray *notes; /* translated lines: what does not look as it did */
} AnimSvg;

/* The shapes take their ids from *inout_last_id. Errors do not name the file. */
AnimSvg *anim_svg_read (GBytes *bytes, AnimSvgOptions options, AnimId *inout_last_id, GError **error);
AnimSvg *anim_svg_read_file (const char *path, AnimSvgOptions options, AnimId *inout_last_id, GError **error);
void anim_svg_free (AnimSvg *svg);

/* Gives a still vector layer these shapes as its drawing. */
gboolean anim_svg_fill_layer (const AnimSvg *svg, AnimLayerDraft *layer, AnimDocDraft *doc, GError **error);

/* An area of a drawing, which may be NULL, with a point to each pixel. */
GBytes *anim_svg_write (AnimShapes *shapes, AnimTime time, AnimBox page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSvg, anim_svg_free)

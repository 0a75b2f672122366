/* The fill and the wand, which read the same regions from the same line art; and the other ways to lay or
 * replace flat colour. */
#pragma once

#include "ops/work.h"
#include "paint/fill.h"
#include "paint/mask-edit.h"

/* In place of a layer's id: all that is visible, and each drawing itself. */
#define ANIM_READ_VISIBLE ANIM_ROOT_ID
#define ANIM_READ_OWN ANIM_NO_ID

typedef struct
{
  AnimId reference; /* whose lines are read, at full opacity, shown or not */
  AnimFillOptions options;
  GArray *points;    /* AnimPoint, on the canvas */
  gboolean encloses; /* they are a lasso, and not a path through the regions */
  AnimColour colour; /* sRGB */
  AnimMaskMode mode; /* for the wand */
} AnimFill;

/* These take an AnimFill. Of several drawings the first leaves out, with a notice, those on which the path has
 * strayed: onto a line or another colour, or out of an outline that holds it at the cursor. */
AnimDoc *anim_work_fill (AnimWork *work, gconstpointer fill, GError **error);
AnimDoc *anim_work_select_regions (AnimWork *work, gconstpointer fill, GError **error);

/* Takes an AnimColour in sRGB, and fills the selection, or else the canvas. */
AnimDoc *anim_work_fill_selection (AnimWork *work, gconstpointer colour, GError **error);

typedef struct
{
  gboolean picks; /* the old colour from the drawing at the cursor, at point */
  AnimPoint point;
  AnimColour from, to; /* sRGB */
  double tolerance;
  gboolean smooth;
} AnimReplacement;

AnimDoc *anim_work_replace_colour (AnimWork *work, gconstpointer replacement, GError **error);

/* The sRGB colour at a point of the canvas, of one layer or of ANIM_READ_VISIBLE. May wait for the disk. */
gboolean anim_doc_pick_colour (AnimDoc *doc, AnimCursor at, AnimPoint point, AnimColour *out_colour,
                               GError **error);

/* The same in the document's colour space. */
gboolean anim_doc_pick_pixel (AnimDoc *doc, AnimCursor at, AnimPoint point, AnimPixel *out_pixel,
                              GError **error);

/* What the camera shows at a point of that layer's paper. Outside its picture, that is transparent. */
gboolean anim_doc_pick_through_camera (AnimDoc *doc, AnimCursor at, AnimPoint point, AnimColour *out_colour,
                                       GError **error);

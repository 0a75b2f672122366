/* Shared by the files that turn a document into a CelShot. */
#pragma once

#include "io/cels/cel-shot.h"

/* A layer of the document, and the way up from it. */
typedef struct CelPlace
{
  const struct CelPlace *outer; /* NULL at the root */
  AnimLayer *layer;
  CelLayer *cel; /* what is written for it; NULL at the root, and for a group that is dissolved */
} CelPlace;

/* cel-shot.c */

CelLayer *cel_layer_new (AnimLayer *layer);
void cel_layer_free (CelLayer *layer);

/* The least and the most of a number over the frames that are written. */
typedef struct
{
  double least, most;
} CelSpan;

/* Of a parameter's first component. Visibility and blend modes count as differing during a fade. */
CelSpan cel_measure_param (const CelShot *shot, AnimLayer *layer, int param);

/* cel-tree.c: fills shot->layers. */
gboolean cel_sort_layers (CelShot *shot, GError **error);

/* cel-exposures.c: gives place->cel the pictures of place->layer, and their timing. */
gboolean cel_expose (CelShot *shot, const CelPlace *place, GError **error);

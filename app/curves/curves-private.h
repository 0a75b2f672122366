#pragma once

#include "curves/curves.h"
#include "doc/edit-curves.h"

#define CHANNEL_HEIGHT 24
#define CHECK_WIDTH 30

typedef struct
{
  AnimTrack track;
  AnimCurve *curve;
  int component;
  guint components; /* a bit for each that moves with it */
  double unit;      /* of its parameter */
  gboolean shown;
  int index;
} PbChannel;

/* In frames and values. */
typedef struct
{
  double first, last, lowest, highest;
  int n_points;
} PbExtent;

typedef enum
{
  PB_EDGE_LEFT,
  PB_EDGE_RIGHT,
  PB_EDGE_BOTTOM,
  PB_EDGE_TOP,
  PB_N_EDGES
} PbEdge;

struct _PbCurves
{
  PbTimeView parent_instance;

  GArray *channels; /* PbChannel, of channels_doc */
  AnimDoc *channels_doc;
  GHashTable *hidden; /* names of the channels that the user has hidden */
  GHashTable *aside;  /* and of those that are out of sight only for being another layer's */
  AnimId subject;     /* the layer that those made way for, or ANIM_NO_ID */
  PbExtent selected;

  double middle, span; /* the values in view */
  gboolean fitted;     /* they follow the curves until the user zooms or pans */

  gboolean needs_fitting; /* even if there is room, since other curves are on show */
  gboolean close_up;      /* they follow only the channels that have selected keys */

  /* curves-input.c: what was pressed, as it was then. */
  AnimPoint grabbed; /* a key, in frames and value */
  AnimHandleSide side;
  PbEdge edge;
  PbExtent scaled;
  AnimSelection *earlier; /* what a box adds to */
  gboolean boxing;
  char *readout;
};

static inline const PbChannel *
pb_curves_get_channel (PbCurves *self, guint index)
{
  return &g_array_index (self->channels, PbChannel, index);
}

double pb_curves_y_of (PbCurves *self, double value);
double pb_curves_value_at (PbCurves *self, double y);

/* A key, in frames and value; and from those to the widget, where a frame's keys lie on its middle. */
AnimPoint pb_channel_get_point (const PbChannel *channel, int key);
AnimPoint pb_curves_to_widget (PbCurves *self, AnimPoint point);

char *pb_channel_dup_title (const PbChannel *channel);

/* Through its cycles, and within its limits. */
double pb_channel_evaluate (const PbChannel *channel, AnimTime time);

/* FALSE if that side of the key is no Bezier. */
gboolean pb_channel_get_handle (const PbChannel *channel, int key, AnimHandleSide side, AnimPoint *out_point);

gboolean pb_curves_is_selected (PbCurves *self, const PbChannel *channel, int key);

/* The keys from left to right, and one more on each side. */
void pb_curves_find_keys (PbCurves *self, const PbChannel *channel, double left, double right, int *out_first,
                          int *out_last);

/* Where the selection is scaled by that edge; FALSE if it has no size that way. */
gboolean pb_curves_get_grip (PbCurves *self, PbEdge edge, AnimPoint *out_place);

void pb_curves_set_shown (PbCurves *self, const PbChannel *channel, gboolean shown);
void pb_curves_set_values_in_view (PbCurves *self, double middle, double span);

/* Fits the values to the channels that have selected keys, for as long as there are any. */
void pb_curves_look_closely (PbCurves *self);

/* curves-draw.c */
void pb_curves_class_init_drawing (PbTimeViewClass *class);

/* curves-input.c */
void pb_curves_class_init_input (PbTimeViewClass *class);

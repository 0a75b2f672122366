/* Turns the toolkit's events into pen samples, placed on the window's surface. */
#pragma once

#include "paint/pen-path.h"
#include "paint/pressure.h"

#include <gtk/gtk.h>

typedef struct
{
  AnimPressureCurve curve;
  gboolean has_pressure;
  AnimPenSample last; /* before the curve */
  guint32 began;
} PbPenReader;

AnimPenSample pb_pen_reader_begin (PbPenReader *reader, GdkEvent *press, GSettings *settings);

/* Gives an array of AnimPenSample, which may be empty. */
GArray *pb_pen_reader_read (PbPenReader *reader, GdkEvent *motion);

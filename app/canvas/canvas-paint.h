/* What canvas-paint.c remembers between events. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean has_pressure;
  double pressure; /* of the last event of a stroke */
} PbPenState;

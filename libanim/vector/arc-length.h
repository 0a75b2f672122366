/* Splines by the distance along them. The gaps between runs have no length. */
#pragma once

#include "vector/spline.h"

double anim_spline_get_length (GArray *spline);

/* The point that far along, and the way that the outline goes there, which is 0 if it has no length. */
AnimPoint anim_spline_locate (GArray *spline, double distance, AnimPoint *out_direction);

/* Appends what lies between two distances. A closed run that is taken whole stays closed, and a piece that
 * starts where part ends goes on from there. */
void anim_spline_add_part (GArray *part, GArray *spline, double from, double to);

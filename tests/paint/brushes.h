/* Brushes by the ids of their presets, and ways to draw and measure with them. */
#pragma once

#include "paint/preset-file.h"
#include "support.h"

/* Lends the built-in presets and MyPaint's, as an array of AnimPreset. */
const GArray *test_get_presets (void);

AnimPreset test_preset (const char *id);

/* In black. size is 0 for the preset's own. */
AnimBrush test_brush (const char *id, double size);

/* On a blank drawing. If watched, the stroke is looked at after every sample, as the window does. */
AnimSurface *test_draw (AnimBrush brush, const AnimPenSample *samples, gsize n_samples, gboolean watched);
AnimSurface *test_draw_on (AnimSurface *drawing, AnimBrush brush, const AnimPenSample *samples, gsize n_samples,
                           gboolean watched);

double test_alpha_at (AnimSurface *surface, int x, int y);

/* The sum of the alphas in an area. */
double test_paint_in (AnimSurface *surface, AnimRect area);

/* Of a line that runs near y = 0. */
double test_width_at (AnimSurface *surface, int x);

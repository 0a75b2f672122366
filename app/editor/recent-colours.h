/* The colours lately painted with. They are a setting, so they last from shot to shot. */
#pragma once

#include "pixel/pixel.h"

#include <gio/gio.h>

#define PB_MOST_RECENT_COLOURS 12

/* Puts an sRGB colour first. It writes nothing if the colour is first already, so call it for every stroke. */
void pb_recent_colours_add (GSettings *settings, AnimColour colour);

/* A new palette (doc/palette.h), the newest first. */
GArray *pb_recent_colours_list (GSettings *settings);

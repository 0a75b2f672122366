#pragma once

#include "doc/doc.h"

/* A PNG of the frame on white, at most 256 pixels a side. */
GBytes *anim_thumbnail_new (AnimDoc *doc, int frame, GError **error);

/* The PNG that a Pegbar, Krita or OpenRaster file keeps of itself. NULL if it has none, or one that is too
 * large to be a thumbnail. It waits for the disk. */
GBytes *anim_thumbnail_read (const char *path);

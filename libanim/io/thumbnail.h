#pragma once

#include "doc/doc.h"

/* A PNG of the frame on white, at most 256 pixels a side. */
GBytes *anim_thumbnail_new (AnimDoc *doc, int frame, GError **error);

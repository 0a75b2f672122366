/* The exposure sheet: a row of drawings for each layer on the timeline, and a row for each keyed property. */
#pragma once

#include "timeline/thumbnails.h"
#include "timeline/time-view.h"

#define PB_TYPE_TIMELINE (pb_timeline_get_type ())
G_DECLARE_FINAL_TYPE (PbTimeline, pb_timeline, PB, TIMELINE, PbTimeView)

void pb_timeline_set_thumbnails (PbTimeline *self, PbThumbnails *thumbnails);

/* Opens a field on the current frame, holding text, for the name of a drawing to expose there. */
void pb_timeline_start_typing (PbTimeline *self, const char *text);

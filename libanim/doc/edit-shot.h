/* Edits to the shot's own time: its frame rate and its markers. */
#pragma once

#include "doc/doc.h"

/* The same shot at the same speed, with more or fewer frames to the second. */
AnimDoc *anim_doc_with_rate (AnimDoc *doc, AnimRate rate, GError **error);

/* The same frames, played faster or slower. */
AnimDoc *anim_doc_with_rate_keeping_frames (AnimDoc *doc, AnimRate rate);

/* The index of the last marker at or before frame, or -1. */
int anim_doc_find_marker (AnimDoc *doc, int frame);
/* Lends the marker on frame, or NULL. */
const AnimMarker *anim_doc_get_marker_on (AnimDoc *doc, int frame);

/* Adds a marker, or renames the one on that frame. */
AnimDoc *anim_doc_set_marker (AnimDoc *doc, int frame, const char *name);
AnimDoc *anim_doc_remove_marker (AnimDoc *doc, int frame, GError **error);
AnimDoc *anim_doc_move_marker (AnimDoc *doc, int from_frame, int to_frame, GError **error);

/* Moves the markers and the ends of the range, from frame on. Moving back takes out the frames passed over,
 * with their markers. */
void anim_doc_draft_shift_time (AnimDocDraft *draft, int frame, int by_frames);

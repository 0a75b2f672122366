/* Making layers follow a rig's nodes, and turning that into keys. */
#pragma once

#include "doc/drivers.h"

/* In place of any keys that the parameter has, and of any driver of the same components. A position, a rotation
 * or a scale starts from the value that the parameter has at target.frame, so nothing jumps there. */
AnimDoc *anim_doc_add_driver (AnimDoc *doc, AnimId rig, const AnimDrive *drive, double multiply,
                              AnimCursor target, GError **error);

/* The layer keeps its place on the node from that frame on. With turns, it also turns and scales with it: a
 * camera or a free transform by itself, and any other layer by a new free transform. */
AnimDoc *anim_doc_follow_node (AnimDoc *doc, AnimId rig, int node, gboolean turns, AnimCursor target,
                               GError **error);

/* Takes away the drivers of a layer and its masks; or if it is a driver, those of its parameter. With bakes,
 * their motion stays as ordinary keys. */
AnimDoc *anim_doc_remove_drivers (AnimDoc *doc, AnimId layer, gboolean bakes, GError **error);

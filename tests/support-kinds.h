/* Random shots that use every kind of layer and mask, with values that a person might choose. */
#pragma once

#include "support.h"

#define TEST_KINDS_FRAMES 6

/* Its drawings are soft patches of colour, so that two resamplers agree on them. */
AnimDoc *test_random_kinds_doc (guint32 seed);

/* Adds a still layer or mask at the top of parent, and gives its id. */
AnimId test_add (AnimDoc **doc, const char *kind, AnimId parent);

/* Sets a parameter of a layer by name. */
void test_set_named (AnimDoc **doc, AnimId layer, const char *param, AnimValue value);

/* The mean difference of the premultiplied channels of a frame, out of 255. */
double test_measure_frames_apart (AnimDoc *a, AnimDoc *b, int frame);

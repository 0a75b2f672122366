/* Sound files and sound layers for tests. All need G_TEST_OPTION_ISOLATE_DIRS. */
#pragma once

#include "doc/strip.h"
#include "support.h"

/* Runs the ffmpeg program with these arguments, and gives the path of the file that it made. */
char *test_ffmpeg (const char *name, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A WAV file of floats, from an expression of FFmpeg's in t or n for each channel, parted by “|”. */
char *test_sound_new (const char *name, const char *expressions, int rate, double seconds);

/* Adds a sound layer on top, and gives its id. */
AnimId test_add_sound (AnimDoc **doc, const char *path, int frame);

/* The dockers' layout, as the settings remember it. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  gboolean open, detached;
} PbDockerState;

typedef struct
{
  int width, height;
} PbSize;

PbDockerState pb_layout_get_state (GSettings *settings, const char *docker);
void pb_layout_set_state (GSettings *settings, const char *docker, PbDockerState state);

/* Of its own window. */
PbSize pb_layout_get_size (GSettings *settings, const char *docker);
void pb_layout_set_size (GSettings *settings, const char *docker, PbSize size);

void pb_layout_reset (GSettings *settings);

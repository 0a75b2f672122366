/* The real window, for the benchmarks that run inside it. */
#pragma once

#include "canvas/canvas-private.h"
#include "window/window-private.h"

/* Starts the application, which lasts as long as the process, and gives its window once that shows a canvas. */
PbWindow *bench_window_new (void);

/* Returns as soon as the shot's first picture shows, while its drawings may still be coming in. */
void bench_window_open (PbWindow *window, const char *path);

void bench_window_wait_for_jobs (PbWindow *window);
void bench_window_rest (int milliseconds);

/* Stands for all that the canvas has been given to show. */
guint64 bench_window_get_picture_key (PbWindow *window);

/* Small pictures of drawings, made on another thread. It emits "ready" when more have been made. */
#pragma once

#include "doc/doc.h"

#include <gtk/gtk.h>

#define PB_THUMBNAIL_WIDTH 52
#define PB_THUMBNAIL_HEIGHT 40

#define PB_TYPE_THUMBNAILS (pb_thumbnails_get_type ())
G_DECLARE_FINAL_TYPE (PbThumbnails, pb_thumbnails, PB, THUMBNAILS, GObject)

PbThumbnails *pb_thumbnails_new (void);

/* Lends the picture. Until it is ready that is the one from before the drawing's last change, or NULL. */
cairo_surface_t *pb_thumbnails_get (PbThumbnails *self, AnimDoc *doc, AnimDrawing *drawing);

/* For another document, whose drawings have the same ids. */
void pb_thumbnails_forget (PbThumbnails *self);

/* A custom easing, to shape by its two handles or by their numbers. */
#pragma once

#include "curve/way.h"

#include <gtk/gtk.h>

#define PB_TYPE_EASING_PAD (pb_easing_pad_get_type ())
G_DECLARE_FINAL_TYPE (PbEasingPad, pb_easing_pad, PB, EASING_PAD, GtkBox)

/* Starts from way if that is a custom easing. It may be NULL. */
GtkWidget *pb_easing_pad_new (const AnimWay *way);

/* A floating "(dddd)". */
GVariant *pb_easing_pad_get_points (PbEasingPad *self);

/* A passing message with buttons, for an overlay. A new message replaces the one showing.
 *
 * AdwToast has room for one button, takes its title as markup, and in libadwaita 1.2 crashes when a toast is
 * dismissed while it slides in over another. */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_TOAST (pb_toast_get_type ())
G_DECLARE_FINAL_TYPE (PbToast, pb_toast, PB, TOAST, GtkBox)

void pb_toast_show (PbToast *self, const char *text);

/* Adds to the message showing. action is a detailed action name. */
void pb_toast_add_button (PbToast *self, const char *label, const char *action);

void pb_toast_hide (PbToast *self);

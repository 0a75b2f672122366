/* The size, rate and length of a new shot. Its property "valid" says whether they make one. */
#pragma once

#include "doc/doc.h"

#include <gtk/gtk.h>

#define PB_TYPE_SHOT_FORM (pb_shot_form_get_type ())
G_DECLARE_FINAL_TYPE (PbShotForm, pb_shot_form, PB, SHOT_FORM, GtkGrid)

/* Fills it in as for the last new shot. */
void pb_shot_form_set_settings (PbShotForm *self, GSettings *settings);

/* Gives the keyboard to the first number. */
void pb_shot_form_start_typing (PbShotForm *self);

/* NULL unless it is valid. */
AnimDoc *pb_shot_form_create (PbShotForm *self);

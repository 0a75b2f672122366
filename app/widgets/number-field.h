/* A number to drag sideways, or to click and type. It is as compact as a label and suits a pen.
 *
 * "edited" (double value) is emitted for the user's changes alone. The field does not take the value itself: it
 * shows what its owner sets, so a refused change never appears to have happened. "released" follows a drag. */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_NUMBER_FIELD (pb_number_field_get_type ())
G_DECLARE_FINAL_TYPE (PbNumberField, pb_number_field, PB, NUMBER_FIELD, GtkWidget)

/* A field with this many pixels per unit is dragged and stepped in hundredths, and others in whole units. */
#define PB_FINE_PACE 100

typedef struct
{
  const char *title;           /* translated, as is accessible_name */
  const char *accessible_name; /* NULL to use the title */
  const char *suffix;          /* may be NULL */
  double lowest, highest;
  int digits;             /* after the point */
  double bar_curve;       /* 0 for no bar; 1 for an even one; more gives the low end more room */
  double pixels_per_unit; /* of a drag, where there is no bar */
} PbNumberSpec;

GtkWidget *pb_number_field_new (const PbNumberSpec *spec);

void pb_number_field_set_value (PbNumberField *self, double value);
void pb_number_field_set_title (PbNumberField *self, const char *title);
void pb_number_field_set_pace (PbNumberField *self, int digits, double pixels_per_unit);
void pb_number_field_start_typing (PbNumberField *self);

/* The same number for all the edits of one drag, or 0 for a typed value. */
guint64 pb_number_field_get_gesture (PbNumberField *self);

/* Shows and edits a setting of type double. Binding again replaces the key. */
void pb_number_field_bind (PbNumberField *self, GSettings *settings, const char *key);

/* Paper to try the pen on, with the ink. It emits
 *
 *   "pressed" (double pressure)  before the curve; negative when the pen lifts, and NAN if it has none */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_TEST_PAD (pb_test_pad_get_type ())
G_DECLARE_FINAL_TYPE (PbTestPad, pb_test_pad, PB, TEST_PAD, GtkWidget)

GtkWidget *pb_test_pad_new (GSettings *settings);
void pb_test_pad_clear (PbTestPad *self);

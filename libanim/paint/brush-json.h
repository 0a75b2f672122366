/* Guards around json-glib, which holds brushes because they are written back whole, with their authors' notes.
 */
#pragma once

#include <json-glib/json-glib.h>

/* Whether json-glib may be given the text: it is one value of plain JSON, and is not nested deeply. */
gboolean anim_brush_json_is_safe (const char *text);

/* NAN unless node, which may be NULL, is a number. */
double anim_brush_json_get_number (JsonNode *node);

/* json_to_string, but it first changes the last digit of any number that would not be read back. */
char *anim_brush_json_print (JsonNode *node, gboolean pretty);

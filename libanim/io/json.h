/* Reading JSON that may be anything, and writing it. */
#pragma once

#include "io/literal.h"

#include <json-glib/json-glib.h>

/* Its root is an object. json-glib only writes: its parser has no limits, and takes ten times the memory. */
AnimLiteralTree *anim_json_parse (const char *text, GError **error);

/* In all of these, object may be NULL, and a member that is missing or null gives the fallback. One of the
 * wrong type or out of range also sets *error, unless that is set already, so a run of them needs a single
 * check. error must not be NULL. */
double anim_json_number (const AnimLiteral *object, const char *member, double fallback, double lowest,
                         double highest, GError **error);
gboolean anim_json_switch (const AnimLiteral *object, const char *member, gboolean fallback, GError **error);
const char *anim_json_text (const AnimLiteral *object, const char *member, const char *fallback,
                            GError **error);

/* Fills as many of out_numbers, up to count, as the list has. */
void anim_json_numbers (const AnimLiteral *object, const char *member, double *out_numbers, guint count,
                        double most, GError **error);

/* The first lends each object of a list. The second copies each text, or the digits of a whole number. */
GPtrArray *anim_json_objects (const AnimLiteral *object, const char *member, GError **error);
GPtrArray *anim_json_texts (const AnimLiteral *object, const char *member, GError **error);

/* Writing. These lend what they add. */

JsonArray *anim_json_add_array (JsonObject *object, const char *member);
JsonObject *anim_json_append_object (JsonArray *array);
void anim_json_set_numbers (JsonObject *object, const char *member, const double *numbers, int count);

/* heading goes before it. */
GBytes *anim_json_dump (JsonObject *object, const char *heading);

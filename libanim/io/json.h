/* Reading JSON that may be anything, and writing it. */
#pragma once

#include <json-glib/json-glib.h>

/* Gives a reference to the object that text holds. */
JsonObject *anim_json_parse (const char *text, GError **error);

/* In all of these, object may be NULL, and a member that is missing or null gives the fallback. One of the
 * wrong type or out of range also sets *error, unless that is set already, so a run of them needs a single
 * check. error must not be NULL. */
double anim_json_number (JsonObject *object, const char *member, double fallback, double lowest, double highest,
                         GError **error);
gboolean anim_json_switch (JsonObject *object, const char *member, gboolean fallback, GError **error);
const char *anim_json_text (JsonObject *object, const char *member, const char *fallback, GError **error);

/* Fills as many of out_numbers, up to count, as the list has. */
void anim_json_numbers (JsonObject *object, const char *member, double *out_numbers, guint count, double most,
                        GError **error);

/* The first lends each JsonObject of a list. The second copies each text, or the digits of a whole number. */
GPtrArray *anim_json_objects (JsonObject *object, const char *member, GError **error);
GPtrArray *anim_json_texts (JsonObject *object, const char *member, GError **error);

/* Writing. These lend what they add. */

JsonArray *anim_json_add_array (JsonObject *object, const char *member);
JsonObject *anim_json_append_object (JsonArray *array);
void anim_json_set_numbers (JsonObject *object, const char *member, const double *numbers, int count);

/* heading goes before it. */
GBytes *anim_json_dump (JsonObject *object, const char *heading);

/* The pieces of JSON that more than one command prints. */
#pragma once

#include "doc/doc.h"

#include <json-glib/json-glib.h>

JsonArray *cli_json_numbers (const double *numbers, int count);
JsonArray *cli_json_rate (AnimRate rate);
JsonArray *cli_json_markers (AnimDoc *doc);

/* Adds whichever of an easing's arguments, a cycle and a label the key has. */
void cli_json_describe_key (JsonObject *object, const AnimKeyHead *key);

void cli_json_print (JsonObject *object);

/* Changes to text that keep it well formed, so that more inputs get past the syntax to the code behind it. */
#pragma once

#include <glib.h>

/* For JSON, XML, YAML and Lua alike. It may leave the text as it is. */
void fuzz_mutate_text (GString *text, GRand *random);

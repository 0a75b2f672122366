/* The pages that the options bar can show. */
#pragma once

#include "options/page.h"

typedef struct
{
  const char *name;
  void (*build) (const PbOptionsPage *page);
} PbOptionsBuilder;

/* Each ends with a NULL name. The first is by tool and starts with the brush's. The second is for the layers
 * whose page takes the place of the tool's. */
extern const PbOptionsBuilder pb_tool_pages[], pb_layer_pages[];

/* The options of the transform and move tools while a transform mask is current. */
#pragma once

#include "options/page.h"

/* In pixels, as the setting allows. */
#define PB_LEAST_LIQUIFY_SIZE 12
#define PB_MOST_LIQUIFY_SIZE 2000

void pb_mask_options_add (const PbOptionsPage *page);

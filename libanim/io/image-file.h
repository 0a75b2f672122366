/* Makes the images of shapes from the bytes of picture files. */
#pragma once

#include "doc/image.h"

/* Any picture that can be linked, or an SVG. Errors name no file. */
AnimContent *anim_image_decode (GBytes *bytes, GError **error);

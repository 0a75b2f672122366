/* Sizes past which input is refused. docs/limits.md states them for users. */
#pragma once

#include <glib.h>

#define ANIM_MAX_CANVAS 16384             /* pixels a side */
#define ANIM_MAX_VIDEO 8192               /* likewise */
#define ANIM_MAX_FRAME 999999             /* the highest frame number */
#define ANIM_MAX_EXPORTED_FRAMES 10000000 /* in all the passes of one export */
#define ANIM_MAX_SPRITES 20000            /* frames listed for one sheet */
#define ANIM_MAX_FPS 1000
#define ANIM_MAX_MEDIA_SECONDS 86400 /* of a linked video or sound */
#define ANIM_MAX_MEDIA_ORIGIN 4e9    /* its first timestamp, in seconds, which may be a date */
#define ANIM_MAX_RATE_TERM 1000000   /* numerator or denominator of a frame rate */
#define ANIM_LEAST_SAMPLE_RATE 1000
#define ANIM_MOST_SAMPLE_RATE 768000
#define ANIM_MAX_LAYERS 10000
#define ANIM_MAX_KEYS 3000000       /* in one file of a shot */
#define ANIM_MAX_NESTING 64         /* groups within groups */
#define ANIM_MAX_CLONE_DEPTH 16     /* clone layers seen through one another */
#define ANIM_MAX_CLONINGS 1000      /* clone layers seen through any one */
#define ANIM_MAX_COORDINATE 4000000 /* pixels from the canvas's corner, for offsets and tiles */
#define ANIM_MAX_TILES 1000000      /* in one drawing */
#define ANIM_MAX_WORKED_PIXELS                                                                                 \
  ((gsize) 20000 * 20000) /* the rectangle that one fill, filter or transform covers */
#define ANIM_MAX_RIG_NODES 10000
#define ANIM_MAX_CHANNELS 1024 /* of one node */
#define ANIM_MAX_CLIPS 2000    /* of one source, as are the next five */
#define ANIM_MAX_CLIP_KEYS 4000000
#define ANIM_MAX_CLIP_SLOTS                                                                                    \
  10000000 /* the channels of each node that a clip moves, keyed or not, in all clips */
#define ANIM_MAX_CLIP_EVENTS 100000
#define ANIM_MAX_TRIANGLES 5000000
#define ANIM_MAX_CLIP_BYTES ((gsize) 512 << 20)
#define ANIM_MAX_DRIVEN_FRAMES 20000
#define ANIM_MAX_SWATCHES 4096
#define ANIM_MAX_SWATCH_NAME 200 /* characters */
#define ANIM_MAX_PALETTE_BYTES ((gsize) 32 << 20)
#define ANIM_MAX_XML_BYTES ((gsize) 64 << 20)
#define ANIM_MAX_XML_NODES 7000000  /* elements, attributes and texts of one part */
#define ANIM_MAX_XML_ATTRIBUTES 256 /* of one element */
#define ANIM_MAX_XML_DEPTH 256
#define ANIM_MAX_XML_VALUE 10000000            /* bytes of one attribute */
#define ANIM_MAX_ENTRY_BYTES ((gsize) 1 << 30) /* one zip entry, expanded */

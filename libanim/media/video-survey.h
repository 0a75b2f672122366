/* Private to media/: finds a video's size, rate and length from its first picture and the timestamps at its two
 * ends, so that a long one takes no more time than a short one. */
#pragma once

#include "media/container.h"
#include "media/media-facts.h"

/* container is just opened from path, and has video. It is left anywhere. Errors do not name the file. */
gboolean anim_video_survey (const char *path, AVFormatContext *container, AnimMediaFacts *out_facts,
                            GError **error);

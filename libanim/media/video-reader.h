/* Private to media/: the picture of a video at any time. It keeps those around the last one asked for, within
 * one budget for all videos, and decodes ahead in the direction of travel. Any thread may call these functions;
 * they wait for the disk, and their errors name the file. */
#pragma once

#include "media/linked-file.h"
#include "media/video-decoder.h"

typedef struct AnimVideoReader AnimVideoReader;

/* Does not touch the disk. It is released as any AnimExtra is. */
AnimVideoReader *anim_video_reader_new (const char *path, AnimRate rate);

gboolean anim_video_reader_read_traits (AnimVideoReader *reader, AnimVideoTraits *out_traits, GError **error);

/* The picture's frame is the caller's. */
gboolean anim_video_reader_read (AnimVideoReader *reader, double time, AnimVideoPicture *out_picture,
                                 GError **error);

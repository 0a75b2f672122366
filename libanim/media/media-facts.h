/* What a document remembers of linked media, so that it can be laid out without touching the disk. */
#pragma once

#include "base/time.h"

/* Of media that has none of its own. */
#define ANIM_USUAL_RATE ((AnimRate){ 24, 1 })

typedef enum
{
  ANIM_MEDIA_STILL,
  ANIM_MEDIA_SEQUENCE, /* numbered pictures, from the linked one on */
  ANIM_MEDIA_VIDEO,    /* animated GIF and PNG too */
  ANIM_MEDIA_SOUND,
} AnimMediaType;

typedef struct
{
  AnimMediaType type;
  int width, height; /* upright and in square pixels; 0 for sound */
  AnimRate rate;     /* of its pictures, as near as one rate says it */
  double seconds;    /* 0 for a still */
  gboolean has_sound;

  /* The time in the file's own timestamps that counts as 0: that of the first picture, or else sample. */
  double origin;
} AnimMediaFacts;

extern const char *const anim_media_type_names[];

/* For file choosers. Each ends with NULL. */
extern const char *const anim_video_extensions[], *const anim_sound_extensions[];

/* Of one file, which goes by its content. It waits for the disk, and its errors name the file. */
gboolean anim_media_probe (const char *path, AnimMediaFacts *out_facts, GError **error);

/* Gives the absolute path to link for a file or a folder. Unless it is wanted alone, a numbered picture stands
 * for its whole sequence, which runs at rate and is linked by its first. A folder of several is
 * ANIM_ERROR_AMBIGUOUS. */
char *anim_media_find (const char *path, AnimRate rate, gboolean alone, AnimMediaFacts *out_facts,
                       GError **error);

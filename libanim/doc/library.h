/* A source's clips as they are now, which is what a rig layer holds. It never changes. */
#pragma once

#include "doc/clip-source.h"

extern const AnimContentType anim_content_library;

typedef struct AnimLibraryData
{
  struct AnimContentData content;
  AnimClipSource *source;
  GPtrArray *clips;  /* AnimDoc. One that has not been edited is the source's own */
  GPtrArray *waived; /* the names of rules that are not checked */
} AnimLibraryDraft;

typedef const struct AnimLibraryData AnimLibrary;

/* They are freed as content. */
AnimLibraryDraft *anim_library_draft_new (AnimClipSource *source);
AnimLibraryDraft *anim_library_draft_new_from (AnimLibrary *base);

/* Consumes clip. */
void anim_library_draft_take_clip (AnimLibraryDraft *library, int index, AnimDoc *clip);

void anim_library_draft_waive (AnimLibraryDraft *library, const char *rule, gboolean waived);
gboolean anim_library_waives (AnimLibrary *library, const char *rule);

/* The edits of base on another reading of the same files. */
AnimLibraryDraft *anim_library_draft_carry_over (AnimLibrary *base, AnimClipSource *source);

static inline int
anim_library_count_clips (AnimLibrary *library)
{
  return (int) library->clips->len;
}

static inline AnimDoc *
anim_library_get_clip (AnimLibrary *library, int index)
{
  return library->clips->pdata[index];
}

static inline const AnimClipInfo *
anim_library_get_info (AnimLibrary *library, int index)
{
  return anim_clip_source_get_info (library->source, index);
}

/* The first of that name, however its accents are encoded, or -1. */
int anim_library_find_clip (AnimLibrary *library, const char *name);

/* How long a bar of all of it is, in seconds, which is at least a frame. */
double anim_library_get_lap (AnimLibrary *library, int index);

/* For two states of one clip: whether their keys, events and ranges are the same. */
gboolean anim_clips_equal (AnimDoc *now, AnimDoc *before);

/* Whether its keys, events or range differ from the file's. */
gboolean anim_library_clip_is_edited (AnimLibrary *library, int index);
gboolean anim_library_events_are_edited (AnimLibrary *library, int index);

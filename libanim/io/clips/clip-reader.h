/* Reading a source: what a format's read function works with. It builds reader->source->rig, and adds clips. */
#pragma once

#include "io/clips/clip-format.h"

struct AnimClipReader
{
  AnimClipSourceDraft *source;
  gboolean stays_inside; /* symbolic links are not followed out of the folder */

  /* Private. */
  GPtrArray *kept; /* AnimSourceFile: read in place of the disk, unless it is NULL */
  gboolean only_kept;
  GPtrArray *warnings, *drafts;
  gsize n_bytes, n_keys, n_events;
  int n_untold;
};

/* A clip as it is read. Its times are the file's own, and may be negative. */
typedef struct
{
  AnimClipInfo info; /* but for its doc */
  AnimRate rate;
  AnimTime start, last; /* of its range; both start as 0 */

  /* Private. */
  GArray *curves, *events;
} AnimClipDraft;

/* Lends a file below the source's folder, which is then kept with the document. It refuses a name that leads
 * out of the folder, and finds one in another letter case. Its errors name the file, unless that is the main
 * one. out_name, which may be NULL, is lent the name that the file is kept by. */
GBytes *anim_clip_reader_load (AnimClipReader *reader, const char *name, const char **out_name, GError **error);

/* For what is skipped or approximated. Repeats are dropped, and past a hundred they are only counted. */
void anim_clip_reader_warn (AnimClipReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Lends one that holds its last pose and has no reset, or fails past the limit. Its index is the number added
 * before it. */
AnimClipDraft *anim_clip_reader_add_clip (AnimClipReader *reader, const char *name, AnimRate rate,
                                          GError **error);

static inline int
anim_clip_reader_count_clips (const AnimClipReader *reader)
{
  return (int) reader->drafts->len;
}

static inline AnimClipDraft *
anim_clip_reader_get_clip (const AnimClipReader *reader, int index)
{
  return reader->drafts->pdata[index];
}

/* Fails if that many more keys would be past the limit. It is for asking before making room for them. */
gboolean anim_clip_reader_check_keys (AnimClipReader *reader, gsize count, GError **error);

/* keys is an array of AnimCurveKey, which is copied, and which replaces any that the channel has. If it is
 * empty, the node is in the clip all the same. n_stored is how many keys the file has. Values must be finite.
 */
gboolean anim_clip_reader_add_curve (AnimClipReader *reader, AnimClipDraft *clip, int node, int channel,
                                     GArray *keys, int n_stored, GError **error);

gboolean anim_clip_reader_add_event (AnimClipReader *reader, AnimClipDraft *clip, AnimTime time,
                                     const char *text, GError **error);

/* To a millionth of a frame; or to a whole frame, if it is within snap frames of one. */
AnimTime anim_time_from_seconds (double seconds, AnimRate rate, double snap);

/* The usual rate on whose frames most of the times lie, an array of doubles in seconds, each within tolerance
 * seconds. Of those that do as well, 30 and then 24 come first. */
AnimRate anim_rate_guess (GArray *seconds, double tolerance);

/* For the rest of the program. Translated lines are added to warnings, which may be NULL. */

/* Errors need not name the file. */
AnimClipSource *anim_clip_source_read (const AnimClipFormat *format, const char *path, GPtrArray *warnings,
                                       GError **error);

/* From the files that kept has, with its options. It touches no disk. */
AnimClipSource *anim_clip_source_read_kept (AnimClipSource *kept, const AnimClipOptions *options,
                                            GPtrArray *warnings, GError **error);

/* Another scene, from files, which are kept's own or edits of them. Images that they lack come from the disk.
 */
AnimClipSource *anim_clip_source_read_scene (AnimClipSource *kept, GPtrArray *files, int scene,
                                             GPtrArray *warnings, GError **error);

/* The path of what folder holds by that name in any letter case, or NULL. */
char *anim_folder_dup_child (const char *folder, const char *name);

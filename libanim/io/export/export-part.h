/* Private to io/export/. A job is done in parts: one, or one for each pass, and perhaps another for its sound.
 */
#pragma once

#include "base/atomic-file.h"
#include "io/export/export.h"
#include "render/plan.h"

#define PICTURE_OPTIONS (ANIM_EXPORT_BIT (PASSES) | ANIM_EXPORT_BIT (REFERENCES))
#define FILM_OPTIONS (PICTURE_OPTIONS | ANIM_EXPORT_BIT (BURN_FRAME) | ANIM_EXPORT_BIT (BURN_NAME))

struct AnimExportPart
{
  AnimDoc *doc;   /* with the layers that are left out hidden */
  AnimExport job; /* owns its path and only_layers */
  AnimProgress *progress;
  GAsyncQueue *replacements; /* AnimAtomicFile: written, and waiting for the whole job to succeed */
};

/* An array of AnimExportPart, which have no progress or replacements yet. */
GArray *export_split (AnimDoc *doc, const AnimExport *job);

/* Consumes a file that has been written. Any thread may call it. */
gboolean export_part_take_file (const AnimExportPart *part, AnimAtomicFile *file, GError **error);

/* Gives a file that holds the bytes, for that. */
AnimAtomicFile *export_write_file (const char *path, GBytes *bytes, GError **error);

/* How long some frames last, to the nearest tick. Rounding the running time, and not each frame's, keeps the
 * total. */
static inline gint64
export_count_ticks (int frames, AnimRate rate, int per_second)
{
  return ((gint64) frames * rate.den * per_second + rate.num / 2) / rate.num;
}

/* export-names.c */

/* Whether the file's own name has a # for the frame number. */
gboolean export_path_is_numbered (const char *path);

/* The file that a frame goes to. */
char *export_dup_frame_path (const AnimExport *job, int frame);
char *export_dup_with_extension (const char *path, const char *extension);
char *export_dup_wav_path (const AnimExport *job);

/* taken holds the names given so far, so that each pass gets another. */
char *export_dup_pass_path (const AnimExport *job, const char *layer_name, GHashTable *taken);

gboolean export_part_list_files (const AnimExportPart *part, AnimExportFileFunc func, gpointer data);

/* export-guard.c */

/* Refuses a job that would replace linked footage or the source of a rig. */
gboolean export_check_media_is_kept (AnimDoc *doc, const AnimExport *job, GError **error);

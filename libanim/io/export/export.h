/* Renders a range of frames to files. */
#pragma once

#include "base/progress.h"
#include "doc/doc.h"

typedef struct AnimExportPart AnimExportPart;

#define ANIM_EXPORT_BIT(option) (1U << ANIM_EXPORT_##option)

typedef struct
{
  const char *name;
  const char *title; /* untranslated */
  const char *extension;
  const char *other_extension; /* that it takes too; may be NULL */
  guint32 options;             /* ANIM_EXPORT_BIT of each that applies */
  int largest_side;            /* in pixels; 0 if it has no picture */
  gboolean has_alpha;
  gboolean is_sequence; /* a file for each frame */
  gboolean (*run) (const AnimExportPart *part, GError **error);
  gboolean (*is_available) (int variant); /* on this machine; NULL for always */
  int variant;                            /* for formats that share their functions */
} AnimExporter;

extern const AnimExporter anim_exporter_png, anim_exporter_jpeg, anim_exporter_tiff, anim_exporter_mp4,
    anim_exporter_webm, anim_exporter_mov, anim_exporter_mkv, anim_exporter_gif, anim_exporter_apng,
    anim_exporter_webp, anim_exporter_sheet, anim_exporter_wav;

/* Ends with NULL. */
extern const AnimExporter *const anim_exporters[];

/* By extension, or NULL. Of those that take .png, it is the sequence. */
const AnimExporter *anim_exporter_find (const char *path);
const AnimExporter *anim_exporter_find_named (const char *name);

gboolean anim_exporter_takes_path (const AnimExporter *exporter, const char *path);
gboolean anim_exporter_is_available (const AnimExporter *exporter);

static inline gboolean
anim_exporter_takes_option (const AnimExporter *exporter, AnimExportOption option)
{
  return (exporter->options >> option & 1) != 0;
}

/* It borrows all that it points to. */
typedef struct
{
  const char *path;
  const AnimExporter *exporter; /* NULL is refused */
  int first_frame, last_frame;
  int first_number;      /* what frame 0 is called, in file names and when burnt in */
  const char *shot_name; /* for burning in; may be NULL */
  int width, height;
  AnimResample resample;
  const AnimColour *background;       /* NULL, or as in AnimPlanOptions */
  GArray *only_layers;                /* likewise; and if it has sounds, no others are heard */
  GArray *left_out;                   /* AnimId: layers to hide and sounds to mute; may be NULL */
  int options[ANIM_N_EXPORT_OPTIONS]; /* those that the format does not take are passed over */
  gboolean skip_existing;             /* leaves the files that are there and whole */
  int threads;                        /* 0 for one per core */
} AnimExport;

/* The whole playback range at the size of the camera, or else of the canvas. */
AnimExport anim_export_default (AnimDoc *doc, const char *path);
AnimExport anim_export_from_settings (AnimDoc *doc, const AnimExportSettings *settings);

static inline int
anim_export_count_frames (const AnimExport *job)
{
  return job->last_frame - job->first_frame + 1;
}

static inline int
anim_export_get_option (const AnimExport *job, AnimExportOption option)
{
  return anim_exporter_takes_option (job->exporter, option) ? job->options[option]
                                                            : anim_export_options[option].usual;
}

/* Refuses with ANIM_ERROR_USAGE a job whose settings make no sense. It touches no disk. */
gboolean anim_export_check (AnimDoc *doc, const AnimExport *job, GError **error);

/* A new file appears whole or not at all, and earlier files are replaced only once all the new ones are
 * written. Progress counts frames, each as often as it is gone through. */
gboolean anim_export_run (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error);

/* Calls func with each file that a checked job writes, for as long as it gives TRUE; and gives the same. */
typedef gboolean (*AnimExportFileFunc) (const char *path, gpointer data);
gboolean anim_export_list_files (AnimDoc *doc, const AnimExport *job, AnimExportFileFunc func, gpointer data);

/* The name of a file that would follow the last of a sequence, if there is one from some longer export. */
char *anim_export_dup_leftover (AnimDoc *doc, const AnimExport *job);

/* Lends the bottom layer if it is an opaque colour that hides any background, or gives NULL. */
AnimLayer *anim_doc_find_paper (AnimDoc *doc);

/* Whether a layer that is visible in the shot would be in the job's picture. */
gboolean anim_export_can_show (const AnimExport *job, AnimLayer *layer);

/* Renders a range of frames to files. */
#pragma once

#include "base/progress.h"
#include "pixel/resize.h"
#include "render/plan.h"

typedef struct
{
  const char *path; /* its extension picks the format */
  int first_frame, last_frame;
  int first_number; /* what frame 0 is called in file names */
  int width, height;
  AnimResample resample;
  const AnimColour *background; /* NULL, or as in AnimPlanOptions */
  GArray *only_layers;          /* likewise */
  int threads;                  /* 0 for one per core */
} AnimExport;

typedef struct
{
  const char *name;
  const char *title; /* untranslated */
  const char *extension;
  gboolean is_sequence;            /* a file for each frame */
  int largest_side;                /* in pixels */
  gboolean (*is_available) (void); /* on this machine; NULL for always */
  gboolean (*run) (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error);
} AnimExporter;

extern const AnimExporter anim_exporter_png, anim_exporter_mp4;

/* Ends with NULL. */
extern const AnimExporter *const anim_exporters[];

/* By extension, or NULL. */
const AnimExporter *anim_exporter_find (const char *path);

/* The whole playback range at the size of the camera, or else of the canvas. */
AnimExport anim_export_default (AnimDoc *doc, const char *path);

AnimPlanOptions anim_export_get_plan_options (const AnimExport *job);

/* Refuses with ANIM_ERROR_USAGE a job whose settings make no sense. */
gboolean anim_export_check (const AnimExport *job, GError **error);

/* Each file appears whole or not at all, even if the job fails or is cancelled. Progress counts frames. */
gboolean anim_export_run (AnimDoc *doc, const AnimExport *job, AnimProgress *progress, GError **error);

/* The file that a frame goes to. In a sequence's file name, the last run of # becomes the frame number. */
char *anim_export_get_path (const AnimExport *job, int frame);

/* How a shot was last exported. The settings never change once they are in a document. */
#pragma once

#include "base/time.h"
#include "pixel/resize.h"

typedef enum
{
  ANIM_EXPORT_QUALITY,
  ANIM_EXPORT_FIRST_FILE,
  ANIM_EXPORT_COLUMNS,
  ANIM_EXPORT_PADDING,

  ANIM_EXPORT_DEEP, /* the first of the switches */
  ANIM_EXPORT_SMALLEST,
  ANIM_EXPORT_DITHER,
  ANIM_EXPORT_ONCE,
  ANIM_EXPORT_TRIM,
  ANIM_EXPORT_SILENT,
  ANIM_EXPORT_WAV,
  ANIM_EXPORT_BURN_FRAME,
  ANIM_EXPORT_BURN_NAME,
  ANIM_EXPORT_PASSES,
  ANIM_EXPORT_REFERENCES,
  ANIM_N_EXPORT_OPTIONS
} AnimExportOption;

#define ANIM_N_EXPORT_NUMBERS ANIM_EXPORT_DEEP

/* The dialog, the command line and the file format all work from these. */
typedef struct
{
  const char *name;         /* as a flag, and in files */
  const char *title, *help; /* untranslated */
  int lowest, highest;      /* of a number */
  int usual;                /* below lowest if it stands for a choice that is left to the export */
} AnimExportOptionSpec;

extern const AnimExportOptionSpec anim_export_options[ANIM_N_EXPORT_OPTIONS];

typedef struct
{
  char *format;        /* an exporter's name */
  char *path;          /* absolute */
  AnimTime start, end; /* as a document's; equal for the playback range, whatever that is by then */
  double scale;
  AnimResample resample;
  gboolean has_background;
  AnimColour background;
  GArray *left_out; /* AnimId, and not those that are wanted, so that new layers are exported */
  int options[ANIM_N_EXPORT_OPTIONS];
} AnimExportSettings;

AnimExportSettings *anim_export_settings_new (const char *format, const char *path);
AnimExportSettings *anim_export_settings_copy (const AnimExportSettings *settings);

/* These take NULL too. */
AnimExportSettings *anim_export_settings_ref (AnimExportSettings *settings);
void anim_export_settings_unref (AnimExportSettings *settings);
gboolean anim_export_settings_equal (const AnimExportSettings *a, const AnimExportSettings *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimExportSettings, anim_export_settings_unref)

/* What the commands of pegbar-cli share. */
#pragma once

#include "io/format.h"

typedef struct
{
  const char *name;
  const char *arguments; /* untranslated, as is summary */
  const char *summary;
  int n_files;
  const GOptionEntry *options;
  /* ANIM_ERROR_USAGE leads to exit status 2, any other error to 1. */
  gboolean (*run) (char **files, GError **error);
  void (*add_options) (GOptionContext *context); /* more of them; may be NULL */
} CliCommand;

extern const CliCommand cli_render, cli_convert, cli_info, cli_tracks, cli_lint, cli_lip_sync, cli_thumbnail;

/* --salvage. The second adds it to an error that it would get past, and any backup, and the third refuses to
 * write over a file that has been salvaged. */
void cli_add_input_options (GOptionContext *context);
void cli_suggest_remedies (const char *input, GError *error);
gboolean cli_check_output (const char *path, GError **error);

/* Opens a document and prints its warnings. fps is NULL, or a rate to change it to. */
AnimOpened *cli_open (const char *path, const char *fps, GError **error);

/* The same, with the scene of that name if the file has one. scene may be NULL. */
AnimOpened *cli_open_scene (const char *path, const char *scene, const char *fps, GError **error);

/* Changes the rate of a document that was opened without one. */
gboolean cli_change_rate (AnimOpened *opened, const char *path, const char *fps, GError **error);

/* Adds the AnimId of every layer of that name, however its accents are encoded. */
gboolean cli_find_layers (AnimDoc *doc, const char *name, GArray *found, GError **error);

/* The format that a document's name asks for. */
const AnimFormat *cli_find_writer (const char *path, GError **error);

/* Writes a document, and prints what its format changed or left out. */
gboolean cli_save (const AnimFormat *format, AnimDoc *doc, AnimCursor cursor, const char *path, GError **error);

/* Prints to standard error, whatever the locale's character set. */
void cli_report (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Between these, Ctrl+C cancels the job instead of killing the program, and a terminal shows a progress bar. */
AnimProgress *cli_job_begin (void);
void cli_job_end (void);

/* Ends the program as the signal that cancelled the job would have, if there was one. */
void cli_resume_signal (void);

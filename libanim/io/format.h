/* The document formats. Each describes itself, and is listed once, in format.c. */
#pragma once

#include "base/progress.h"
#include "doc/doc.h"
#include "io/zip-reader.h"

typedef struct AnimFormat AnimFormat;

typedef struct
{
  const char *path;
  AnimZip *zip; /* NULL unless the file is one */
  gboolean is_folder;
} AnimInput;

typedef struct
{
  AnimDoc *doc; /* its drawings stream from the file until detached */
  const AnimFormat *format;
  AnimCursor cursor;    /* where the author left off */
  GPtrArray *warnings;  /* translated lines: what was skipped or approximated */
  gboolean has_no_rate; /* the file only counts frames, so a rate that is asked for keeps their numbers */
} AnimOpened;

struct AnimFormat
{
  const char *name;
  const char *title;     /* untranslated */
  const char *extension; /* NULL for media and clips, which have many */

  /* Goes by content, since an extension can be wrong. */
  gboolean (*recognise) (const AnimInput *input);

  /* Its errors need not name the file. */
  gboolean (*read) (const AnimInput *input, AnimOpened *opened, GError **error);

  /* NULL unless the format holds all of a document. */
  gboolean (*write) (AnimDoc *doc, AnimCursor cursor, const char *path, AnimProgress *progress, GError **error);

  /* In place of that, for one that lacks some things; may be NULL too. Adds a translated line to notes for each
   * thing that it changes or leaves out. */
  gboolean (*translate) (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes,
                         AnimProgress *progress, GError **error);

  gboolean is_folder; /* that holds a main file of its own name */
};

extern const AnimFormat anim_format_svg, anim_format_native, anim_format_kra, anim_format_media;
extern const AnimFormat anim_format_oca, anim_format_xdts, anim_format_ora, anim_format_clips;

/* Ends with NULL. */
extern const AnimFormat *const anim_formats[];

/* By extension; NULL if Pegbar writes no such documents. */
const AnimFormat *anim_format_find_writer (const char *path);

/* Errors name the file. */
AnimOpened *anim_open (const char *path, GError **error);
void anim_opened_free (AnimOpened *opened);

void anim_opened_warn (AnimOpened *opened, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Takes a packed copy of every drawing, after which the document needs its file no more. Lends the surfaces
 * that could not be read, usually none; gives NULL if cancelled. */
GPtrArray *anim_doc_detach (AnimDoc *doc, int threads, AnimProgress *progress, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimOpened, anim_opened_free)

/* The document formats. Each describes itself, and is listed once, in format.c. */
#pragma once

#include "base/atomic-file.h"
#include "doc/doc.h"
#include "io/zip-reader.h"

typedef struct AnimFormat AnimFormat;

typedef struct
{
  AnimDamage *damage;     /* to salvage a .pegbar, a .kra or a journal; may be NULL */
  gboolean copies;        /* a zip is copied first, so that nothing that befalls it later matters */
  AnimProgress *progress; /* may be NULL */
} AnimOpenOptions;

typedef struct
{
  const char *path;
  AnimZip *zip; /* NULL unless the file is one */
  gboolean is_folder;
  const AnimOpenOptions *options;
} AnimInput;

/* The file that a document came from. */
typedef struct
{
  char *path;          /* NULL if there is none */
  AnimStamp stamp;     /* of the version that was read or saved; only a zip has one */
  gboolean is_native;  /* so it may be saved over */
  gboolean lacks_work; /* it does not hold the document: it is damaged or gone, or the work was recovered */
} AnimOrigin;

/* from may be NULL, for none. */
void anim_origin_set (AnimOrigin *origin, const AnimOrigin *from);

typedef struct
{
  AnimDoc *doc; /* its drawings stream from the file until detached */
  const AnimFormat *format;
  AnimOrigin origin;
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
extern const AnimFormat anim_format_oca, anim_format_xdts, anim_format_ora, anim_format_clips,
    anim_format_journal;

/* Ends with NULL. */
extern const AnimFormat *const anim_formats[];

/* By extension; NULL if Pegbar writes no such documents. */
const AnimFormat *anim_format_find_writer (const char *path);

/* The format that would read a file or a folder, or NULL. It waits for the disk. */
const AnimFormat *anim_format_find_reader (const char *path);

/* Errors name the file. */
AnimOpened *anim_open (const char *path, GError **error);
AnimOpened *anim_open_with (const char *path, const AnimOpenOptions *options, GError **error);
void anim_opened_free (AnimOpened *opened);

/* Writes a .pegbar to file, and commits that. */
gboolean anim_save (AnimDoc *doc, AnimCursor cursor, AnimAtomicFile *file, AnimProgress *progress,
                    GError **error);

void anim_opened_warn (AnimOpened *opened, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Takes a packed copy of every drawing, after which the document needs its file no more. With damage, which may
 * be NULL, one that cannot be read is listed there and stays empty. */
gboolean anim_doc_detach (AnimDoc *doc, AnimDamage *damage, int threads, AnimProgress *progress,
                          GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimOpened, anim_opened_free)

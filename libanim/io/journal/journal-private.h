/* Private to io/journal/. */
#pragma once

#include "io/journal/journal.h"
#include "io/native/native.h"

/* journal-records.c. A file is its signature and then records, each known by its offset. */

#define JOURNAL_SIGNATURE "Pegbar journal 1\n"
#define JOURNAL_SIGNATURE_STEM "Pegbar journal "
#define JOURNAL_START ((gint64) sizeof JOURNAL_SIGNATURE - 1)
#define JOURNAL_SUFFIX ".journal"
#define JOURNAL_UNFINISHED_SUFFIX ".unfinished"

/* Paths in a journal count from the root, wherever the file is. */
#define JOURNAL_BASE_PATH "/journal"

/* Each type is four letters, as they are in the file. */
#define JOURNAL_TILE "TILE"
#define JOURNAL_SURFACE "SURF" /* an array of JournalPlacement */
#define JOURNAL_ENTRY "DATA"
#define JOURNAL_PART "PART"   /* XML elements */
#define JOURNAL_COMMIT "EDIT" /* a JournalCommit, and then the document's XML */

/* These are little-endian. */
typedef struct
{
  char type[4];
  guint32 size;     /* of what follows */
  guint64 checksum; /* XXH3-64 of that, seeded with the offset and the type */
} JournalHead;

typedef struct
{
  gint32 column, row;
  gint64 tile;
} JournalPlacement;

typedef struct
{
  gint64 since; /* where the commit before it ended */
  gint64 time;
} JournalCommit;

G_STATIC_ASSERT (sizeof (JournalHead) == 16 && sizeof (JournalPlacement) == 16 && sizeof (JournalCommit) == 16);

/* Appends a record that will lie at offset. */
void journal_append_record (GByteArray *to, gint64 offset, const char *type, const void *data, gsize size);

/* NULL unless a whole record of that type, or of any for NULL, lies at offset. */
GBytes *journal_read_record (int fd, gint64 offset, const char *type);

/* The offset of the last commit that was written in full, or -1. */
gint64 journal_find_commit (int fd);

/* journal-write.c: one file that is being written. */

typedef struct JournalFile JournalFile;

char *journal_dup_folder (void);

/* It is locked, and has a temporary name. lender is as AnimJournalState's saved, and may be NULL. */
JournalFile *journal_file_new (AnimDoc *lender, GError **error);

/* Removes it, unless it has been put in place. */
void journal_file_free (JournalFile *file);

/* After a failure of any of these the file takes no more, but keeps its last commit. */
gboolean journal_file_add_surface (JournalFile *file, AnimSurface *surface, GError **error);
gboolean journal_file_sync (JournalFile *file, GError **error);
gboolean journal_file_commit (JournalFile *file, const AnimJournalState *state, GError **error);

/* Renames it to path. *out_lock becomes a descriptor that keeps it locked, if it got there. */
gboolean journal_file_put_in_place (JournalFile *file, const char *path, int *out_lock, GError **error);

gint64 journal_file_get_size (JournalFile *file);
gboolean journal_file_borrows (JournalFile *file);

/* journal-read.c. Fills in what the last commit says of the work, if it can be read. */
void journal_read_heading (AnimLeftover *leftover);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (JournalFile, journal_file_free)

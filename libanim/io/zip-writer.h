/* Writes a zip atomically and durably. */
#pragma once

#include "base/atomic-file.h"
#include "base/parcel.h"

typedef struct AnimZipWriter AnimZipWriter;

AnimZipWriter *anim_zip_writer_new (void);
void anim_zip_writer_free (AnimZipWriter *writer);

/* These keep references and copy nothing. Entries are written in the order they were added. */
void anim_zip_writer_add (AnimZipWriter *writer, const char *name, GBytes *bytes, gboolean deflate);

/* One stored entry made of pieces, an array of AnimParcel that may grow until the zip is saved. These come
 * after all the others, so that a file that is cut short keeps its description. */
void anim_zip_writer_add_pieces (AnimZipWriter *writer, const char *name, GPtrArray *pieces);

/* Errors name the file, which is then as it was. A damaged zip does not become the backup. */
gboolean anim_zip_writer_commit (AnimZipWriter *writer, AnimAtomicFile *file, GError **error);
gboolean anim_zip_writer_save (AnimZipWriter *writer, const char *path, AnimDurability durability,
                               GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimZipWriter, anim_zip_writer_free)

/* Reads a zip from any number of threads. Errors name the entry but not the file. */
#pragma once

#include "base/damage.h"

typedef struct AnimZip AnimZip;

/* Consumes fd. With damage, entries are found though the directory is lost. */
AnimZip *anim_zip_open_fd (int fd, AnimDamage *damage, GError **error);
AnimZip *anim_zip_open (const char *path, GError **error);
AnimZip *anim_zip_open_bytes (GBytes *bytes, GError **error);
AnimZip *anim_zip_ref (AnimZip *zip);
void anim_zip_unref (AnimZip *zip);

/* Lends the entries' names in the file's order, as the bytes they are stored with. */
GPtrArray *anim_zip_get_names (AnimZip *zip);

/* An entry's expanded size, or -1 if there is none of that name. */
gint64 anim_zip_get_size (AnimZip *zip, const char *name);

static inline gboolean
anim_zip_has (AnimZip *zip, const char *name)
{
  return anim_zip_get_size (zip, name) >= 0;
}

/* Whether the entry "mimetype" is whole and holds exactly that. */
gboolean anim_zip_has_mime_type (AnimZip *zip, const char *type);

/* Reads every entry. */
gboolean anim_zip_is_whole (const char *path);

/* Checks the entry's CRC. An entry of more than limit bytes is refused unread. */
GBytes *anim_zip_read (AnimZip *zip, const char *name, gsize limit, GError **error);

/* As much as there is of an entry that cannot be read so, which may be wrong in places, or nothing. */
GBytes *anim_zip_read_remains (AnimZip *zip, const char *name, gsize limit);

/* Reads only that part of an entry that is stored uncompressed, and so checks no CRC. */
GBytes *anim_zip_read_part (AnimZip *zip, const char *name, gsize offset, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimZip, anim_zip_unref)

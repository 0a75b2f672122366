/* Writes a file together with others in and below its folder, so that either all of them are new or none is.
 *
 * A hidden list beside the main file says what was written. The next set of that name removes the files that it
 * no longer needs, unless someone has changed them. */
#pragma once

#include <glib.h>

typedef struct AnimFileSet AnimFileSet;

/* Makes missing folders. Here and below, errors name a file. */
AnimFileSet *anim_file_set_new (const char *path, GError **error);

/* Leaves no trace, unless it was committed. */
void anim_file_set_free (AnimFileSet *set);

/* The names in its folder, in any order, apart from the folders that the earlier set wrote to. */
GPtrArray *anim_file_set_list_neighbours (AnimFileSet *set);

/* name is a file, or a folder and a file, below the main file's folder. Any thread may call it. */
gboolean anim_file_set_add (AnimFileSet *set, const char *name, GBytes *bytes, GError **error);

/* bytes are those of the main file, which is put in place last. */
gboolean anim_file_set_commit (AnimFileSet *set, GBytes *bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimFileSet, anim_file_set_free)

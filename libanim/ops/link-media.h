/* Edits that look at linked files. Each is an AnimWorkFunc. */
#pragma once

#include "doc/kind.h"
#include "doc/link.h"
#include "ops/work.h"

typedef struct
{
  const AnimKind *kind; /* a reference or a sound */
  gboolean alone;       /* a numbered picture does not stand for its sequence */
  char path[];          /* of a file or a folder */
} AnimLinking;

/* g_free frees it. */
AnimLinking *anim_linking_new (const AnimKind *kind, const char *path, gboolean alone);

/* Adds a strip from the cursor's frame on, and goes to it. */
AnimDoc *anim_work_link_media (AnimWork *work, gconstpointer linking, GError **error);

/* moves is a GHashTable from old absolute paths to new ones. A strip keeps its timing and its size on the
 * canvas. */
AnimDoc *anim_work_relink (AnimWork *work, gconstpointer moves, GError **error);

/* These wait for the disk. A link is stale if its video, sound or sequence now has another length, size or
 * start. The second brings such strips up to date, and adds a translated line to notes for each; it gives a
 * reference to doc itself if there are none. */
gboolean anim_link_is_stale (AnimLink *link);
AnimDoc *anim_doc_reload_media (AnimDoc *doc, GPtrArray *notes);

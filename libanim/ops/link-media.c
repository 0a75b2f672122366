#include "ops/link-media.h"

#include "base/error.h"
#include "doc/edit-links.h"
#include "doc/edit-strips.h"
#include "media/sequence.h"

#include <glib/gi18n-lib.h>

/* Versions of FFmpeg differ by about this much on one file. */
#define SAME_SECONDS 0.03

AnimLinking *
anim_linking_new (const AnimKind *kind, const char *path, gboolean alone)
{
  gsize size = strlen (path) + 1;
  AnimLinking *linking = g_malloc (sizeof *linking + size);

  *linking = (AnimLinking){ kind, alone };
  memcpy (linking->path, path, size);
  return linking;
}

AnimDoc *
anim_work_link_media (AnimWork *work, gconstpointer linking, GError **error)
{
  const AnimLinking *job = linking;
  AnimMediaFacts facts;
  g_autofree char *path = anim_media_find (job->path, work->doc->rate, job->alone, &facts, error);

  if (!path)
    return NULL;

  g_autoptr (AnimContent) link = anim_link_new (path, NULL, &facts);
  const AnimKind *kind = facts.type == ANIM_MEDIA_SOUND ? &anim_kind_sound : job->kind;

  anim_linked_file_check (((AnimLink *) link)->file);
  if (facts.type == ANIM_MEDIA_SEQUENCE)
    work->notice = g_strdup (_ ("Its numbered pictures are linked as one sequence"));

  AnimPlace place = kind == &anim_kind_reference ? anim_doc_place_to_trace (work->doc, work->at.layer)
                                                 : anim_doc_place_for (work->doc, kind, work->at.layer);

  return anim_doc_add_strip (work->doc, kind, place, link, work->at.frame, &work->at.layer, error);
}

/* The link as it would be made now, or NULL if that is the same, or the file cannot be read. */
static AnimContent *
renew_link (AnimLink *link)
{
  const AnimMediaFacts *old = &link->facts;
  const char *path = anim_linked_file_get_path (link->file);
  AnimMediaFacts now = *old;

  if (old->type == ANIM_MEDIA_SEQUENCE)
    {
      g_autoptr (AnimSequence) sequence = anim_sequence_find (path, FALSE, NULL);

      /* One that has lost pictures is reported when they are needed. */
      if (sequence && sequence->pictures->len > 1)
        now.seconds = CLAMP ((double) anim_sequence_count_frames (sequence) * old->rate.den / old->rate.num,
                             old->seconds, ANIM_MAX_MEDIA_SECONDS);
    }
  else if (old->type == ANIM_MEDIA_STILL || !anim_media_probe (path, &now, NULL) || now.type != old->type)
    return NULL;
  if (fabs (now.seconds - old->seconds) < SAME_SECONDS && fabs (now.origin - old->origin) < SAME_SECONDS
      && now.has_sound == old->has_sound && now.width == old->width && now.height == old->height)
    return NULL;
  return anim_link_new (path, NULL, &now);
}

gboolean
anim_link_is_stale (AnimLink *link)
{
  g_autoptr (AnimContent) renewed = renew_link (link);

  return renewed != NULL;
}

AnimDoc *
anim_doc_reload_media (AnimDoc *doc, GPtrArray *notes)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GHashTable) renewed =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) anim_content_unref);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      AnimLink *link = anim_layer_get_link (layer);
      /* The pieces of a cut bar share a file, and one look at it; but each sequence has its own rate. */
      gpointer key = link && link->facts.type >= ANIM_MEDIA_VIDEO ? (gpointer) link->file : (gpointer) link;

      if (link && !g_hash_table_contains (renewed, key))
        g_hash_table_insert (renewed, key, (gpointer) renew_link (link));

      AnimContent *now = g_hash_table_lookup (renewed, key);

      if (now && anim_doc_draft_relink_strip (draft, layer->id, now, NULL))
        g_ptr_array_add (notes, g_strdup_printf (_ ("The file of “%s” has changed, and is now %.2f s long"),
                                                 layer->name, ((AnimLink *) now)->facts.seconds));
    }
  return draft->root == doc->root ? anim_doc_ref (doc) : anim_doc_draft_freeze (g_steal_pointer (&draft));
}

static gboolean
relink_strip (AnimDocDraft *draft, AnimLayer *strip, const char *to, GError **error)
{
  const AnimMediaFacts *old = &anim_layer_get_link (strip)->facts;
  AnimRate rate = old->type == ANIM_MEDIA_SEQUENCE ? old->rate : draft->rate;
  AnimMediaFacts facts;
  g_autofree char *path = anim_media_find (to, rate, old->type == ANIM_MEDIA_STILL, &facts, error);
  g_autoptr (AnimContent) link = path ? anim_link_new (path, NULL, &facts) : NULL;

  if (!link)
    return FALSE;
  anim_linked_file_check (((AnimLink *) link)->file);
  return anim_doc_draft_relink_strip (draft, strip->id, link, error);
}

AnimDoc *
anim_work_relink (AnimWork *work, gconstpointer moves, GError **error)
{
  g_autoptr (AnimDoc) pictures = anim_doc_relink (work->doc, (GHashTable *) moves);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (pictures);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (work->doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLink *link = anim_layer_get_link (layers->pdata[i]);
      const char *to =
          link ? g_hash_table_lookup ((GHashTable *) moves, anim_linked_file_get_path (link->file)) : NULL;

      if (to
          && !(anim_progress_check (&work->progress, error)
               && relink_strip (draft, layers->pdata[i], to, error)))
        return NULL;
    }
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

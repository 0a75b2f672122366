#include "doc/link.h"

static void
link_clear (gpointer data)
{
  AnimLink *link = data;

  anim_linked_file_unref (link->file);
  g_free (link->elsewhere);
}

const AnimContentType anim_content_link = { "link", link_clear };

AnimContent *
anim_link_new (const char *path, const char *elsewhere, const AnimMediaFacts *facts)
{
  struct AnimLinkData *link = g_atomic_rc_box_new (struct AnimLinkData);

  *link = (AnimLink){ { &anim_content_link }, anim_linked_file_new (path), g_strdup (elsewhere) };
  if (facts)
    link->facts = *facts;
  return &link->content;
}

/* A sequence stands for its first picture too. */
static void
list_link (AnimLink *link, GHashTable *seen, GPtrArray *links)
{
  AnimLink *earlier = link ? g_hash_table_lookup (seen, link->file) : NULL;

  if (!link || (earlier && link->facts.type != ANIM_MEDIA_SEQUENCE))
    return;
  if (earlier)
    g_ptr_array_remove (links, (gpointer) earlier);
  g_hash_table_insert (seen, link->file, (gpointer) link);
  g_ptr_array_add (links, (gpointer) link);
}

GPtrArray *
anim_doc_list_links (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *links = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      list_link (anim_layer_get_link (layer), seen, links);
      for (guint d = 0; layer->kind->content == &anim_content_link && d < layer->sheet->drawings->len; d++)
        list_link (anim_drawing_get_link (layer->sheet->drawings->pdata[d]), seen, links);
    }
  return links;
}

GPtrArray *
anim_doc_list_linked_files (AnimDoc *doc)
{
  GPtrArray *files = anim_doc_list_links (doc);

  for (guint i = 0; i < files->len; i++)
    files->pdata[i] = anim_linked_file_ref (((AnimLink *) files->pdata[i])->file);
  g_ptr_array_set_free_func (files, (GDestroyNotify) anim_linked_file_unref);
  return files;
}

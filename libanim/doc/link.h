/* A link to a file: what a file layer's drawing holds, and what a reference or a sound plays. */
#pragma once

#include "doc/doc.h"
#include "media/linked-file.h"
#include "media/media-facts.h"

typedef const struct AnimLinkData
{
  struct AnimContentData content;
  AnimLinkedFile *file;
  char *elsewhere;      /* another path that it once had, kept while it is at neither; may be NULL */
  AnimMediaFacts facts; /* all zeros in a drawing */
} AnimLink;

extern const AnimContentType anim_content_link;

/* path is absolute. The others may be NULL. */
AnimContent *anim_link_new (const char *path, const char *elsewhere, const AnimMediaFacts *facts);

/* NULL for a blank, and for a drawing of another type. */
static inline AnimLink *
anim_drawing_get_link (AnimDrawing *drawing)
{
  return drawing && drawing->content && drawing->content->type == &anim_content_link
             ? (AnimLink *) drawing->content
             : NULL;
}

/* NULL unless the layer is a strip. */
static inline AnimLink *
anim_layer_get_link (AnimLayer *layer)
{
  return (AnimLink *) layer->link;
}

/* Lends one AnimLink for each file that is linked. */
GPtrArray *anim_doc_list_links (AnimDoc *doc);

/* References to their AnimLinkedFile. */
GPtrArray *anim_doc_list_linked_files (AnimDoc *doc);

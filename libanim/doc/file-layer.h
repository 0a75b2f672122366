/* A layer whose drawings are links to picture files. */
#pragma once

#include "doc/doc.h"
#include "media/linked-file.h"

typedef enum
{
  ANIM_SCALING_NONE,
  ANIM_SCALING_FIT,        /* keeping its proportions */
  ANIM_SCALING_RESOLUTION, /* from the file's pixels per inch to the layer's */
  ANIM_N_SCALINGS
} AnimScaling;

enum
{
  ANIM_FILE_PARAM_SCALING = ANIM_N_COMMON_PARAMS,
  ANIM_FILE_PARAM_BOX, /* the size to fit: the canvas's, when the layer was made */
  ANIM_FILE_PARAM_PIXELS_PER_INCH,
  ANIM_FILE_PARAM_SAMPLING,

  /* What cropping and scaling the shot have done to it. */
  ANIM_FILE_PARAM_CORNER,
  ANIM_FILE_PARAM_STRETCH,
};

typedef const struct AnimLinkData
{
  struct AnimContentData content;
  AnimLinkedFile *file;
  char *elsewhere; /* another path that it once had, kept while it is at neither; may be NULL */
} AnimLink;

extern const AnimKind anim_kind_file;
extern const AnimContentType anim_content_link;

/* path is absolute. elsewhere may be NULL. */
AnimContent *anim_link_new (const char *path, const char *elsewhere);

/* NULL for a blank, and for a drawing of another type. */
static inline AnimLink *
anim_drawing_get_link (AnimDrawing *drawing)
{
  return drawing && drawing->content && drawing->content->type == &anim_content_link
             ? (AnimLink *) drawing->content
             : NULL;
}

/* The whole pixels of the layer that a picture of that size covers. */
AnimRect anim_file_layer_place (AnimLayer *layer, AnimPictureSize size);

/* References to the AnimLinkedFile of every drawing, each once. */
GPtrArray *anim_doc_list_linked_files (AnimDoc *doc);

/* Opens a video, a picture, a sequence or a sound as a shot of its own. */
#include "base/error.h"
#include "doc/edit-strips.h"
#include "io/format.h"

#include <glib/gi18n-lib.h>

#define SOUND_WIDTH 1920
#define SOUND_HEIGHT 1080

/* It comes last, and says itself what it cannot read. */
static gboolean
recognise (const AnimInput *input)
{
  return !input->zip;
}

static int
count_frames (const AnimMediaFacts *facts)
{
  return (int) CLAMP (ceil (facts->seconds * facts->rate.num / facts->rate.den - 1e-6), 1, ANIM_MAX_FRAME + 1);
}

/* A sound comes with something to draw on. */
static AnimDoc *
shot_new (const AnimMediaFacts *facts, GError **error)
{
  if (facts->type == ANIM_MEDIA_SOUND)
    return anim_doc_new_shot (SOUND_WIDTH, SOUND_HEIGHT, facts->rate, count_frames (facts));
  if (!anim_doc_check_size (facts->width, facts->height, error))
    return NULL;

  AnimDocDraft *draft = anim_doc_draft_new (facts->width, facts->height, facts->rate);

  anim_doc_draft_set_range (draft, 0, count_frames (facts) - 1);
  return anim_doc_draft_freeze (draft);
}

static gboolean
read_media (const AnimInput *input, AnimOpened *opened, GError **error)
{
  AnimMediaFacts facts;
  g_autofree char *path = anim_media_find (input->path, ANIM_USUAL_RATE, FALSE, &facts, error);
  g_autoptr (AnimDoc) shot = path ? shot_new (&facts, error) : NULL;

  if (!shot)
    return FALSE;

  const AnimKind *kind = facts.type == ANIM_MEDIA_SOUND ? &anim_kind_sound : &anim_kind_reference;
  g_autoptr (AnimContent) link = anim_link_new (path, NULL, &facts);
  AnimId id = ANIM_NO_ID;
  g_autoptr (AnimDoc) linked =
      anim_doc_add_strip (shot, kind, (AnimPlace){ ANIM_ROOT_ID }, link, 0, &id, error);

  if (!linked)
    return FALSE;

  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (linked, id));

  if (kind == &anim_kind_reference)
    {
      anim_layer_draft_set_number (layer, ANIM_REFERENCE_PARAM_EXPORTED, TRUE);
      opened->cursor.layer = id;
    }
  opened->doc = anim_doc_with_layer (linked, anim_layer_draft_freeze (layer));
  opened->has_no_rate = facts.type == ANIM_MEDIA_STILL || facts.type == ANIM_MEDIA_SEQUENCE;
  if (facts.seconds * facts.rate.num / facts.rate.den > ANIM_MAX_FRAME + 1)
    anim_opened_warn (opened, _ ("The playback range stops at frame %d, the limit, before the end"),
                      ANIM_MAX_FRAME);
  return TRUE;
}

const AnimFormat anim_format_media = { "media", N_ ("Video, picture or sound"), NULL, recognise, read_media };

/* Reads the sound that a Krita document links to. It plays whole, from frame 0. */
#include "base/error.h"
#include "base/path.h"
#include "doc/edit-strips.h"
#include "io/kra/kra-reader.h"

#include <glib/gi18n-lib.h>

/* Krita 5.2 stores absolute paths, which another machine lacks; so the document's own folder is tried too. */
static char *
find_file (const KraReader *reader, const char *stored)
{
  g_autofree char *forward = g_strdelimit (g_strdup (stored), "\\", '/');
  g_autofree char *name = g_path_get_basename (forward);
  g_autofree char *path = anim_path_make_absolute (stored, reader->path);
  g_autofree char *beside = anim_path_make_absolute (name, reader->path);

  if (!g_file_test (path, G_FILE_TEST_EXISTS) && g_file_test (beside, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&beside);
  return g_steal_pointer (&path);
}

/* One that cannot be read is taken to last as long as the shot, until it is relinked. */
static AnimContent *
link_new (KraReader *reader, const char *path)
{
  g_autoptr (GError) failure = NULL;
  AnimMediaFacts facts;

  if (anim_media_probe (path, &facts, &failure) && facts.has_sound)
    return anim_link_new (path, NULL, &facts);
  if (!failure)
    {
      anim_fail (&failure, ANIM_ERROR_UNSUPPORTED, _ ("It has no sound"));
      anim_error_name_file (&failure, path);
    }
  anim_opened_warn (reader->opened, _ ("The sound is silent until it is relinked: %s"), failure->message);
  facts = (AnimMediaFacts){ ANIM_MEDIA_SOUND, .rate = ANIM_USUAL_RATE, .has_sound = TRUE,
                            .seconds = fmin (anim_time_to_seconds (reader->doc->end), ANIM_MAX_MEDIA_SECONDS) };
  return anim_link_new (path, NULL, &facts);
}

static void
add_sound (KraReader *reader, const char *stored, double volume, gboolean muted, GError **error)
{
  if (!*stored || *error)
    return;

  g_autofree char *path = find_file (reader, stored);
  g_autoptr (AnimContent) link = link_new (reader, path);
  AnimId id;
  g_autoptr (AnimDoc) with =
      anim_doc_add_strip (reader->doc, &anim_kind_sound, (AnimPlace){ ANIM_ROOT_ID, 0 }, link, 0, &id, error);

  if (!with)
    return;

  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (with, id));

  anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_VOLUME, 100 * CLAMP (volume, 0, 4));
  anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_MUTED, muted);
  anim_doc_draft_free (reader->doc);
  reader->doc = anim_doc_draft_new_from (with);
  anim_doc_draft_take_layer (reader->doc, anim_layer_draft_freeze (layer));
}

void
kra_read_sounds (KraReader *reader, const xmlNode *image, GError **error)
{
  g_autofree char *name = g_strconcat (reader->folder, "/audio/index.xml", NULL);
  g_autoptr (xmlDoc) index = anim_zip_has (reader->zip, name) ? anim_xml_read (reader->zip, name, error) : NULL;
  const xmlNode *clip =
      index ? anim_xml_child (anim_xml_child (xmlDocGetRootElement (index), "audioClips"), "Clip") : NULL;
  const xmlNode *old = anim_xml_child (image, "audio"); /* up to Krita 5.1 */

  if (!clip)
    add_sound (reader, anim_xml_text (anim_xml_child (old, "masterChannelPath"), "value", ""),
               kra_read_value (old, "audioVolume", 1, error), kra_read_value (old, "audioMuted", 0, error) != 0,
               error);
  for (; clip && !*error; clip = anim_xml_next (clip))
    add_sound (reader, anim_xml_text (clip, "filePath", ""), anim_xml_number (clip, "volume", 1, error), FALSE,
               error);
}

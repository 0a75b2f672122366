/* Links the one sound that Krita can have, which plays whole from frame 0. */
#include "base/path.h"
#include "base/text.h"
#include "doc/strip.h"
#include "io/kra/kra-writer.h"
#include "render/sound-mix.h"

#include <glib/gi18n-lib.h>

/* Seconds that nobody would hear as out of step. */
#define NEAR 0.001

/* Why it would be out of step in Krita, or stop it with a dialog; or NULL. */
static const char *
find_obstacle (AnimLayer *layer, const AnimStrip *strip)
{
  const char *path = anim_linked_file_get_path (anim_layer_get_link (layer)->file);
  g_autofree char *as_text = anim_text_make_name (path);

  if (strip->reverse || strip->speed != 1)
    return _ ("Krita cannot reverse a sound, or change its speed");
  if (fabs (strip->start - strip->in) > NEAR)
    return _ ("Krita’s sound starts on the first frame");
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !g_str_equal (path, as_text))
    return _ ("Krita could not open its file");
  return NULL;
}

static void
write_sound (KraWriter *writer, xmlNode *image, AnimLayer *layer, const AnimStrip *strip)
{
  AnimLink *link = anim_layer_get_link (layer);
  g_autofree char *path = anim_path_make_relative (anim_linked_file_get_path (link->file), writer->path);
  double volume = anim_layer_get_volume (layer, ANIM_TIME_ZERO);
  xmlNode *audio = anim_xml_add (image, "audio");

  if (layer->params[ANIM_STRIP_PARAM_VOLUME].curve) /* the loudest, since a fade starts from silence */
    for (int i = 0; i < layer->params[ANIM_STRIP_PARAM_VOLUME].curve->n_keys; i++)
      volume = fmax (volume, layer->params[ANIM_STRIP_PARAM_VOLUME].curve->keys[i].value.v[0] / 100);
  anim_xml_set_text (kra_add_value (audio, "masterChannelPath", 0), "value", path);
  kra_add_value (audio, "audioMuted", anim_layer_get_setting (layer, ANIM_STRIP_PARAM_MUTED));
  kra_add_value (audio, "audioVolume", fmin (volume, 1));
  if (strip->in > NEAR || strip->out < link->facts.seconds - NEAR || strip->after >= ANIM_AFTER_LOOP)
    kra_note (writer, _ ("“%s” plays once and whole: Krita cannot trim or repeat a sound"), layer->name);
  if (volume > 1 || layer->params[ANIM_STRIP_PARAM_VOLUME].curve)
    kra_note (writer, _ ("“%s” has a volume of %.0f%% throughout: Krita’s has no keys, and stops at 100%%"),
              layer->name, 100 * fmin (volume, 1));
}

void
kra_write_sounds (KraWriter *writer, xmlNode *image)
{
  AnimLayer *root = writer->original->root;
  gboolean has_one = FALSE;

  for (int muted = FALSE; muted <= TRUE; muted++)
    for (int i = anim_layer_count_layers (root) - 1; i >= 0; i--)
      {
        AnimLayer *layer = anim_layer_get_child (root, i);

        if (layer->kind != &anim_kind_sound || anim_layer_get_setting (layer, ANIM_STRIP_PARAM_MUTED) != muted)
          continue;

        AnimStrip strip = anim_layer_get_strip (layer, writer->doc->rate);
        const char *why = has_one ? _ ("Krita has only one sound") : find_obstacle (layer, &strip);

        if (why)
          kra_note (writer, _ ("“%s” is left out: %s"), layer->name, why);
        else
          write_sound (writer, image, layer, &strip);
        has_one |= !why;
      }
}

#include "base/error.h"
#include "cli.h"
#include "doc/strip.h"
#include "io/lip-sync/lip-sync.h"

#include <glib/gi18n.h>

static char *layer_name, *sound_name, *at, *fps;

static const GOptionEntry options[] = {
  { "layer", 0, 0, G_OPTION_ARG_FILENAME, &layer_name, N_ ("The layer that holds the mouth drawings"),
    N_ ("NAME") },
  { "sound", 0, 0, G_OPTION_ARG_FILENAME, &sound_name, N_ ("Follow the bar of this sound"), N_ ("NAME") },
  { "at", 0, 0, G_OPTION_ARG_FILENAME, &at, N_ ("Start at this frame, and not with a sound"), N_ ("FRAME") },
  { "file-fps", 0, 0, G_OPTION_ARG_FILENAME, &fps, N_ ("The frame rate of a .dat, if it is not the shot’s"),
    N_ ("RATE") },
  G_OPTION_ENTRY_NULL,
};

static gboolean
read_options (AnimLipSyncTiming *timing, GError **error)
{
  g_autoptr (GError) bad_rate = NULL;
  guint64 frame = 0;
  AnimRate rate = { 0, 1 };

  if (!layer_name)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("Name the layer of mouths with --layer"));
  if (at && sound_name)
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("Give either --at or --sound"));
  if (at && !g_ascii_string_to_unsigned (at, 10, 0, ANIM_MAX_FRAME, &frame, NULL))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--at needs a frame from 0 to %d"), ANIM_MAX_FRAME);
  if (fps && !anim_rate_parse (fps, &rate, &bad_rate))
    return anim_fail (error, ANIM_ERROR_USAGE, "--file-fps: %s", bad_rate->message);
  *timing = (AnimLipSyncTiming){ .frame = (int) frame, .fps = (double) rate.num / rate.den };
  return TRUE;
}

static AnimLayer *
find_layer (AnimDoc *doc, const char *name, gboolean of_sound, GError **error)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autofree char *shown = g_utf8_make_valid (name, -1);
  AnimLayer *found = NULL;
  int count = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      if (layer != doc->root && g_str_equal (layer->name, name) && anim_layer_has_sound (layer) == of_sound)
        {
          found = layer;
          count++;
        }
    }
  if (count > 1)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("%d layers are named “%s”"), count, shown);
  else if (count == 0)
    anim_fail (error, ANIM_ERROR_REFUSED,
               of_sound ? _ ("There is no sound “%s”") : _ ("There is no layer “%s”"), shown);
  return count == 1 ? found : NULL;
}

static AnimDoc *
expose (AnimDoc *doc, const AnimLipSync *file, AnimLipSyncTiming timing, GPtrArray *out_new_names,
        GError **error)
{
  AnimLayer *layer = find_layer (doc, layer_name, FALSE, error);
  AnimLayer *sound = layer && sound_name ? find_layer (doc, sound_name, TRUE, error) : NULL;

  if (!layer || (sound_name && !sound))
    return NULL;
  if (sound)
    timing.sound = sound->id;

  g_autoptr (GArray) keys = anim_lip_sync_place (file, doc, layer, timing, error);

  return keys ? anim_doc_expose_names (doc, layer->id, keys, out_new_names, error) : NULL;
}

static gboolean
run (char **files, GError **error)
{
  AnimLipSyncTiming timing = { 0 };
  const AnimFormat *format = read_options (&timing, error) ? cli_find_writer (files[2], error) : NULL;
  g_autoptr (AnimLipSync) file = format ? anim_lip_sync_open (files[1], error) : NULL;
  g_autoptr (AnimOpened) opened = file ? cli_open (files[0], NULL, error) : NULL;
  g_autoptr (GPtrArray) new_names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *name = g_filename_display_name (files[0]);

  if (!opened)
    return FALSE;
  if (!at)
    timing.sound = anim_lip_sync_guess_sound (opened->doc, files[1], 0);

  g_autoptr (AnimDoc) doc = expose (opened->doc, file, timing, new_names, error);

  if (!doc)
    {
      anim_error_name_file (error, files[0]);
      return FALSE;
    }
  for (guint i = 0; i < new_names->len; i++)
    cli_report (_ ("%s: warning: “%s” is a new, empty drawing"), name, (const char *) new_names->pdata[i]);
  return cli_save (format, doc, opened->cursor, files[2], error);
}

const CliCommand cli_lip_sync = { "lip-sync",
                                  N_ ("INPUT MOUTHS OUTPUT"),
                                  N_ ("Expose a layer’s mouth drawings as a Papagayo or Rhubarb file says"),
                                  3,
                                  options,
                                  run };

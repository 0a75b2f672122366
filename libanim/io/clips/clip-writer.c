#include "io/clips/clip-writer.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>

#define MOST_NOTES 200

void
anim_clip_writer_put (AnimClipWriter *writer, const char *name, GBytes *bytes)
{
  for (guint i = 0; i < writer->files->len; i++)
    {
      AnimSourceFile *file = writer->files->pdata[i];

      if (!g_str_equal (file->name, name) || g_bytes_equal (file->bytes, bytes))
        continue;
      g_bytes_unref (file->bytes);
      file->bytes = g_bytes_ref (bytes);
    }
}

void
anim_clip_writer_note (AnimClipWriter *writer, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line =
      anim_text_make_name (writer->notes->len < MOST_NOTES ? text : _ ("There are more changes like these"));

  if (!g_ptr_array_find_with_equal_func (writer->notes, line, g_str_equal, NULL))
    g_ptr_array_add (writer->notes, g_steal_pointer (&line));
}

char *
anim_clip_dup_channel_name (AnimLibrary *library, int clip, const AnimNode *node, int channel)
{
  return g_strdup_printf (_ ("%s of “%s” in “%s”"), _ (anim_node_get_channel (node, channel)->title),
                          node->name, anim_library_get_info (library, clip)->name);
}

GArray *
anim_clip_writer_list_changes (AnimClipWriter *writer, int clip)
{
  AnimLayer *now = anim_library_get_clip (writer->library, clip)->root;
  AnimLayer *before = anim_library_get_info (writer->library, clip)->doc->root;
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (AnimClipChange));

  for (int i = anim_layer_count_children (now) - 1; i >= 0; i--)
    for (int channel = 0; channel < anim_layer_get_child (now, i)->kind->n_own_params; channel++)
      {
        AnimClipChange change = {
          anim_rig_get_node (writer->library->source->rig, ANIM_NODE_OF (anim_layer_get_child (now, i))),
          channel, anim_layer_get_child (before, i)->params[ANIM_CHANNEL_PARAM (channel)].curve,
          anim_layer_get_child (now, i)->params[ANIM_CHANNEL_PARAM (channel)].curve
        };

        if (anim_curve_equal (change.before, change.now))
          continue;

        g_autofree char *name = anim_clip_dup_channel_name (writer->library, clip, change.node, channel);

        g_array_append_val (changes, change);
        if (!change.before || !change.now)
          anim_clip_writer_note (
              writer,
              change.now ? _ ("%s is a new channel") : _ ("%s has no keys left, so the channel is gone"), name);
      }
  return changes;
}

AnimCurve *
anim_clip_writer_fit (AnimClipWriter *writer, AnimCurve *curve, const AnimFitting *fitting, const char *what)
{
  AnimCurve *fitted = anim_curve_fit (curve, fitting);

  if (fitted != curve)
    anim_clip_writer_note (
        writer,
        _ ("%s has a curve that the format lacks. It is written as %d keys, within %.1f%% of its range"), what,
        fitted->n_keys, 100 * ANIM_FIT_TOLERANCE);
  return fitted;
}

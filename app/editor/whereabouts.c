#include "editor/whereabouts.h"

#include <glib/gi18n.h>

static char *
dup_exposure (AnimTrack track, int frame)
{
  AnimBlock block = anim_track_get_block (track, frame);
  AnimDrawing *drawing = anim_sheet_get_drawing_at (track.layer->sheet, anim_doc_time_of (track.doc, frame));
  g_autofree char *what = drawing ? g_strdup_printf (_ ("Drawing %s"), drawing->name) : g_strdup (_ ("Blank"));

  if (block.key < 0)
    return g_strdup (_ ("Before the first key"));
  if (block.repeated)
    return g_strdup_printf (_ ("%s, repeated by a cycle"), what);
  if (frame != block.start)
    return g_strdup_printf (_ ("%s, held"), what);

  int length = anim_track_hold_end (track, frame) - frame;

  return g_strdup_printf (ngettext ("%s, key, %d frame", "%s, key, %d frames", (gulong) length), what, length);
}

/* May give NULL. */
static char *
dup_cell (AnimTrack track, int frame)
{
  const AnimParamSpec *spec = anim_track_get_spec (track);

  if (spec)
    return g_strdup_printf (anim_track_find_key_on (track, frame) >= 0 ? _ ("%s, key") : _ ("%s, no key"),
                            _ (spec->title));
  return anim_layer_is_animated (track.layer) ? dup_exposure (track, frame) : NULL;
}

char *
pb_editor_dup_whereabouts (PbEditor *editor)
{
  AnimTrack track = pb_editor_get_track (editor);
  int frame = pb_editor_get_cursor (editor).frame;
  guint selected = pb_editor_get_selection (editor)->keys->len;
  g_autofree char *cell = track.layer ? dup_cell (track, frame) : NULL;
  GString *text = g_string_new (NULL);

  g_string_append_printf (text, _ ("Frame %d."), frame + pb_editor_get_doc (editor)->first_number);
  if (track.layer)
    g_string_append_printf (text, " %s.", track.layer->name);
  if (cell)
    g_string_append_printf (text, " %s.", cell);
  if (selected > 0)
    {
      g_string_append_c (text, ' ');
      g_string_append_printf (text, ngettext ("%u key selected.", "%u keys selected.", selected), selected);
    }
  return g_string_free (text, FALSE);
}

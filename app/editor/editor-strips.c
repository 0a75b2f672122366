/* Commands on references and sounds. */
#include "base/error.h"
#include "doc/edit-params.h"
#include "doc/edit-strips.h"
#include "editor/editor-private.h"
#include "ops/import-drawings.h"
#include "ops/link-media.h"

#include <glib/gi18n.h>

enum
{
  REFERENCE,
  STILL_REFERENCE,
  SOUND
};

static void
link_media (PbEditor *self, int what, GVariant *path)
{
  pb_editor_start_work (self, what == SOUND ? _ ("Link a Sound") : _ ("Link a Reference"), PB_WORK_SHOT,
                        anim_work_link_media,
                        anim_linking_new (what == SOUND ? &anim_kind_sound : &anim_kind_reference,
                                          g_variant_get_bytestring (path), what == STILL_REFERENCE),
                        g_free);
}

/* Lends the current layer, or refuses. */
static AnimLayer *
need_strip (PbEditor *self)
{
  g_autoptr (GError) error = NULL;
  AnimLayer *layer = anim_doc_get_strip_layer (pb_editor_get_doc (self), self->cursor.layer, &error);

  if (!layer)
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
  return layer;
}

static void
drag_by (PbEditor *self, AnimStripDrag drag, double by_frames)
{
  const char *const titles[] = { [ANIM_STRIP_MOVE] = _ ("Move Bar"),
                                 [ANIM_STRIP_TRIM_START] = _ ("Trim"),
                                 [ANIM_STRIP_TRIM_END] = _ ("Trim"),
                                 [ANIM_STRIP_SLIP] = _ ("Slip"),
                                 [ANIM_STRIP_STRETCH] = _ ("Change Speed") };
  g_autoptr (GError) error = NULL;

  pb_editor_commit (self,
                    anim_doc_drag_strip (pb_editor_get_doc (self), self->cursor.layer, drag, by_frames, &error),
                    &error, pb_editor_edit (self, titles[drag]));
}

static void
drag (PbEditor *self, int how, GVariant *by_frames)
{
  drag_by (self, how, g_variant_get_double (by_frames));
}

/* The frames of the current bar. FALSE, with a refusal, if there is none. */
static gboolean
find_bar_frames (PbEditor *self, int *out_start, int *out_end)
{
  AnimLayer *layer = need_strip (self);

  if (!layer)
    return FALSE;

  AnimRate rate = pb_editor_get_doc (self)->rate;
  AnimStrip strip = anim_layer_get_strip (layer, rate);

  anim_strip_get_frames (&strip, rate, out_start, out_end);
  return TRUE;
}

static void
drag_to_playhead (PbEditor *self, int how, GVariant *unused)
{
  int start = 0;
  int end = 0;

  if (find_bar_frames (self, &start, &end))
    drag_by (self, how, self->cursor.frame - (how == ANIM_STRIP_TRIM_END ? end - 1 : start));
}

static void
fit_range (PbEditor *self, int amount, GVariant *unused)
{
  int start = 0;
  int end = 0;

  if (find_bar_frames (self, &start, &end))
    pb_editor_set_range (self, CLAMP (start, 0, ANIM_MAX_FRAME), CLAMP (end - 1, 0, ANIM_MAX_FRAME), 0);
}

static void
set_setting (PbEditor *self, int param, double value)
{
  pb_editor_set_param (self, self->cursor.layer, param, (AnimValue){ { value } }, 0);
}

static int
get_setting (PbEditor *self, int param)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  return layer && layer->kind->is_strip && param < anim_kind_count_params (layer->kind)
             ? anim_layer_get_setting (layer, param)
             : 0;
}

static void
toggle (PbEditor *self, int param, GVariant *unused)
{
  AnimLayer *layer = need_strip (self);

  if (layer && param == ANIM_REFERENCE_PARAM_EXPORTED && layer->kind != &anim_kind_reference)
    pb_editor_notify (self, _ ("“%s” has no picture"), layer->name);
  else if (layer)
    set_setting (self, param, !get_setting (self, param));
}

static GVariant *
get_reversed (PbEditor *self)
{
  return g_variant_new_boolean (get_setting (self, ANIM_STRIP_PARAM_REVERSE));
}

static GVariant *
get_exported (PbEditor *self)
{
  AnimLayer *layer = pb_editor_get_layer (self);

  return g_variant_new_boolean (layer && layer->kind == &anim_kind_reference && !anim_layer_is_guide (layer));
}

static void
set_speed (PbEditor *self, int amount, GVariant *percent)
{
  if (need_strip (self))
    set_setting (self, ANIM_STRIP_PARAM_SPEED, g_variant_get_double (percent));
}

static void
set_after (PbEditor *self, int amount, GVariant *name)
{
  int after = pb_editor_find_name (self, anim_after_names, name);

  if (after >= 0 && need_strip (self))
    set_setting (self, ANIM_STRIP_PARAM_AFTER, after);
}

static GVariant *
get_after (PbEditor *self)
{
  return g_variant_new_string (anim_after_names[get_setting (self, ANIM_STRIP_PARAM_AFTER)]);
}

static void
import_drawings (PbEditor *self, int amount, GVariant *every)
{
  pb_editor_start_work (self, _ ("Import as Drawings"), PB_WORK_SHOT, anim_work_import_drawings,
                        g_memdup2 (&(int){ g_variant_get_int32 (every) }, sizeof (int)), g_free);
}

const PbEditorAction pb_strip_actions[] = {
  { "new-reference", "ay", link_media, REFERENCE },
  { "new-still-reference", "ay", link_media, STILL_REFERENCE },
  { "new-sound", "ay", link_media, SOUND },
  { "move-bar", "d", drag, ANIM_STRIP_MOVE },
  { "trim-bar-start", "d", drag, ANIM_STRIP_TRIM_START },
  { "trim-bar-end", "d", drag, ANIM_STRIP_TRIM_END },
  { "slip-bar", "d", drag, ANIM_STRIP_SLIP },
  { "stretch-bar", "d", drag, ANIM_STRIP_STRETCH },
  { "move-bar-here", NULL, drag_to_playhead, ANIM_STRIP_MOVE },
  { "start-bar-here", NULL, drag_to_playhead, ANIM_STRIP_TRIM_START },
  { "end-bar-here", NULL, drag_to_playhead, ANIM_STRIP_TRIM_END },
  { "range-to-bar", NULL, fit_range },
  { "set-bar-speed", "d", set_speed },
  { "reverse-bar", NULL, toggle, ANIM_STRIP_PARAM_REVERSE, .get_state = get_reversed },
  { "after-bar", "s", set_after, .get_state = get_after },
  { "export-reference", NULL, toggle, ANIM_REFERENCE_PARAM_EXPORTED, .get_state = get_exported },
  { "import-drawings", "i", import_drawings },
  { NULL },
};

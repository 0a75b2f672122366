#include "clips.h"

#include "base/error.h"
#include "cli.h"
#include "doc/edit-clips.h"
#include "doc/edit-scenes.h"
#include "io/clips/clip-shot.h"
#include "io/clips/clip-writer.h"

#include <glib/gi18n.h>

static gboolean switches[ANIM_N_CLIP_OPTIONS];
static char *numbers[ANIM_N_CLIP_OPTIONS];

void
cli_add_clip_options (GOptionContext *context)
{
  GOptionEntry entries[ANIM_N_CLIP_OPTIONS + 1] = { 0 };
  GOptionGroup *group = g_option_group_new ("clips", _ ("Options for clip files:"),
                                            _ ("Show the options for clip files"), NULL, NULL);

  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    {
      const AnimParamSpec *spec = &anim_clip_options[i];

      entries[i] =
          spec->type == ANIM_PARAM_SWITCH
              ? (GOptionEntry){ spec->name, 0, 0, G_OPTION_ARG_NONE, &switches[i], spec->title }
              : (GOptionEntry){ spec->name, 0, 0, G_OPTION_ARG_FILENAME, &numbers[i], spec->title, N_ ("N") };
    }
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_group_add_entries (group, entries);
  g_option_context_add_group (context, group);
}

/* Consumes edited, which may be NULL. */
static gboolean
advance (AnimOpened *opened, AnimDoc *edited)
{
  if (!edited)
    return FALSE;
  anim_doc_unref (opened->doc);
  opened->doc = edited;
  return TRUE;
}

static gboolean
apply_option (AnimOpened *opened, AnimClipOption option, GError **error)
{
  const AnimParamSpec *spec = &anim_clip_options[option];
  g_autoptr (AnimDoc) doc = anim_doc_ref (opened->doc);
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);
  char *end = NULL;
  double value = numbers[option] ? g_ascii_strtod (numbers[option], &end) : TRUE;

  if ((end && *end) || !(value >= spec->lowest && value <= spec->highest))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--%s: “%s” is not a number from %g to %g"), spec->name,
                      numbers[option], spec->lowest, spec->highest);
  for (guint i = 0; i < rigs->len; i++)
    {
      AnimLayer *rig = rigs->pdata[i];

      if (anim_layer_get_library (rig)->source->format->options >> option & 1
          && !advance (opened, anim_doc_set_clip_option (opened->doc, rig->id, option, value, error)))
        return FALSE;
      if (opened->format == &anim_format_clips && !anim_layer_get_scene (rig)
          && !advance (opened, anim_doc_frame_rig (opened->doc, (AnimClipRef){ rig->id, -1 }, 0, error)))
        return FALSE;
    }
  if (!anim_doc_takes_clip_option (doc, option))
    cli_report (_ ("warning: --%s does nothing for this file"), spec->name);
  return TRUE;
}

gboolean
cli_apply_clip_options (AnimOpened *opened, GError **error)
{
  for (int i = 0; i < ANIM_N_CLIP_OPTIONS; i++)
    if ((switches[i] || numbers[i]) && !apply_option (opened, i, error))
      return FALSE;
  return TRUE;
}

gboolean
cli_find_clip (AnimDoc *doc, const char *name, const char *also, AnimClipRef *out_ref, GError **error)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint r = 0; r < rigs->len; r++)
    {
      AnimLibrary *library = anim_layer_get_library (rigs->pdata[r]);

      *out_ref = (AnimClipRef){ ((AnimLayer *) rigs->pdata[r])->id, anim_library_find_clip (library, name) };
      if (out_ref->clip >= 0)
        return TRUE;
      for (guint i = 0; library->source->scene && i < library->source->scene->names->len; i++)
        g_string_append_printf (names, "%s“%s”", names->len > 0 ? ", " : "",
                                (const char *) library->source->scene->names->pdata[i]);
      for (int i = 0; i < anim_library_count_clips (library); i++)
        g_string_append_printf (names, "%s“%s”", names->len > 0 ? ", " : "",
                                anim_library_get_info (library, i)->name);
    }
  if (also)
    g_string_append_printf (names, "%s“%s”", names->len > 0 ? ", " : "", also);
  if (names->len == 0)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("It has no clips"));
  return anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no clip “%s”; the clips are %s"), name, names->str);
}

/* The rig of a file with a scene of that name, and best the one that has it in the shot; or else NULL. */
static AnimLayer *
find_scene (AnimDoc *doc, const char *name)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);
  AnimLayer *found = NULL;

  for (guint i = 0; name && i < rigs->len; i++)
    {
      int scene = anim_scene_find_name (anim_layer_get_scene (rigs->pdata[i]), name);

      if (scene >= 0 && (!found || scene == anim_layer_get_library (rigs->pdata[i])->source->options.scene))
        found = rigs->pdata[i];
    }
  return found;
}

gboolean
cli_has_scene (AnimDoc *doc, const char *name)
{
  return find_scene (doc, name) != NULL;
}

gboolean
cli_choose_scene (AnimOpened *opened, const char *name, GError **error)
{
  AnimLayer *rig = find_scene (opened->doc, name);
  AnimId id = rig ? rig->id : ANIM_NO_ID;

  if (!rig)
    return TRUE;
  if (opened->format == &anim_format_clips
      && anim_scene_find_name (anim_layer_get_scene (rig), name)
             != anim_layer_get_library (rig)->source->options.scene)
    g_ptr_array_set_size (opened->warnings, 0); /* they were of another */
  return advance (opened, anim_doc_choose_scene (opened->doc, &id, name, opened->warnings, error));
}

/* That of the clip, which may be NULL, or else the topmost. */
static gboolean
find_rig (AnimDoc *doc, const char *clip, AnimClipRef *out_ref, GError **error)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);
  AnimLayer *of_scene = find_scene (doc, clip);

  if (of_scene)
    {
      *out_ref = (AnimClipRef){ of_scene->id, -1 };
      return TRUE;
    }
  if (clip || rigs->len == 0)
    return cli_find_clip (doc, clip, NULL, out_ref, error);
  *out_ref = (AnimClipRef){ ((AnimLayer *) rigs->pdata[0])->id, -1 };
  return TRUE;
}

/* Asking for it is reason enough to export it, and to pass over its lock. */
static AnimDoc *
with_rig_exported (AnimDoc *doc, AnimId rig)
{
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (doc, rig));

  anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_EXPORTED, TRUE);
  anim_layer_draft_set_number (layer, ANIM_PARAM_VISIBLE, TRUE);
  anim_layer_draft_set_number (layer, ANIM_PARAM_LOCKED, FALSE);
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (layer));
}

gboolean
cli_show_clip (AnimOpened *opened, const char *clip, const char *view, GError **error)
{
  AnimClipRef ref = { 0 };
  int index = 0;

  while (view && anim_rig_view_names[index] && !g_str_equal (anim_rig_view_names[index], view))
    index++;
  if (!anim_rig_view_names[index])
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--view: “%s” is none of orbit, front, side, top and camera"),
                      view);
  clip = find_scene (opened->doc, clip) ? NULL : clip; /* it was chosen on opening */
  if (!clip && !view)
    return TRUE;
  return find_rig (opened->doc, clip, &ref, error) && advance (opened, with_rig_exported (opened->doc, ref.rig))
         && (!clip || advance (opened, anim_doc_become_clip (opened->doc, ref, error)))
         && (!view || advance (opened, anim_doc_set_rig_view (opened->doc, ref, index, 0, error)));
}

static GPtrArray *
plan_files (AnimDoc *doc, const char *clip, const char *layer, const char *path, GPtrArray *notes,
            GError **error)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (AnimId));
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);
  AnimClipRef ref = { ANIM_NO_ID, -1 };

  if (layer && !cli_find_layers (doc, layer, ids, error))
    return NULL;
  if (layer)
    ref.rig = g_array_index (ids, AnimId, 0);
  if (layer && !anim_layer_get_library (anim_doc_get_layer (doc, ref.rig)))
    return anim_layer_plan_motion_file (doc, ref.rig, path, notes, error);
  if (!layer && !clip && rigs->len != 1)
    {
      anim_fail (error, ANIM_ERROR_USAGE,
                 rigs->len == 0
                     ? _ ("It has no clips. Name a layer with --layer to write its motion as one")
                     : _ ("It has several rigs. Name one with --layer, or one of its clips with --clip"));
      return NULL;
    }
  if ((clip || !layer) && !find_rig (doc, clip, &ref, error))
    return NULL;
  return anim_doc_plan_clip_files (doc, ref, path, notes, error);
}

gboolean
cli_save_clips (AnimDoc *doc, const char *clip, const char *layer, const char *path, GError **error)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files = plan_files (doc, clip, layer, path, notes, error);
  g_autofree char *name = g_filename_display_name (path);

  if (!files || !anim_source_files_write (files, error))
    return FALSE;
  for (guint i = 0; i < notes->len; i++)
    cli_report (_ ("%s: warning: %s"), name, (const char *) notes->pdata[i]);
  return TRUE;
}

#include "io/clips/clip-shot.h"

#include "base/error.h"
#include "base/path.h"
#include "doc/edit-clips.h"
#include "doc/edit-scenes.h"
#include "io/clips/clip-reader.h"
#include "io/clips/clip-writer.h"
#include "io/format.h"

#include <errno.h>
#include <glib/gi18n-lib.h>

#define WIDTH 1920
#define HEIGHT 1080
#define MOST_NAMED 30 /* nodes of a stick figure that starts with their names */

/* “shotgun” for shotgun.anim.glb. */
static char *
dup_rig_name (AnimClipSource *source)
{
  char *name = anim_path_dup_display_stem (source->main);

  if (*name && strchr (name + 1, '.'))
    *strchr (name + 1, '.') = '\0';
  return name;
}

static AnimDoc *
add_source (AnimDoc *doc, AnimClipSource *source, AnimCursor *inout_cursor, gboolean exported, GError **error)
{
  if (source->scene)
    return anim_doc_add_scene (doc, source, anim_doc_place_to_trace (doc, inout_cursor->layer),
                               &inout_cursor->layer, error);

  AnimLibraryDraft *library = anim_library_draft_new (source);
  g_autoptr (AnimContent) own = &library->content;
  g_autofree char *name = dup_rig_name (source);
  g_autoptr (AnimDoc) added =
      anim_doc_add_rig (doc, library, name, anim_doc_place_to_trace (doc, inout_cursor->layer),
                        anim_library_suggest_clip (library), inout_cursor->frame, &inout_cursor->layer, error);

  if (!added)
    return NULL;

  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (added, inout_cursor->layer));

  anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_EXPORTED, exported);
  anim_layer_draft_set_number (layer, ANIM_RIG_PARAM_NAMES,
                               source->rig->n_triangles == 0 && source->rig->nodes->len <= MOST_NAMED);
  return anim_doc_with_layer (added, anim_layer_draft_freeze (layer));
}

AnimDoc *
anim_doc_import_clips (AnimDoc *doc, const char *path, AnimCursor *inout_cursor, GPtrArray *warnings,
                       GError **error)
{
  const AnimClipFormat *format = anim_clip_format_recognise (path);
  g_autoptr (AnimClipSource) source = format ? anim_clip_source_read (format, path, warnings, error) : NULL;
  AnimDoc *edited = source ? add_source (doc, source, inout_cursor, FALSE, error) : NULL;

  if (!format && !g_file_test (path, G_FILE_TEST_EXISTS))
    anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (ENOENT));
  else if (!format)
    anim_fail (error, ANIM_ERROR_UNSUPPORTED,
               _ ("This is not an STF, PSX, glTF, Bedrock, weapon or .fmtion file"));
  if (!edited)
    anim_error_name_file (error, path);
  return edited;
}

gboolean
anim_doc_takes_clip_option (AnimDoc *doc, AnimClipOption option)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (doc);
  guint options = 0;

  for (guint i = 0; i < rigs->len; i++)
    options |= anim_layer_get_library (rigs->pdata[i])->source->format->options;
  return (options >> option & 1) != 0;
}

AnimDoc *
anim_doc_set_clip_option (AnimDoc *doc, AnimId rig, AnimClipOption option, double value, GError **error)
{
  AnimLibrary *library = anim_layer_get_library (anim_doc_get_layer (doc, rig));

  if (!library || !(library->source->format->options >> option & 1))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("The option “%s” is for clips of another format"),
                 anim_clip_options[option].name);
      return NULL;
    }

  AnimClipOptions options = library->source->options;

  options.values[option] = anim_param_spec_clamp (&anim_clip_options[option], (AnimValue){ { value } }).v[0];

  g_autoptr (AnimClipSource) source = anim_clip_source_read_kept (library->source, &options, NULL, error);
  g_autoptr (AnimDoc) edited =
      source ? anim_doc_with_library (doc, rig, anim_library_draft_carry_over (library, source)) : NULL;

  return edited && source->scene ? anim_doc_renew_scene_anchors (edited, rig) : g_steal_pointer (&edited);
}

AnimDoc *
anim_doc_choose_scene (AnimDoc *doc, AnimId *inout_rig, const char *name, GPtrArray *warnings, GError **error)
{
  AnimLayer *rig = anim_doc_get_layer (doc, *inout_rig);
  int scene = anim_scene_find_name (anim_layer_get_scene (rig), name);

  if (scene < 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no scene “%s”"), name);
      return NULL;
    }
  if (scene == anim_layer_get_library (rig)->source->options.scene)
    return anim_doc_ref (doc);

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (AnimDoc) alone = anim_doc_keep_only_scene (doc, *inout_rig);
  g_autoptr (GPtrArray) files = anim_doc_dup_clip_files (alone, *inout_rig, notes, error);

  for (int i = 0; i < anim_layer_count_layers (doc->root) && anim_doc_is_of_scene (doc, *inout_rig); i++)
    {
      AnimLayer *layer = anim_layer_get_child (doc->root, i);

      if (layer->kind == &anim_kind_vector && !anim_doc_get_layer (alone, layer->id))
        g_ptr_array_add (
            notes,
            g_strdup_printf (
                _ ("“%s” is outside that scene’s group, so it stays in the shot, and is saved with this scene"),
                layer->name));
    }
  if (warnings)
    g_ptr_array_extend_and_steal (warnings, g_steal_pointer (&notes));

  g_autoptr (AnimClipSource) source =
      files ? anim_clip_source_read_scene (anim_layer_get_library (rig)->source, files, scene, warnings, error)
            : NULL;

  return source ? anim_doc_replace_scene (doc, *inout_rig, source, inout_rig, error) : NULL;
}

static gboolean
recognise (const AnimInput *input)
{
  return !input->zip && anim_clip_format_recognise (input->path);
}

static gboolean
open_scene (AnimClipSource *source, AnimOpened *opened, GError **error)
{
  opened->doc = anim_doc_new_of_scene (source, &(AnimId){ 0 }, error);
  if (opened->doc)
    opened->cursor.layer =
        anim_layer_get_child (opened->doc->root, anim_layer_count_children (opened->doc->root) - 1)->id;
  return opened->doc != NULL;
}

/* With something to draw on. */
static gboolean
read_clips (const AnimInput *input, AnimOpened *opened, GError **error)
{
  const AnimClipFormat *format = anim_clip_format_recognise (input->path);
  g_autoptr (AnimClipSource) source =
      format ? anim_clip_source_read (format, input->path, opened->warnings, error) : NULL;

  if (source && source->scene)
    return open_scene (source, opened, error);

  g_autoptr (AnimDoc) shot = anim_doc_new_shot (WIDTH, HEIGHT, ANIM_USUAL_RATE, 1);
  AnimCursor cursor = { 0, anim_layer_get_child (shot->root, 1)->id };
  g_autoptr (AnimDoc) added = source ? add_source (shot, source, &cursor, TRUE, error) : NULL;

  if (!added)
    return format ? FALSE : anim_fail (error, ANIM_ERROR_IO, _ ("The file changed while it was read"));

  int clip = anim_library_suggest_clip (anim_layer_get_library (anim_doc_get_layer (added, cursor.layer)));

  if (clip < 0)
    anim_opened_warn (opened, _ ("It has no clips, so it is shown at rest"));
  opened->doc = clip < 0 ? anim_doc_ref (added)
                         : anim_doc_become_clip (added, (AnimClipRef){ cursor.layer, clip }, error);
  return opened->doc != NULL;
}

const AnimFormat anim_format_clips = { "clips", N_ ("Animation clips"), NULL, recognise, read_clips };

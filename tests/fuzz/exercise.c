#include "exercise.h"

#include "base/error.h"
#include "doc/edit-clips.h"
#include "doc/scene.h"
#include "io/clips/clip-reader.h"
#include "io/clips/clip-shot.h"
#include "io/clips/clip-writer.h"
#include "io/clips/lint.h"
#include "render/raster.h"

#define SIDE 64         /* of the part of the canvas that is drawn */
#define MOST_CLIPS 3    /* that are edited */
#define LATEST_FRAME 50 /* physics runs through all the frames before the one that is asked for */

static gboolean thorough = TRUE;

void
fuzz_set_thorough (gboolean value)
{
  thorough = value;
}

void
fuzz_check_text (const char *text)
{
  if (!g_utf8_validate (text, -1, NULL))
    g_error ("Not UTF-8: %s", g_strescape (text, NULL));
}

static void
check_lines (GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    fuzz_check_text (lines->pdata[i]);
}

static int
choose_frame (AnimDoc *doc)
{
  return MIN ((anim_doc_get_first_frame (doc) + anim_doc_get_last_frame (doc)) / 2, LATEST_FRAME);
}

static void
evaluate (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];

      fuzz_check_text (layer->name);
      for (int param = 0; param < anim_kind_count_params (layer->kind); param++)
        if (layer->params[param].curve)
          for (int frame = 1; frame <= LATEST_FRAME; frame *= 7)
            anim_layer_evaluate (layer, param, anim_doc_time_of (doc, frame));
    }
  for (guint i = 0; i < doc->markers->len; i++)
    fuzz_check_text (g_array_index (doc->markers, AnimMarker, i).name);
}

static void
draw (AnimDoc *doc)
{
  g_autoptr (AnimPlan) plan =
      anim_plan_new (doc, choose_frame (doc), &(AnimPlanOptions){ .camera = TRUE, .placeholders = TRUE });
  g_autoptr (AnimPlan) middle = anim_plan_new_of_area (
      plan, (AnimRect){ MAX (plan->width - SIDE, 0) / 2, MAX (plan->height - SIDE, 0) / 2, SIDE, SIDE });
  g_autoptr (AnimRaster) raster = anim_raster_new_for_plan (middle, SIDE, SIDE, ANIM_RESAMPLE_SMOOTH);
  g_autoptr (GError) error = NULL;

  if (!anim_raster_draw (raster, middle, 1, &error))
    fuzz_check_text (error->message);
}

static void
lint (AnimLibrary *library)
{
  g_autoptr (GArray) findings = anim_library_lint (library);

  for (guint i = 0; i < findings->len; i++)
    {
      fuzz_check_text (g_array_index (findings, AnimFinding, i).subject);
      fuzz_check_text (g_array_index (findings, AnimFinding, i).message);
    }
}

/* A writer leaves alone what has not been edited, so every key is moved. */
static AnimDoc *
with_clips_stretched (AnimDoc *doc, AnimLayer *rig)
{
  AnimLibrary *library = anim_layer_get_library (rig);
  AnimLibraryDraft *edited = anim_library_draft_new_from (library);

  for (int i = 0; i < MIN (anim_library_count_clips (library), MOST_CLIPS); i++)
    {
      AnimDoc *clip = anim_library_get_clip (library, i);
      AnimDoc *longer = anim_clip_retime (
          clip, anim_time_to_frames (anim_clip_get_length (clip), clip->rate) + 3, i % 2, NULL);

      if (longer)
        anim_library_draft_take_clip (edited, i, longer);
    }
  return anim_doc_with_library (doc, rig->id, edited);
}

/* Only a limit may keep Pegbar from reading what it has written. */
static void
check_read_again (const GError *error)
{
  if (error && error->code != ANIM_ERROR_LIMIT)
    g_error ("What was written cannot be read: %s", error->message);
}

static void
write_clips_back (AnimDoc *doc, AnimLayer *rig)
{
  AnimClipSource *source = anim_layer_get_library (rig)->source;
  g_autoptr (AnimDoc) edited = with_clips_stretched (doc, rig);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files =
      source->format->write
          ? anim_doc_dup_clip_files (edited, rig->id, notes, NULL)
          : anim_doc_plan_clip_files (edited, (AnimClipRef){ rig->id, 0 }, "clip.asset", notes, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimClipSource) again =
      files && source->format->write
          ? anim_clip_source_read_scene (source, files, source->options.scene, NULL, &error)
          : NULL;

  check_lines (notes);
  check_read_again (error);
}

static void
use_rig (AnimDoc *doc, AnimLayer *rig)
{
  AnimLibrary *library = anim_layer_get_library (rig);
  AnimScene *scene = anim_layer_get_scene (rig);

  for (int i = 0; i < anim_library_count_clips (library); i++)
    {
      fuzz_check_text (anim_library_get_info (library, i)->name);
      evaluate (anim_library_get_clip (library, i));
    }
  lint (library);
  if (scene || anim_library_count_clips (library) > 0)
    write_clips_back (doc, rig);
  if (scene && scene->names->len > 1)
    {
      g_autoptr (AnimDoc) other = anim_doc_choose_scene (
          doc, &(AnimId){ rig->id }, scene->names->pdata[scene->names->len - 1], NULL, NULL);

      if (other && thorough)
        draw (other);
    }
}

/* On a small canvas, since the thumbnail would take longer than all the rest. */
static void
save_and_reopen (AnimOpened *opened, const char *folder)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (opened->doc);

  draft->width = MIN (draft->width, SIDE);
  draft->height = MIN (draft->height, SIDE);

  g_autoptr (AnimDoc) doc = anim_doc_draft_freeze (draft);
  g_autofree char *path = g_build_filename (folder, "saved.pegbar", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimOpened) again =
      anim_format_native.write (doc, opened->cursor, path, NULL, NULL) ? anim_open (path, &error) : NULL;

  if (error)
    g_error ("What was saved does not open: %s", error->message);
}

void
fuzz_exercise (AnimOpened *opened, const char *folder)
{
  gboolean is_whole = anim_doc_detach (opened->doc, NULL, 1, NULL, NULL);
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (opened->doc);

  check_lines (opened->warnings);
  evaluate (opened->doc);
  if (thorough)
    draw (opened->doc);
  for (guint i = 0; i < rigs->len; i++)
    use_rig (opened->doc, rigs->pdata[i]);
  if (thorough && is_whole)
    save_and_reopen (opened, folder);
}

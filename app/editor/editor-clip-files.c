/* What the editor knows of the files that its rigs came from. Undo does not take back a save, so this is kept
 * beside the history. */
#include "editor/editor-clips.h"
#include "editor/editor-private.h"

static AnimLibrary *
find (GPtrArray *libraries, AnimLibrary *library)
{
  for (guint i = 0; i < libraries->len; i++)
    if (((AnimLibrary *) libraries->pdata[i])->source == library->source)
      return libraries->pdata[i];
  return NULL;
}

static void
keep (GPtrArray *libraries, AnimLibrary *library)
{
  anim_content_ref (&library->content);
  g_ptr_array_remove (libraries, (gpointer) find (libraries, library));
  g_ptr_array_add (libraries, (gpointer) library);
}

void
pb_editor_reset_clip_files (PbEditor *self, AnimDoc *opened)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (opened);

  g_ptr_array_set_size (self->opened_clips, 0);
  g_ptr_array_set_size (self->written_clips, 0);
  for (guint i = 0; i < rigs->len; i++)
    keep (self->opened_clips, anim_layer_get_library (rigs->pdata[i]));
}

AnimLibrary *
pb_editor_get_opened_clips (PbEditor *self, AnimLibrary *library)
{
  return find (self->opened_clips, library);
}

void
pb_editor_mark_clips_written (PbEditor *self, AnimLibrary *library)
{
  keep (self->written_clips, library);
  pb_editor_emit (self, PB_CHANGE_FILE);
}

gboolean
pb_editor_clip_is_unwritten (PbEditor *self, AnimLibrary *library, int clip)
{
  AnimLibrary *written = find (self->written_clips, library);

  return written
             ? !anim_clips_equal (anim_library_get_clip (library, clip), anim_library_get_clip (written, clip))
             : anim_library_clip_is_edited (library, clip);
}

PbClipFiles
pb_editor_check_clip_files (PbEditor *self)
{
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (pb_editor_get_shot (self));

  for (guint i = 0; i < rigs->len; i++)
    {
      AnimLibrary *library = anim_layer_get_library (rigs->pdata[i]);

      for (int clip = 0; clip < anim_library_count_clips (library); clip++)
        if (pb_editor_clip_is_unwritten (self, library, clip))
          return PB_CLIP_FILES_BEHIND;
    }
  return self->written_clips->len > 0 ? PB_CLIP_FILES_WRITTEN : PB_CLIP_FILES_UNTOUCHED;
}

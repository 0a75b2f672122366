/* A glTF or GLB file on its own. */
#include "base/text.h"
#include "io/gltf/gltf-private.h"
#include "io/gwo/gwo.h"

#include <glib/gi18n-lib.h>

/* Its members come in any order, so “asset” can be far behind a long list or a buffer. */
static gboolean
recognise (const char *path, const char *head, gsize size)
{
  if (!head || (size >= 4 && memcmp (head, "glTF", 4) == 0))
    return head != NULL;
  return (anim_json_head_find (head, "asset") == '{'
          && (anim_json_head_find (head, "nodes") == '[' || anim_json_head_find (head, "scenes") == '['))
         || anim_json_head_find (head, "accessors") == '[' || anim_json_head_find (head, "bufferViews") == '['
         || (anim_path_has_extension (path, "gltf") && memchr (head, '{', MIN (size, 16)));
}

static gboolean
read_file (AnimClipReader *reader, GError **error)
{
  AnimGltf *gltf = anim_gltf_load (reader, reader->source->main, error);

  reader->source->own = gltf;
  reader->source->free_own = (GDestroyNotify) anim_gltf_free;
  if (!gltf || !anim_gltf_read_model (gltf, reader, error)
      || !anim_gltf_read_clips (gltf, reader, anim_gltf_find_rate (gltf, reader), error))
    return FALSE;
  anim_gwo_dress_library (reader);
  return TRUE;
}

static gboolean
write_file (AnimClipWriter *writer, GError **error)
{
  AnimLibrary *library = writer->library;

  anim_gltf_write (library->source->own, writer);
  for (int i = 0; i < anim_library_count_clips (library); i++)
    if (anim_library_events_are_edited (library, i))
      anim_clip_writer_note (writer, _ ("The markers of “%s” are left out, as glTF has no events"),
                             anim_library_get_info (library, i)->name);
  return TRUE;
}

const AnimClipFormat anim_clip_format_gltf = {
  .name = "gltf",
  .title = N_ ("glTF"),
  .extensions = (const char *const[]){ "glb", "gltf", NULL },
  .recognise = recognise,
  .read = read_file,
  .write = write_file,
  .write_motion = anim_gltf_write_motion,
  .lint = anim_gwo_lint_gltf,
};

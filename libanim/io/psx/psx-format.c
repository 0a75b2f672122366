#include "base/error.h"
#include "base/text.h"
#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

static gboolean
read_file (AnimClipReader *reader, GError **error)
{
  GBytes *bytes = anim_clip_reader_load (reader, reader->source->main, NULL, error);
  PsxFile *file = psx_file_new ();

  reader->source->own = file;
  reader->source->free_own = psx_file_free;
  return bytes
         && (reader->source->format == &anim_clip_format_psx ? psx_asset_read : psx_pack_read) (reader, bytes,
                                                                                                file, error)
         && psx_file_build (reader, file, error);
}

static GBytes *
write_alone (AnimClipWriter *writer, int index, const char *path, GError **error)
{
  int count = anim_library_count_clips (writer->library);

  if (!anim_path_has_extension (path, "asset"))
    anim_fail (error, ANIM_ERROR_USAGE,
               _ ("A clip of a splashpack is saved as an asset, so the name must end in .asset"));
  else if (index < 0 && count != 1)
    anim_fail (error, ANIM_ERROR_USAGE, _ ("An asset holds one clip, and the splashpack has %d. Choose one"),
               count);
  else
    {
      g_autoptr (PsxClip) clip = psx_clip_new_edited (writer, MAX (index, 0));

      for (guint i = 0; i < clip->tracks->len; i++)
        if (psx_type_get (g_array_index (clip->tracks, PsxTrack, i).type)->target == PSX_ON_LIGHT)
          anim_clip_writer_note (
              writer, _ ("A pack only numbers its lights. Choose the light of each light track in Unity"));
      return psx_asset_new (clip, path);
    }
  return NULL;
}

static GBytes *
write_motion (AnimClipWriter *writer, const AnimMotion *motion, const char *path, GError **error)
{
  g_autoptr (PsxClip) clip =
      anim_path_has_extension (path, "asset") ? psx_clip_new_from_motion (writer, motion) : NULL;

  return clip ? psx_asset_new (clip, path) : NULL;
}

const AnimClipFormat anim_clip_format_psx = {
  .name = "psx",
  .title = N_ ("PSX clip"),
  .extensions = (const char *const[]){ "asset", NULL },
  .options = 1U << ANIM_CLIP_GTE_SCALE,
  .recognise = psx_asset_recognise,
  .read = read_file,
  .write = psx_asset_write,
  .write_motion = write_motion,
  .lint = psx_lint,
};

const AnimClipFormat anim_clip_format_splashpack = {
  .name = "splashpack",
  .title = N_ ("PSX scene"),
  .extensions = (const char *const[]){ "splashpack", NULL },
  .options = 1U << ANIM_CLIP_GTE_SCALE,
  .recognise = psx_pack_recognise,
  .read = read_file,
  .write_alone = write_alone,
  .lint = psx_lint,
};

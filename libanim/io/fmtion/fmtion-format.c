#include "base/text.h"
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

static gboolean
recognise (const char *path, const char *head, gsize size)
{
  return head
         && (anim_json_head_find (head, "canvas") == '[' || anim_json_head_find (head, "dom") == '['
             || anim_json_head_find (head, "domGraph") == '{'
             || (anim_path_has_extension (path, "fmtion")
                 && head[strspn (head, " \t\r\n\xef\xbb\xbf")] == '{'));
}

/* Without a shot, only the clips can have changed. */
static gboolean
write_file (AnimClipWriter *clips, GError **error)
{
  FmtionWriter writer = fmtion_writer_begin (clips);

  fmtion_write_clips (&writer);
  if (clips->doc)
    {
      fmtion_write_objects (&writer);
      fmtion_write_settings (&writer);
    }

  g_autoptr (GBytes) bytes = fmtion_writer_finish (&writer);

  anim_clip_writer_put (clips, clips->library->source->main, bytes);
  return TRUE;
}

const AnimClipFormat anim_clip_format_fmtion = {
  .name = "fmtion",
  .title = N_ ("Faster Motion scenes"),
  .extensions = (const char *const[]){ "fmtion", NULL },
  .options = 1U << ANIM_CLIP_CENTRED,
  .recognise = recognise,
  .read = fmtion_read,
  .write = write_file,
};

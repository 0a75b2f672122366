#include "io/clips/clip-format.h"

#include "base/text.h"
#include "io/text-file.h"

#define HEAD_BYTES ((gsize) 64 << 10)

const AnimClipFormat *const anim_clip_formats[] = {
  &anim_clip_format_fmtion,     &anim_clip_format_gltf,    &anim_clip_format_gwo, &anim_clip_format_psx,
  &anim_clip_format_splashpack, &anim_clip_format_bedrock, &anim_clip_format_stf, NULL,
};

const AnimClipFormat *
anim_clip_format_find (const char *name)
{
  const AnimClipFormat *const *format = anim_clip_formats;

  while (*format && g_strcmp0 ((*format)->name, name) != 0)
    format++;
  return *format;
}

static const AnimClipFormat *
find_recogniser (const char *path, GBytes *head)
{
  const AnimClipFormat *const *format = anim_clip_formats;

  while (*format
         && !(*format)->recognise (path, head ? g_bytes_get_data (head, NULL) : NULL,
                                   head ? g_bytes_get_size (head) : 0))
    format++;
  return *format;
}

const AnimClipFormat *
anim_clip_format_recognise (const char *path)
{
  g_autoptr (GBytes) head = anim_file_read_start (path, HEAD_BYTES, NULL);
  const AnimClipFormat *by_content = head ? find_recogniser ("", head) : NULL;

  if (by_content || (!head && !g_file_test (path, G_FILE_TEST_IS_DIR)))
    return by_content;
  return find_recogniser (path, head);
}

gboolean
anim_path_names_clips (const char *path)
{
  for (const AnimClipFormat *const *format = anim_clip_formats; *format; format++)
    for (const char *const *extension = (*format)->extensions; *extension; extension++)
      if (anim_path_has_extension (path, *extension))
        return TRUE;
  return FALSE;
}

#include "support-sound.h"

#include "doc/edit-strips.h"

char *
test_ffmpeg (const char *name, const char *format, ...)
{
  va_list values;

  va_start (values, format);

  g_autofree char *arguments = g_strdup_vprintf (format, values);

  va_end (values);

  char *path = test_path_new (name);
  g_autofree char *command = g_strdup_printf ("ffmpeg -nostdin -v error -y %s '%s'", arguments, path);
  int status = -1;

  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return path;
}

char *
test_sound_new (const char *name, const char *expressions, int rate, double seconds)
{
  return test_ffmpeg (name, "-f lavfi -i \"aevalsrc='%s':s=%d,atrim=end_sample=%ld\" -c:a pcm_f32le",
                      expressions, rate, lround (seconds * rate));
}

AnimId
test_add_sound (AnimDoc **doc, const char *path, int frame)
{
  AnimMediaFacts facts;
  AnimId layer = 0;

  g_assert_true (anim_media_probe (path, &facts, NULL));

  g_autoptr (AnimContent) link = anim_link_new (path, NULL, &facts);

  test_advance (doc, anim_doc_add_strip (*doc, &anim_kind_sound, (AnimPlace){ ANIM_ROOT_ID, -1 }, link, frame,
                                         &layer, NULL));
  return layer;
}

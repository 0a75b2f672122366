#include "base/error.h"
#include "base/text.h"
#include "io/lip-sync/lip-sync.h"
#include "io/text-file.h"

#include <glib/gi18n-lib.h>

#define MOHO_HEADING "MohoSwitch"

static gboolean
read_cue (AnimLipSync *file, char *line, int number, GError **error)
{
  char *rest = line + strcspn (line, " \t");
  g_autofree char *digits = g_strdelimit (g_strndup (line, (gsize) (rest - line)), ",", '.');
  g_autofree char *name = g_strstrip (anim_text_make_name (rest));
  char *end = NULL;
  AnimCue cue = { g_ascii_strtod (digits, &end) - file->counts_frames };
  double most = file->counts_frames ? ANIM_MAX_FRAME : ANIM_MAX_MEDIA_SECONDS;

  if (*end || !*name || isnan (cue.at))
    {
      if (file->counts_frames)
        return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Line %d is not a frame and a mouth, such as “7 MBP”"),
                          number);
      return anim_fail (error, ANIM_ERROR_DAMAGED,
                        file->cues->len > 0
                            ? _ ("Line %d is not a time and a mouth, such as “0.05 D”")
                            : _ ("Line %d starts neither a Papagayo .dat (Moho switch) nor a Rhubarb TSV file"),
                        number);
    }
  if (fabs (cue.at) > most)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("The time on line %d is past the limit of %.0f"), number,
                      most);
  if (!g_ptr_array_find_with_equal_func (file->names, name, g_str_equal, &cue.mouth))
    {
      cue.mouth = file->names->len;
      g_ptr_array_add (file->names, g_steal_pointer (&name));
    }
  g_array_append_val (file->cues, cue);
  return file->names->len <= ANIM_MAX_MOUTHS
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("The file names more than %d mouths"), ANIM_MAX_MOUTHS);
}

static int
compare_cues (gconstpointer a, gconstpointer b)
{
  double first = ((const AnimCue *) a)->at;
  double second = ((const AnimCue *) b)->at;

  return (first > second) - (first < second);
}

/* Of two at one time the later counts. */
static void
settle (GArray *cues)
{
  AnimCue *all = (AnimCue *) cues->data;
  guint count = 0;

  g_array_sort (cues, compare_cues);
  for (guint i = 0; i < cues->len; i++)
    if (i + 1 == cues->len || all[i + 1].at > all[i].at)
      all[count++] = all[i];
  g_array_set_size (cues, count);
}

static gboolean
read_lines (AnimLipSync *file, const char *text, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, strchr (text, '\n') ? "\n" : "\r", -1);

  for (int i = 0; lines[i]; i++)
    if (file->cues->len == 0
        && g_ascii_strncasecmp (g_strstrip (lines[i]), MOHO_HEADING, strlen (MOHO_HEADING)) == 0)
      file->counts_frames = TRUE;
    else if (*g_strstrip (lines[i]) && !read_cue (file, lines[i], i + 1, error))
      return FALSE;
  settle (file->cues);
  file->set = anim_mouths_guess_set (file->names,
                                     file->counts_frames ? ANIM_MOUTHS_PRESTON_BLAIR : ANIM_MOUTHS_RHUBARB);
  return file->cues->len > 0 || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file holds no mouths"));
}

/* Without its first line, the frames of a .dat would pass for seconds. */
static gboolean
check_heading (const AnimLipSync *file, const char *path, GError **error)
{
  gboolean has_fractions = FALSE;

  for (guint i = 0; i < file->cues->len; i++)
    has_fractions |= fmod (g_array_index (file->cues, AnimCue, i).at, 1) != 0;
  return file->counts_frames || has_fractions || !anim_path_has_extension (path, "dat")
         || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("A .dat file must start with the line “MohoSwitch1”"));
}

AnimLipSync *
anim_lip_sync_open (const char *path, GError **error)
{
  g_autoptr (AnimLipSync) file = g_new0 (AnimLipSync, 1);
  g_autofree char *text = anim_text_file_read (path, ANIM_MAX_LIP_SYNC_BYTES, error);

  file->cues = g_array_new (FALSE, FALSE, sizeof (AnimCue));
  file->names = g_ptr_array_new_with_free_func (g_free);
  if (text && read_lines (file, text, error) && check_heading (file, path, error))
    return g_steal_pointer (&file);
  anim_error_name_file (error, path);
  return NULL;
}

void
anim_lip_sync_free (AnimLipSync *file)
{
  g_ptr_array_unref (file->names);
  g_array_unref (file->cues);
  g_free (file);
}

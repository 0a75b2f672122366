#include "media/sequence.h"

#include "base/error.h"
#include "base/text.h"
#include "media/picture-decoder.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n-lib.h>

/* A longer run is a date or a hash, and would not fit. */
#define MOST_DIGITS 18

/* Runs of digits that can come after the number, as in walk_007_v2.png. */
#define MOST_SKIPPED 3

typedef struct
{
  gsize start, end; /* of the digits, in bytes; equal if there are none */
  gsize dot;
} Parts;

static Parts
split_name (const char *name, int skipped)
{
  const char *dot = strrchr (name, '.');
  Parts parts = { .dot = dot ? (gsize) (dot - name) : strlen (name) };

  for (parts.start = parts.dot; skipped >= 0; skipped--)
    {
      for (parts.end = parts.start; parts.end > 0 && !g_ascii_isdigit (name[parts.end - 1]);)
        parts.end--;
      for (parts.start = parts.end; parts.start > 0 && g_ascii_isdigit (name[parts.start - 1]);)
        parts.start--;
    }
  if (parts.end - parts.start > MOST_DIGITS)
    parts.start = parts.end;
  return parts;
}

/* The same for all the pictures of a sequence. No file's name holds a slash. */
static char *
pattern_of (const char *name, int skipped)
{
  Parts parts = split_name (name, skipped);

  if (parts.start == parts.end)
    return g_strdup (name);

  g_autofree char *pattern = g_strdup_printf ("%.*s/%s", (int) parts.start, name, name + parts.end);

  return g_ascii_strdown (pattern, -1);
}

char *
anim_sequence_dup_name (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  Parts parts = split_name (name, 0);

  while (parts.start > 0 && strchr (" _-.([#", name[parts.start - 1]))
    parts.start--;
  return parts.start > 0 ? g_strndup (name, parts.start) : g_filename_display_basename (folder);
}

static void
numbered_clear (gpointer data)
{
  g_free (((AnimNumbered *) data)->name);
}

static AnimSequence *
sequence_new (const char *folder, int skipped)
{
  AnimSequence *sequence = g_new (AnimSequence, 1);

  *sequence = (AnimSequence){ g_strdup (folder), g_array_new (FALSE, FALSE, sizeof (AnimNumbered)), skipped };
  g_array_set_clear_func (sequence->pictures, numbered_clear);
  return sequence;
}

void
anim_sequence_free (AnimSequence *sequence)
{
  g_free (sequence->folder);
  g_array_unref (sequence->pictures);
  g_free (sequence);
}

static const AnimNumbered *
picture_of (const AnimSequence *sequence, guint index)
{
  return &g_array_index (sequence->pictures, AnimNumbered, index);
}

static gint64
number_of (const AnimSequence *sequence, const char *name)
{
  Parts parts = split_name (name, sequence->skipped);

  return parts.start < parts.end ? g_ascii_strtoll (name + parts.start, NULL, 10) : 0;
}

static void
add_picture (AnimSequence *sequence, const char *name)
{
  AnimNumbered picture = { number_of (sequence, name), g_strdup (name) };

  g_array_append_val (sequence->pictures, picture);
}

static int
compare_pictures (gconstpointer first, gconstpointer second)
{
  const AnimNumbered *a = first;
  const AnimNumbered *b = second;

  if (a->number != b->number)
    return a->number < b->number ? -1 : 1;
  return strcmp (a->name, b->name);
}

/* Hidden files include the “._” twins that macOS leaves. Numbered documents are versions, not frames. */
static gboolean
is_picture (const struct dirent *entry)
{
  if (entry->d_name[0] == '.' || entry->d_type == DT_DIR || anim_path_has_extension (entry->d_name, "kra")
      || anim_path_has_extension (entry->d_name, "ora"))
    return FALSE;
  for (const char *const *extension = anim_picture_extensions; *extension; extension++)
    if (anim_path_has_extension (entry->d_name, *extension))
      return TRUE;
  return FALSE;
}

static gboolean
repeats_a_number (const AnimSequence *sequence)
{
  for (guint i = 1; i < sequence->pictures->len; i++)
    if (picture_of (sequence, i)->number == picture_of (sequence, i - 1)->number)
      return TRUE;
  return FALSE;
}

/* Where a number comes twice, as in 01.png and 001.png, letter case and padding tell the sequences apart. */
static void
add_each_spelling (const AnimSequence *mixed, GPtrArray *sequences)
{
  g_autoptr (GHashTable) by_spelling = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < mixed->pictures->len; i++)
    {
      const char *name = picture_of (mixed, i)->name;
      Parts parts = split_name (name, mixed->skipped);
      g_autofree char *spelling = g_strdup (name);

      memset (spelling + parts.start, '/', parts.end - parts.start);

      AnimSequence *sequence = g_hash_table_lookup (by_spelling, spelling);

      if (!sequence)
        {
          sequence = sequence_new (mixed->folder, mixed->skipped);
          g_ptr_array_add (sequences, sequence);
          g_hash_table_insert (by_spelling, g_steal_pointer (&spelling), sequence);
        }
      add_picture (sequence, name);
    }
}

/* Makes sequences of names by one run of digits, and leaves in names those that are alone by it. */
static void
group_names (const char *folder, GPtrArray *names, int skipped, GPtrArray *sequences)
{
  g_autoptr (GHashTable) by_pattern = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint first = sequences->len;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *pattern = pattern_of (names->pdata[i], skipped);
      AnimSequence *sequence = g_hash_table_lookup (by_pattern, pattern);

      if (!sequence)
        {
          sequence = sequence_new (folder, skipped);
          g_ptr_array_add (sequences, sequence);
          g_hash_table_insert (by_pattern, g_steal_pointer (&pattern), sequence);
        }
      add_picture (sequence, names->pdata[i]);
    }
  g_ptr_array_set_size (names, 0);
  for (guint i = sequences->len; skipped < MOST_SKIPPED && i-- > first;)
    if (((AnimSequence *) sequences->pdata[i])->pictures->len == 1)
      {
        g_ptr_array_add (names, g_strdup (picture_of (sequences->pdata[i], 0)->name));
        g_ptr_array_remove_index_fast (sequences, i);
      }
}

static GPtrArray *
read_folder (const char *folder, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  DIR *listing = opendir (folder);

  if (!listing)
    {
      anim_fail_errno (error, folder, errno);
      return NULL;
    }

  GPtrArray *sequences = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_sequence_free);

  for (const struct dirent *entry = readdir (listing); entry; entry = readdir (listing))
    if (is_picture (entry))
      g_ptr_array_add (names, g_strdup (entry->d_name));
  closedir (listing);
  for (int skipped = 0; skipped <= MOST_SKIPPED; skipped++)
    group_names (folder, names, skipped, sequences);
  for (guint i = sequences->len; i-- > 0;)
    {
      AnimSequence *sequence = sequences->pdata[i];

      g_array_sort (sequence->pictures, compare_pictures);
      if (!repeats_a_number (sequence))
        continue;
      add_each_spelling (sequence, sequences);
      g_ptr_array_remove_index_fast (sequences, i);
    }
  return sequences;
}

AnimSequence *
anim_sequence_find (const char *path, gboolean whole, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autoptr (GPtrArray) sequences = read_folder (folder, error);

  if (!sequences)
    return NULL;
  for (guint i = 0; i < sequences->len; i++)
    {
      AnimSequence *sequence = sequences->pdata[i];
      guint index =
          anim_sequence_find_picture (sequence, number_of (sequence, name) - picture_of (sequence, 0)->number);

      if (!g_str_equal (picture_of (sequence, index)->name, name))
        continue;
      if (!whole)
        g_array_remove_range (sequence->pictures, 0, index);
      return g_ptr_array_steal_index_fast (sequences, i);
    }

  AnimSequence *alone = sequence_new (folder, 0);

  add_picture (alone, name);
  return alone;
}

static int
compare_sequences (gconstpointer first, gconstpointer second)
{
  const AnimSequence *a = *(AnimSequence *const *) first;
  const AnimSequence *b = *(AnimSequence *const *) second;

  if (a->pictures->len != b->pictures->len)
    return a->pictures->len > b->pictures->len ? -1 : 1;
  return strcmp (picture_of (a, 0)->name, picture_of (b, 0)->name);
}

GPtrArray *
anim_sequence_list (const char *folder, GError **error)
{
  GPtrArray *sequences = read_folder (folder, error);
  guint n_long = 0;

  if (!sequences)
    return NULL;
  g_ptr_array_sort (sequences, compare_sequences);
  while (n_long < sequences->len && ((AnimSequence *) sequences->pdata[n_long])->pictures->len > 1)
    n_long++;
  if (n_long > 0)
    g_ptr_array_set_size (sequences, (int) n_long);
  return sequences;
}

gboolean
anim_sequence_would_take (const AnimSequence *sequence, const char *name)
{
  g_autofree char *own = pattern_of (picture_of (sequence, 0)->name, sequence->skipped);
  g_autofree char *other = pattern_of (name, sequence->skipped);

  return g_str_equal (own, other);
}

char *
anim_sequence_dup_path (const AnimSequence *sequence, guint index)
{
  return g_build_filename (sequence->folder, picture_of (sequence, index)->name, NULL);
}

gint64
anim_sequence_count_frames (const AnimSequence *sequence)
{
  return picture_of (sequence, sequence->pictures->len - 1)->number - picture_of (sequence, 0)->number + 1;
}

guint
anim_sequence_find_picture (const AnimSequence *sequence, gint64 frame)
{
  guint low = 0;

  for (guint high = sequence->pictures->len - 1; low < high;)
    {
      guint middle = (low + high + 1) / 2;

      if (picture_of (sequence, middle)->number - picture_of (sequence, 0)->number <= frame)
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

char *
anim_sequence_describe (const AnimSequence *sequence)
{
  guint count = sequence->pictures->len;
  g_autofree char *first = g_filename_display_name (picture_of (sequence, 0)->name);
  g_autofree char *last = g_filename_display_name (picture_of (sequence, count - 1)->name);

  if (count == 1)
    return g_steal_pointer (&first);
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s to %s (%u picture)", "%s to %s (%u pictures)", count), first, last,
      count);
}

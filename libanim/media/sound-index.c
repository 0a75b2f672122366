#include "media/sound-index.h"

#include <stdint.h>
#include <sys/stat.h>

#define MOST_REMEMBERED 64

struct AnimSoundIndex
{
  char *key;
  GArray *landmarks;
};

static GMutex lock;
static GQueue recent; /* the latest first */

static void
index_clear (void *data)
{
  AnimSoundIndex *index = data;

  g_free (index->key);
  g_array_unref (index->landmarks);
}

void
anim_sound_index_unref (AnimSoundIndex *index)
{
  g_atomic_rc_box_release_full (index, index_clear);
}

static int
compare_key (const void *index, const void *key)
{
  return g_strcmp0 (((const AnimSoundIndex *) index)->key, key);
}

AnimSoundIndex *
anim_sound_index_new (const char *path)
{
  struct stat status = { 0 };

  stat (path, &status);

  g_autofree char *key =
      g_strdup_printf ("%jd %ju %jd.%ld %s", (intmax_t) status.st_size, (uintmax_t) status.st_ino,
                       (intmax_t) status.st_ctim.tv_sec, status.st_ctim.tv_nsec, path);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GList *known = g_queue_find_custom (&recent, key, compare_key);
  AnimSoundIndex *index = known ? known->data : g_atomic_rc_box_new0 (AnimSoundIndex);

  if (known)
    g_queue_delete_link (&recent, known);
  else
    *index = (AnimSoundIndex){ g_steal_pointer (&key), g_array_new (FALSE, FALSE, sizeof (AnimLandmark)) };
  g_queue_push_head (&recent, index);
  if (recent.length > MOST_REMEMBERED)
    anim_sound_index_unref (g_queue_pop_tail (&recent));
  return g_atomic_rc_box_acquire (index);
}

void
anim_sound_index_offer (AnimSoundIndex *index, AnimLandmark landmark, int spacing)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  GArray *all = index->landmarks;

  if (all->len == 0 || landmark.sample >= g_array_index (all, AnimLandmark, all->len - 1).sample + spacing)
    g_array_append_val (all, landmark);
}

gboolean
anim_sound_index_find (AnimSoundIndex *index, gint64 sample, AnimLandmark *out_landmark)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  guint low = 0;
  guint high = index->landmarks->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (g_array_index (index->landmarks, AnimLandmark, middle).sample <= sample)
        low = middle + 1;
      else
        high = middle;
    }
  if (low > 0)
    *out_landmark = g_array_index (index->landmarks, AnimLandmark, low - 1);
  return low > 0;
}

#include "render/difference.h"

#include "base/identity.h"
#include "base/parallel.h"
#include "render/compositor.h"

typedef struct
{
  AnimStack *stack;
  AnimPixel *kept; /* a tile for each column, from the first picture */
  int differs;     /* atomic */
} Comparing;

static void
keep_pixels (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  const Comparing *job = data;
  AnimPixel *kept = job->kept + (gsize) (index % job->stack->columns) * ANIM_TILE_PIXELS;

  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    kept[i] = pixels[solid ? 0 : i];
}

static void
compare_pixels (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  const int rounding = ANIM_ONE / 255;
  Comparing *job = data;
  int column = index % job->stack->columns;
  const AnimPixel *kept = job->kept + (gsize) column * ANIM_TILE_PIXELS;
  AnimRect part = anim_rect_intersect (anim_tile_area (column, index / job->stack->columns),
                                       (AnimRect){ 0, 0, job->stack->plan->width, job->stack->plan->height });
  gboolean differs = FALSE;

  for (int y = 0; y < part.height; y++)
    for (int i = y * ANIM_TILE_SIZE; i < y * ANIM_TILE_SIZE + part.width; i++)
      {
        AnimPixel a = kept[i];
        AnimPixel b = pixels[solid ? 0 : i];

        differs |= abs (a.r - b.r) > rounding || abs (a.g - b.g) > rounding || abs (a.b - b.b) > rounding
                   || abs (a.a - b.a) > rounding;
      }
  if (differs)
    g_atomic_int_set (&job->differs, TRUE);
}

/* FALSE if it was there already. */
static gboolean
remember (GHashTable *keys, guint64 key)
{
  return g_hash_table_add (keys, g_memdup2 (&key, sizeof key));
}

/* compared holds the pairs of keys, of plans and of tiles, that need not be looked at again. */
static gboolean
compare_plans (AnimPlan *a, AnimPlan *b, GHashTable *compared, gboolean *out_differs, GError **error)
{
  int threads = anim_parallel_threads (0);

  if (!remember (compared, anim_key_mix (a->key, b->key)))
    return TRUE;

  g_autoptr (AnimStack) first = anim_stack_new (a, threads, error);
  g_autoptr (AnimStack) second = first ? anim_stack_new (b, threads, error) : NULL;

  if (!second)
    return FALSE;

  g_autofree AnimPixel *kept = g_new (AnimPixel, (gsize) first->columns * ANIM_TILE_PIXELS);
  Comparing job = { first, kept };

  for (int row = 0; row < first->rows && !job.differs; row++)
    {
      g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (int));

      for (int i = row * first->columns; i < (row + 1) * first->columns; i++)
        {
          gboolean cut = row + 1 == first->rows || i + 1 == (row + 1) * first->columns;
          guint64 pair =
              anim_key_mix (anim_key_mix (first->keys[i], second->keys[i]), cut ? (guint64) i + 1 : 0);

          if (first->keys[i] != second->keys[i] && remember (compared, pair))
            g_array_append_val (indices, i);
        }
      if (!anim_composite (first, indices, threads, keep_pixels, &job, error)
          || !anim_composite (second, indices, threads, compare_pixels, &job, error))
        return FALSE;
    }
  *out_differs = job.differs;
  return TRUE;
}

static gboolean
find_difference (AnimDoc *const docs[2], AnimLayer *const roots[2], int n_frames, AnimProgress *progress,
                 int *out_frame, GError **error)
{
  g_autoptr (GHashTable) compared = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);

  *out_frame = -1;
  anim_progress_start (progress, n_frames);
  for (int frame = 0; frame < n_frames && *out_frame < 0; frame++)
    {
      g_autoptr (AnimPlan) first = anim_plan_new (docs[0], frame, &(AnimPlanOptions){ .root = roots[0] });
      g_autoptr (AnimPlan) second = anim_plan_new (docs[1], frame, &(AnimPlanOptions){ .root = roots[1] });
      gboolean differs = FALSE;

      if (!anim_progress_check (progress, error) || !compare_plans (first, second, compared, &differs, error))
        return FALSE;
      if (differs)
        *out_frame = frame;
      anim_progress_advance (progress, 1);
    }
  return TRUE;
}

gboolean
anim_docs_find_difference (AnimDoc *a, AnimDoc *b, int n_frames, AnimProgress *progress, int *out_frame,
                           GError **error)
{
  return find_difference ((AnimDoc *[]){ a, b }, (AnimLayer *[]){ a->root, b->root }, n_frames, progress,
                          out_frame, error);
}

gboolean
anim_roots_find_difference (AnimDoc *doc, AnimLayer *a, AnimLayer *b, int n_frames, AnimProgress *progress,
                            int *out_frame, GError **error)
{
  return find_difference ((AnimDoc *[]){ doc, doc }, (AnimLayer *[]){ a, b }, n_frames, progress, out_frame,
                          error);
}

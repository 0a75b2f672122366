/* Seen as a landscape whose height is the distance to the nearest line, a region is a hill and a gap is a low
 * pass between two. Ground too high to be in any gap is labelled directly. The rest is flooded from the top
 * down, a watershed, so that every pixel joins the hill above it: a sharp corner is only a slope, and is
 * reached to its tip however wide the gaps that are closed. */
#include "paint/regions.h"

#include "paint/distance.h"

#include <math.h>

typedef struct
{
  guint32 parent;
  float peak;
} Hill;

typedef struct
{
  const AnimLineArt *art;
  guint32 *labels;
  guint32 *heights; /* squared; NULL when no gaps are closed */
  float pass;       /* the highest that is a gap */
  guint32 pass_squared;
  GArray *hills;
} Landscape;

static Hill *
get_hill (const Landscape *land, guint32 label)
{
  return &g_array_index (land->hills, Hill, label);
}

static guint32
add_hill (Landscape *land, float peak)
{
  g_array_append_vals (land->hills, &(Hill){ land->hills->len, peak }, 1);
  return land->hills->len - 1;
}

static guint32
find_root (Landscape *land, guint32 label)
{
  while (get_hill (land, label)->parent != label)
    label = get_hill (land, label)->parent = get_hill (land, get_hill (land, label)->parent)->parent;
  return label;
}

static void
join (Landscape *land, guint32 a, guint32 b)
{
  a = find_root (land, a);
  b = find_root (land, b);
  get_hill (land, MAX (a, b))->parent = MIN (a, b);
  get_hill (land, MIN (a, b))->peak = fmaxf (get_hill (land, a)->peak, get_hill (land, b)->peak);
}

static inline gboolean
is_high (const Landscape *land, gsize i)
{
  return land->heights ? land->heights[i] > land->pass_squared : land->art->values[i] <= land->art->tolerance;
}

static void
label_run (Landscape *land, gsize start, gsize end)
{
  const guint32 *above = land->labels - land->art->width;
  guint32 highest = 0;
  guint32 last = 0;

  for (gsize i = start; land->heights && i < end; i++)
    highest = MAX (highest, land->heights[i]);

  guint32 label = add_hill (land, sqrtf ((float) highest));

  for (gsize i = start; i < end; i++)
    {
      if (above[i] != 0 && above[i] != last)
        join (land, label, last = above[i]);
      land->labels[i] = label;
    }
}

static void
label_high_ground (Landscape *land, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      gsize start = i;

      while (is_high (land, i)) /* the edge ends every run */
        i++;
      if (i > start)
        label_run (land, start, i);
    }
}

/* The pixels that are neither lines nor high ground, highest first. */
static guint32 *
sort_slopes (const Landscape *land, gsize count, gsize *out_count)
{
  guint32 top = land->pass_squared;
  g_autofree gsize *starts = g_new0 (gsize, top + 2);

  for (gsize i = 0; i < count; i++)
    if (land->heights[i] - 1 < top)
      starts[top - land->heights[i] + 1]++;
  for (guint32 level = 0; level < top; level++)
    starts[level + 1] += starts[level];
  *out_count = starts[top];

  guint32 *slopes = g_new0 (guint32, starts[top]);

  for (gsize i = 0; i < count; i++)
    if (land->heights[i] - 1 < top)
      slopes[starts[top - land->heights[i]]++] = (guint32) i;
  return slopes;
}

/* Two hills that meet at this height stay apart if the lower is clearly wider than the way between them. That
 * keeps a small eye out of a face, but does not cut up a long thin shape whose width only wavers. */
static gboolean
stay_apart (Landscape *land, guint32 a, guint32 b, float height)
{
  float lower = fminf (get_hill (land, find_root (land, a))->peak, get_hill (land, find_root (land, b))->peak);

  return lower > 1.5F * height + 1 || lower > fmaxf (land->pass, height + 1);
}

static void
flood_pixel (Landscape *land, gsize i)
{
  static const int steps[8][2] = { { -1, 0 },  { 1, 0 },  { 0, -1 }, { 0, 1 },
                                   { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };
  float height = sqrtf ((float) land->heights[i]);
  float steepest = -1;
  guint32 met[8];
  int n_met = 0;

  for (int n = 0; n < 8; n++)
    {
      gsize across = i + steps[n][0];
      gsize down = i + (gssize) steps[n][1] * land->art->width;
      gsize next = down + steps[n][0];

      if (land->labels[next] == 0 || (land->heights[across] == 0 && land->heights[down] == 0))
        continue;

      float slope = (sqrtf ((float) land->heights[next]) - height) * (n < 4 ? 1 : (float) G_SQRT2 / 2);

      met[n_met++] = land->labels[next];
      if (slope > steepest)
        {
          steepest = slope;
          land->labels[i] = land->labels[next];
        }
    }
  if (n_met == 0)
    land->labels[i] = add_hill (land, height);
  for (int n = 0; n < n_met; n++)
    if (met[n] != land->labels[i] && !stay_apart (land, met[n], land->labels[i], height))
      join (land, met[n], land->labels[i]);
}

guint32 *
anim_line_art_find_regions (const AnimLineArt *art, int gap, guint32 *out_limit)
{
  g_return_val_if_fail (gap >= 0 && gap <= ANIM_MAX_GAP, NULL);

  gsize count = (gsize) art->width * art->height;
  /* The ends of a gap are a pixel farther apart than it is wide, and a little more if it is aslant. */
  float pass = (float) (gap + 1) / 2 + 0.25F;
  g_autoptr (GArray) hills = g_array_new (FALSE, FALSE, sizeof (Hill));
  g_autofree guint32 *heights =
      gap > 0 ? anim_distances_new (art->values, art->width, art->height, art->tolerance, (int) pass + 3)
              : NULL;
  Landscape land = { art, g_new0 (guint32, count), heights, pass, (guint32) (pass * pass), hills };
  gsize n_slopes = 0;
  g_autofree guint32 *slopes = heights ? sort_slopes (&land, count, &n_slopes) : NULL;

  add_hill (&land, 0);
  label_high_ground (&land, count);
  for (gsize i = 0; i < n_slopes; i++)
    flood_pixel (&land, slopes[i]);
  for (guint32 label = 0; label < hills->len; label++) /* a parent always has the lower number */
    get_hill (&land, label)->parent = get_hill (&land, get_hill (&land, label)->parent)->parent;
  for (gsize i = 0; i < count; i++)
    land.labels[i] = get_hill (&land, land.labels[i])->parent;
  *out_limit = hills->len;
  return land.labels;
}

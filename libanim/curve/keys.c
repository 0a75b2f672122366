#include "curve/keys.h"

const char *const anim_cycle_names[] = { "none", "loop", "ping-pong", NULL };

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return anim_time_compare (((const AnimKeyHead *) a)->time, ((const AnimKeyHead *) b)->time);
}

static gboolean
is_in_order (AnimKeys keys)
{
  for (int i = 1; i < keys.count; i++)
    if (compare_keys (anim_keys_get (keys, i - 1), anim_keys_get (keys, i)) >= 0)
      return FALSE;
  return TRUE;
}

static void
put_in_order (GArray *keys)
{
  guint kept = 0;

  g_array_sort (keys, compare_keys); /* stable */
  for (guint i = 0; i < keys->len; i++)
    {
      AnimKeyHead *key = anim_key_array_get (keys, i);
      AnimKeyHead *next = i + 1 < keys->len ? anim_key_array_get (keys, i + 1) : NULL;

      if (next && compare_keys (key, next) == 0)
        next->starts_run |= key->starts_run;
      else
        memmove (anim_key_array_get (keys, kept++), key, g_array_get_element_size (keys));
    }
  g_array_set_size (keys, kept);
}

/* Afterwards the start of every run is marked, and no other key is. */
void
anim_keys_settle (GArray *keys)
{
  guint start = 0;

  if (!is_in_order (anim_key_array_view (keys)))
    put_in_order (keys);
  for (guint i = 0; i < keys->len; i++)
    {
      AnimKeyHead *key = anim_key_array_get (keys, i);

      if (key->starts_run && !key->cycle)
        start = i;
      key->starts_run = FALSE;
      key->run_length = key->cycle ? (int) (i - start) : 0;
      if (key->run_length > 0)
        anim_key_array_get (keys, start)->starts_run = TRUE;
      if (key->cycle)
        start = i + 1;
    }
}

int
anim_keys_find (AnimKeys keys, AnimTime time)
{
  int low = 0;

  for (int high = keys.count; low < high;)
    {
      int middle = (low + high) / 2;

      if (anim_time_compare (anim_keys_get (keys, middle)->time, time) <= 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low - 1;
}

static AnimTime
time_of (AnimKeys keys, int index)
{
  return anim_keys_get (keys, index)->time;
}

static AnimTime
between (AnimKeys keys, int from, int to)
{
  return anim_time_subtract (time_of (keys, to), time_of (keys, from));
}

static gboolean
turns_back (const AnimKeyHead *key)
{
  return key->cycle == ANIM_CYCLE_PING_PONG && key->run_length > 2;
}

/* The key that shows at the time of the one at index. */
static int
first_shown (AnimKeys keys, int index)
{
  const AnimKeyHead *key = anim_keys_get (keys, index);

  return index - (turns_back (key) ? 2 : key->run_length);
}

/* A lap is the way back, if there is one, and then the run. */
static AnimExposure
expose_in_cycle (AnimKeys keys, int cycle, AnimTime time)
{
  int first = cycle - anim_keys_get (keys, cycle)->run_length;
  int last = cycle - 1;
  AnimTime back = turns_back (anim_keys_get (keys, cycle)) ? between (keys, first + 1, last) : ANIM_TIME_ZERO;
  AnimTime into = anim_time_modulo (anim_time_subtract (time, time_of (keys, cycle)),
                                    anim_time_add (back, between (keys, first, cycle)));
  AnimExposure shown = { .start = anim_time_subtract (time, into), .repeated = TRUE };

  if (anim_time_compare (into, back) < 0)
    {
      AnimTime source = anim_time_subtract (time_of (keys, last), into);
      int key = MAX (anim_keys_find (keys, source), 0);

      key -= anim_time_compare (time_of (keys, key), source) == 0;
      shown.key = CLAMP (key, first + 1, last - 1);
      shown.next = shown.key - 1;
      shown.start = anim_time_add (shown.start, between (keys, shown.key + 1, last));
    }
  else
    {
      int key = anim_keys_find (keys, anim_time_add (time_of (keys, first), anim_time_subtract (into, back)));

      shown.key = CLAMP (key, first, last);
      shown.next = first_shown (keys, shown.key + 1);
      shown.start = anim_time_add (shown.start, anim_time_add (back, between (keys, first, shown.key)));
    }
  shown.end = anim_time_add (shown.start, between (keys, shown.key, shown.key + 1));
  return shown;
}

AnimExposure
anim_keys_expose (AnimKeys keys, AnimTime time)
{
  int index = anim_keys_find (keys, time);
  AnimTime start = index < 0 ? ANIM_TIME_ZERO : time_of (keys, index);
  AnimExposure shown = { index, -1, start, start };

  if (index >= 0 && anim_keys_get (keys, index)->run_length > 0)
    shown = expose_in_cycle (keys, index, time);
  if (index + 1 < keys.count
      && (shown.next < 0 || anim_time_compare (time_of (keys, index + 1), shown.end) <= 0))
    {
      shown.next = first_shown (keys, index + 1);
      shown.end = time_of (keys, index + 1);
    }
  return shown;
}

AnimFade
anim_keys_fade (AnimKeys keys, AnimTime time, const AnimWay *usual)
{
  AnimExposure shown = anim_keys_expose (keys, time);
  AnimFade fade = { shown.key, shown.key, 0 };

  if (shown.key < 0 || shown.next < 0)
    return fade;

  const AnimWay *way = anim_way_or (&anim_keys_get (keys, shown.key)->way, usual);

  if (anim_way_holds (way) || anim_time_compare (shown.start, shown.end) >= 0)
    return fade;

  double part = anim_way_cover (way, anim_time_to_seconds (anim_time_subtract (time, shown.start))
                                         / anim_time_to_seconds (anim_time_subtract (shown.end, shown.start)));

  return part > 0 ? (AnimFade){ shown.key, shown.next, MIN (part, 1) } : fade;
}

gboolean
anim_keys_ever_fade (AnimKeys keys, const AnimWay *usual)
{
  for (int i = 0; i + 1 < keys.count; i++)
    if (!anim_way_holds (anim_way_or (&anim_keys_get (keys, i)->way, usual)))
      return TRUE;
  return FALSE;
}

#include "curve/way.h"

const char *const anim_segment_names[] = { "default", "hold", "linear", "bezier", "easing", NULL };

gboolean
anim_way_parse (const char *name, AnimWay *out_way)
{
  const AnimEasing *easing = anim_easing_find (name);

  *out_way = (AnimWay){ ANIM_SEGMENT_EASING, easing };
  if (easing)
    {
      memcpy (out_way->arguments, easing->usual_arguments, sizeof out_way->arguments);
      return TRUE;
    }
  for (out_way->segment = 0; out_way->segment < ANIM_SEGMENT_EASING; out_way->segment++)
    if (g_str_equal (name, anim_segment_names[out_way->segment]))
      return TRUE;
  return FALSE;
}

const char *
anim_way_get_name (const AnimWay *way)
{
  return way->segment == ANIM_SEGMENT_EASING ? way->easing->name : anim_segment_names[way->segment];
}

gboolean
anim_ways_equal (const AnimWay *a, const AnimWay *b)
{
  gboolean equal = g_str_equal (anim_way_get_name (a), anim_way_get_name (b));

  for (int i = 0; equal && a->segment == ANIM_SEGMENT_EASING && i < a->easing->n_arguments; i++)
    equal = a->arguments[i] == b->arguments[i];
  return equal;
}

double
anim_way_cover (const AnimWay *way, double part)
{
  if (way->segment == ANIM_SEGMENT_EASING)
    return anim_easing_apply (way->easing, way->arguments, part);
  return anim_way_holds (way) ? 0 : part;
}

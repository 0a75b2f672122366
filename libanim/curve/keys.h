/* What the keys of every track have in common, and which of them shows at a time.
 *
 * A key that cycles repeats the run of keys before it, until the next key. The run goes back to the key that is
 * marked as its start, and never past another cycle. Nothing is copied, so the cycle follows every edit. */
#pragma once

#include "base/time.h"
#include "curve/way.h"

typedef enum
{
  ANIM_CYCLE_NONE,
  ANIM_CYCLE_LOOP,
  ANIM_CYCLE_PING_PONG
} AnimCycle;

/* As stored in files. Indexed by AnimCycle, and ending in NULL. */
extern const char *const anim_cycle_names[];

/* Colour labels of layers and keys run from 1 to this, as Krita's do; 0 is none. */
#define ANIM_MAX_LABEL 8

/* The first member of every type of key. */
typedef struct
{
  AnimTime time;
  AnimWay way;
  guint8 label;
  guint8 cycle; /* AnimCycle */
  guint8 starts_run;
  guint8 chosen;  /* only during an edit: a bit for each component that it is to change */
  int run_length; /* worked out by anim_keys_settle: how many keys this one repeats */
} AnimKeyHead;

/* A view of keys of any one type, in order of time, no two at the same. */
typedef struct
{
  gconstpointer first;
  gsize stride;
  int count;
} AnimKeys;

/* One showing of a key, on a track whose keys are held. */
typedef struct
{
  int key;             /* -1 before the first */
  int next;            /* the key that shows afterwards, or -1 if this one holds for ever */
  AnimTime start, end; /* end means nothing if there is no next */
  gboolean repeated;   /* by a cycle */
} AnimExposure;

/* Two keys, and how far the first has faded into the second. They are the same where nothing fades. */
typedef struct
{
  int from, to; /* -1 before the first */
  double part;  /* 0 to 1 */
} AnimFade;

static inline const AnimKeyHead *
anim_keys_get (AnimKeys keys, int index)
{
  return (const AnimKeyHead *) ((const char *) keys.first + (gsize) index * keys.stride);
}

static inline AnimKeyHead *
anim_key_array_get (GArray *keys, guint index)
{
  return (AnimKeyHead *) (keys->data + (gsize) index * g_array_get_element_size (keys));
}

static inline AnimKeys
anim_key_array_view (GArray *keys)
{
  return (AnimKeys){ keys->data, g_array_get_element_size (keys), (int) keys->len };
}

/* Puts an array of keys in order and finds the run of each cycle. Of two at one time the later counts. */
void anim_keys_settle (GArray *keys);

/* The last key at or before time, or -1. */
int anim_keys_find (AnimKeys keys, AnimTime time);

/* A ping-pong shows the first and last keys of its run once in a lap, and the others twice. */
AnimExposure anim_keys_expose (AnimKeys keys, AnimTime time);

/* A fade lasts as long as its key's hold. usual is the way of keys that have none of their own. */
AnimFade anim_keys_fade (AnimKeys keys, AnimTime time, const AnimWay *usual);

/* Whether any key fades into the next. */
gboolean anim_keys_ever_fade (AnimKeys keys, const AnimWay *usual);

/* Makes tracks of a graph's wiring, by following each node that writes a property back to its clock. */
#include "curve/sampled.h"
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define MOST_WIRES 64 /* from a clock to a property. More are taken for a loop */

static const char known_types[] = " timeline timeInput tween colorTween keyframe colorKeyframe multiKeyframe "
                                  "propertyAnimation propertyWrite domPropertyWrite ";
static const char types_of_scenes[] = " sceneObject group animationClip stateMachine ";

typedef struct
{
  FmtionReader *reader;
  GHashTable *nodes; /* by id */
  int depth;
} Graph;

typedef struct
{
  const AnimLiteral *node; /* NULL if nothing is wired, or that is switched off */
  const char *port;
} Output;

/* A progress that goes evenly from 0 to 1, again and again. */
typedef struct
{
  FmtionTiming lap;
  double n_laps; /* infinite for no end */
  gboolean turns_back;
} Clock;

/* What a node makes of its progress: a list of keys, or else a way between two ends. */
typedef struct
{
  const AnimLiteral *list, *ends[2], *ease;
  FmtionValues values;
  gboolean is_in_string;
} Shaper;

static gboolean
is_on (const AnimLiteral *node)
{
  const AnimLiteral *when = anim_literal_get (node, "activeWhen");

  return !anim_literal_is (when, ANIM_LITERAL_NULL) && !g_str_equal (anim_literal_text (when, ""), "none");
}

static gboolean
is (const AnimLiteral *node, const char *type)
{
  return g_str_equal (anim_literal_text (anim_literal_get (node, "type"), ""), type);
}

const AnimLiteral *
fmtion_get_node_params (const AnimLiteral *node, const char *type)
{
  const AnimLiteral *params = anim_literal_get (node, "params");

  return is (node, type) && is_on (node) && anim_literal_is (params, ANIM_LITERAL_TABLE) ? params : NULL;
}

/* An id may have dots in it too. Of several wires into one port, the last counts. */
static Output
follow (const Graph *graph, const AnimLiteral *node, const char *port)
{
  const AnimLiteral *wire = anim_literal_get (anim_literal_get (node, "connections"), port);

  wire = wire ? wire : anim_literal_get (anim_literal_get (node, "inputs"), port);
  if (anim_literal_is (wire, ANIM_LITERAL_LIST) && wire->count > 1)
    fmtion_warn (graph->reader, _ ("Of several wires into one port, only the last is followed"));
  if (anim_literal_is (wire, ANIM_LITERAL_LIST))
    wire = anim_literal_at (wire, (gint64) wire->count - 1);

  const char *text = anim_literal_text (wire, "");

  for (const char *dot = strchr (text, '.'); dot; dot = strchr (dot + 1, '.'))
    {
      g_autofree char *id = g_strndup (text, (gsize) (dot - text));

      if (g_hash_table_contains (graph->nodes, id))
        return (Output){ g_hash_table_lookup (graph->nodes, id), dot + 1 };
    }
  return (Output){ g_hash_table_lookup (graph->nodes, fmtion_text (graph->reader, wire, "nodeId", text)),
                   fmtion_text (graph->reader, wire, "port", "") };
}

/* Past the timelines that only hand their input on. */
static Output
follow_progress (const Graph *graph, Output output)
{
  for (int n = 0;
       n < MOST_WIRES && is (output.node, "timeline") && follow (graph, output.node, "progress").node; n++)
    output = follow (graph, output.node, "progress");
  return output;
}

static Clock
read_clock (FmtionReader *reader, const AnimLiteral *node)
{
  const AnimLiteral *params = anim_literal_get (node, "params");

  if (is (node, "timeInput"))
    {
      gboolean turns_back = fmtion_switch (reader, params, "pingpong", FALSE);

      return (Clock){ { fmtion_number (reader, params, "delay", 0) * FMTION_MS,
                        fmtion_number (reader, params, "duration", 1000) * FMTION_MS },
                      fmtion_switch (reader, params, "loop", FALSE) ? INFINITY : 1 + turns_back,
                      turns_back };
    }
  if (!is (node, "timeline"))
    return (Clock){ { 0, reader->sweep }, 1 };

  double laps = ceil (fmtion_number (reader, params, "iterations", 1));
  double speed = fmtion_number (reader, params, "timeScale", 1);

  if (speed < 1e-6)
    fmtion_report_value (reader, anim_literal_get (params, "timeScale"));
  if (!fmtion_switch (reader, params, "autoplay", TRUE))
    fmtion_warn (reader, _ ("A timeline that waits to be started is played from the beginning"));
  return (Clock){ { fmtion_number (reader, params, "delay", 0),
                    fmtion_number (reader, params, "duration", 1) / (speed < 1e-6 ? 1 : speed) },
                  laps < 1 ? INFINITY : laps,
                  fmtion_switch (reader, params, "pingPong", FALSE) };
}

static Shaper
keys_shaper (FmtionReader *reader, const AnimLiteral *table)
{
  const AnimLiteral *list = anim_literal_get (table, "keyframes");
  const char *text = anim_literal_text (list, NULL);
  g_autoptr (GBytes) bytes = text ? g_bytes_new (text, strlen (text)) : NULL;
  AnimLiteralTree *tree = bytes ? anim_literal_parse_json (bytes, NULL) : NULL;

  if (tree)
    g_ptr_array_add (reader->file->inner_trees, tree);
  list = tree ? &tree->root : list;
  return (Shaper){ list ? list : table, .values = fmtion_guess_values (list), .is_in_string = tree != NULL };
}

/* FALSE for a node of another type. */
static gboolean
find_shaper (FmtionReader *reader, Output output, Shaper *out_shaper)
{
  const AnimLiteral *params = anim_literal_get (output.node, "params");
  const AnimLiteral *channel = anim_literal_get (anim_literal_get (params, "channels"), output.port);
  gboolean is_colour = is (output.node, "colorTween");

  if (is_colour || is (output.node, "tween"))
    *out_shaper = (Shaper){ NULL,
                            { anim_literal_get (params, is_colour ? "fromColor" : "from"),
                              anim_literal_get (params, is_colour ? "toColor" : "to") },
                            fmtion_get_easings (params).ease,
                            is_colour ? FMTION_COLOURS : FMTION_NUMBERS };
  else if (params && (is (output.node, "keyframe") || is (output.node, "colorKeyframe")))
    *out_shaper = keys_shaper (reader, params);
  else if (channel && is (output.node, "multiKeyframe"))
    *out_shaper = keys_shaper (reader, channel);
  else
    return FALSE;
  return TRUE;
}

static FmtionTrack *
read_shaper (FmtionReader *reader, const Shaper *shaper, FmtionTiming timing)
{
  static const AnimValue numbers[] = { { { 0 } }, { { 1 } } };
  static const AnimValue colours[] = { { { 0, 0, 0, 1 } }, { { 1, 1, 1, 1 } } };
  FmtionTrack *track = shaper->list ? fmtion_read_keys (reader, shaper->list, shaper->values, timing)
                                    : fmtion_read_ends (reader, shaper->ends,
                                                        shaper->values == FMTION_COLOURS ? colours : numbers,
                                                        shaper->ease, shaper->values, timing);

  if (track)
    track->is_of_graph = TRUE;
  if (track && shaper->is_in_string)
    track->list = NULL;
  return track;
}

/* Consumes curve. The file's keys no longer stand for the track's. */
static void
replace_curve (FmtionTrack *track, AnimCurve *curve)
{
  anim_curve_unref (track->curve);
  track->curve = curve;
  track->list = track->ends[0] = track->ends[1] = NULL;
}

/* By a cycle. A loop is back at its first value as each lap ends. */
static void
repeat (FmtionReader *reader, FmtionTrack *track, const Clock *clock)
{
  AnimCurve *lap = track->curve;
  g_autoptr (GArray) keys =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimCurveKey)), lap->keys, (guint) lap->n_keys);
  AnimCurveKey first = { { fmtion_time (reader->file, clock->lap.start), { ANIM_SEGMENT_HOLD } },
                         lap->keys[0].value };
  AnimCurveKey last = { { fmtion_time (reader->file, clock->lap.start + clock->lap.unit),
                          { ANIM_SEGMENT_HOLD } },
                        lap->keys[lap->n_keys - 1].value };
  AnimCurveKey cycle = { last.head, clock->turns_back ? last.value : first.value };
  double stop = clock->lap.start + clock->n_laps * clock->lap.unit;

  if (anim_time_compare (lap->keys[lap->n_keys - 1].head.time, last.head.time) == 0)
    g_array_set_size (keys, keys->len - 1);
  g_array_prepend_val (keys, first);
  cycle.head.cycle = clock->turns_back ? ANIM_CYCLE_PING_PONG : ANIM_CYCLE_LOOP;
  last.head.time =
      anim_time_subtract (last.head.time, anim_time_from_frames (ANIM_JUMP_FRAMES, reader->file->rate));
  if (!clock->turns_back)
    g_array_append_val (keys, last);
  g_array_append_val (keys, cycle);
  last = clock->turns_back && fmod (clock->n_laps, 2) == 0 ? first : last;
  last.head.time = fmtion_time (reader->file, stop);
  if (anim_time_to_frame (last.head.time, reader->file->rate) < ANIM_MAX_FRAME && stop < ANIM_MAX_MEDIA_SECONDS)
    g_array_append_val (keys, last);
  replace_curve (track, anim_curve_new (lap->n_components, 0, (AnimCurveKey *) keys->data, (int) keys->len));
}

static FmtionTrack *
play (FmtionReader *reader, const Shaper *shaper, Clock clock)
{
  clock.lap.unit = fmax (clock.lap.unit, 0);

  FmtionTrack *track = read_shaper (reader, shaper, clock.lap);

  if (track && clock.n_laps > 1 && clock.lap.unit >= FMTION_MS && clock.lap.start >= 0)
    repeat (reader, track, &clock);
  else if (track && clock.n_laps > 1)
    fmtion_warn (reader, _ ("A clock that starts before time 0, or has no length, is not repeated"));
  return track;
}

/* For a progress that does not go evenly, no keys of the shaper's own would do. */
static FmtionTrack *
compose (FmtionReader *reader, const Shaper *shaper, AnimCurve *progress)
{
  FmtionTrack *track = read_shaper (reader, shaper, (FmtionTiming){ 0, 1 });
  int last = MAX (anim_time_to_frame (progress->keys[progress->n_keys - 1].head.time, reader->file->rate),
                  anim_time_to_frame (fmtion_time (reader->file, reader->seconds), reader->file->rate));
  AnimFrames frames = { reader->file->rate, 0, MIN (last + 1, ANIM_MAX_DRIVEN_FRAMES) };

  if (!track)
    return NULL;

  g_autofree AnimValue *values = g_new (AnimValue, frames.count);

  for (int i = 0; i < frames.count; i++)
    {
      double part = anim_curve_evaluate (progress, anim_frames_get_time (frames, i)).v[0];
      AnimTime at = anim_time_from_frames (fmin (fmax (part, 0), 1) * 1000, (AnimRate){ 1000, 1 });

      values[i] = track->values == FMTION_COLOURS
                      ? anim_curve_evaluate_colour (track->curve, at, &(AnimWay){ 0 })
                      : anim_curve_evaluate (track->curve, at);
    }
  reader->n_keys += (gsize) frames.count;
  replace_curve (track, anim_curve_new_sampled (track->curve->n_components, values, frames,
                                                track->values >= FMTION_SWITCHES));
  fmtion_warn (reader, _ ("Where one node’s value is another’s progress, the result has a key on each frame"));
  return track;
}

/* node is the one that has the shaper. */
static FmtionTrack *
resolve (Graph graph, const AnimLiteral *node, const Shaper *shaper)
{
  Output input = follow_progress (&graph, follow (&graph, node, "progress"));
  Shaper inner;

  if (++graph.depth > MOST_WIRES
      || (is (input.node, "timeline") && follow (&graph, input.node, "progress").node))
    {
      fmtion_warn (graph.reader, _ ("Wires that go round in a loop are skipped"));
      return NULL;
    }
  if (!find_shaper (graph.reader, input, &inner))
    return play (graph.reader, shaper, read_clock (graph.reader, input.node));

  FmtionTrack *progress = resolve (graph, input.node, &inner);

  return progress ? compose (graph.reader, shaper, progress->curve) : NULL;
}

static void
read_write (const Graph *graph, FmtionPlace place, FmtionTarget target)
{
  FmtionReader *reader = graph->reader;
  Output output = follow_progress (graph, follow (graph, place.item, "value"));
  Shaper shaper = { 0 };

  if (find_shaper (reader, output, &shaper))
    {
      shaper.values = shaper.list ? fmtion_find_values (reader, target, shaper.list) : shaper.values;
      fmtion_add_track (reader, target, resolve (*graph, output.node, &shaper), place);
    }
  else if (is (output.node, "timeline") || is (output.node, "timeInput"))
    fmtion_add_track (reader, target, play (reader, &shaper, read_clock (reader, output.node)), place);
  else
    fmtion_warn (reader, _ ("“%.80s” of “%.80s” gets its value from no node that is read, and is skipped"),
                 target.property, target.name);
}

static void
read_node (const Graph *graph, FmtionPlace place)
{
  FmtionReader *reader = graph->reader;
  const AnimLiteral *params = anim_literal_get (place.item, "params");
  const AnimLiteral *channels =
      anim_literal_get (fmtion_get_node_params (place.item, "propertyAnimation"), "channels");

  if (is (place.item, "propertyWrite"))
    read_write (graph, place,
                (FmtionTarget){ fmtion_text (reader, params, "objectId", ""),
                                fmtion_text (reader, params, "property", "") });
  if (is (place.item, "domPropertyWrite"))
    read_write (graph, place,
                (FmtionTarget){ fmtion_text (reader, params, "selector", ""),
                                fmtion_text (reader, params, "propertyName", ""), TRUE });
  for (guint i = 0; anim_literal_is (channels, ANIM_LITERAL_TABLE) && i < channels->count && !reader->error;
       i++)
    {
      const AnimLiteral *channel = &channels->items[i];
      Shaper shaper = keys_shaper (reader, channel);

      fmtion_add_track (reader,
                        (FmtionTarget){ fmtion_text (reader, params, "selector", ""), channel->name, TRUE },
                        resolve (*graph, place.item, &shaper), (FmtionPlace){ channels, channel });
    }
}

void
fmtion_read_graph (FmtionReader *reader, const AnimLiteral *table)
{
  g_autoptr (GHashTable) nodes = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_of_scene = table == anim_literal_get (reader->file->scene, "graph");

  for (FmtionItems each = fmtion_items (reader, table, "nodes"); fmtion_next (reader, &each);)
    {
      const char *type = fmtion_text (reader, each.item, "type", "?");
      const char *id = fmtion_text (reader, each.item, "id", "");
      g_autofree char *spaced = g_strconcat (" ", type, " ", NULL);

      if (*id && is_on (each.item))
        g_hash_table_insert (nodes, (gpointer) id, (gpointer) each.item);
      if (is_on (each.item) && !strstr (known_types, spaced)
          && !(is_of_scene && strstr (types_of_scenes, spaced)))
        fmtion_warn (
            reader,
            _ ("Nodes of the type “%.80s” are skipped. A progress that comes from one sweeps from 0 to 1"),
            type);
    }
  for (FmtionItems each = fmtion_items (reader, table, "nodes"); fmtion_next (reader, &each);)
    if (is_on (each.item))
      read_node (&(Graph){ reader, nodes }, (FmtionPlace){ each.list, each.item });
}

#include "base/error.h"
#include "cli.h"
#include "doc/shapes.h"
#include "doc/track.h"
#include "json.h"

#include <glib/gi18n.h>
#include <stdio.h>

/* The clip that a document's own curves make. Scripts know it by this name, in any language. */
#define DOCUMENT_CLIP "document"

static struct
{
  char *clip, *at, *seconds;
  gboolean json;
} given;

static const GOptionEntry options[] = {
  { "clip", 0, 0, G_OPTION_ARG_FILENAME, &given.clip, N_ ("Print only this clip"), N_ ("NAME") },
  { "at", 0, 0, G_OPTION_ARG_FILENAME, &given.at, N_ ("Print the values at these frames"), N_ ("FRAME,…") },
  { "seconds", 0, 0, G_OPTION_ARG_FILENAME, &given.seconds, N_ ("Print the values at these times"),
    N_ ("S,…") },
  { "json", 0, 0, G_OPTION_ARG_NONE, &given.json, N_ ("Print JSON, for scripts"), NULL },
  G_OPTION_ENTRY_NULL,
};

/* The doubles of --at or --seconds. */
static GArray *
parse_numbers (GError **error)
{
  const char *list = given.at ? given.at : given.seconds;
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_auto (GStrv) words = g_strsplit (list ? list : "", ",", -1);

  if (given.at && given.seconds)
    {
      anim_fail (error, ANIM_ERROR_USAGE, _ ("Give either --at or --seconds, not both"));
      return NULL;
    }
  for (char **word = words; *word; word++)
    {
      char *end = NULL;
      double number = g_ascii_strtod (g_strstrip (*word), &end);

      if (end == *word || *end || !(fabs (number) <= ANIM_MAX_FRAME))
        {
          anim_fail (error, ANIM_ERROR_USAGE, _ ("%s: “%s” is not a number like 12 or 0.5, up to %d"),
                     given.at ? "--at" : "--seconds", *word, ANIM_MAX_FRAME);
          return NULL;
        }
      g_array_append_val (numbers, number);
    }
  return g_steal_pointer (&numbers);
}

static AnimValue
value_at (AnimTrack track, double number)
{
  AnimTime time = anim_time_from_frames (number, given.at ? track.doc->rate : (AnimRate){ 1, 1 });

  return anim_layer_evaluate (track.layer, track.param, time);
}

static GArray *
list_curves (AnimDoc *doc)
{
  GArray *tracks = anim_doc_list_tracks (doc);

  for (guint i = tracks->len; i-- > 0;)
    if (g_array_index (tracks, AnimTrack, i).param == ANIM_DRAWINGS)
      g_array_remove_index (tracks, i);
  return tracks;
}

/* The names of the groups around the layer, and its own, with "/" between; then those of a shape's drawing and
 * of the shape. */
static char *
dup_target (AnimTrack track)
{
  AnimPath path = anim_doc_find_path (track.doc, anim_track_get_owner (track)->id);
  GString *target = g_string_new (NULL);

  for (int i = 1; i < path.length; i++)
    g_string_append_printf (target, "%s%s", i > 1 ? "/" : "", path.layers[i]->name);
  if (anim_layer_is_shape (track.layer))
    g_string_append_printf (target, "/%s/%s", anim_doc_find_shape (track.doc, track.layer->id).drawing->name,
                            track.layer->name);
  return g_string_free (target, FALSE);
}

static JsonArray *
handles_to_json (const AnimHandle *handles, int count, AnimRate rate)
{
  JsonArray *list = json_array_new ();

  for (int c = 0; c < count; c++)
    json_array_add_array_element (
        list, cli_json_numbers ((double[]){ handles[c].seconds * rate.num / rate.den, handles[c].value }, 2));
  return list;
}

static JsonArray *
curve_to_json (AnimTrack track)
{
  AnimCurve *curve = track.layer->params[track.param].curve;
  JsonArray *keys = json_array_new ();

  for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
    {
      JsonObject *object = json_object_new ();

      json_object_set_double_member (object, "frame", anim_time_to_frames (key->head.time, track.doc->rate));
      json_object_set_array_member (object, "value", cli_json_numbers (key->value.v, curve->n_components));
      json_object_set_string_member (object, "way", anim_way_get_name (&key->head.way));
      cli_json_describe_key (object, &key->head);
      if (key > curve->keys && key[-1].head.way.segment == ANIM_SEGMENT_BEZIER)
        json_object_set_array_member (object, "in",
                                      handles_to_json (key->in, curve->n_components, track.doc->rate));
      if (key->head.way.segment == ANIM_SEGMENT_BEZIER)
        json_object_set_array_member (object, "out",
                                      handles_to_json (key->out, curve->n_components, track.doc->rate));
      json_array_add_object_element (keys, object);
    }
  return keys;
}

static JsonObject *
track_to_json (AnimTrack track, GArray *numbers)
{
  const AnimParamSpec *spec = anim_track_get_spec (track);
  g_autofree char *target = dup_target (track);
  JsonObject *object = json_object_new ();
  JsonArray *values = json_array_new ();

  for (guint i = 0; i < numbers->len; i++)
    {
      AnimValue value = value_at (track, g_array_index (numbers, double, i));

      json_array_add_array_element (values, cli_json_numbers (value.v, spec->n_components));
    }
  json_object_set_string_member (object, "target", target);
  json_object_set_string_member (object, "property", spec->name);
  json_object_set_int_member (object, "keys", anim_track_count_keys (track));
  json_object_set_array_member (object, "values", values);
  json_object_set_array_member (object, "curve", curve_to_json (track));
  if (spec->type == ANIM_PARAM_CHOICE)
    {
      JsonArray *choices = json_array_new ();

      for (const char *const *name = spec->choice_names; *name; name++)
        json_array_add_string_element (choices, *name);
      json_object_set_array_member (object, "choices", choices);
    }
  return object;
}

static void
print_json (AnimDoc *doc, GArray *curves, GArray *numbers)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *clips = json_array_new ();
  JsonObject *clip = json_object_new ();
  JsonArray *tracks = json_array_new ();

  for (guint i = 0; i < curves->len; i++)
    json_array_add_object_element (tracks, track_to_json (g_array_index (curves, AnimTrack, i), numbers));
  json_object_set_string_member (clip, "name", DOCUMENT_CLIP);
  json_object_set_array_member (clip, "fps", cli_json_rate (doc->rate));
  json_object_set_double_member (clip, "seconds", anim_time_to_seconds (doc->end));
  json_object_set_array_member (clip, "tracks", tracks);
  json_object_set_array_member (clip, "markers", cli_json_markers (doc));
  json_array_add_object_element (clips, clip);
  json_object_set_array_member (root, "clips", clips);
  cli_json_print (root);
}

/* With a point in any locale, as the options take them. */
static void
print_number (const char *before, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  printf ("%s%s", before, g_ascii_formatd (text, sizeof text, "%.8g", number));
}

static void
print_value (const AnimParamSpec *spec, double when, AnimValue value)
{
  print_number ("    ", when);
  if (spec->type == ANIM_PARAM_CHOICE)
    printf (": %s", spec->choice_names[(int) anim_param_spec_clamp (spec, value).v[0]]);
  for (int c = 0; spec->type != ANIM_PARAM_CHOICE && c < spec->n_components; c++)
    print_number (c == 0 ? ": " : " ", value.v[c]);
}

static void
print_handles (AnimTrack track, const char *side, const AnimHandle *handles)
{
  printf (", %s", side);
  for (int c = 0; c < anim_track_get_spec (track)->n_components; c++)
    {
      print_number (" ", handles[c].seconds * track.doc->rate.num / track.doc->rate.den);
      print_number (":", handles[c].value);
    }
}

static void
print_way (AnimTrack track, const AnimCurveKey *key)
{
  const AnimWay *way = &key->head.way;

  printf (" (%s", key->head.cycle ? anim_cycle_names[key->head.cycle] : anim_way_get_name (way));
  for (int i = 0; way->easing && !key->head.cycle && i < way->easing->n_arguments; i++)
    print_number (" ", way->arguments[i]);
  if (key > track.layer->params[track.param].curve->keys && key[-1].head.way.segment == ANIM_SEGMENT_BEZIER)
    print_handles (track, "in", key->in);
  if (way->segment == ANIM_SEGMENT_BEZIER)
    print_handles (track, "out", key->out);
  puts (")");
}

static void
print_track (AnimTrack track, GArray *numbers)
{
  const AnimParamSpec *spec = anim_track_get_spec (track);
  AnimCurve *curve = track.layer->params[track.param].curve;
  g_autofree char *target = dup_target (track);

  printf (ngettext ("  %s, %s: %d key\n", "  %s, %s: %d keys\n", (gulong) curve->n_keys), target, spec->name,
          curve->n_keys);
  for (guint i = 0; i < numbers->len; i++)
    {
      print_value (spec, g_array_index (numbers, double, i),
                   value_at (track, g_array_index (numbers, double, i)));
      putchar ('\n');
    }
  for (const AnimCurveKey *key = curve->keys; numbers->len == 0 && key < curve->keys + curve->n_keys; key++)
    {
      print_value (spec, anim_time_to_frames (key->head.time, track.doc->rate), key->value);
      print_way (track, key);
    }
}

static void
print_text (AnimDoc *doc, GArray *curves, GArray *numbers)
{
  g_autofree char *rate = anim_rate_to_string (doc->rate);

  printf (ngettext ("%s, %s fps: %u track\n", "%s, %s fps: %u tracks\n", curves->len), DOCUMENT_CLIP, rate,
          curves->len);
  for (guint i = 0; i < curves->len; i++)
    print_track (g_array_index (curves, AnimTrack, i), numbers);
  for (guint i = 0; i < doc->markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (doc->markers, AnimMarker, i);

      printf (_ ("  marker at %d: %s\n"), anim_doc_frame_of (doc, marker->time), marker->name);
    }
}

static gboolean
run (char **files, GError **error)
{
  g_autoptr (GArray) numbers = parse_numbers (error);
  g_autoptr (AnimOpened) opened = numbers ? cli_open (files[0], NULL, error) : NULL;

  if (!opened)
    return FALSE;
  if (given.clip && !g_str_equal (given.clip, DOCUMENT_CLIP))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no clip “%s”; the clips are “%s”"), given.clip,
                 DOCUMENT_CLIP);
      anim_error_name_file (error, files[0]);
      return FALSE;
    }

  g_autoptr (GArray) curves = list_curves (opened->doc);

  (given.json ? print_json : print_text) (opened->doc, curves, numbers);
  return TRUE;
}

const CliCommand cli_tracks = {
  "tracks", N_ ("INPUT"), N_ ("Print a document’s curves, or their values at given times"), 1, options, run
};

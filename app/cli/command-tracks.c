#include "base/error.h"
#include "base/text.h"
#include "cli.h"
#include "clips.h"
#include "doc/edit-scenes.h"
#include "doc/track.h"
#include "io/clips/clip-reader.h"
#include "io/clips/clip-shot.h"
#include "io/fmtion/fmtion.h"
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

/* A .fmtion file's colours run to 255. */
static AnimValue
in_file_units (AnimTrack track, AnimValue value)
{
  for (int c = 0; anim_layer_is_node (track.layer) && c < ANIM_MAX_COMPONENTS; c++)
    value.v[c] *= anim_param_spec_get_unit (anim_track_get_spec (track));
  return value;
}

static AnimValue
value_at (AnimTrack track, double number)
{
  AnimDoc *doc = track.doc;
  AnimTime time =
      given.at ? anim_time_from_frames (number, doc->rate) : anim_time_from_frames (number, (AnimRate){ 1, 1 });

  if (doc->is_clip)
    time = given.at ? anim_clip_time_from_file (doc, time) : anim_time_add (doc->start, time);
  return in_file_units (track, anim_layer_evaluate (track.layer, track.param, time));
}

static double
frame_of (AnimDoc *doc, AnimTime time)
{
  return anim_time_to_frames (doc->is_clip ? anim_clip_time_to_file (doc, time) : time, doc->rate);
}

/* Driven ones too. */
static GArray *
list_curves (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_with_shapes (doc->root);
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (AnimTrack));

  for (guint i = 0; i < layers->len; i++)
    for (AnimTrack track = { doc, layers->pdata[i] }; track.param < anim_kind_count_params (track.layer->kind);
         track.param++)
      if (track.layer->params[track.param].curve)
        g_array_append_val (tracks, track);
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

      json_object_set_double_member (object, "frame", frame_of (track.doc, key->head.time));
      json_object_set_array_member (
          object, "value", cli_json_numbers (in_file_units (track, key->value).v, curve->n_components));
      json_object_set_string_member (object, "way", anim_way_get_name (&key->head.way));
      cli_json_describe_key (object, &key->head);
      if (key > curve->keys && key[-1].head.way.segment == ANIM_SEGMENT_BEZIER)
        json_object_set_array_member (object, "in",
                                      handles_to_json (key->in, curve->n_components, track.doc->rate));
      if (key->handles >= ANIM_HANDLES_SPLINE)
        json_object_set_string_member (object, "handles", anim_handle_mode_names[key->handles]);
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
  json_object_set_int_member (object, "keys", track.layer->params[track.param].curve->n_keys);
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

/* One clip to print. It holds references to its document and its source. */
typedef struct
{
  char *name;
  AnimDoc *doc;
  AnimClipSource *source; /* these two are NULL for the document's own, and for a scene */
  const AnimClipInfo *info;
} Clip;

/* The curves of one property are one track, with null for a component that has none. */
static JsonObject *
property_to_json (const Clip *clip, AnimTrack first, GArray *numbers)
{
  const AnimNode *node = anim_rig_get_node (clip->source->rig, ANIM_NODE_OF (first.layer));
  const AnimChannel *own = anim_node_get_channel (node, first.param - ANIM_N_COMMON_PARAMS);
  JsonObject *object = json_object_new ();
  JsonObject *curves = json_object_new ();
  JsonArray *values = json_array_new ();
  int n_keys = 0;

  for (guint i = 0; i < numbers->len; i++)
    {
      json_array_add_array_element (values, json_array_new ());
      for (int c = 0; c < own->width; c++)
        json_array_add_null_element (json_array_get_array_element (values, i));
    }
  for (AnimTrack track = first; track.param < anim_kind_count_params (track.layer->kind); track.param++)
    {
      AnimClipCurve curve = { node, track.param - ANIM_N_COMMON_PARAMS,
                              track.layer->params[track.param].curve };
      const AnimChannel *channel = anim_node_get_channel (node, curve.channel);

      if (!curve.curve || channel->property != own->property)
        continue;
      n_keys = MAX (n_keys, anim_clip_info_count_keys (clip->info, &curve));
      json_object_set_array_member (curves, anim_track_get_spec (track)->name, curve_to_json (track));
      for (guint i = 0; i < numbers->len; i++)
        for (int c = 0; c < curve.curve->n_components && MAX (channel->component, 0) + c < own->width; c++)
          json_node_init_double (json_array_get_element (json_array_get_array_element (values, i),
                                                         (guint) (MAX (channel->component, 0) + c)),
                                 value_at (track, g_array_index (numbers, double, i)).v[c]);
    }
  json_object_set_string_member (object, "target", node->name);
  json_object_set_int_member (object, "node", node->index);
  json_object_set_string_member (object, "property", own->property);
  json_object_set_int_member (object, "keys", n_keys);
  json_object_set_array_member (object, "values", values);
  json_object_set_object_member (object, "curves", curves);
  return object;
}

static gboolean
starts_property (const Clip *clip, AnimTrack track)
{
  const AnimNode *node = anim_rig_get_node (clip->source->rig, ANIM_NODE_OF (track.layer));
  int own = track.param - ANIM_N_COMMON_PARAMS;

  for (int i = 0; i < own; i++)
    if (track.layer->params[ANIM_CHANNEL_PARAM (i)].curve
        && anim_node_get_channel (node, i)->property == anim_node_get_channel (node, own)->property)
      return FALSE;
  return TRUE;
}

static JsonObject *
clip_to_json (const Clip *clip, GArray *numbers)
{
  g_autoptr (GArray) curves = list_curves (clip->doc);
  JsonObject *object = json_object_new ();
  JsonArray *tracks = json_array_new ();

  for (guint i = 0; i < curves->len; i++)
    if (!clip->source)
      json_array_add_object_element (tracks, track_to_json (g_array_index (curves, AnimTrack, i), numbers));
    else if (starts_property (clip, g_array_index (curves, AnimTrack, i)))
      json_array_add_object_element (tracks,
                                     property_to_json (clip, g_array_index (curves, AnimTrack, i), numbers));
  json_object_set_string_member (object, "name", clip->name);
  json_object_set_array_member (object, "fps", cli_json_rate (clip->doc->rate));
  json_object_set_double_member (
      object, "seconds",
      anim_time_to_seconds (clip->source ? anim_clip_get_length (clip->doc) : clip->doc->end));
  if (clip->source)
    {
      json_object_set_double_member (object, "first_frame", frame_of (clip->doc, clip->doc->start));
      json_object_set_int_member (object, "first_number", clip->doc->first_number);
      json_object_set_string_member (object, "after", anim_after_names[clip->info->after]);
    }
  json_object_set_array_member (object, "tracks", tracks);
  json_object_set_array_member (object, "markers", cli_json_markers (clip->doc));
  return object;
}

static void
print_json (GArray *clips, GArray *numbers)
{
  g_autoptr (JsonObject) root = json_object_new ();
  JsonArray *list = json_array_new ();

  for (guint i = 0; i < clips->len; i++)
    json_array_add_object_element (list, clip_to_json (&g_array_index (clips, Clip, i), numbers));
  json_object_set_array_member (root, "clips", list);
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
      print_value (spec, frame_of (track.doc, key->head.time), in_file_units (track, key->value));
      print_way (track, key);
    }
}

static void
print_text (const Clip *clip, GArray *numbers)
{
  AnimDoc *doc = clip->doc;
  g_autoptr (GArray) curves = list_curves (doc);
  g_autofree char *rate = anim_rate_to_string (doc->rate);

  printf (ngettext ("%s, %s fps: %u track\n", "%s, %s fps: %u tracks\n", curves->len), clip->name, rate,
          curves->len);
  for (guint i = 0; i < curves->len; i++)
    print_track (g_array_index (curves, AnimTrack, i), numbers);
  for (guint i = 0; i < doc->markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (doc->markers, AnimMarker, i);

      printf (_ ("  marker at %d: %s\n"),
              anim_doc_frame_of (doc, marker->time) + (doc->is_clip ? doc->first_number : 0), marker->name);
    }
}

static void
clip_clear (gpointer data)
{
  Clip *clip = data;

  g_free (clip->name);
  anim_doc_unref (clip->doc);
  g_clear_pointer (&clip->source, anim_clip_source_unref);
}

/* With --clip, only the first of that name. */
static void
add_clip (GArray *clips, const char *name, AnimDoc *doc, AnimClipSource *source, const AnimClipInfo *info)
{
  if (!given.clip || (clips->len == 0 && anim_names_match (name, given.clip)))
    g_array_append_vals (
        clips,
        &(Clip){ g_strdup (name), anim_doc_ref (doc), source ? anim_clip_source_ref (source) : NULL, info }, 1);
}

/* A scene's own tracks come before its clips. Every scene of a file has the clip of the page, which is listed
 * once. */
static void
add_rig (GArray *clips, AnimDoc *doc, AnimLayer *rig, gboolean with_page)
{
  AnimLibrary *library = anim_layer_get_library (rig);
  g_autoptr (AnimDoc) list = library->source->scene ? anim_fmtion_new_track_list (doc, rig->id) : NULL;

  if (list)
    add_clip (clips, anim_clip_source_get_scene_name (library->source), list, NULL, NULL);
  for (int i = 0; i < anim_library_count_clips (library); i++)
    if (with_page || !anim_fmtion_clip_is_of_page (library->source, i))
      add_clip (clips, anim_library_get_info (library, i)->name, anim_library_get_clip (library, i),
                library->source, anim_library_get_info (library, i));
}

/* The scenes of its file that are not in the shot are listed as the file has them. */
static gboolean
add_source (GArray *clips, AnimDoc *doc, AnimLayer *rig, GError **error)
{
  AnimClipSource *source = anim_layer_get_library (rig)->source;

  for (int scene = 0; scene < (source->scene ? (int) source->scene->names->len : 1); scene++)
    {
      gboolean is_own = scene == source->options.scene;
      g_autoptr (AnimClipSource) other =
          is_own ? NULL : anim_clip_source_read_scene (source, source->files, scene, NULL, error);
      AnimId id = rig->id;
      g_autoptr (AnimDoc) shot = other ? anim_doc_new_of_scene (other, &id, error) : NULL;

      if (!is_own && !shot)
        return FALSE;
      add_rig (clips, is_own ? doc : shot, anim_doc_get_layer (is_own ? doc : shot, id), is_own);
    }
  return TRUE;
}

/* A clip file has no curves of its own to list last. */
static GArray *
list_clips (const AnimOpened *opened, GError **error)
{
  g_autoptr (GArray) clips = g_array_new (FALSE, FALSE, sizeof (Clip));
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (opened->doc);
  const char *own = opened->format == &anim_format_clips ? NULL : DOCUMENT_CLIP;
  gboolean is_own = own && g_strcmp0 (given.clip, own) == 0;

  g_array_set_clear_func (clips, clip_clear);
  for (guint r = 0; r < rigs->len && !is_own; r++)
    if (!add_source (clips, opened->doc, rigs->pdata[r], error))
      return NULL;
  if (own)
    add_clip (clips, own, opened->doc, NULL, NULL);
  if (given.clip && clips->len == 0
      && !cli_find_clip (opened->doc, given.clip, own, &(AnimClipRef){ 0 }, error))
    return NULL;
  return g_steal_pointer (&clips);
}

static gboolean
run (char **files, GError **error)
{
  g_autoptr (GArray) numbers = parse_numbers (error);
  g_autoptr (AnimOpened) opened = numbers ? cli_open_scene (files[0], given.clip, NULL, error) : NULL;
  g_autoptr (GArray) clips = opened ? list_clips (opened, error) : NULL;

  if (opened && !clips)
    anim_error_name_file (error, files[0]);
  if (clips && given.json)
    print_json (clips, numbers);
  for (guint i = 0; clips && !given.json && i < clips->len; i++)
    print_text (&g_array_index (clips, Clip, i), numbers);
  return clips != NULL;
}

const CliCommand cli_tracks = {
  "tracks", N_ ("INPUT"), N_ ("Print the curves of a document or its clips, or their values at given times"),
  1,        options,      run
};

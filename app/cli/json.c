#include "json.h"

#include "doc/clip-source.h"

#include <stdio.h>

JsonArray *
cli_json_numbers (const double *numbers, int count)
{
  JsonArray *list = json_array_new ();

  for (int i = 0; i < count; i++)
    json_array_add_double_element (list, numbers[i]);
  return list;
}

JsonArray *
cli_json_rate (AnimRate rate)
{
  JsonArray *terms = json_array_new ();

  json_array_add_int_element (terms, rate.num);
  json_array_add_int_element (terms, rate.den);
  return terms;
}

JsonArray *
cli_json_markers (AnimDoc *doc)
{
  g_autoptr (GArray) events = doc->is_clip ? anim_clip_list_events (doc) : g_array_ref (doc->markers);
  JsonArray *markers = json_array_new ();

  for (guint i = 0; i < events->len; i++)
    {
      const AnimMarker *marker = &g_array_index (events, AnimMarker, i);
      JsonObject *object = json_object_new ();

      json_object_set_string_member (object, "name", marker->name);
      json_object_set_int_member (
          object, "frame", anim_doc_frame_of (doc, marker->time) + (doc->is_clip ? doc->first_number : 0));
      json_object_set_double_member (
          object, "seconds",
          anim_time_to_seconds (doc->is_clip ? anim_time_subtract (marker->time, doc->start) : marker->time));
      json_array_add_object_element (markers, object);
    }
  return markers;
}

void
cli_json_describe_key (JsonObject *object, const AnimKeyHead *key)
{
  if (key->way.segment == ANIM_SEGMENT_EASING)
    json_object_set_array_member (object, "arguments",
                                  cli_json_numbers (key->way.arguments, key->way.easing->n_arguments));
  if (key->cycle)
    {
      json_object_set_string_member (object, "cycle", anim_cycle_names[key->cycle]);
      json_object_set_int_member (object, "run", key->run_length);
    }
  if (key->label)
    json_object_set_int_member (object, "label", key->label);
}

void
cli_json_print (JsonObject *object)
{
  g_autoptr (JsonNode) root = json_node_init_object (json_node_alloc (), object);
  g_autofree char *text = json_to_string (root, TRUE);
  /* json-glib 1.6 writes 1e-08 as 1e-08.0, which is not JSON. No text ends a line without its quote. */
  g_autoptr (GRegex) fault = g_regex_new ("(e[+-][0-9]+)\\.0(?=,?$)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autofree char *mended = g_regex_replace (fault, text, -1, 0, "\\1", 0, NULL);

  puts (mended);
}

#include "cli.h"
#include "doc/camera.h"
#include "doc/file-layer.h"
#include "doc/palette.h"
#include "doc/scene.h"
#include "doc/track.h"
#include "io/clips/clip-format.h"
#include "json.h"
#include "pixel/blend.h"
#include "pixel/colour.h"

#include <glib/gi18n.h>
#include <stdio.h>

static gboolean as_json;

static const GOptionEntry options[] = {
  { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON, for scripts"), NULL },
  G_OPTION_ENTRY_NULL,
};

static JsonNode *
value_to_json (const AnimParamSpec *spec, AnimValue value)
{
  if (spec->type == ANIM_PARAM_SWITCH)
    return json_node_init_boolean (json_node_alloc (), value.v[0] != 0);
  if (spec->type == ANIM_PARAM_CHOICE)
    return json_node_init_string (json_node_alloc (),
                                  spec->choice_names[(int) anim_param_spec_clamp (spec, value).v[0]]);
  if (spec->type == ANIM_PARAM_COLOUR)
    {
      g_autofree char *colour = anim_colour_to_string (anim_value_to_colour (value));

      return json_node_init_string (json_node_alloc (), colour);
    }
  if (spec->n_components == 1)
    return json_node_init_double (json_node_alloc (), value.v[0]);

  g_autoptr (JsonArray) components = cli_json_numbers (value.v, spec->n_components);

  return json_node_init_array (json_node_alloc (), components);
}

static JsonNode *
param_to_json (AnimDoc *doc, AnimLayer *layer, int param)
{
  const AnimParamSpec *spec = anim_kind_get_param (layer->kind, param);

  if (spec->type != ANIM_PARAM_LAYER)
    return value_to_json (spec, anim_layer_evaluate (layer, param, doc->start));

  AnimLayer *other = anim_doc_get_layer (doc, (AnimId) anim_layer_get_setting (layer, param));

  return other ? json_node_init_string (json_node_alloc (), other->name) : json_node_new (JSON_NODE_NULL);
}

static JsonArray *
shapes_to_json (AnimLayer *group)
{
  JsonArray *list = json_array_new ();

  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    {
      AnimLayer *shape = anim_layer_get_child (group, i);
      JsonObject *object = json_object_new ();

      json_object_set_int_member (object, "id", shape->id);
      json_object_set_string_member (object, "name", shape->name);
      json_object_set_string_member (object, "kind", shape->kind->name);
      if (anim_shape_is_group (shape))
        json_object_set_array_member (object, "shapes", shapes_to_json (shape));
      json_array_add_object_element (list, object);
    }
  return list;
}

static JsonObject *
vector_drawings_to_json (AnimSheet *sheet)
{
  JsonObject *drawings = json_object_new ();

  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = sheet->drawings->pdata[i];
      AnimShapes *shapes = anim_drawing_get_shapes (drawing);

      json_object_set_array_member (drawings, drawing->name,
                                    shapes ? shapes_to_json (shapes->root) : json_array_new ());
    }
  return drawings;
}

static JsonArray *
keys_to_json (AnimTrack track)
{
  JsonArray *keys = json_array_new ();

  for (int i = 0; i < anim_track_count_keys (track); i++)
    {
      JsonObject *key = json_object_new ();

      json_object_set_int_member (key, "frame", anim_track_get_frame (track, i));
      if (track.param == ANIM_DRAWINGS)
        {
          AnimDrawing *drawing =
              anim_sheet_get_drawing (track.layer->sheet, anim_sheet_get_key (track.layer->sheet, i)->drawing);

          json_object_set_string_member (key, "drawing", drawing ? drawing->name : NULL);
        }
      else
        json_object_set_member (key, "value",
                                value_to_json (anim_kind_get_param (track.layer->kind, track.param),
                                               track.layer->params[track.param].curve->keys[i].value));
      if (!anim_track_interpolates (track)
          && anim_track_get_key (track, i)->way.segment != ANIM_SEGMENT_DEFAULT)
        json_object_set_string_member (key, "fade", anim_way_get_name (&anim_track_get_key (track, i)->way));
      if (!anim_track_interpolates (track))
        cli_json_describe_key (key, anim_track_get_key (track, i));
      json_array_add_object_element (keys, key);
    }
  return keys;
}

/* From the name of each drawing to its path. */
static JsonObject *
files_to_json (AnimSheet *sheet)
{
  JsonObject *files = json_object_new ();

  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = sheet->drawings->pdata[i];
      AnimLink *link = anim_drawing_get_link (drawing);
      g_autofree char *path = link ? g_filename_display_name (anim_linked_file_get_path (link->file)) : NULL;

      if (path)
        json_object_set_string_member (files, drawing->name, path);
    }
  return files;
}

static JsonObject *
media_to_json (AnimLink *link)
{
  g_autofree char *path = g_filename_display_name (anim_linked_file_get_path (link->file));
  JsonObject *media = json_object_new ();
  JsonArray *rate = json_array_new ();

  json_array_add_int_element (rate, link->facts.rate.num);
  json_array_add_int_element (rate, link->facts.rate.den);
  json_object_set_string_member (media, "file", path);
  json_object_set_string_member (media, "type", anim_media_type_names[link->facts.type]);
  json_object_set_int_member (media, "width", link->facts.width);
  json_object_set_int_member (media, "height", link->facts.height);
  json_object_set_array_member (media, "fps", rate);
  json_object_set_double_member (media, "seconds", link->facts.seconds);
  json_object_set_boolean_member (media, "sound", link->facts.has_sound);
  return media;
}

static void
describe_scenes (JsonObject *object, AnimClipSource *source)
{
  JsonArray *names = json_array_new ();

  for (guint i = 0; i < source->scene->names->len; i++)
    json_array_add_string_element (names, source->scene->names->pdata[i]);
  json_object_set_string_member (object, "scene", anim_clip_source_get_scene_name (source));
  json_object_set_array_member (object, "scenes", names);
}

static JsonObject *
library_to_json (AnimLibrary *library)
{
  g_autofree char *path = g_build_filename (library->source->folder, library->source->main, NULL);
  g_autofree char *shown = g_filename_display_name (path);
  JsonObject *source = json_object_new ();
  JsonArray *clips = json_array_new ();

  for (int i = 0; i < anim_library_count_clips (library); i++)
    {
      JsonObject *clip = json_object_new ();

      json_object_set_string_member (clip, "name", anim_library_get_info (library, i)->name);
      json_object_set_string_member (clip, "group", anim_library_get_info (library, i)->group);
      json_object_set_boolean_member (clip, "edited", anim_library_clip_is_edited (library, i));
      json_array_add_object_element (clips, clip);
    }
  json_object_set_string_member (source, "file", shown);
  json_object_set_string_member (source, "format", library->source->format->name);
  json_object_set_array_member (source, "clips", clips);
  if (library->source->scene)
    describe_scenes (source, library->source);
  return source;
}

static JsonObject *
layer_to_json (AnimDoc *doc, AnimLayer *layer)
{
  JsonObject *object = json_object_new ();
  JsonObject *curves = json_object_new ();

  json_object_set_string_member (object, "name", layer->name);
  json_object_set_string_member (object, "kind", layer->kind->name);
  if (layer->kind == &anim_kind_vector)
    json_object_set_object_member (object, "shapes", vector_drawings_to_json (layer->sheet));
  for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
    {
      const AnimParamSpec *spec = anim_kind_get_param (layer->kind, p);
      g_autofree char *name = g_strdelimit (g_strdup (spec->name), "-", '_');

      if (anim_kind_uses_param (layer->kind, p))
        json_object_set_member (object, name, param_to_json (doc, layer, p));
      if (anim_param_get_keyed (&layer->params[p]))
        json_object_set_array_member (curves, name, keys_to_json ((AnimTrack){ doc, layer, p }));
    }
  json_object_set_object_member (object, "curves", curves);
  json_object_set_string_member (object, "fade", anim_way_get_name (&layer->usual_way));
  if (layer->sheet)
    {
      JsonArray *drawings = json_array_new ();

      for (guint d = 0; d < layer->sheet->drawings->len; d++)
        json_array_add_string_element (drawings, ((AnimDrawing *) layer->sheet->drawings->pdata[d])->name);
      json_object_set_array_member (object, "drawings", drawings);
      json_object_set_boolean_member (object, "animated", layer->sheet->animated);
      json_object_set_array_member (object, "keys", keys_to_json ((AnimTrack){ doc, layer, ANIM_DRAWINGS }));
    }
  if (layer->sheet && layer->kind == &anim_kind_file)
    json_object_set_object_member (object, "files", files_to_json (layer->sheet));
  if (layer->link)
    json_object_set_object_member (object, "media", media_to_json (anim_layer_get_link (layer)));
  if (anim_layer_get_library (layer))
    json_object_set_object_member (object, "library", library_to_json (anim_layer_get_library (layer)));
  return object;
}

/* Its layers or its masks, top first. */
static JsonArray *
children_to_json (AnimDoc *doc, AnimLayer *owner, gboolean masks)
{
  JsonArray *children = json_array_new ();

  for (int i = anim_layer_count_children (owner) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (owner, i);

      if (layer->kind->is_mask != masks)
        continue;

      JsonObject *object = layer_to_json (doc, layer);

      if (!masks)
        json_object_set_array_member (object, "masks", children_to_json (doc, layer, TRUE));
      if (layer->kind->has_children || layer->kind == &anim_kind_rig)
        json_object_set_array_member (object, "layers", children_to_json (doc, layer, FALSE));
      json_array_add_object_element (children, object);
    }
  return children;
}

static JsonArray *
palette_to_json (const GArray *palette)
{
  JsonArray *swatches = json_array_new ();

  for (guint i = 0; i < palette->len; i++)
    {
      JsonObject *swatch = json_object_new ();
      g_autofree char *colour = anim_rgb_to_string (anim_palette_get (palette, i)->rgb);

      json_object_set_string_member (swatch, "name", anim_palette_get (palette, i)->name);
      json_object_set_string_member (swatch, "colour", colour);
      json_array_add_object_element (swatches, swatch);
    }
  return swatches;
}

static void
print_json (const AnimOpened *opened)
{
  AnimDoc *doc = opened->doc;
  g_autoptr (JsonObject) info = json_object_new ();
  g_autofree char *background = anim_colour_to_string (
      anim_profile_colour_to_srgb (doc->profile, anim_pixel_to_colour (doc->background)));

  JsonArray *warnings = json_array_new ();

  for (guint i = 0; i < opened->warnings->len; i++)
    json_array_add_string_element (warnings, opened->warnings->pdata[i]);
  json_object_set_string_member (info, "format", opened->format->name);
  json_object_set_int_member (info, "width", doc->width);
  json_object_set_int_member (info, "height", doc->height);
  json_object_set_int_member (info, "export_width", anim_doc_get_picture (doc).width);
  json_object_set_int_member (info, "export_height", anim_doc_get_picture (doc).height);
  json_object_set_array_member (info, "fps", cli_json_rate (doc->rate));
  json_object_set_int_member (info, "first_frame", anim_doc_get_first_frame (doc));
  json_object_set_int_member (info, "last_frame", anim_doc_get_last_frame (doc));
  json_object_set_int_member (info, "first_number", doc->first_number);
  json_object_set_array_member (info, "markers", cli_json_markers (doc));
  json_object_set_string_member (info, "background", background);
  json_object_set_array_member (info, "palette", palette_to_json (doc->palette));
  json_object_set_array_member (info, "layers", children_to_json (doc, doc->root, FALSE));
  json_object_set_array_member (info, "warnings", warnings);

  cli_json_print (info);
}

/* library may be NULL. */
static void
print_clips (AnimLibrary *library, int depth)
{
  for (guint i = 0; library && library->source->scene && i < library->source->scene->names->len; i++)
    printf (_ ("%*shas the scene “%s”\n"), 2 * depth, "",
            (const char *) library->source->scene->names->pdata[i]);
  for (int i = 0; library && i < anim_library_count_clips (library); i++)
    printf (_ ("%*shas the clip “%s”\n"), 2 * depth, "", anim_library_get_info (library, i)->name);
}

static void
print_children (AnimDoc *doc, AnimLayer *group, int depth)
{
  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);
      int n_keys = anim_track_count_keys ((AnimTrack){ doc, layer, ANIM_DRAWINGS });

      printf ("%*s%s: ", 2 * depth, "", layer->name);
      if (layer->kind != &anim_kind_paint)
        printf ("%s%s", layer->kind == &anim_kind_group ? _ ("group") : layer->kind->name,
                layer->sheet ? ", " : "");
      if (anim_layer_is_animated (layer))
        printf (ngettext ("%d key", "%d keys", (gulong) n_keys), n_keys);
      else if (layer->sheet)
        fputs (_ ("still"), stdout);
      if (anim_kind_uses_param (layer->kind, ANIM_PARAM_BLEND))
        printf (", %s",
                _ (anim_blend_titles[(int) anim_layer_evaluate (layer, ANIM_PARAM_BLEND, doc->start).v[0]]));
      if (anim_kind_uses_param (layer->kind, ANIM_PARAM_OPACITY))
        printf (", %.0f%%", anim_layer_evaluate (layer, ANIM_PARAM_OPACITY, doc->start).v[0]);
      for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
        if (layer->params[p].curve)
          printf (_ (", keyed: %s"), _ (anim_kind_get_param (layer->kind, p)->title));
      puts (anim_layer_get_visibility (layer, doc->start) > 0 ? "" : _ (", hidden"));
      print_clips (anim_layer_get_library (layer), depth + 1);
      print_children (doc, layer, depth + 1);
    }
}

static void
print_text (const AnimOpened *opened)
{
  AnimDoc *doc = opened->doc;
  g_autofree char *rate = anim_rate_to_string (doc->rate);

  printf (_ ("%s, %d × %d, %s fps, frames %d-%d (%.2f s)\n"), _ (opened->format->title), doc->width,
          doc->height, rate, anim_doc_get_first_frame (doc), anim_doc_get_last_frame (doc),
          anim_time_to_seconds (doc->end) - anim_time_to_seconds (doc->start));
  if (anim_doc_has_camera (doc))
    printf (_ ("Exports go through the camera, at %d × %d\n"), anim_doc_get_picture (doc).width,
            anim_doc_get_picture (doc).height);
  print_children (doc, doc->root, 1);
}

static gboolean
run (char **files, GError **error)
{
  g_autoptr (AnimOpened) opened = cli_open (files[0], NULL, error);

  if (opened)
    (as_json ? print_json : print_text) (opened);
  return opened != NULL;
}

const CliCommand cli_info = { "info", N_ ("INPUT"), N_ ("Print a document’s size, timing and layers"),
                              1,      options,      run };

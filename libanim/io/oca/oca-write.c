#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "io/cels/cel-names.h"
#include "io/cels/cel-pictures.h"
#include "io/json.h"
#include "io/oca/oca.h"

#include <glib/gi18n-lib.h>

static const CelTraits traits = { .has_styles = TRUE,
                                  .has_background = TRUE,
                                  .fades_passing_groups = TRUE,
                                  .styles_exposures = TRUE,
                                  .name_blend = oca_name_blend };

static void
make_names_unique (CelShot *shot, GPtrArray *layers, GHashTable *taken)
{
  for (guint i = 0; i < layers->len; i++)
    {
      CelLayer *layer = layers->pdata[i];

      cel_rename (shot, layer, cel_names_claim (taken, layer->name));
      if (layer->children)
        make_names_unique (shot, layer->children, taken);
    }
}

/* A picture's file is numbered after the first frame that shows it. */
static void
name_files (CelShot *shot)
{
  g_autoptr (GHashTable) taken = cel_names_new ();

  for (guint i = 0; i < shot->leaves->len; i++)
    {
      CelLayer *layer = shot->leaves->pdata[i];
      g_autofree char *safe = cel_name_for_file (layer->name);
      g_autofree char *folder = cel_names_claim (taken, safe);

      for (guint k = 0; k < layer->exposures->len; k++)
        {
          const CelExposure *exposure = &g_array_index (layer->exposures, CelExposure, k);

          if (exposure->picture && !exposure->picture->file)
            exposure->picture->file = g_strdup_printf ("%s/%s_%05d.png", folder, folder, exposure->frame);
        }
    }
}

static void
set_box (JsonObject *object, AnimRect area, AnimPoint origin)
{
  anim_json_set_numbers (
      object, "position",
      (double[]){ origin.x + area.x + area.width / 2.0, origin.y + area.y + area.height / 2.0 }, 2);
  json_object_set_int_member (object, "width", area.width);
  json_object_set_int_member (object, "height", area.height);
}

static void
add_frames (const CelShot *shot, const CelLayer *layer, JsonArray *frames)
{
  for (guint i = 0; i < layer->exposures->len; i++)
    {
      const CelExposure *exposure = &g_array_index (layer->exposures, CelExposure, i);
      const CelPicture *picture = exposure->picture;
      int end = i + 1 < layer->exposures->len ? exposure[1].frame : shot->last + 1;
      const char *name = picture ? picture->name : OCA_BLANK;
      JsonObject *frame = anim_json_append_object (frames);

      json_object_set_string_member (frame, "name", picture && g_str_equal (name, OCA_BLANK) ? name + 1 : name);
      json_object_set_string_member (frame, "fileName", picture ? picture->file : "");
      json_object_set_int_member (frame, "frameNumber", exposure->frame);
      json_object_set_int_member (frame, "duration", end - exposure->frame);
      json_object_set_double_member (frame, "opacity", exposure->opacity);
      set_box (frame, picture ? picture->area : (AnimRect){ 0 }, exposure->origin);
    }
}

/* Each layer is as large as the canvas, since programs disagree on whether frames are placed within it. */
static void
add_layers (const CelShot *shot, GPtrArray *layers, JsonArray *list)
{
  for (guint i = 0; i < layers->len; i++)
    {
      const CelLayer *layer = layers->pdata[i];
      JsonObject *object = anim_json_append_object (list);

      json_object_set_string_member (object, "name", layer->name);
      json_object_set_string_member (object, "type", layer->children ? "grouplayer" : "paintlayer");
      json_object_set_string_member (object, "fileType", "png");
      json_object_set_boolean_member (object, "animated", layer->animated);
      json_object_set_string_member (object, "blendingMode", oca_name_blend (layer->blend));
      json_object_set_double_member (object, "opacity", layer->opacity);
      json_object_set_boolean_member (object, "visible", layer->visible);
      json_object_set_boolean_member (object, "inheritAlpha", layer->inherits_alpha);
      json_object_set_boolean_member (object, "passThrough", layer->passes_through);
      json_object_set_boolean_member (object, "reference", FALSE);
      json_object_set_int_member (object, "label", layer->label > 0 ? layer->label : -1);
      set_box (object, (AnimRect){ 0, 0, shot->width, shot->height }, (AnimPoint){ 0, 0 });

      JsonArray *children = anim_json_add_array (object, "childLayers");
      JsonArray *frames = anim_json_add_array (object, "frames");

      if (layer->children)
        add_layers (shot, layer->children, children);
      else
        add_frames (shot, layer, frames);
    }
}

static GBytes *
description_new (const CelShot *shot, const char *path)
{
  g_autoptr (JsonObject) root = json_object_new ();
  g_autofree char *stem = anim_path_dup_display_stem (path);
  g_autofree char *name = anim_text_make_name (stem);
  AnimRate rate = shot->doc->rate;
  AnimColour colour = shot->background;

  json_object_set_string_member (root, "ocaVersion", "1.2.0");
  json_object_set_string_member (root, "name", name);
  json_object_set_int_member (root, "width", shot->width);
  json_object_set_int_member (root, "height", shot->height);
  if (rate.den == 1)
    json_object_set_int_member (root, "frameRate", rate.num);
  else
    json_object_set_double_member (root, "frameRate", (double) rate.num / rate.den);
  json_object_set_int_member (root, "startTime", anim_doc_get_first_frame (shot->doc));
  json_object_set_int_member (root, "endTime", shot->last + 1);
  json_object_set_string_member (root, "colorDepth", "U8");
  anim_json_set_numbers (root, "backgroundColor", (double[]){ colour.r, colour.g, colour.b, colour.a }, 4);
  add_layers (shot, shot->layers, anim_json_add_array (root, "layers"));
  return anim_json_dump (root, "");
}

/* path is the folder, or the JSON file within one that is there already. */
static char *
dup_main_file (const char *path)
{
  g_autofree char *full = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (full);
  g_autofree char *folder_name = g_path_get_basename (folder);
  g_autofree char *name = g_path_get_basename (full);

  if (g_str_equal (folder_name, name) && !g_file_test (path, G_FILE_TEST_IS_DIR))
    return g_strdup (path);
  return g_build_filename (path, name, NULL);
}

gboolean
oca_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes, AnimProgress *progress,
           GError **error)
{
  g_autofree char *main_file = dup_main_file (path);
  g_autoptr (AnimFileSet) files = anim_file_set_new (main_file, error);
  g_autoptr (CelShot) shot = files ? cel_shot_new (doc, cursor.layer, 0, anim_doc_get_last_frame (doc), &traits,
                                                   notes, progress, error)
                                   : NULL;
  g_autoptr (GHashTable) taken = cel_names_new ();

  if (!shot)
    return FALSE;
  make_names_unique (shot, shot->layers, taken);
  name_files (shot);
  if (!cel_write_pictures (shot, files, error))
    return FALSE;

  g_autoptr (GBytes) description = description_new (shot, main_file);

  cel_note_size (shot, description);
  return anim_file_set_commit (files, description, error);
}

/* A layer's own motion as a new file: one node, with one clip. */
#include "base/text.h"
#include "io/gltf/gltf-private.h"
#include "io/patch.h"

#include <glib/gi18n-lib.h>

/* Between two quaternions there is only the short way round. */
#define WIDEST_TURN 90
#define MOST_PARTS 10000

typedef struct
{
  AnimClipWriter *writer;
  const AnimMotion *motion;
  AnimGltfEdit *edit;
  gboolean is_full_length;
} Export;

static gboolean
is_hold (const AnimCurveKey *key, gconstpointer data)
{
  return anim_way_holds (&key->head.way);
}

static AnimCurve *
rotation_new (const Export *export, const char *what)
{
  const AnimMotion *motion = export->motion;
  g_autoptr (AnimCurve) turn = anim_clip_writer_fit (
      export->writer, motion->turn, &(AnimFitting){ is_hold, NULL, motion->rate, FALSE, motion->length }, what);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (const AnimCurveKey *key = turn->keys; key < turn->keys + turn->n_keys; key++)
    {
      gboolean moves = key + 1 < turn->keys + turn->n_keys && !anim_way_holds (&key->head.way);
      double degrees = moves ? key[1].value.v[0] - key->value.v[0] : 0;
      double frames =
          moves ? anim_time_to_frames (anim_time_subtract (key[1].head.time, key->head.time), motion->rate) : 0;
      int parts = (int) CLAMP (ceil (fabs (degrees) / WIDEST_TURN), 1, MOST_PARTS);

      for (int i = 0; i < parts; i++)
        {
          double half = (key->value.v[0] + degrees * i / parts) * G_PI / 360;
          AnimTime time =
              anim_time_add (key->head.time, anim_time_from_frames (frames * i / parts, motion->rate));

          g_array_append_vals (
              keys, &(AnimCurveKey){ { time, key->head.way }, { { 0, 0, sin (half), cos (half) } } }, 1);
        }
    }
  return anim_curve_new_rotation ((AnimCurveKey *) keys->data, (int) keys->len);
}

static AnimCurve *
visibility_new (AnimCurve *visible)
{
  g_autofree AnimCurveKey *keys = g_memdup2 (visible->keys, (gsize) visible->n_keys * sizeof *keys);

  for (int i = 0; i < visible->n_keys; i++)
    keys[i].value.v[1] = keys[i].value.v[2] = keys[i].value.v[0];
  return anim_curve_new (3, 0, keys, visible->n_keys);
}

/* The first one added lasts as long as the shot, and so makes the clip do so. */
static void
add_channel (Export *export, int node, const char *path, AnimCurve *curve, const char *what)
{
  const AnimMotion *motion = export->motion;
  g_autoptr (GPtrArray) curves = g_ptr_array_new ();

  if (!curve)
    return;
  g_ptr_array_add (curves, (gpointer) curve);

  g_autoptr (AnimGltfSampler) sampler = anim_gltf_sampler_new (
      export->writer, curves,
      &(AnimGltfPlace){ motion->rate, ANIM_TIME_ZERO, motion->length, !export->is_full_length, what });

  anim_gltf_edit_set_channel (export->edit, node, path, sampler);
  export->is_full_length = TRUE;
}

/* With nothing in its clip yet. Visibility is the scale of a second node. */
static GBytes *
outline_new (const AnimMotion *motion, gboolean is_binary)
{
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);

  anim_string_append_json_text (name, motion->name);

  char *text = g_strdup_printf (
      "{\n  \"asset\": {\"version\":\"2.0\",\"generator\":\"Pegbar\"},\n  \"scene\": 0,\n"
      "  \"scenes\": [{\"nodes\":[0]}],\n  \"nodes\": [{\"name\":%s%s}],\n"
      "  \"animations\": [{\"name\":%s,\"channels\":[],\"samplers\":[]}],\n  \"accessors\": []%s\n}\n",
      name->str, motion->visible ? ",\"children\":[1]},{\"name\":\"visibility\"" : "", name->str,
      is_binary ? ",\n  \"buffers\": [{\"byteLength\":0}]" : "");
  g_autoptr (GBytes) json = g_bytes_new_take (text, strlen (text));

  return is_binary ? anim_gltf_join_chunks (json, nothing, NULL) : g_bytes_ref (json);
}

GBytes *
anim_gltf_write_motion (AnimClipWriter *writer, const AnimMotion *motion, const char *path, GError **error)
{
  if (!anim_path_has_extension (path, "glb") && !anim_path_has_extension (path, "gltf"))
    return NULL;

  g_autoptr (GBytes) outline = outline_new (motion, anim_path_has_extension (path, "glb"));
  g_autoptr (AnimGltf) gltf = anim_gltf_parse (outline, path, error);

  if (!gltf)
    return NULL;

  g_autoptr (AnimGltfEdit) edit = anim_gltf_edit_new (gltf);
  Export export = { writer, motion, edit };
  g_autoptr (AnimCurve) rotation = motion->turn ? rotation_new (&export, _ ("Rotation")) : NULL;
  g_autoptr (AnimCurve) visibility = motion->visible ? visibility_new (motion->visible) : NULL;

  anim_gltf_edit_begin (edit, anim_literal_at (anim_gltf_get (gltf, "animations"), 0));
  add_channel (&export, 0, "translation", motion->position, _ ("Position"));
  add_channel (&export, 0, "rotation", rotation, _ ("Rotation"));
  add_channel (&export, 0, "scale", motion->scale, _ ("Scale"));
  add_channel (&export, 1, "scale", visibility, _ ("Visibility"));
  if (visibility)
    anim_clip_writer_note (writer, _ ("glTF has no visibility, so that is a scale of 0 or 1 on a child node"));
  anim_gltf_edit_end (edit);
  return anim_gltf_edit_finish (edit, motion->rate);
}

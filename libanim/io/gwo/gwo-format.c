/* One weapon of a pack: its model, the libraries that are bound to that, and its configuration. */
#include "base/error.h"
#include "base/text.h"
#include "io/gwo/gwo-pack.h"
#include "io/gwo/gwo-timings.h"
#include "rig/pose.h"

#include <glib/gi18n-lib.h>

static void
pack_free (gpointer data)
{
  AnimGwoPack *pack = data;

  g_clear_pointer (&pack->config, anim_gwo_config_free);
  g_ptr_array_unref (pack->gltfs);
  g_ptr_array_unref (pack->bedrocks);
  g_array_unref (pack->misfits);
  g_free (pack);
}

/* Lends the name that it is kept by. A file that is missing is only warned of, and gives NULL. */
static const char *
find_resource (AnimClipReader *reader, const AnimLiteral *id)
{
  g_autofree char *name = anim_gwo_dup_resource (anim_literal_text (id, ""), "", "");
  g_autoptr (GError) failure = NULL;
  const char *kept = NULL;

  if (id && !*name)
    anim_clip_reader_warn (reader, _ ("Its model or one of its sources is not a name, and is left out"));
  else if (id && !anim_clip_reader_load (reader, name, &kept, &failure))
    anim_clip_reader_warn (reader, _ ("A file is left out. %s"), failure->message);
  return kept;
}

static gboolean
is_gltf (const char *name)
{
  return !anim_path_has_extension (name, "json");
}

/* A bone of a Bedrock model has its place and its turn outside its slots, and no scale. */
static gboolean
rests_alike (const AnimGltfNode *own, const AnimNode *node)
{
  const double *rest = anim_node_get_rest (node, 0);
  AnimSpace space = anim_node_get_rest_space (node);
  AnimValue turns[2];

  memcpy (turns[0].v, own->rest + ANIM_SLOT_QUATERNION, sizeof turns[0].v);
  memcpy (turns[1].v, rest + ANIM_SLOT_QUATERNION, sizeof turns[1].v);
  return anim_gwo_values_agree (ANIM_SLOT_TRANSLATION, 3, own->rest,
                                (double[]){ space.m[0][3], space.m[1][3], space.m[2][3] })
         && anim_gwo_values_agree (ANIM_SLOT_SCALE, 3, own->rest + ANIM_SLOT_SCALE, rest + ANIM_SLOT_SCALE)
         && anim_gwo_turns_agree (anim_space_from_quaternion (turns[0]),
                                  rest[ANIM_SLOT_USES_ANGLES] != 0 ? space
                                                                   : anim_space_from_quaternion (turns[1]));
}

static void
find_misfits (AnimGwoPack *pack, const AnimRig *rig, const AnimGltf *library)
{
  for (guint i = 0; i < library->nodes->len; i++)
    {
      const AnimGltfNode *own = anim_gltf_get_node (library, i);
      const AnimNode *node = anim_rig_get_node (rig, own->bound);
      gboolean by_parent =
          node->parent != (own->parent < 0 ? -1 : anim_gltf_get_node (library, own->parent)->bound);

      if (node->index < pack->n_model_nodes && (by_parent || !rests_alike (own, node)))
        g_array_append_vals (pack->misfits, &(AnimGwoMisfit){ node->index, library, by_parent }, 1);
    }
}

static gboolean
read_gltf (AnimGwoPack *pack, AnimClipReader *reader, const char *name, gboolean is_model, GError **error)
{
  AnimGltf *gltf = anim_gltf_load (reader, name, error);
  gboolean starts_rig = reader->source->rig->nodes->len == 0;

  if (gltf)
    g_ptr_array_add (pack->gltfs, gltf);
  if (!gltf || !(starts_rig ? anim_gltf_read_model (gltf, reader, error) : anim_gltf_bind (gltf, reader, error))
      || !anim_gltf_read_clips (gltf, reader, pack->config->rate, error))
    {
      anim_error_name_file (error, name);
      return FALSE;
    }
  if (is_model)
    pack->model = gltf;
  else
    find_misfits (pack, reader->source->rig, gltf);
  return TRUE;
}

static gboolean
read_bedrock (AnimGwoPack *pack, AnimClipReader *reader, const char *name, GError **error)
{
  AnimBedrock *file = anim_bedrock_read_clips (reader, name, pack->config->rate, error);

  if (file)
    g_ptr_array_add (pack->bedrocks, file);
  return file != NULL;
}

/* Lends each name once, and never the model's. */
static GPtrArray *
list_sources (const AnimGwoConfig *config, AnimClipReader *reader, const char *model)
{
  const AnimLiteral *ids = anim_gwo_config_get (config, "animation_sources");
  gboolean is_one = anim_literal_is (ids, ANIM_LITERAL_TEXT);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < (is_one ? 1 : anim_literal_count (ids)); i++)
    {
      const char *name = find_resource (reader, is_one ? ids : anim_literal_at (ids, i));

      if (name && name != model && !g_ptr_array_find (names, name, NULL))
        g_ptr_array_add (names, (gpointer) name);
    }
  return names;
}

/* Bedrock clips change how their nodes rest, so they come last. */
static gboolean
read_rig (AnimGwoPack *pack, AnimClipReader *reader, GError **error)
{
  const char *model = find_resource (reader, anim_gwo_config_get (pack->config, "gltf_model"));
  g_autoptr (GPtrArray) sources = list_sources (pack->config, reader, model);

  if (!model && sources->len == 0)
    return anim_fail (error, ANIM_ERROR_DAMAGED,
                      _ ("Neither its “gltf_model” nor its “animation_sources” can be found. Keep it in its "
                         "pack, beside the folder “assets”"));
  if (model
      && !(is_gltf (model) ? read_gltf (pack, reader, model, TRUE, error)
                           : anim_bedrock_read_model (reader, model, error)))
    return FALSE;
  pack->n_model_nodes = (int) reader->source->rig->nodes->len;
  for (guint i = 0; i < sources->len; i++)
    if (is_gltf (sources->pdata[i]) && !read_gltf (pack, reader, sources->pdata[i], FALSE, error))
      return FALSE;
  for (guint i = 0; i < sources->len; i++)
    if (!is_gltf (sources->pdata[i]) && !read_bedrock (pack, reader, sources->pdata[i], error))
      return FALSE;
  return TRUE;
}

static gboolean
add_markers (const AnimGwoConfig *config, AnimClipReader *reader, GError **error)
{
  g_autoptr (GArray) timings = anim_gwo_list_timings (config);

  for (guint i = 0; i < timings->len; i++)
    {
      const AnimGwoTiming *timing = &g_array_index (timings, AnimGwoTiming, i);
      AnimClipDraft *clip = anim_clip_reader_get_clip (reader, timing->clip);

      if (anim_gwo_timing_has_marker (timing, config->rate))
        {
          AnimTime time =
              anim_time_from_frames (anim_gwo_timing_get_frames (timing, config->rate), config->rate);

          if (!anim_clip_reader_add_event (reader, clip, time, timing->text, error))
            return FALSE;
        }
      else if (timing->text && timing->value)
        anim_clip_reader_warn (reader, _ ("“%s” is too far outside “%s” to be a marker"), timing->text,
                               clip->info.name);
    }
  return TRUE;
}

static gboolean
read_pack (AnimClipReader *reader, GError **error)
{
  AnimGwoPack *pack = g_new (AnimGwoPack, 1);

  *pack = (AnimGwoPack){ anim_gwo_config_read (reader, error),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) anim_gltf_free),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) anim_bedrock_free),
                         g_array_new (FALSE, FALSE, sizeof (AnimGwoMisfit)) };
  reader->source->own = pack;
  reader->source->free_own = pack_free;
  if (!pack->config || !read_rig (pack, reader, error))
    return FALSE;
  for (int i = anim_clip_reader_count_clips (reader) - 1; i >= 0; i--)
    g_hash_table_insert (pack->config->clips, g_strdup (anim_clip_reader_get_clip (reader, i)->info.name),
                         GINT_TO_POINTER (i + 1));
  anim_gwo_dress (reader, pack->config);
  return add_markers (pack->config, reader, error);
}

static gboolean
write_pack (AnimClipWriter *writer, GError **error)
{
  const AnimGwoPack *pack = writer->library->source->own;
  GBytes *texts[ANIM_GWO_N_FILES];

  for (guint i = 0; i < pack->gltfs->len; i++)
    anim_gltf_write (pack->gltfs->pdata[i], writer);
  for (guint i = 0; i < pack->bedrocks->len; i++)
    anim_bedrock_write (writer, pack->bedrocks->pdata[i], TRUE);
  anim_gwo_patch_config (pack->config, writer, texts);
  for (int file = 0; file < ANIM_GWO_N_FILES; file++)
    {
      g_autoptr (GBytes) text = texts[file];

      if (text && text != pack->config->trees[file]->bytes)
        anim_clip_writer_put (writer, pack->config->names[file], text);
    }
  return TRUE;
}

const AnimClipFormat anim_clip_format_gwo = {
  .name = "gwo",
  .title = N_ ("GWO weapon"),
  .extensions = (const char *const[]){ "json", NULL },
  .recognise = anim_gwo_recognise,
  .locate = anim_gwo_locate,
  .read = read_pack,
  .write = write_pack,
  .lint = anim_gwo_lint_pack,
  .is_pack = TRUE,
};

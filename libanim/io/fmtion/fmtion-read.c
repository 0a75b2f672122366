/* Reads one scene of a file: its settings, and then each of its parts in turn. */
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define USUAL_FPS 60
#define USUAL_SWEEP 1 /* seconds */
#define USUAL_WIDTH 1920
#define USUAL_HEIGHT 1080
#define MOST_SCENES 1000

static void
file_free (gpointer data)
{
  Fmtion *file = data;

  g_hash_table_unref (file->images);
  g_array_unref (file->effects);
  g_array_unref (file->inputs);
  g_ptr_array_unref (file->clips);
  g_hash_table_unref (file->n_uses);
  g_ptr_array_unref (file->tracks);
  g_hash_table_unref (file->by_origin);
  g_hash_table_unref (file->by_id);
  g_ptr_array_unref (file->tops);
  g_ptr_array_unref (file->objects);
  g_ptr_array_unref (file->inner_trees);
  anim_literal_tree_free (file->tree);
  g_free (file);
}

/* Consumes tree. */
static Fmtion *
file_new (AnimLiteralTree *tree)
{
  Fmtion file = { tree,
                  g_ptr_array_new_with_free_func ((GDestroyNotify) anim_literal_tree_free),
                  .objects = g_ptr_array_new_with_free_func ((GDestroyNotify) fmtion_object_free),
                  .tops = g_ptr_array_new (),
                  .by_id = g_hash_table_new (g_str_hash, g_str_equal),
                  .by_origin = g_hash_table_new (g_str_hash, g_str_equal),
                  .tracks = g_ptr_array_new_with_free_func ((GDestroyNotify) fmtion_track_free),
                  .n_uses = g_hash_table_new (NULL, NULL),
                  .clips = g_ptr_array_new_with_free_func ((GDestroyNotify) fmtion_clip_free),
                  .inputs = g_array_new (FALSE, FALSE, sizeof (FmtionInput)),
                  .effects = g_array_new (FALSE, FALSE, sizeof (FmtionPlace)),
                  .images = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                   (GDestroyNotify) anim_content_unref) };

  return g_memdup2 (&file, sizeof file);
}

static void
add_name (FmtionReader *reader, const char *given)
{
  g_autofree char *stem = anim_text_make_name (given);
  char *name = g_strdup (stem);

  for (int n = 2; g_ptr_array_find_with_equal_func (reader->scene->names, name, g_str_equal, NULL);
       n = MAX (n + 1, (int) reader->scene->names->len))
    {
      g_free (name);
      name = g_strdup_printf ("%s (%d)", stem, n);
    }
  g_ptr_array_add (reader->scene->names, name);
  if (reader->scene->names->len > MOST_SCENES)
    fmtion_refuse (reader, _ ("A file can have at most %d scenes"), MOST_SCENES);
}

/* A file that only animates a page has one scene, which is empty. */
static void
choose_scene (FmtionReader *reader)
{
  const AnimLiteral *root = &reader->file->tree->root;
  AnimClipSource *source = reader->clips->source;
  g_autofree char *stem = anim_path_dup_display_stem (source->main);

  for (FmtionItems each = fmtion_items (reader, root, "canvas"); fmtion_next (reader, &each);)
    {
      if ((int) reader->scene->names->len == source->options.scene)
        reader->file->scene = each.item;
      add_name (reader, fmtion_name (reader, each.item, "scene"));
    }
  if (reader->scene->names->len == 0)
    add_name (reader, fmtion_name (reader, anim_literal_get (root, "meta"), stem));
  if (!reader->error && source->options.scene >= (int) reader->scene->names->len)
    anim_fail (&reader->error, ANIM_ERROR_DAMAGED, _ ("It has no scene %d"), source->options.scene + 1);
  fmtion_report_others (reader, root, " meta parameters canvas dom domGraph assets ");
  fmtion_report_others (reader, anim_literal_get (root, "assets"), " images ");
  fmtion_report_others (
      reader, reader->file->scene,
      " id name mountSelector width height objects tracks backgroundColor fps duration viewport skeletons "
      "animations stateMachines ikChains ikTargets constraints meshes effects filters trimPathTracks "
      "procedural graph ");
}

static double
find_side (const char *alignment, const char *low, const char *high)
{
  if (strstr (alignment, low))
    return 0;
  return strstr (alignment, high) ? 1 : 0.5;
}

static void
read_viewport (FmtionReader *reader, const AnimLiteral *viewport)
{
  static const char *const fits[] = { "contain",  "cover",     "fill",      "none",
                                      "fitWidth", "fitHeight", "scaleDown", NULL };
  g_autofree char *alignment = g_ascii_strdown (fmtion_text (reader, viewport, "alignment", ""), -1);
  AnimSceneDraft *scene = reader->scene;

  scene->fit = fmtion_choice (reader, viewport, "fit", fits, ANIM_FIT_CONTAIN);
  scene->alignment =
      (AnimPoint){ find_side (alignment, "left", "right"), find_side (alignment, "top", "bottom") };
  scene->least_scale = fmtion_number (reader, viewport, "minScale", 0);
  scene->most_scale = fmtion_number (reader, viewport, "maxScale", 0);
  scene->most_scale = scene->most_scale > 0 ? scene->most_scale : INFINITY;
}

/* From the scene, or else from the file's meta. */
static double
read_setting (FmtionReader *reader, const char *name, double fallback)
{
  double number = fmtion_number (reader, reader->file->scene, name, 0);

  number = number > 0 ? number
                      : fmtion_number (reader, anim_literal_get (&reader->file->tree->root, "meta"), name, 0);
  return number > 0 ? number : fallback;
}

static void
read_settings (FmtionReader *reader)
{
  const AnimLiteral *table = reader->file->scene;
  double width = ceil (fmtion_number (reader, table, "width", USUAL_WIDTH));
  double height = ceil (fmtion_number (reader, table, "height", USUAL_HEIGHT));
  char fps[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (fps, sizeof fps, "%.3f", read_setting (reader, "fps", USUAL_FPS));
  if (reader->error || !anim_doc_check_size ((gint64) width, (gint64) height, &reader->error)
      || !anim_rate_parse (fps, &reader->file->rate, &reader->error))
    return;
  if (table && (!anim_literal_get (table, "width") || !anim_literal_get (table, "height")))
    fmtion_warn (reader, _ ("The scene does not give its size, so it is %d × %d"), (int) width, (int) height);
  reader->scene->width = (int) width;
  reader->scene->height = (int) height;
  reader->scene->rate = reader->file->rate;
  read_viewport (reader, anim_literal_get (table, "viewport"));
}

/* What a parameter sweeps over, before the tracks themselves are read. */
static double
find_latest_time (FmtionReader *reader)
{
  double last = 0;

  for (int i = 0; i < 2; i++)
    for (FmtionItems each = fmtion_items (reader, reader->file->scene, i == 0 ? "tracks" : "trimPathTracks");
         fmtion_next (reader, &each);)
      last = fmax (last, fmtion_find_last_key (anim_literal_get (each.item, "keyframes")) * FMTION_MS);
  for (int i = 0; i < anim_clip_reader_count_clips (reader->clips); i++)
    last = fmax (last, anim_time_to_seconds (anim_clip_reader_get_clip (reader->clips, i)->last));
  return last;
}

/* Of the tracks from first on. */
static double
find_latest_key (FmtionReader *reader, guint first)
{
  double last = 0;

  for (guint i = first; i < reader->file->tracks->len; i++)
    {
      AnimCurve *curve = ((FmtionTrack *) reader->file->tracks->pdata[i])->curve;

      last = fmax (last, anim_time_to_seconds (curve->keys[curve->n_keys - 1].head.time));
    }
  return last;
}

/* The page's animations make the scene longer only if it has none of its own. */
static void
read_all_tracks (FmtionReader *reader)
{
  double given = read_setting (reader, "duration", 0) * FMTION_MS;
  guint first = reader->file->tracks->len;

  reader->seconds = given > 0 ? given : find_latest_time (reader);
  reader->sweep = given > 0 ? given : USUAL_SWEEP;
  fmtion_read_tracks (reader);
  fmtion_read_graph (reader, anim_literal_get (reader->file->scene, "graph"));

  double own = fmax (reader->seconds, find_latest_key (reader, first));

  fmtion_read_page (reader);
  fmtion_read_graph (reader, anim_literal_get (&reader->file->tree->root, "domGraph"));
  if (given <= 0)
    reader->seconds = own > 0 ? own : find_latest_key (reader, first);
}

static void
link_clocks (FmtionReader *reader)
{
  for (guint i = 0; i < reader->file->objects->len && !reader->error; i++)
    for (int p = 0; p < FMTION_N_PROPERTIES; p++)
      {
        const FmtionObject *object = reader->file->objects->pdata[i];

        if (object->tracks[p] && object->tracks[p]->driver)
          anim_scene_draft_add_link (
              reader->scene, object->origin,
              (AnimSceneLink){ ANIM_LINK_CLOCK,
                               .input = fmtion_provide_sweep (reader, object->tracks[p]->driver),
                               .param = fmtion_properties[p].param });
      }
}

/* A clip of tracks without artwork lasts as long as the scene, since they may cycle. */
static void
set_length (FmtionReader *reader)
{
  AnimTime length = fmtion_time (reader->file, reader->seconds);
  AnimSceneDraft *scene = reader->scene;

  scene->n_frames = MAX (anim_time_to_frame (length, scene->rate), 1);
  if (scene->n_frames > ANIM_MAX_FRAME || reader->seconds > ANIM_MAX_MEDIA_SECONDS)
    fmtion_refuse (reader, _ ("The scene is longer than the limit of %d frames or 24 hours"), ANIM_MAX_FRAME);
  if (scene->n_frames > ANIM_MAX_DRIVEN_FRAMES && scene->links->len > 0)
    fmtion_warn (reader, _ ("Objects follow their bones and clips for the first %d frames"),
                 ANIM_MAX_DRIVEN_FRAMES);
  if (reader->seconds > ANIM_MAX_SIMULATED_SECONDS && (scene->runs_machines >= 0 || scene->runs_physics >= 0))
    fmtion_warn (reader, _ ("State machines and physics run for the first %d minutes"),
                 ANIM_MAX_SIMULATED_SECONDS / 60);
  for (int i = 0; i < 2; i++)
    {
      AnimClipDraft *clip =
          reader->loose_clips[i] < 0 ? NULL : anim_clip_reader_get_clip (reader->clips, reader->loose_clips[i]);

      if (clip && anim_time_compare (clip->last, length) < 0)
        clip->last = length;
    }
}

gboolean
fmtion_read (AnimClipReader *clips, GError **error)
{
  /* Attachments are linked before clips, whose channels depend on whether their shapes are carried. */
  static void (*const parts[]) (FmtionReader *) = {
    choose_scene,         read_settings,          fmtion_read_parameters,
    fmtion_read_objects,  fmtion_read_skeletons,  fmtion_read_meshes,
    fmtion_read_clips,    read_all_tracks,        link_clocks,
    fmtion_read_machines, fmtion_read_rules,      fmtion_read_effects,
    set_length,           fmtion_make_parameters, fmtion_make_shapes,
  };
  AnimClipSourceDraft *source = clips->source;
  GBytes *bytes = anim_clip_reader_load (clips, source->main, NULL, error);
  AnimLiteralTree *tree = bytes ? anim_literal_parse_json (bytes, error) : NULL;

  if (!tree)
    return FALSE;
  clips->stays_inside = TRUE;

  g_autoptr (GPtrArray) skeletons = g_ptr_array_new_with_free_func ((GDestroyNotify) fmtion_skeleton_free);
  g_autoptr (GHashTable) clip_ids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) parameters = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) loose_nodes = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) input_names = g_hash_table_new (g_str_hash, g_str_equal);
  FmtionReader reader = { file_new (tree),
                          clips,
                          anim_scene_draft_new (),
                          source->rig,
                          .skeletons = skeletons,
                          clip_ids,
                          parameters,
                          loose_nodes,
                          input_names,
                          { -1, -1 } };

  source->own = reader.file;
  source->free_own = file_free;
  source->scene = reader.scene;
  source->rig->is_flat = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (parts) && !reader.error; i++)
    parts[i](&reader);
  if (reader.error)
    g_propagate_error (error, reader.error);
  return reader.error == NULL;
}

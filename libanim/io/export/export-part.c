#include "io/export/export-part.h"

#include "doc/strip.h"
#include "render/sound-mix.h"

static gboolean
is_listed (GArray *ids, AnimId id)
{
  for (guint i = 0; ids && i < ids->len; i++)
    if (g_array_index (ids, AnimId, i) == id)
      return TRUE;
  return FALSE;
}

gboolean
anim_export_can_show (const AnimExport *job, AnimLayer *layer)
{
  if (anim_layer_is_guide (layer) && !job->options[ANIM_EXPORT_REFERENCES])
    return FALSE;
  return !layer->kind->stands_apart && !layer->kind->is_mask
         && (layer->params[ANIM_PARAM_VISIBLE].curve || anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE));
}

static gboolean
is_paper (AnimLayer *layer)
{
  if (layer->kind != &anim_kind_paint || anim_layer_is_animated (layer))
    return FALSE;

  AnimDrawing *drawing = anim_layer_get_drawings_at (layer, ANIM_TIME_ZERO).from;

  return anim_layer_evaluate (layer, ANIM_PAINT_PARAM_DEFAULT_PIXEL, ANIM_TIME_ZERO).v[3] >= 1
         || (drawing && anim_surface_get_default_pixel (drawing->surface).a == ANIM_ONE);
}

AnimLayer *
anim_doc_find_paper (AnimDoc *doc)
{
  for (int i = 0; i < anim_layer_count_layers (doc->root); i++)
    {
      AnimLayer *lowest = anim_layer_get_child (doc->root, i);

      if (!lowest->kind->stands_apart)
        return is_paper (lowest) ? lowest : NULL;
    }
  return NULL;
}

static gboolean
names_a_sound (AnimDoc *doc, GArray *ids)
{
  gboolean any = FALSE;

  for (int i = 0; i < anim_layer_count_layers (doc->root); i++)
    any |= anim_layer_get_child (doc->root, i)->kind == &anim_kind_sound
           && is_listed (ids, anim_layer_get_child (doc->root, i)->id);
  return any;
}

static AnimDoc *
leave_out (AnimDoc *doc, const AnimExport *job)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  gboolean chooses_sounds = names_a_sound (doc, job->only_layers);

  for (guint i = 1; i < layers->len; i++)
    {
      AnimLayer *old = layers->pdata[i];
      gboolean hidden = is_listed (job->left_out, old->id);
      gboolean sets_sound =
          anim_layer_has_sound (old) && (chooses_sounds || (hidden && old->kind == &anim_kind_sound));

      if (!hidden && !sets_sound)
        continue;

      AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (draft, old->id));

      if (sets_sound)
        anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_MUTED,
                                     hidden || !is_listed (job->only_layers, old->id));
      if (hidden)
        {
          anim_layer_draft_take_curve (layer, ANIM_PARAM_VISIBLE, NULL);
          anim_layer_draft_set_number (layer, ANIM_PARAM_VISIBLE, FALSE);
        }
      anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
    }
  return anim_doc_draft_freeze (draft);
}

static void
part_clear (gpointer data)
{
  AnimExportPart *part = data;

  anim_doc_unref (part->doc);
  g_free ((char *) part->job.path);
  g_clear_pointer (&part->job.only_layers, g_array_unref);
}

static AnimExport *
add_part (GArray *parts, AnimDoc *doc, const AnimExport *job, const char *path, GArray *only_layers)
{
  AnimExportPart part = { anim_doc_ref (doc), *job };

  part.job.path = g_strdup (path);
  part.job.only_layers = only_layers ? g_array_ref (only_layers) : NULL;
  g_array_append_val (parts, part);
  return &g_array_index (parts, AnimExportPart, parts->len - 1).job;
}

/* What a top-level layer's pass shows. A filter layer alone would show nothing. */
static GArray *
list_pass (const AnimExport *job, AnimLayer *top)
{
  g_autoptr (GPtrArray) inside = anim_layer_list_tree (top);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (AnimId));

  if (!job->only_layers && anim_export_can_show (job, top) && !top->kind->reads_backdrop)
    g_array_append_val (ids, top->id);
  for (guint i = 0; i < inside->len && !top->kind->stands_apart; i++)
    if (is_listed (job->only_layers, ((AnimLayer *) inside->pdata[i])->id))
      g_array_append_val (ids, ((AnimLayer *) inside->pdata[i])->id);
  return ids;
}

static void
add_passes (GArray *parts, AnimDoc *doc, const AnimExport *job)
{
  static const AnimColour transparent = { 0 };
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (int i = 0; i < anim_layer_count_layers (doc->root); i++)
    {
      AnimLayer *top = anim_layer_get_child (doc->root, i);
      g_autoptr (GArray) shown = list_pass (job, top);

      if (shown->len == 0)
        continue;

      g_autofree char *path = export_dup_pass_path (job, top->name, taken);
      AnimExport *pass = add_part (parts, doc, job, path, shown);

      if (!job->background && parts->len > 1) /* the shot's own would hide the passes below */
        pass->background = &transparent;
    }
}

GArray *
export_split (AnimDoc *doc, const AnimExport *job)
{
  g_autoptr (AnimDoc) shown = leave_out (doc, job);
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (AnimExportPart));

  g_array_set_clear_func (parts, part_clear);
  if (anim_export_get_option (job, ANIM_EXPORT_PASSES))
    add_passes (parts, shown, job);
  else
    add_part (parts, shown, job, job->path, job->only_layers);
  if (parts->len > 0 && anim_export_get_option (job, ANIM_EXPORT_WAV) && anim_doc_is_audible (shown))
    {
      g_autofree char *path = export_dup_wav_path (job);

      add_part (parts, shown, job, path, NULL)->exporter = &anim_exporter_wav;
    }
  return parts;
}

gboolean
export_part_take_file (const AnimExportPart *part, AnimAtomicFile *file, GError **error)
{
  g_autoptr (AnimAtomicFile) own = file;

  /* What is replaced while skipping is broken, and an interrupted job should keep all that it did. */
  if (!anim_atomic_file_replaces (file) || part->job.skip_existing)
    return anim_atomic_file_commit (file, error);
  if (!anim_atomic_file_close (file, error))
    return FALSE;
  g_async_queue_push (part->replacements, g_steal_pointer (&own));
  return TRUE;
}

AnimAtomicFile *
export_write_file (const char *path, GBytes *bytes, GError **error)
{
  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, ANIM_REPEATABLE, error);

  return file && anim_atomic_file_write (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), error)
             ? g_steal_pointer (&file)
             : NULL;
}

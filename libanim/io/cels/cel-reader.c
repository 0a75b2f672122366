#include "io/cels/cel-reader.h"

#include "base/error.h"
#include "base/text.h"
#include "io/cels/cel-names.h"
#include "io/svg/svg.h"

#include <glib/gi18n-lib.h>

#define MOST_NAMED_IN_WARNING 5

typedef struct
{
  CelReader *reader;
  AnimLayerDraft *layer;
  AnimSheetDraft *sheet;
  GHashTable *drawings; /* by CelFile */
  GHashTable *names;
  GString *missing;
  guint n_missing;
  GArray *offsets, *opacities; /* AnimCurveKey */
} Filling;

CelReader
cel_reader_begin (const char *path, AnimZip *zip, AnimOpened *opened)
{
  return (CelReader){ opened, anim_doc_draft_new (1, 1, (AnimRate){ 24, 1 }),
                      anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, ""), cel_files_new (path, zip) };
}

/* Work starts on the topmost layer that can be drawn on and seen. */
static AnimId
find_top_layer (AnimLayer *group)
{
  AnimId id = ANIM_NO_ID;

  for (int i = anim_layer_count_layers (group) - 1; i >= 0 && id == ANIM_NO_ID; i--)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      if (anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE))
        id = layer->kind->has_children ? find_top_layer (layer) : layer->id;
    }
  return id;
}

gboolean
cel_reader_end (CelReader *reader, GError **error)
{
  g_autoptr (AnimDocDraft) doc = reader->doc;

  cel_files_free (reader->files);
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (reader->root));
  if (reader->error)
    {
      g_propagate_error (error, reader->error);
      return FALSE;
    }
  reader->opened->cursor.frame = anim_doc_get_first_frame (doc);
  if (reader->opened->cursor.layer == ANIM_NO_ID)
    reader->opened->cursor.layer = find_top_layer (doc->root);
  reader->opened->doc = anim_doc_draft_freeze (g_steal_pointer (&doc));
  return TRUE;
}

AnimLayerDraft *
cel_reader_add_layer (CelReader *reader, AnimLayerDraft *parent, const AnimKind *kind, const char *name,
                      int depth)
{
  g_autofree char *clean = g_strstrip (anim_text_make_name (name));

  if (!reader->error && (++reader->n_layers > ANIM_MAX_LAYERS || depth + kind->has_children > ANIM_MAX_NESTING))
    anim_fail (&reader->error, ANIM_ERROR_LIMIT,
               _ ("A shot can have at most %d layers, in groups up to %d deep"), ANIM_MAX_LAYERS,
               ANIM_MAX_NESTING);
  if (reader->error)
    return NULL;

  AnimLayerDraft *layer =
      anim_layer_draft_new (kind, anim_doc_draft_new_id (reader->doc), *clean ? clean : _ (kind->title));

  anim_layer_draft_take_child (parent, -1, layer);
  return layer;
}

gboolean
cel_reader_count_in_keys (CelReader *reader, guint count)
{
  return !reader->error && anim_doc_count_in_keys (&reader->n_keys, count, &reader->error);
}

static void
report (Filling *job, const CelEntry *entry, const char *name)
{
  const char *shown = entry->wanted ? entry->wanted : name;

  if (entry->file->problem)
    anim_opened_warn (job->reader->opened, _ ("The drawing “%s” of “%s” is empty: %s: %s"), name,
                      job->layer->name, shown, entry->file->problem);
  else if (job->n_missing++ < MOST_NAMED_IN_WARNING)
    g_string_append_printf (job->missing, "%s%s", job->n_missing > 1 ? ", " : "", shown);
  else if (job->n_missing == MOST_NAMED_IN_WARNING + 1)
    g_string_append (job->missing, "…");
}

static AnimDrawing *
get_drawing (Filling *job, const CelEntry *entry)
{
  AnimDrawing *drawing = g_hash_table_lookup (job->drawings, entry->file);

  if (drawing)
    return drawing;

  g_autofree char *clean = g_strstrip (anim_text_make_name (entry->name));
  g_autofree char *number = anim_sheet_new_drawing_name (job->sheet);
  g_autofree char *name = cel_names_claim (job->names, *clean ? clean : number);
  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);

  if (!entry->file->surface)
    report (job, entry, name);
  drawing = anim_drawing_new (
      anim_doc_draft_new_id (job->reader->doc), name, entry->file->surface ? entry->file->surface : empty,
      anim_nearest (CLAMP (entry->corner.x, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE)),
      anim_nearest (CLAMP (entry->corner.y, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE)));
  anim_sheet_draft_take_drawing (job->sheet, drawing);
  g_hash_table_insert (job->drawings, (gpointer) entry->file, (gpointer) drawing);
  return drawing;
}

static void
hold_value (GArray *keys, AnimTime time, AnimValue value)
{
  const AnimValue *last = keys->len > 0 ? &g_array_index (keys, AnimCurveKey, keys->len - 1).value : NULL;

  if (!last || last->v[0] != value.v[0] || last->v[1] != value.v[1])
    g_array_append_vals (keys, &(AnimCurveKey){ { time, { ANIM_SEGMENT_HOLD } }, value }, 1);
}

static void
set_held (AnimLayerDraft *layer, int param, GArray *keys)
{
  const AnimParamSpec *spec = anim_kind_get_param (layer->kind, param);
  AnimCurveKey *first = (AnimCurveKey *) keys->data;

  for (guint i = 0; i < keys->len; i++)
    first[i].value = anim_param_spec_clamp (spec, first[i].value);
  if (keys->len > 0)
    anim_layer_draft_set_value (layer, param, first->value);
  if (keys->len > 1)
    anim_layer_draft_take_curve (layer, param, anim_curve_new (spec->n_components, 0, first, (int) keys->len));
}

static void
add_entry (Filling *job, const CelEntry *entry)
{
  AnimDrawing *drawing = entry->file ? get_drawing (job, entry) : NULL;
  AnimKey key = { { anim_doc_time_of (job->reader->doc, MAX (entry->frame, 0)) },
                  drawing ? drawing->id : ANIM_NO_ID };
  int count = anim_sheet_count_keys (job->sheet);

  if (count == 0 || anim_sheet_get_key (job->sheet, count - 1)->drawing != key.drawing)
    g_array_append_val (job->sheet->keys, key);
  if (!drawing)
    return;
  hold_value (job->opacities, key.head.time,
              (AnimValue){ { job->layer->params[ANIM_PARAM_OPACITY].value.v[0] * entry->opacity } });
  if (job->sheet->animated && entry->file->surface)
    hold_value (job->offsets, key.head.time,
                (AnimValue){ { entry->corner.x - drawing->x, entry->corner.y - drawing->y } });
}

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  return ((const CelEntry *) a)->frame - ((const CelEntry *) b)->frame;
}

void
cel_reader_fill_layer (CelReader *reader, AnimLayerDraft *layer, GArray *entries, gboolean animated)
{
  g_autoptr (GHashTable) drawings = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) names = cel_names_new ();
  g_autoptr (GString) missing = g_string_new (NULL);
  g_autoptr (GArray) offsets = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  g_autoptr (GArray) opacities = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  Filling job = { reader, layer, anim_sheet_draft_new (NULL), drawings, names, missing, 0, offsets, opacities };

  job.sheet->animated = animated;
  g_array_sort (entries, compare_frames);
  for (guint i = 0; i < entries->len; i++)
    {
      const CelEntry *entry = &g_array_index (entries, CelEntry, i);

      if (i + 1 == entries->len || entry[1].frame > MAX (entry->frame, 0))
        add_entry (&job, entry);
    }
  if (entries->len == 0)
    add_entry (&job, &(CelEntry){ 0 });
  set_held (layer, ANIM_PARAM_OFFSET, offsets);
  set_held (layer, ANIM_PARAM_OPACITY, opacities);
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, animated);
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (job.sheet));
  if (job.n_missing > 0)
    anim_opened_warn (reader->opened,
                      ngettext ("%u picture of “%s” is missing, so this drawing is empty: “%s”",
                                "%u pictures of “%s” are missing, so these drawings are empty: %s",
                                job.n_missing),
                      job.n_missing, layer->name, missing->str);
}

AnimLayerDraft *
cel_reader_add_svg (CelReader *reader, AnimLayerDraft *parent, const char *name, const char *file, int depth)
{
  AnimLayerDraft *layer = cel_reader_add_layer (reader, parent, &anim_kind_vector, name, depth);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = layer ? cel_files_read (reader->files, file, ANIM_MAX_XML_BYTES, &error) : NULL;
  g_autoptr (AnimSvg) svg =
      bytes ? anim_svg_read (bytes, (AnimSvgOptions){ 0 }, &reader->doc->last_id, &error) : NULL;

  if (svg && anim_svg_fill_layer (svg, layer, reader->doc, &error))
    for (guint i = 0; i < svg->notes->len; i++)
      anim_opened_warn (reader->opened, "%s: %s", layer->name, (const char *) svg->notes->pdata[i]);
  else if (layer)
    anim_opened_warn (reader->opened, _ ("“%s” is empty: %s"), layer->name, error->message);
  return layer;
}

void
cel_reader_set_blend (CelReader *reader, AnimLayerDraft *layer, const char *name,
                      const char *(*name_blend) (AnimBlendMode mode))
{
  for (AnimBlendMode mode = 0; mode < ANIM_N_BLEND_MODES; mode++)
    if (name_blend (mode) && g_ascii_strcasecmp (name_blend (mode), name) == 0)
      {
        anim_layer_draft_set_number (layer, ANIM_PARAM_BLEND, mode);
        return;
      }
  anim_opened_warn (reader->opened, _ ("“%s” is shown in the normal blend mode: “%s” is not supported"),
                    layer->name, name);
}

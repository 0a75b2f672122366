#include "doc/doc.h"

#include "base/error.h"
#include "base/identity.h"
#include "base/text.h"
#include "doc/drivers.h"
#include "doc/palette.h"
#include "doc/scene-drive.h"
#include "doc/shapes.h"

#include <glib/gi18n-lib.h>

AnimDocDraft *
anim_doc_draft_new (int width, int height, AnimRate rate)
{
  AnimDocDraft *draft = g_atomic_rc_box_new0 (AnimDocDraft);

  draft->width = width;
  draft->height = height;
  draft->rate = rate;
  draft->last_id = ANIM_ROOT_ID;
  draft->revision = anim_serial_next ();
  draft->root = anim_layer_draft_freeze (anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, ""));
  anim_doc_draft_set_range (draft, 0, 0);
  anim_doc_draft_clear_markers (draft);
  draft->palette = anim_palette_new ();
  return draft;
}

AnimDocDraft *
anim_doc_draft_new_from (AnimDoc *base)
{
  AnimDocDraft *draft = g_atomic_rc_box_new (AnimDocDraft);

  *draft = *base;

  anim_layer_ref (draft->root);
  anim_profile_ref (draft->profile);
  g_array_ref (draft->markers);
  g_array_ref (draft->palette);
  anim_mask_ref (draft->selected);
  anim_content_ref (draft->stage);
  anim_export_settings_ref (draft->export);
  draft->revision = anim_serial_next ();
  return draft;
}

AnimDoc *
anim_doc_with_selected (AnimDoc *doc, AnimMask *selected)
{
  if (selected == doc->selected)
    return anim_doc_ref (doc);

  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  anim_mask_unref (draft->selected);
  draft->selected = anim_mask_ref (selected);
  draft->revision = doc->revision;
  return anim_doc_draft_freeze (draft);
}

AnimDoc *
anim_doc_with_export (AnimDoc *doc, AnimExportSettings *export)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  anim_export_settings_unref (draft->export);
  draft->export = anim_export_settings_ref (export);
  draft->revision = doc->revision;
  return anim_doc_draft_freeze (draft);
}

AnimDoc *
anim_doc_draft_freeze (AnimDocDraft *draft)
{
  if (!draft)
    return NULL;
  anim_doc_draft_drive (draft);
  anim_doc_draft_drive_scenes (draft);
  return draft;
}

void
anim_doc_draft_free (AnimDocDraft *draft)
{
  anim_doc_unref (draft);
}

void
anim_doc_draft_set_range (AnimDocDraft *draft, int first_frame, int last_frame)
{
  g_return_if_fail (0 <= first_frame && first_frame <= last_frame && last_frame <= ANIM_MAX_FRAME);
  draft->start = anim_doc_time_of (draft, first_frame);
  draft->end = anim_doc_time_of (draft, last_frame + 1);
}

static void
marker_clear (gpointer marker)
{
  g_free (((AnimMarker *) marker)->name);
}

GArray *
anim_markers_new (void)
{
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (AnimMarker));

  g_array_set_clear_func (markers, marker_clear);
  return markers;
}

void
anim_doc_draft_clear_markers (AnimDocDraft *draft)
{
  g_clear_pointer (&draft->markers, g_array_unref);
  draft->markers = anim_markers_new ();
}

void
anim_doc_draft_add_marker (AnimDocDraft *draft, AnimTime time, const char *name)
{
  AnimMarker marker = { time, anim_text_make_name (name) };

  g_array_insert_val (draft->markers, anim_doc_count_markers (draft, time), marker);
}

void
anim_doc_draft_join_marker (AnimDocDraft *draft, AnimTime time, const char *name)
{
  guint count = anim_doc_count_markers (draft, time);
  AnimMarker *last = count > 0 ? &g_array_index (draft->markers, AnimMarker, count - 1) : NULL;

  if (!last || anim_time_compare (last->time, time) != 0)
    {
      anim_doc_draft_add_marker (draft, time, name);
      return;
    }

  g_autofree char *earlier = last->name;
  g_autofree char *clean = anim_text_make_name (name);

  last->name = g_strconcat (earlier, ANIM_EVENT_SEPARATOR, clean, NULL);
}

guint
anim_doc_count_markers (AnimDoc *doc, AnimTime until)
{
  guint low = 0;

  for (guint high = doc->markers->len; low < high;)
    {
      guint middle = (low + high) / 2;

      if (anim_time_compare (g_array_index (doc->markers, AnimMarker, middle).time, until) <= 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

void
anim_doc_draft_take_layer (AnimDocDraft *draft, AnimLayer *layer)
{
  AnimPath path = anim_doc_find_path (draft, layer->id);

  if (path.length == 0 && anim_layer_is_shape (layer))
    {
      anim_doc_draft_take_shape (draft, layer);
      return;
    }
  g_return_if_fail (path.length > 0);
  for (int depth = path.length - 2; depth >= 0; depth--)
    {
      AnimLayerDraft *parent = anim_layer_draft_new_from (path.layers[depth]);
      guint index = 0;

      g_ptr_array_find (parent->children, path.layers[depth + 1], &index);
      g_ptr_array_remove_index (parent->children, index);
      anim_layer_draft_take_child (parent, (int) index, layer);
      layer = anim_layer_draft_freeze (parent);
    }
  anim_layer_unref (draft->root);
  draft->root = layer;
}

static void
doc_clear (gpointer data)
{
  AnimDoc *doc = data;

  anim_layer_unref (doc->root);
  anim_mask_unref (doc->selected);
  anim_content_unref (doc->stage);
  anim_export_settings_unref (doc->export);
  anim_profile_unref (doc->profile);
  g_array_unref (doc->markers);
  g_array_unref (doc->palette);
}

AnimDoc *
anim_doc_ref (AnimDoc *doc)
{
  return g_atomic_rc_box_acquire ((gpointer) doc);
}

void
anim_doc_unref (AnimDoc *doc)
{
  g_atomic_rc_box_release_full ((gpointer) doc, doc_clear);
}

static AnimLayer *
paper_new (AnimDocDraft *doc)
{
  AnimLayerDraft *paper = anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), _ ("Paper"));

  anim_layer_draft_set_value (paper, ANIM_PAINT_PARAM_DEFAULT_PIXEL, (AnimValue){ { 1, 1, 1, 1 } });
  anim_layer_draft_set_number (paper, ANIM_PARAM_LOCKED, TRUE);
  return anim_layer_draft_freeze (paper);
}

AnimDoc *
anim_doc_new_shot (int width, int height, AnimRate rate, int n_frames)
{
  AnimDocDraft *doc = anim_doc_draft_new (width, height, rate);
  AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);

  anim_layer_draft_take_child (root, -1, paper_new (doc));

  g_autofree char *name = g_strdup_printf ("%s 1", _ (anim_kind_paint.title));
  AnimLayerDraft *layer = anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), name);
  AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

  sheet->animated = TRUE;
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (layer));
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
  anim_doc_draft_set_range (doc, 0, n_frames - 1);
  return anim_doc_draft_freeze (doc);
}

AnimDoc *
anim_doc_with_layer (AnimDoc *doc, AnimLayer *layer)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  anim_doc_draft_take_layer (draft, layer);
  return anim_doc_draft_freeze (draft);
}

gboolean
anim_doc_check_size (gint64 width, gint64 height, GError **error)
{
  if (width < 1 || height < 1 || width > ANIM_MAX_CANVAS || height > ANIM_MAX_CANVAS)
    return anim_fail (error, ANIM_ERROR_LIMIT,
                      _ ("A size of %lld × %lld is past the limit of 1 to %d pixels a side"), (long long) width,
                      (long long) height, ANIM_MAX_CANVAS);
  return TRUE;
}

gboolean
anim_doc_count_in_keys (gsize *inout_total, gsize count, GError **error)
{
  *inout_total += count;
  return *inout_total <= ANIM_MAX_KEYS
         || anim_fail (error, ANIM_ERROR_LIMIT, _ ("A shot can have at most %d keys"), ANIM_MAX_KEYS);
}

int
anim_doc_get_first_frame (AnimDoc *doc)
{
  return anim_doc_frame_of (doc, doc->start);
}

int
anim_doc_get_last_frame (AnimDoc *doc)
{
  return MAX (anim_doc_frame_of (doc, doc->end) - 1, anim_doc_get_first_frame (doc));
}

static gboolean
extend_path (AnimPath *path, AnimLayer *layer, AnimId id)
{
  g_assert (path->length < (int) G_N_ELEMENTS (path->layers));
  path->layers[path->length++] = layer;
  if (layer->id == id)
    return TRUE;
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    if (extend_path (path, anim_layer_get_child (layer, i), id))
      return TRUE;
  path->length--;
  return FALSE;
}

AnimPath
anim_doc_find_path (AnimDoc *doc, AnimId layer)
{
  AnimPath path = { .length = 0 };

  extend_path (&path, doc->root, layer);
  return path;
}

AnimLayer *
anim_doc_get_layer (AnimDoc *doc, AnimId layer)
{
  AnimPath path = anim_doc_find_path (doc, layer);

  return path.length > 0 ? path.layers[path.length - 1] : NULL;
}

AnimLayer *
anim_doc_get_parent (AnimDoc *doc, AnimId layer)
{
  AnimPath path = anim_doc_find_path (doc, layer);

  return path.length > 1 ? path.layers[path.length - 2] : NULL;
}

AnimPoint
anim_doc_get_layer_origin (AnimDoc *doc, AnimId layer, AnimTime time)
{
  AnimPath path = anim_doc_find_path (doc, layer);
  AnimPoint origin = { 0, 0 };

  for (int i = 0; i < path.length; i++)
    {
      AnimValue offset = anim_layer_evaluate (path.layers[i], ANIM_PARAM_OFFSET, time);

      origin = (AnimPoint){ origin.x + offset.v[0], origin.y + offset.v[1] };
    }
  return origin;
}

GPtrArray *
anim_doc_list_surfaces (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *surfaces = g_ptr_array_new ();

  for (guint i = 0; i < layers->len; i++)
    {
      AnimSheet *sheet = ((AnimLayer *) layers->pdata[i])->sheet;

      for (guint d = 0; sheet && d < sheet->drawings->len; d++)
        {
          AnimDrawing *drawing = sheet->drawings->pdata[d];

          if (g_hash_table_add (seen, drawing->surface))
            g_ptr_array_add (surfaces, drawing->surface);
        }
    }
  return surfaces;
}

GHashTable *
anim_doc_index_drawings (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  GHashTable *drawings = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimSheet *sheet = ((AnimLayer *) layers->pdata[i])->sheet;

      for (guint d = 0; sheet && d < sheet->drawings->len; d++)
        g_hash_table_insert (drawings, GUINT_TO_POINTER (((AnimDrawing *) sheet->drawings->pdata[d])->id),
                             sheet->drawings->pdata[d]);
    }
  return drawings;
}

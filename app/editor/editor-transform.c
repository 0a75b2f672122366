/* Commands that move pixels, and the transform that is being shaped by hand. That is only a preview until it is
 * applied, so the pixels are resampled once however many drags it takes. */
#include "base/error.h"
#include "editor/editor-private.h"
#include "ops/transform.h"
#include "pixel/surface-tools.h"

#include <glib/gi18n.h>

static GVariant *
matrix_to_parameter (const cairo_matrix_t *m)
{
  return g_variant_new ("(dddddd)", m->xx, m->yx, m->xy, m->yy, m->x0, m->y0);
}

static void
transform_free (gpointer transform)
{
  g_clear_pointer (&((AnimTransform *) transform)->cutout, anim_cutout_unref);
  g_free (transform);
}

/* cutout may be NULL. */
static void
start (PbEditor *self, const char *title, cairo_matrix_t matrix, AnimCutout *cutout)
{
  AnimTransform transform = { matrix,
                              g_settings_get_boolean (self->options, "smooth-edges") ? ANIM_RESAMPLE_SMOOTH
                                                                                     : ANIM_RESAMPLE_PIXELS,
                              cutout ? anim_cutout_ref (cutout) : NULL };

  pb_editor_start_work (self, title, cutout ? PB_WORK_DRAWS : PB_WORK_MOVES,
                        cutout ? anim_work_paste : anim_work_transform,
                        g_memdup2 (&transform, sizeof transform), transform_free);
}

static void
transform_pixels (PbEditor *self, int amount, GVariant *matrix)
{
  cairo_matrix_t m;

  g_variant_get (matrix, "(dddddd)", &m.xx, &m.yx, &m.xy, &m.yy, &m.x0, &m.y0);
  start (self, self->floating ? _ ("Paste") : _ ("Transform"), m, self->floating);
}

static void
move_pixels (PbEditor *self, int amount, GVariant *by)
{
  int x = 0;
  int y = 0;

  g_variant_get (by, "(ii)", &x, &y);
  if (x != 0 || y != 0 || self->preview.running)
    start (self, _ ("Move Pixels"), (cairo_matrix_t){ 1, 0, 0, 1, x, y }, NULL);
}

/* About the middle of the selection, or else of the canvas, so that all drawings stay in register. */
static void
flip_pixels (PbEditor *self, int across, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimRect box = doc->selected && doc->selected->outside == 0 ? doc->selected->bounds
                                                              : (AnimRect){ 0, 0, doc->width, doc->height };

  start (self, _ ("Flip"),
         across ? (cairo_matrix_t){ -1, 0, 0, 1, 2 * box.x + box.width, 0 }
                : (cairo_matrix_t){ 1, 0, 0, -1, 0, 2 * box.y + box.height },
         NULL);
}

static void
clear_pixels (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_start_work (self, _ ("Clear"), PB_WORK_PIXELS, anim_work_clear, NULL, NULL);
}

static void
move_to_layer (PbEditor *self, int amount, GVariant *layer)
{
  AnimId id = g_variant_get_uint32 (layer);

  pb_editor_start_work (self, _ ("Move to Another Layer"), PB_WORK_SHOT, anim_work_move_to_layer,
                        g_memdup2 (&id, sizeof id), g_free);
}

const PbEditorAction pb_transform_actions[] = {
  { "transform-pixels", "(dddddd)", transform_pixels },
  { "move-pixels", "(ii)", move_pixels },
  { "flip-across", NULL, flip_pixels, TRUE },
  { "flip-down", NULL, flip_pixels, FALSE },
  { "clear-pixels", NULL, clear_pixels },
  { "move-pixels-to-layer", "u", move_to_layer },
  { NULL },
};

static gboolean
is_shown (AnimDoc *doc, AnimId layer, AnimTime time)
{
  AnimPath path = anim_doc_find_path (doc, layer);

  for (int i = 0; i < path.length; i++)
    if (anim_layer_get_visibility (path.layers[i], time) == 0)
      return FALSE;
  return TRUE;
}

/* Around what a layer and those inside it show. */
static AnimRect
find_drawn (AnimDoc *doc, AnimLayer *top, AnimTime time)
{
  const AnimRect plane = { -ANIM_MAX_COORDINATE, -ANIM_MAX_COORDINATE, 2 * ANIM_MAX_COORDINATE,
                           2 * ANIM_MAX_COORDINATE };
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (top);
  AnimRect box = { 0 };

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      AnimDrawing *drawing = layer->sheet ? anim_sheet_get_drawing_at (layer->sheet, time) : NULL;
      g_autoptr (AnimPlacement) placement = drawing ? anim_placement_new (doc, layer->id, time) : NULL;
      AnimPoint origin;

      if (!drawing || (layer != top && layer->kind->is_mask) || !is_shown (doc, layer->id, time))
        continue;
      box = anim_rect_unite (box, anim_surface_is_in_memory (drawing->surface)
                                          && anim_placement_is_move (placement, &origin)
                                      ? anim_rect_shift (anim_surface_find_bounds (drawing->surface, plane),
                                                         anim_nearest (origin.x) + drawing->x,
                                                         anim_nearest (origin.y) + drawing->y)
                                      : (AnimRect){ 0, 0, doc->width, doc->height });
    }
  return box;
}

/* Around the selection, or else around the drawings on show. Empty if there is nothing to take hold of. */
static AnimRect
find_box (PbEditor *self)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimTime time = anim_doc_time_of (doc, self->cursor.frame);
  AnimLayer *painted = anim_doc_get_layer (doc, anim_doc_find_painted_layer (doc, self->cursor));
  AnimRect box = { 0 };

  if (doc->selected && doc->selected->outside == 0)
    return doc->selected->bounds;
  if (anim_selection_count_drawing_keys (self->selection) < 2)
    return painted ? find_drawn (doc, painted, time) : box;

  g_autoptr (GArray) layers = pb_editor_dup_chosen_layers (self);

  for (guint i = 0; i < layers->len; i++)
    box = anim_rect_unite (box,
                           find_drawn (doc, anim_doc_get_layer (doc, g_array_index (layers, AnimId, i)), time));
  return anim_rect_count (box) > 0 ? box : (AnimRect){ 0, 0, doc->width, doc->height };
}

static PbTransform
transform_around (AnimRect box)
{
  return (PbTransform){ box, { 1, 0, 0, 1, 0, 0 }, { box.x + box.width / 2.0, box.y + box.height / 2.0 } };
}

const PbTransform *
pb_editor_get_transform (PbEditor *self)
{
  if (!self->transforming && !self->work && !self->transform_is_current)
    {
      self->transform = transform_around (find_box (self));
      self->transform_is_current = TRUE;
    }
  return anim_rect_count (self->transform.box) > 0 ? &self->transform : NULL;
}

gboolean
pb_editor_is_transforming (PbEditor *self)
{
  return self->transforming;
}

/* A flip or a quarter turn about a point between pixels would blur them all. */
static void
snap_to_pixels (cairo_matrix_t *m)
{
  double *terms[] = { &m->xx, &m->xy, &m->yx, &m->yy, &m->x0, &m->y0 };

  for (int i = 0; i < 4; i++)
    if (fabs (*terms[i] - round (*terms[i])) > 1e-9)
      return;
  for (gsize i = 0; i < G_N_ELEMENTS (terms); i++)
    *terms[i] = floor (*terms[i] + 0.5 + 1e-6);
}

gboolean
pb_editor_set_transform (PbEditor *self, const PbTransform *transform)
{
  AnimLayer *layer = pb_editor_get_layer (self);
  g_autoptr (GError) error = NULL;

  if (self->work)
    return FALSE;
  if (!self->floating && layer && anim_layer_locks_alpha (layer))
    {
      anim_fail (&error, ANIM_ERROR_ALPHA_LOCKED, _ ("Alpha is locked: only what is drawn can be recoloured"));
      pb_editor_refuse (self, error, ANIM_DRAWINGS);
      return FALSE;
    }
  self->transform = *transform;
  snap_to_pixels (&self->transform.matrix);
  self->transforming = self->transform_is_current = TRUE;
  if (pb_editor_preview_unsettled (self, "transform-pixels", matrix_to_parameter (&self->transform.matrix)))
    return TRUE;
  pb_editor_end_transform (self, TRUE); /* which says why it is refused */
  return FALSE;
}

void
pb_editor_end_transform (PbEditor *self, gboolean apply)
{

  const cairo_matrix_t *m = &self->transform.matrix;
  gboolean moves = m->xx != 1 || m->yy != 1 || m->xy != 0 || m->yx != 0 || m->x0 != 0 || m->y0 != 0;

  if (!self->transforming)
    return;
  self->transforming = self->transform_is_current = FALSE;
  g_array_set_size (self->adjustments, 0);
  if (apply && (moves || self->floating))
    pb_editor_finish_preview (self, "transform-pixels", matrix_to_parameter (m));
  else
    {
      pb_editor_end_preview (self, FALSE);
      pb_editor_emit (self, PB_CHANGE_PREVIEW);
    }
  g_clear_pointer (&self->floating, anim_cutout_unref);
}

void
pb_editor_float_cutout (PbEditor *self, AnimCutout *cutout)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  PbTransform transform = transform_around (cutout->box);

  /* What would land out of sight comes to the middle. */
  if (anim_rect_count (anim_rect_intersect (cutout->box, (AnimRect){ 0, 0, doc->width, doc->height })) == 0)
    cairo_matrix_init_translate (&transform.matrix, doc->width / 2.0 - transform.pivot.x,
                                 doc->height / 2.0 - transform.pivot.y);
  self->floating = anim_cutout_ref (cutout);
  if (pb_editor_set_transform (self, &transform))
    g_settings_set_string (self->settings, "tool", "transform");
  else
    g_clear_pointer (&self->floating, anim_cutout_unref);
}

gboolean
pb_editor_is_pasting (PbEditor *self)
{
  return self->floating != NULL;
}

gboolean
pb_editor_moves_pixels (PbEditor *self)
{
  return pb_editor_get_doc (self)->selected || anim_selection_count_drawing_keys (self->selection) > 1;
}

void
pb_editor_explain_no_transform (PbEditor *self)
{
  if (!self->work && pb_editor_check_work (self, PB_WORK_MOVES))
    pb_editor_notify (self, "%s", _ ("Nothing is drawn here to transform"));
}

#include "doc/edit-params.h"
#include "doc/neighbours.h"
#include "pixel/surface-tools.h"
#include "render/planner.h"
#include "render/product.h"
#include "render/shape-effect.h"

typedef struct
{
  AnimSkinRef ref;
  AnimSkinKind kind;
  int frame; /* where the layer stood, and what it showed unless the skin is pinned */
  double opacity;
} Skin;

AnimOffPegs *
anim_off_pegs_find (GArray *off_pegs, AnimSkinRef skin)
{
  for (guint i = 0; off_pegs && i < off_pegs->len; i++)
    {
      AnimOffPegs *each = &g_array_index (off_pegs, AnimOffPegs, i);

      if (each->skin.layer == skin.layer && each->skin.drawing == skin.drawing
          && each->skin.frame == skin.frame)
        return each;
    }
  return NULL;
}

static AnimSkinRef
name_skin (AnimDoc *doc, AnimLayer *layer, int frame)
{
  AnimDrawing *drawing = layer->sheet && anim_sheet_count_keys (layer->sheet) > 1
                             ? anim_sheet_get_drawing_at (layer->sheet, anim_doc_time_of (doc, frame))
                             : NULL;

  return (AnimSkinRef){ layer->id, drawing ? drawing->id : ANIM_NO_ID, drawing ? 0 : frame };
}

static void
list_neighbours (const AnimPlanner *planner, AnimLayer *layer, GArray *list)
{
  const AnimOnionSkins *skins = planner->options.onion_skins;
  int frames[2][ANIM_MAX_SKINS];
  int found[2];

  for (int side = ANIM_SKINS_BEFORE; side <= ANIM_SKINS_AFTER; side++)
    {
      int wanted = ANIM_MAX_SKINS;

      while (wanted > 0 && skins->opacities[side][wanted - 1] <= 0)
        wanted--;
      found[side] = anim_doc_find_neighbours (
          planner->doc, layer, planner->frame, side == ANIM_SKINS_BEFORE ? -1 : 1,
          (AnimNeighbourFilter){ skins->wraps, TRUE, skins->labels }, frames[side], wanted);
    }
  for (int n = 0; n < ANIM_MAX_SKINS; n++)
    for (int side = ANIM_SKINS_BEFORE; side <= ANIM_SKINS_AFTER; side++)
      {
        gboolean wanted = n < found[side] && skins->opacities[side][n] > 0;

        /* Round a short loop the two sides meet. */
        for (guint i = 0; wanted && i < list->len; i++)
          wanted = g_array_index (list, Skin, i).frame != frames[side][n];
        if (wanted)
          g_array_append_vals (list,
                               &(Skin){ name_skin (planner->doc, layer, frames[side][n]), side, frames[side][n],
                                        skins->opacities[side][n] },
                               1);
      }
}

/* It, or one of its masks or parts. */
static gboolean
is_current (const AnimPlanner *planner, AnimLayer *layer)
{
  for (int i = layer->kind->has_children ? anim_layer_count_layers (layer) : 0;
       i < anim_layer_count_children (layer); i++)
    if (anim_layer_get_child (layer, i)->id == planner->options.onion_skins->layer)
      return TRUE;
  return layer->id == planner->options.onion_skins->layer;
}

/* Nearest first. */
static GArray *
list_skins (const AnimPlanner *planner, AnimLayer *layer)
{
  const AnimOnionSkins *skins = planner->options.onion_skins;
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Skin));

  if (layer->kind->is_mask)
    return list;
  if (is_current (planner, layer) || anim_layer_get_setting (layer, ANIM_PARAM_ONION_SKINS))
    list_neighbours (planner, layer, list);
  for (guint i = 0; layer->sheet && i < layer->sheet->pinned->len; i++)
    {
      AnimId pinned = g_array_index (layer->sheet->pinned, AnimId, i);

      if (anim_sheet_get_drawing (layer->sheet, pinned)
          != anim_sheet_get_drawing_at (layer->sheet, planner->time))
        g_array_append_vals (
            list, &(Skin){ { layer->id, pinned }, ANIM_SKINS_PINNED, planner->frame, skins->pinned_opacity },
            1);
    }
  return list;
}

/* The layer as a skin shows it: with one drawing, no colour behind that, and a group's layers among themselves.
 */
static AnimLayer *
posed_layer_new (AnimLayer *layer, const Skin *skin, AnimTime time)
{
  AnimLayerDraft *posed = anim_layer_draft_new_from (layer);

  if (layer->sheet)
    {
      AnimDrawing *drawing = skin->kind == ANIM_SKINS_PINNED
                                 ? anim_sheet_get_drawing (layer->sheet, skin->ref.drawing)
                                 : anim_sheet_get_drawing_at (layer->sheet, time);
      AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);

      if (drawing)
        anim_sheet_draft_take_drawing (sheet, anim_drawing_ref (drawing));
      g_array_append_vals (sheet->keys, &(AnimKey){ { ANIM_TIME_ZERO }, drawing ? drawing->id : ANIM_NO_ID },
                           1);
      anim_layer_draft_take_sheet (posed, anim_sheet_draft_freeze (sheet));
    }
  if (layer->kind == &anim_kind_paint)
    {
      anim_layer_draft_take_curve (posed, ANIM_PAINT_PARAM_DEFAULT_PIXEL, NULL);
      anim_layer_draft_set_number (posed, ANIM_PAINT_PARAM_DEFAULT_PIXEL, 0);
    }
  return anim_layer_draft_freeze (posed);
}

/* origin is where the layer is on the planner's own frame, which within a masked group is not on the canvas. */
static void
add_skin (const AnimPlanner *planner, AnimLayer *layer, const Skin *skin, AnimPoint origin, guint16 opacity)
{
  const AnimOnionSkins *skins = planner->options.onion_skins;
  guint first = planner->steps->len;
  AnimPlanner then = { planner->doc,
                       skin->frame,
                       anim_doc_time_of (planner->doc, skin->frame),
                       { .references =
                             layer->kind->exported_param ? ANIM_REFERENCES_ALL : ANIM_REFERENCES_EXPORTED,
                         .posing = planner->options.posing },
                       .steps = planner->steps,
                       .off_pegs = anim_off_pegs_find (skins->off_pegs, skin->ref),
                       .backdrop = first,
                       .is_skin = TRUE };
  AnimPoint now = anim_doc_get_layer_origin (planner->doc, layer->id, planner->time);
  AnimPoint was = anim_doc_get_layer_origin (planner->doc, layer->id, then.time);
  AnimPlacing placing = { { origin.x - now.x + was.x, origin.y - now.y + was.y }, ANIM_BLEND_OPAQUE, TRUE };
  AnimBlend blend = { ANIM_BLEND_NORMAL, 0, anim_mul (anim_fixed (skin->opacity), opacity) };
  g_autoptr (AnimLayer) posed = posed_layer_new (layer, skin, then.time);

  anim_planner_add_picture (&then, posed, &placing);
  anim_planner_close_group (&then, first, blend, anim_planner_get_pixel (planner, skins->tints[skin->kind]));
}

void
anim_planner_add_onion_skins (AnimPlanner *planner, AnimLayer *layer, AnimPoint origin, guint16 opacity)
{
  g_autoptr (GArray) skins = list_skins (planner, layer);

  for (guint i = skins->len; i-- > 0;) /* nearer ones lie on top */
    add_skin (planner, layer, &g_array_index (skins, Skin, i), origin, opacity);
}

static double
distance_to_steps (GArray *steps, AnimPoint point, double reach)
{
  for (guint i = 0; i < steps->len; i++)
    {
      const AnimStep *step = &g_array_index (steps, AnimStep, i);

      if (step->surface && anim_surface_is_in_memory (step->surface))
        reach = anim_surface_find_distance (step->surface, anim_step_to_surface (step, point), reach);
      else if (step->product)
        reach =
            anim_shape_effect_find_distance (step->product->effect, anim_step_to_surface (step, point), reach);
    }
  return reach;
}

static gboolean
is_shown (const AnimPlanner *planner, AnimLayer *layer)
{
  AnimPath path = anim_doc_find_path (planner->doc, layer->id);
  gboolean shown = !anim_doc_has_switch (planner->doc, ANIM_PARAM_SOLO);

  for (int i = 0; i < path.length; i++)
    {
      gboolean visible = anim_layer_get_visibility (path.layers[i], planner->time) > 0;

      if (!visible && path.layers[i]->params[ANIM_PARAM_VISIBLE].curve)
        return FALSE;
      shown = (shown && visible) || anim_layer_get_setting (path.layers[i], ANIM_PARAM_SOLO);
    }
  return shown;
}

double
anim_onion_skins_pick (const AnimOnionSkins *skins, AnimDoc *doc, int frame, AnimPoint point, double reach,
                       AnimSkinRef *out_skin)
{
  g_autoptr (GArray) steps = anim_planner_steps_new ();
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  AnimPlanner planner = { doc, frame, anim_doc_time_of (doc, frame), { .onion_skins = skins }, steps };
  double nearest = -1;

  for (guint l = 1; l < layers->len; l++)
    {
      g_autoptr (GArray) list = list_skins (&planner, layers->pdata[l]);

      for (guint i = 0; i < list->len && is_shown (&planner, layers->pdata[l]); i++)
        {
          g_array_set_size (steps, 0);
          add_skin (&planner, layers->pdata[l], &g_array_index (list, Skin, i),
                    anim_doc_get_layer_origin (doc, ((AnimLayer *) layers->pdata[l])->id, planner.time),
                    ANIM_ONE);

          double distance = distance_to_steps (steps, point, reach);

          if (nearest < 0 || distance < nearest)
            {
              nearest = distance;
              *out_skin = g_array_index (list, Skin, i).ref;
            }
        }
    }
  return nearest;
}

/* Which tracks have rows on the timeline. */
#include "doc/track.h"

#include "doc/shapes.h"
#include "doc/stage.h"

static void
list_shape_rows (AnimDoc *doc, AnimLayer *layer, int depth, GArray *rows)
{
  g_autoptr (GPtrArray) shapes = g_ptr_array_new ();

  anim_layer_list_keyed_shapes (layer, shapes);
  for (guint i = 0; i < shapes->len; i++)
    for (AnimTrack track = { doc, shapes->pdata[i] }; track.param < anim_kind_count_params (track.layer->kind);
         track.param++)
      if (anim_param_get_keyed (&track.layer->params[track.param]))
        g_array_append_vals (rows, &(AnimRow){ track, depth }, 1);
}

/* A node's channels close with it. */
static gboolean
is_on_show (AnimDoc *doc, AnimLayer *layer, int param)
{
  AnimStage *stage = anim_doc_get_stage (doc);

  if (stage && *stage->search)
    return anim_stage_lists (stage, layer, param);
  return !stage || param == ANIM_DRAWINGS || !anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED);
}

static void
list_rows (AnimDoc *doc, AnimLayer *group, int depth, GArray *rows)
{
  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);
      gboolean listed = anim_layer_get_setting (layer, ANIM_PARAM_IN_TIMELINE);

      for (int param = ANIM_DRAWINGS; listed && param < anim_kind_count_params (layer->kind); param++)
        if ((param == ANIM_DRAWINGS || anim_param_get_keyed (&layer->params[param]))
            && is_on_show (doc, layer, param))
          g_array_append_vals (rows, &(AnimRow){ { doc, layer, param }, depth }, 1);
      if (listed)
        list_shape_rows (doc, layer, depth, rows);
      if (!listed || !anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED))
        list_rows (doc, layer, depth + listed, rows);
    }
}

GArray *
anim_doc_list_rows (AnimDoc *doc)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (AnimRow));

  list_rows (doc, doc->root, 0, rows);
  return rows;
}

int
anim_rows_find (GArray *rows, AnimId layer, int param)
{
  for (guint i = 0; i < rows->len; i++)
    {
      AnimTrack track = g_array_index (rows, AnimRow, i).track;

      if (track.layer->id == layer && track.param == param)
        return (int) i;
    }
  return -1;
}

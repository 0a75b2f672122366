#include "doc/weight.h"

#include "doc/library.h"
#include "doc/shapes.h"

/* What the allocator and a reference count add to a small object. */
#define OVERHEAD 64

/* Of a tile's own record and its parcel's, wherever its pixels are. */
#define TILE_BYTES 256

static gsize weigh_layer (AnimLayer *layer, AnimLayer *other);

static gsize
weigh_surface (AnimSurface *surface, AnimSurface *other)
{
  if (surface == other || !anim_surface_is_in_memory (surface))
    return 0;

  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, NULL);
  g_autoptr (AnimTileMap) others =
      other && anim_surface_is_in_memory (other) ? anim_surface_read_tiles (other, NULL) : NULL;
  gsize bytes = 2 * OVERHEAD;

  for (int i = 0; map && i < map->n_tiles; i++)
    {
      const AnimPlacedTile *placed = &map->tiles[i];

      bytes += sizeof *placed;
      if (!others || anim_tile_map_get (others, placed->column, placed->row) != placed->tile)
        bytes += TILE_BYTES;
    }
  return bytes;
}

static gsize
weigh_drawing (AnimDrawing *drawing, AnimDrawing *other)
{
  if (drawing == other)
    return 0;

  AnimShapes *shapes = anim_drawing_get_shapes (drawing);
  AnimShapes *others = anim_drawing_get_shapes (other);
  gsize bytes = 2 * OVERHEAD + weigh_surface (drawing->surface, other ? other->surface : NULL);

  if (shapes && shapes != others)
    bytes += weigh_layer (shapes->root, others ? others->root : NULL)
             + g_hash_table_size (shapes->parents) * 4 * sizeof (gpointer);
  return bytes;
}

static gsize
weigh_sheet (AnimSheet *sheet, AnimSheet *other)
{
  if (!sheet || sheet == other)
    return 0;

  gsize bytes = 4 * OVERHEAD + sheet->drawings->len * (2 * sizeof (gpointer) + sizeof (int));

  if (!other || sheet->keys != other->keys)
    bytes += sheet->keys->len * sizeof (AnimKey) * 3 / 2;
  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = sheet->drawings->pdata[i];

      if (!other || i >= other->drawings->len || other->drawings->pdata[i] != drawing)
        bytes += weigh_drawing (drawing, other ? anim_sheet_get_drawing (other, drawing->id) : NULL);
    }
  return bytes;
}

static gsize
weigh_clips (AnimLayer *layer, AnimLayer *other)
{
  if (!layer->data || layer->data->type != &anim_content_library || !other || !other->data
      || layer->data == other->data)
    return 0;

  AnimLibrary *library = (AnimLibrary *) layer->data;
  AnimLibrary *others = (AnimLibrary *) other->data;
  gsize bytes = 0;

  for (int i = 0; i < MIN (anim_library_count_clips (library), anim_library_count_clips (others)); i++)
    bytes += sizeof (gpointer)
             + anim_doc_weigh_against (anim_library_get_clip (library, i), anim_library_get_clip (others, i));
  return bytes;
}

static gsize
weigh_children (AnimLayer *layer, AnimLayer *other)
{
  g_autoptr (GHashTable) by_id = NULL;
  gsize bytes = 0;

  for (int i = 0; i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *child = anim_layer_get_child (layer, i);
      AnimLayer *match =
          other && i < anim_layer_count_children (other) ? anim_layer_get_child (other, i) : NULL;

      if (other && (!match || match->id != child->id) && !by_id)
        {
          by_id = g_hash_table_new (NULL, NULL);
          for (int k = 0; k < anim_layer_count_children (other); k++)
            g_hash_table_insert (by_id, GUINT_TO_POINTER (anim_layer_get_child (other, k)->id),
                                 other->children->pdata[k]);
        }
      bytes += 2 * sizeof (gpointer)
               + weigh_layer (child, by_id ? g_hash_table_lookup (by_id, GUINT_TO_POINTER (child->id)) : match);
    }
  return bytes;
}

static gsize
weigh_layer (AnimLayer *layer, AnimLayer *other)
{
  if (layer == other)
    return 0;
  other = other && other->kind == layer->kind ? other : NULL;

  int n_params = anim_kind_count_params (layer->kind);
  gsize bytes = sizeof *layer + 3 * OVERHEAD + (gsize) n_params * sizeof (AnimParam);
  GArray *spline = layer->figure && (!other || other->figure != layer->figure)
                       ? anim_shape_get_figure (layer)->spline
                       : NULL;

  for (int p = 0; p < n_params; p++)
    if (layer->params[p].curve && (!other || other->params[p].curve != layer->params[p].curve))
      bytes += (gsize) layer->params[p].curve->n_keys * sizeof (AnimCurveKey);
  if (spline)
    bytes += (gsize) spline->len * g_array_get_element_size (spline);
  return bytes + weigh_sheet (layer->sheet, other ? other->sheet : NULL) + weigh_clips (layer, other)
         + weigh_children (layer, other);
}

gsize
anim_doc_weigh_against (AnimDoc *doc, AnimDoc *other)
{
  if (doc == other)
    return 0;
  return sizeof *doc + OVERHEAD + weigh_layer (doc->root, other->root)
         + (doc->markers != other->markers ? doc->markers->len * (sizeof (AnimMarker) + OVERHEAD) : 0);
}

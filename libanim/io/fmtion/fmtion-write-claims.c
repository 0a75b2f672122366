/* Finds which of a shot's shapes stand for which of the file's objects. */
#include "doc/edit-layers.h"
#include "io/fmtion/fmtion-writer.h"

#include <glib/gi18n-lib.h>

AnimShapes *
fmtion_get_shapes (const FmtionWriter *writer, AnimLayer *layer)
{
  AnimDrawing *drawing = anim_sheet_get_drawing_at (layer->sheet, writer->clips->doc->start);

  return anim_drawing_get_shapes (
      drawing || layer->sheet->drawings->len == 0 ? drawing : layer->sheet->drawings->pdata[0]);
}

static gboolean
is_body_of (const FmtionWriter *writer, AnimLayer *shape, const FmtionObject *holder)
{
  gboolean same = shape && fmtion_get_claim (writer, shape) == holder->body
                  && anim_layer_param_is_initial (shape, ANIM_SHAPE_PIVOT);

  for (int i = 0; same && fmtion_properties[i].is_common; i++)
    same = anim_layer_param_is_initial (shape, fmtion_properties[i].param);
  return same;
}

/* A holder and its body are one object only while the body is first in it, and does not move in it. */
static void
part_bodies (FmtionWriter *writer, GHashTable *shapes)
{
  for (guint i = 0; i < writer->file->objects->len; i++)
    {
      const FmtionObject *holder = writer->file->objects->pdata[i];
      AnimLayer *group = holder->body ? g_hash_table_lookup (shapes, holder) : NULL;
      AnimLayer *parts[] = { group, holder->body ? g_hash_table_lookup (shapes, holder->body) : NULL };

      if (group && anim_layer_count_children (group) > 0
          && is_body_of (writer, anim_layer_get_child (group, 0), holder))
        continue;
      for (gsize p = 0; p < G_N_ELEMENTS (parts); p++)
        if (parts[p])
          {
            g_hash_table_remove (writer->claims, GUINT_TO_POINTER (parts[p]->id));
            fmtion_note (writer, _ ("“%s” and the group that moves its children are written as new objects"),
                         parts[p]->name);
          }
    }
}

/* Of the shapes that stand for one object, the oldest is the object, and the others are copies. */
void
fmtion_find_claims (FmtionWriter *writer, GPtrArray *layers)
{
  g_autoptr (GHashTable) oldest = g_hash_table_new (NULL, NULL);

  for (guint l = 0; l < layers->len; l++)
    {
      AnimShapes *shapes = ((AnimLayer *) layers->pdata[l])->kind == &anim_kind_vector
                               ? fmtion_get_shapes (writer, layers->pdata[l])
                               : NULL;
      g_autoptr (GPtrArray) all = shapes ? anim_layer_list_tree (shapes->root) : g_ptr_array_new ();

      for (guint i = 1; i < all->len; i++)
        {
          AnimLayer *shape = all->pdata[i];
          const char *origin = anim_shape_get_figure (shape)->origin;
          FmtionObject *object = origin ? g_hash_table_lookup (writer->file->by_origin, origin) : NULL;
          AnimLayer *rival = g_hash_table_lookup (oldest, object);

          if (!object || (rival && rival->id < shape->id))
            continue;
          if (rival)
            g_hash_table_remove (writer->claims, GUINT_TO_POINTER (rival->id));
          g_hash_table_insert (writer->claims, GUINT_TO_POINTER (shape->id), object);
          g_hash_table_insert (oldest, object, (gpointer) shape);
        }
    }
  part_bodies (writer, oldest);
}

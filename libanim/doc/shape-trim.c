#include "doc/shape-trim.h"

#include "base/identity.h"
#include "doc/edit-layers.h"
#include "doc/shape-geometry.h"
#include "vector/arc-length.h"

static void
add_members (GArray *members, AnimShapes *shapes)
{
  for (guint i = shapes ? shapes->sequenced->len : 0; i-- > 0;)
    g_array_append_val (members, g_array_index (shapes->sequenced, AnimSequenced, i));
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  return anim_layer_get_setting (((const AnimSequenced *) a)->shape, ANIM_SHAPE_TRIM_ORDER)
         - anim_layer_get_setting (((const AnimSequenced *) b)->shape, ANIM_SHAPE_TRIM_ORDER);
}

AnimTrimSequence *
anim_trim_sequence_new (AnimDoc *doc, AnimLayer *layer, AnimShapes *shapes, AnimTime time)
{
  if (shapes->sequenced->len == 0)
    return NULL;

  AnimLayer *group = anim_doc_get_parent (doc, layer->id);
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (AnimSequenced));
  AnimTrimSequence *sequence = g_atomic_rc_box_new0 (AnimTrimSequence);

  for (int i = 0; i < (group ? anim_layer_count_layers (group) : 1); i++)
    {
      AnimLayer *each = group ? anim_layer_get_child (group, i) : layer;

      if (each->id == layer->id)
        add_members (members, shapes);
      else if (each->sheet)
        add_members (members, anim_drawing_get_shapes (anim_sheet_get_drawing_at (each->sheet, time)));
    }
  g_array_sort (members, compare_members);
  sequence->starts = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  for (guint i = 0; i < members->len; i++)
    {
      const AnimSequenced *member = &g_array_index (members, AnimSequenced, i);
      g_autoptr (GArray) outline = member->length < 0 ? anim_shape_ref_outline (member->shape, time) : NULL;

      if (anim_shapes_get_parent (shapes, member->shape->id))
        g_hash_table_insert (sequence->starts, GUINT_TO_POINTER (member->shape->id),
                             g_memdup2 (&sequence->length, sizeof (double)));
      sequence->length += outline ? anim_spline_get_length (outline) : member->length;
      sequence->key =
          anim_key_mix_numbers (anim_key_mix (sequence->key, member->shape->id), &sequence->length, 1);
    }
  return sequence;
}

AnimTrimSequence *
anim_trim_sequence_ref (AnimTrimSequence *sequence)
{
  return sequence ? g_atomic_rc_box_acquire (sequence) : NULL;
}

static void
sequence_clear (gpointer sequence)
{
  g_hash_table_unref (((AnimTrimSequence *) sequence)->starts);
}

void
anim_trim_sequence_unref (AnimTrimSequence *sequence)
{
  if (sequence)
    g_atomic_rc_box_release_full (sequence, sequence_clear);
}

gboolean
anim_shape_is_trimmed (AnimLayer *shape)
{
  return !anim_layer_param_is_initial (shape, ANIM_SHAPE_TRIM_START)
         || !anim_layer_param_is_initial (shape, ANIM_SHAPE_TRIM_END);
}

GArray *
anim_shape_ref_stroked (AnimLayer *shape, GArray *outline, AnimTime time, const AnimTrimSequence *sequence)
{
  double start = anim_shape_get_number (shape, ANIM_SHAPE_TRIM_START, time) / 100;
  double end = anim_shape_get_number (shape, ANIM_SHAPE_TRIM_END, time) / 100;

  if (fabs (end - start) >= 1)
    return g_array_ref (outline);

  const double *before = sequence ? g_hash_table_lookup (sequence->starts, GUINT_TO_POINTER (shape->id)) : NULL;
  double whole = before ? sequence->length : anim_spline_get_length (outline);
  double first = fmin (start, end) + anim_shape_get_number (shape, ANIM_SHAPE_TRIM_OFFSET, time) / 100;
  double from = (first - floor (first)) * whole - (before ? *before : 0);
  double to = from + fabs (end - start) * whole;
  GArray *part = anim_spline_new ();

  anim_spline_add_part (part, outline, fmax (from, 0), to);
  anim_spline_add_part (part, outline, 0, to - whole); /* what wraps round */
  return part;
}

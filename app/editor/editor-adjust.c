/* The steps by which a transform is shaped. They have an undo of their own until it is applied. */
#include "editor/editor-private.h"

gboolean
pb_editor_adjust_transform (PbEditor *self, const PbTransform *transform, guint64 gesture)
{
  if (self->adjustments->len == 0)
    {
      g_array_append_val (self->adjustments, self->transform);
      self->adjusted = 0;
    }
  if (gesture == 0 || gesture != self->adjusting || self->adjusted == 0)
    self->adjusted++;
  self->adjusting = gesture;
  g_array_set_size (self->adjustments, self->adjusted);
  g_array_append_vals (self->adjustments, transform, 1);
  if (pb_editor_set_transform (self, transform))
    return TRUE;
  g_array_set_size (self->adjustments, 0);
  return FALSE;
}

static void
nudge (PbEditor *self, gpointer by)
{
  if (!pb_editor_get_transform (self))
    {
      pb_editor_explain_no_transform (self);
      return;
    }

  PbTransform transform = self->transform;

  transform.matrix.x0 += ((AnimPoint *) by)->x;
  transform.matrix.y0 += ((AnimPoint *) by)->y;
  pb_editor_adjust_transform (self, &transform, 0);
}

void
pb_editor_nudge_transform (PbEditor *self, int x, int y)
{
  AnimPoint by = { x, y };

  if (self->transforming)
    nudge (self, &by);
  else
    pb_editor_when_free (self, nudge, g_memdup2 (&by, sizeof by), g_free);
}

gboolean
pb_editor_can_step_transform (PbEditor *self, int direction)
{
  return self->adjustments->len > 0 && self->adjusted + direction < self->adjustments->len;
}

gboolean
pb_editor_step_transform (PbEditor *self, int direction)
{
  if (!pb_editor_can_step_transform (self, direction))
    return FALSE;
  self->adjusted += direction;
  self->adjusting = 0;
  pb_editor_set_transform (self, &g_array_index (self->adjustments, PbTransform, self->adjusted));
  return TRUE;
}

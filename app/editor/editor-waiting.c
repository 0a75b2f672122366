/* Input that arrives while work is running waits its turn, so the result is as if the work took no time. */
#include "editor/editor-private.h"

typedef struct
{
  PbEditorFunc func; /* may be NULL */
  gpointer data;
  GDestroyNotify free_data;

  /* Where the user had gone since the input before, if selection is not NULL. */
  AnimCell cell;
  AnimSelection *selection;
  gboolean keeps_row; /* only to another frame, of whichever layer the work before has made current */

  GSList *afterwards; /* of Deed, in order */
} Waiting;

typedef struct
{
  GDestroyNotify func;
  gpointer data;
} Deed;

struct PbHeldStroke
{
  AnimBrush brush;
  GArray *samples;
  int frame;
  gboolean lifted;
};

static void
do_deed (gpointer deed)
{
  ((Deed *) deed)->func (((Deed *) deed)->data);
  g_free (deed);
}

static void
waiting_free (gpointer data)
{
  Waiting *waiting = data;

  if (waiting->free_data)
    waiting->free_data (waiting->data);
  g_clear_pointer (&waiting->selection, anim_selection_free);
  g_slist_free_full (waiting->afterwards, do_deed);
  g_free (waiting);
}

void
pb_editor_after_waiting (PbEditor *self, GDestroyNotify func, gpointer data)
{
  Waiting *last = g_queue_peek_tail (&self->waiting);

  if (last)
    last->afterwards = g_slist_append (last->afterwards, g_memdup2 (&(Deed){ func, data }, sizeof (Deed)));
  else
    func (data);
}

static void
enqueue (PbEditor *self, Waiting waiting)
{
  if (self->navigated)
    {
      waiting.cell = (AnimCell){ self->cursor.layer, self->row, self->cursor.frame };
      waiting.selection = anim_selection_copy (self->selection);
      waiting.keeps_row = !self->changed_row;
    }
  self->navigated = self->changed_row = FALSE;
  g_queue_push_tail (&self->waiting, g_memdup2 (&waiting, sizeof waiting));
}

void
pb_editor_when_free (PbEditor *self, PbEditorFunc func, gpointer data, GDestroyNotify free_data)
{
  pb_editor_settle (self);
  if (self->work)
    {
      self->navigated |= g_queue_is_empty (&self->waiting);
      enqueue (self, (Waiting){ func, data, free_data });
      return;
    }
  func (self, data);
  if (free_data)
    free_data (data);
}

void
pb_editor_run_waiting (PbEditor *self)
{
  if (g_queue_is_empty (&self->waiting))
    return;
  if (self->navigated)
    enqueue (self, (Waiting){ NULL });
  while (!self->work && !g_queue_is_empty (&self->waiting))
    {
      Waiting *waiting = g_queue_pop_head (&self->waiting);

      if (waiting->selection)
        {
          AnimCell here = { self->cursor.layer, self->row, waiting->cell.frame };

          self->catching_up = TRUE;
          pb_editor_go_to_cell (self, waiting->keeps_row ? here : waiting->cell, TRUE);
          self->catching_up = FALSE;
          anim_selection_prune (waiting->selection, pb_editor_get_doc (self));
          pb_editor_select (self, waiting->selection);
        }
      if (waiting->func)
        waiting->func (self, waiting->data);
      waiting_free (waiting);
      if (!g_queue_is_empty (&self->waiting))
        pb_editor_settle (self);
    }
  self->navigated = self->changed_row = FALSE;
}

void
pb_editor_drop_waiting (PbEditor *self)
{
  self->held_stroke = NULL;
  g_queue_clear_full (&self->waiting, waiting_free);
}

static void
held_stroke_free (gpointer stroke)
{
  g_array_unref (((PbHeldStroke *) stroke)->samples);
  g_free (stroke);
}

/* If the pen is still down, the stroke goes on as any other. */
static void
replay_stroke (PbEditor *self, gpointer data)
{
  PbHeldStroke *stroke = data;
  const AnimPenSample *samples = (const AnimPenSample *) stroke->samples->data;
  PbHeldStroke *later = self->held_stroke == stroke ? NULL : self->held_stroke;

  self->held_stroke = NULL;
  pb_editor_pen_down (self, &stroke->brush, samples[0]);
  pb_editor_pen_move (self, samples + 1, stroke->samples->len - 1);
  if (stroke->lifted)
    pb_editor_pen_up (self);
  self->held_stroke = later;
}

gboolean
pb_editor_drop_waiting_stroke (PbEditor *self)
{
  Waiting *last = g_queue_peek_tail (&self->waiting);

  if (!last || last->func != replay_stroke)
    return FALSE;
  self->held_stroke = NULL;
  self->navigated |= last->selection != NULL;
  self->changed_row |= last->selection && !last->keeps_row;
  g_queue_pop_tail (&self->waiting);

  Waiting *before = g_queue_peek_tail (&self->waiting);

  if (before)
    before->afterwards = g_slist_concat (before->afterwards, g_steal_pointer (&last->afterwards));
  waiting_free (last);
  pb_editor_emit (self, PB_CHANGE_PREVIEW);
  return TRUE;
}

void
pb_editor_list_waiting_strokes (PbEditor *self, PbStrokeFunc func, gpointer data)
{
  for (GList *link = self->waiting.head; link; link = link->next)
    {
      const Waiting *waiting = link->data;
      const PbHeldStroke *stroke = waiting->data;

      if (waiting->func == replay_stroke && stroke->frame == self->cursor.frame)
        func (&stroke->brush, stroke->samples, data);
    }
}

gboolean
pb_editor_hold_pen_down (PbEditor *self, const AnimBrush *brush, AnimPenSample sample)
{
  pb_editor_hold_pen_up (self);
  if (!self->work || (g_queue_is_empty (&self->waiting) && !pb_editor_work_reaches_cursor (self)))
    return FALSE;

  PbHeldStroke *stroke = g_new (PbHeldStroke, 1);

  *stroke = (PbHeldStroke){ *brush, g_array_new (FALSE, FALSE, sizeof sample), self->cursor.frame };
  g_array_append_val (stroke->samples, sample);
  pb_editor_when_free (self, replay_stroke, stroke, held_stroke_free);
  self->held_stroke = stroke;
  return TRUE;
}

gboolean
pb_editor_hold_pen_move (PbEditor *self, const AnimPenSample *samples, guint n_samples)
{
  if (self->held_stroke)
    g_array_append_vals (self->held_stroke->samples, samples, n_samples);
  return self->held_stroke != NULL;
}

gboolean
pb_editor_hold_pen_up (PbEditor *self)
{
  PbHeldStroke *stroke = g_steal_pointer (&self->held_stroke);

  if (stroke)
    stroke->lifted = TRUE;
  return stroke != NULL;
}

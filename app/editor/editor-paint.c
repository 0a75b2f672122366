/* A stroke, from pen down to its one undo step. */
#include "editor/editor-private.h"
#include "editor/recent-colours.h"

#include <glib/gi18n.h>

void
pb_editor_drop_stroke (PbEditor *self)
{
  g_clear_pointer (&self->stroke, anim_stroke_free);
  g_clear_pointer (&self->with_stroke, anim_doc_unref);
  anim_paint_target_clear (&self->target);
}

gboolean
pb_editor_abandon_stroke (PbEditor *self)
{
  if (self->held_stroke)
    return pb_editor_drop_waiting_stroke (self);
  if (!self->stroke || self->pen_lifted)
    return FALSE;
  pb_editor_drop_stroke (self);
  pb_editor_emit (self, PB_CHANGE_STROKE);
  return TRUE;
}

/* A stroke that changes nothing, such as erasing where nothing is, makes no key and no undo step. */
static AnimDoc *
apply_stroke (PbEditor *self, gboolean lifted, GError **error)
{
  g_autoptr (AnimSurface) surface = (lifted ? anim_stroke_snapshot : anim_stroke_preview) (self->stroke, error);

  if (surface == self->target.surface)
    return anim_stroke_check_unhindered (self->stroke, error) ? anim_doc_ref (pb_editor_get_doc (self)) : NULL;
  return surface ? anim_doc_put_surface (pb_editor_get_doc (self), &self->target, surface, error) : NULL;
}

void
pb_editor_settle (PbEditor *self)
{
  pb_editor_end_transform (self, TRUE);
  if (!self->stroke)
    return;

  g_autoptr (GError) error = NULL;
  AnimDoc *edited = apply_stroke (self, TRUE, &error);

  pb_editor_drop_stroke (self);
  pb_editor_commit (self, edited, &error,
                    pb_editor_pixel_edit (self, self->erasing ? _ ("Erase") : _ ("Stroke")));
  pb_editor_emit (self, PB_CHANGE_STROKE);
}

static void
show_stroke (PbEditor *self)
{
  if (self->pen_lifted)
    {
      pb_editor_settle (self);
      return;
    }
  g_clear_pointer (&self->with_stroke, anim_doc_unref);
  self->with_stroke = apply_stroke (self, FALSE, NULL); /* settling reports any error */
  pb_editor_emit (self, PB_CHANGE_STROKE);
}

/* Just after opening, the drawing may still be on the disk. The stroke goes on meanwhile, and shows when it
 * can. */
static void
show_stroke_if_ready (PbEditor *self)
{
  if (anim_surface_is_in_memory (self->target.surface))
    show_stroke (self);
}

static void
read_drawing (GTask *task, gpointer editor, gpointer surface, GCancellable *cancellable)
{
  g_task_return_boolean (task, anim_surface_detach (surface, NULL, NULL));
}

static void
on_drawing_read (GObject *editor, GAsyncResult *result, gpointer unused)
{
  PbEditor *self = PB_EDITOR (editor);

  if (!self->stroke || self->target.surface != g_task_get_task_data (G_TASK (result)))
    return;
  self->pen_lifted |= !g_task_propagate_boolean (G_TASK (result), NULL);
  show_stroke (self);
}

int
pb_editor_find_drawing_start (PbEditor *self)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimTrack track = anim_doc_get_track (doc, anim_doc_find_painted_layer (doc, self->cursor), ANIM_DRAWINGS);

  if (!track.layer || !track.layer->sheet)
    return -1;

  AnimBlock block = anim_track_get_block (track, self->cursor.frame);

  return block.key >= 0 ? block.start : -1;
}

void
pb_editor_pen_down (PbEditor *self, const AnimBrush *brush, AnimPenSample sample)
{
  g_autoptr (GError) error = NULL;
  AnimBrush own = *brush;

  pb_editor_settle (self);
  if (pb_editor_hold_pen_down (self, brush, sample))
    return;
  if (pb_editor_is_playing (self))
    { /* the pen cannot know which frame it will land on */
      pb_editor_set_playing (self, FALSE);
      return;
    }

  AnimAutoKey auto_key = pb_editor_get_auto_key (self);

  /* There would be nothing to erase on a blank. */
  if (brush->erases && auto_key == ANIM_AUTO_KEY_BLANK)
    auto_key = ANIM_AUTO_KEY_COPY;
  if (!anim_paint_target_init (&self->target, pb_editor_get_doc (self), self->cursor, auto_key, &error))
    {
      pb_editor_refuse (self, error, ANIM_DRAWINGS);
      return;
    }
  own.colour = anim_profile_colour_from_srgb (pb_editor_get_doc (self)->profile, brush->colour);
  self->stroke = anim_stroke_new (&self->target, &own);
  if (!brush->erases)
    pb_recent_colours_add (self->settings,
                           (AnimColour){ brush->colour.r, brush->colour.g, brush->colour.b, 1 });
  self->erasing = brush->erases;
  self->pen_lifted = FALSE;
  if (!anim_surface_is_in_memory (self->target.surface))
    {
      g_autoptr (GTask) task = g_task_new (self, NULL, on_drawing_read, NULL);

      g_task_set_task_data (task, anim_surface_ref (self->target.surface), (GDestroyNotify) anim_surface_unref);
      g_task_run_in_thread (task, read_drawing);
    }
  pb_editor_pen_move (self, &sample, 1);
}

void
pb_editor_pen_move (PbEditor *self, const AnimPenSample *samples, guint n_samples)
{
  if (pb_editor_hold_pen_move (self, samples, n_samples) || !self->stroke || self->pen_lifted)
    return;
  for (guint i = 0; i < n_samples; i++)
    anim_stroke_add (self->stroke, samples[i]);
  show_stroke_if_ready (self);
}

void
pb_editor_pen_up (PbEditor *self)
{
  if (pb_editor_hold_pen_up (self) || !self->stroke)
    return;
  self->pen_lifted = TRUE;
  show_stroke_if_ready (self);
}

#include "doc/history.h"

typedef struct
{
  AnimDoc *doc;
  AnimEdit edit; /* the one that led to doc; owns its title */
} Step;

struct AnimHistory
{
  GArray *steps; /* never empty */
  guint current;
  guint64 open_gesture; /* of the last push, until an undo or redo */
};

static void
step_clear (gpointer data)
{
  Step *step = data;

  anim_doc_unref (step->doc);
  g_free ((char *) step->edit.title);
}

static Step *
get_step (AnimHistory *history, guint index)
{
  return &g_array_index (history->steps, Step, index);
}

AnimHistory *
anim_history_new (AnimDoc *doc)
{
  AnimHistory *history = g_new0 (AnimHistory, 1);
  Step first = { .doc = anim_doc_ref (doc) };

  history->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (history->steps, step_clear);
  g_array_append_val (history->steps, first);
  return history;
}

void
anim_history_free (AnimHistory *history)
{
  g_array_unref (history->steps);
  g_free (history);
}

AnimDoc *
anim_history_get_doc (AnimHistory *history)
{
  return get_step (history, history->current)->doc;
}

void
anim_history_push (AnimHistory *history, AnimDoc *doc, const AnimEdit *edit)
{
  Step step = { anim_doc_ref (doc), *edit };

  step.edit.title = g_strdup (edit->title);
  if (edit->gesture != 0 && edit->gesture == history->open_gesture)
    step.edit.before = get_step (history, history->current--)->edit.before;
  g_array_set_size (history->steps, ++history->current);
  g_array_append_val (history->steps, step);
  history->open_gesture = edit->gesture;
}

const AnimEdit *
anim_history_peek_undo (AnimHistory *history)
{
  return history->current > 0 ? &get_step (history, history->current)->edit : NULL;
}

const AnimEdit *
anim_history_peek_redo (AnimHistory *history)
{
  return history->current + 1 < history->steps->len ? &get_step (history, history->current + 1)->edit : NULL;
}

const AnimEdit *
anim_history_undo (AnimHistory *history)
{
  const AnimEdit *edit = anim_history_peek_undo (history);

  history->current -= edit != NULL;
  history->open_gesture = 0;
  return edit;
}

const AnimEdit *
anim_history_redo (AnimHistory *history)
{
  const AnimEdit *edit = anim_history_peek_redo (history);

  history->current += edit != NULL;
  history->open_gesture = 0;
  return edit;
}

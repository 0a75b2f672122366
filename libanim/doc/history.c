#include "doc/history.h"

#include "base/budget.h"
#include "doc/weight.h"
#include "pixel/packed-mask.h"

/* Steps this near the current one keep their selections as they are. */
#define NEAR_STEPS 4

/* These stay, whatever they weigh. */
#define LEAST_STEPS 20

typedef struct
{
  AnimDoc *doc;
  AnimParcel *selected; /* NULL unless the document's selection has been put away */
  AnimEdit edit;        /* the one that led to doc; owns its title */
  gsize weight;         /* of what the step before has and this one has not */
} Step;

struct AnimHistory
{
  GArray *steps; /* never empty */
  guint current;
  guint64 open_gesture; /* of the last push, until an undo or redo */
  gsize weight;
  guint n_forgotten;

  /* The selection that was last put away or taken out. A run of steps has the same one. */
  AnimMask *mask;
  AnimParcel *packed;
};

static void
step_clear (gpointer data)
{
  Step *step = data;

  anim_doc_unref (step->doc);
  g_clear_pointer (&step->selected, anim_parcel_unref);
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

/* Consumes both. */
static void
remember_pair (AnimHistory *history, AnimMask *mask, AnimParcel *packed)
{
  anim_mask_unref (history->mask);
  g_clear_pointer (&history->packed, anim_parcel_unref);
  history->mask = mask;
  history->packed = packed;
}

void
anim_history_free (AnimHistory *history)
{
  remember_pair (history, NULL, NULL);
  g_array_unref (history->steps);
  g_free (history);
}

AnimDoc *
anim_history_get_doc (AnimHistory *history)
{
  return get_step (history, history->current)->doc;
}

static void
set_selected (Step *step, AnimMask *mask)
{
  g_autoptr (AnimDoc) earlier = step->doc;

  step->doc = anim_doc_with_selected (earlier, mask);
}

/* index may be out of range. */
static void
put_selection_away (AnimHistory *history, guint index)
{
  Step *step = index < history->steps->len ? get_step (history, index) : NULL;
  AnimMask *mask = step ? step->doc->selected : NULL;

  if (!mask)
    return;
  if (mask != history->mask)
    remember_pair (history, anim_mask_ref (mask), anim_mask_pack (mask));
  step->selected = anim_parcel_ref (history->packed);
  set_selected (step, NULL);
}

static void
take_selection_out (AnimHistory *history)
{
  Step *step = get_step (history, history->current);
  g_autoptr (AnimParcel) packed = g_steal_pointer (&step->selected);

  if (!packed)
    return;
  if (packed != history->packed)
    remember_pair (history, anim_mask_unpack (packed), anim_parcel_ref (packed));
  set_selected (step, history->mask);
}

/* Pixels go to disk, so they cost steps only when it takes no more. Then two go for each new one. */
static void
enforce_budget (AnimHistory *history)
{
  guint least = anim_parcels_get_stats ().stuck ? 2 : 0;
  guint count = 0;

  while (history->current - count > LEAST_STEPS
         && (count < least || history->weight > anim_budget_get (ANIM_SHARE_UNDO)))
    {
      Step *first = get_step (history, ++count);

      history->weight -= first->weight;
      first->weight = 0;
    }
  g_array_remove_range (history->steps, 0, count);
  history->current -= count;
  history->n_forgotten += count;
}

void
anim_history_push (AnimHistory *history, AnimDoc *doc, const AnimEdit *edit)
{
  Step step = { .doc = anim_doc_ref (doc), .edit = *edit };

  step.edit.title = g_strdup (edit->title);
  if (edit->gesture != 0 && edit->gesture == history->open_gesture)
    step.edit.before = get_step (history, history->current--)->edit.before;
  step.weight = anim_doc_weigh_against (anim_history_get_doc (history), doc);
  for (guint i = ++history->current; i < history->steps->len; i++)
    history->weight -= get_step (history, i)->weight;
  g_array_set_size (history->steps, history->current);
  g_array_append_val (history->steps, step);
  history->weight += step.weight;
  history->open_gesture = edit->gesture;
  put_selection_away (history, history->current - NEAR_STEPS);
  enforce_budget (history);
}

guint
anim_history_count_forgotten (AnimHistory *history)
{
  return history->n_forgotten;
}

guint
anim_history_count_steps (AnimHistory *history)
{
  return history->steps->len - 1;
}

guint
anim_history_count_done (AnimHistory *history)
{
  return history->current;
}

const AnimEdit *
anim_history_get_step (AnimHistory *history, guint index)
{
  g_return_val_if_fail (index < anim_history_count_steps (history), NULL);

  return &get_step (history, index + 1)->edit;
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
  put_selection_away (history, history->current + NEAR_STEPS);
  take_selection_out (history);
  return edit;
}

const AnimEdit *
anim_history_redo (AnimHistory *history)
{
  const AnimEdit *edit = anim_history_peek_redo (history);

  history->current += edit != NULL;
  history->open_gesture = 0;
  put_selection_away (history, history->current - NEAR_STEPS);
  take_selection_out (history);
  return edit;
}

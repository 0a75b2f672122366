#include "doc/edit-keys.h"

#include "curve/reshape.h"
#include "doc/edit-strips.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>

static gboolean
remove_keys (AnimTrackEdit *edit, gconstpointer unused, GError **error)
{
  anim_track_edit_remove_chosen (edit);
  return TRUE;
}

AnimDoc *
anim_doc_remove_keys (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  return anim_doc_edit_keys (doc, selection, remove_keys, NULL, NULL, error);
}

typedef struct
{
  int by_frames;
  AnimDragMode mode;
} Drag;

/* The first key of a run takes the start of it along, unless it passes the second. */
static gboolean
leaves_its_run (const AnimTrackEdit *edit, guint index, AnimTime arrives)
{
  guint next = index + 1;

  while (next < edit->keys->len && anim_track_edit_key (edit, next)->chosen
         && !anim_track_edit_key (edit, next)->cycle)
    next++;
  return next < edit->keys->len && !anim_track_edit_key (edit, next)->chosen
         && anim_time_compare (arrives, anim_track_edit_key (edit, next)->time) > 0;
}

static gboolean
drag_keys (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Drag *drag = data;
  g_autoptr (GArray) arrivals = anim_track_edit_new_keys (edit);

  for (guint i = 0; i < edit->keys->len; i++)
    {
      AnimKeyHead *source = anim_track_edit_key (edit, i);

      if (!source->chosen)
        continue;

      AnimAnyKey key = anim_track_edit_copy_key (edit, i);

      key.head.time = anim_time_add_frames (key.head.time, drag->by_frames, edit->doc->rate);
      if (drag->mode == ANIM_DRAG_MOVE && source->starts_run)
        {
          source->starts_run = (guint8) leaves_its_run (edit, i, key.head.time);
          key.head.starts_run = !source->starts_run;
        }
      g_array_append_vals (arrivals, &key, 1);
    }
  if (drag->mode == ANIM_DRAG_MOVE)
    anim_track_edit_remove_chosen (edit);
  else
    {
      anim_track_edit_choose_none (edit);
      anim_track_edit_detach_copies (edit, arrivals, drag->mode == ANIM_DRAG_COPY);
    }
  anim_track_edit_land (edit, arrivals);
  return TRUE;
}

AnimDoc *
anim_doc_drag_keys (AnimDoc *doc, AnimSelection *selection, int by_frames, AnimDragMode mode, GError **error)
{
  if (by_frames == 0)
    return anim_doc_ref (doc);

  AnimDoc *edited = anim_doc_edit_keys (doc, selection, drag_keys, &(Drag){ by_frames, mode }, NULL, error);

  if (edited && selection->whole_shot && mode == ANIM_DRAG_MOVE)
    {
      g_autoptr (AnimDoc) keys_only = edited;
      AnimDocDraft *draft = anim_doc_draft_new_from (keys_only);

      anim_doc_draft_move_strips (draft, selection->start, selection->end, by_frames);
      edited = anim_doc_draft_freeze (draft);
    }
  if (edited && selection->end > 0)
    {
      selection->start = MAX (selection->start + by_frames, 0);
      selection->end += by_frames;
    }
  return edited;
}

/* Where every use of a drawing is chosen, the first keeps the original. */
static gboolean
make_unique (AnimTrackEdit *edit, gconstpointer unused, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  gboolean any = FALSE;

  for (int chosen = FALSE; edit->sheet && chosen <= TRUE; chosen++)
    for (guint i = 0; i < edit->keys->len; i++)
      {
        AnimKey *key = &g_array_index (edit->keys, AnimKey, i);

        if ((key->head.chosen != 0) == chosen && key->drawing != ANIM_NO_ID
            && !g_hash_table_add (taken, GUINT_TO_POINTER (key->drawing)) && chosen)
          {
            key->drawing = anim_track_edit_copy_drawing (edit, key->drawing);
            any = TRUE;
          }
      }
  return any;
}

AnimDoc *
anim_doc_make_unique (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  return anim_doc_edit_keys (doc, selection, make_unique, NULL, _ ("There is no clone here"), error);
}

static gboolean
label_keys (AnimTrackEdit *edit, gconstpointer label, GError **error)
{
  gboolean any = FALSE;

  for (guint i = 0; i < edit->keys->len; i++)
    {
      AnimKeyHead *key = anim_track_edit_key (edit, i);

      if (key->chosen && key->label != GPOINTER_TO_INT (label))
        {
          key->label = (guint8) GPOINTER_TO_INT (label);
          any = TRUE;
        }
    }
  return any;
}

AnimDoc *
anim_doc_label_keys (AnimDoc *doc, AnimSelection *selection, int label, GError **error)
{
  return anim_doc_edit_keys (doc, selection, label_keys, GINT_TO_POINTER (CLAMP (label, 0, ANIM_MAX_LABEL)),
                             NULL, error);
}

static gboolean
set_way (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const AnimWay *way = data;
  gboolean interpolates = anim_track_interpolates (edit->before);

  if (way->segment == (interpolates ? ANIM_SEGMENT_DEFAULT : ANIM_SEGMENT_BEZIER))
    return FALSE;
  for (guint i = 0; i < edit->keys->len; i++)
    if (anim_track_edit_key (edit, i)->chosen && interpolates)
      anim_curve_set_way (edit->keys, i, way);
    else if (anim_track_edit_key (edit, i)->chosen)
      anim_track_edit_key (edit, i)->way = *way;
  return TRUE;
}

AnimDoc *
anim_doc_set_way (AnimDoc *doc, AnimSelection *selection, const AnimWay *way, GError **error)
{
  return anim_doc_edit_keys (doc, selection, set_way, way,
                             way->segment == ANIM_SEGMENT_BEZIER
                                 ? _ ("Only numbers travel along Beziers; a fade can have a custom curve")
                                 : _ ("The layer’s default is for fades; these keys are on a curve"),
                             error);
}

#include "doc/edit-strips.h"

#include "base/error.h"
#include "doc/edit-keys.h"
#include "media/sequence.h"

#include <glib/gi18n-lib.h>

static void
fit_to_canvas (AnimLayerDraft *layer, AnimDoc *doc, const AnimMediaFacts *facts)
{
  double scale = fmin ((double) doc->width / facts->width, (double) doc->height / facts->height);

  anim_layer_draft_set_value (layer, ANIM_REFERENCE_PARAM_MIDDLE,
                              (AnimValue){ { doc->width / 2.0, doc->height / 2.0 } });
  if (scale < 1 || facts->type == ANIM_MEDIA_VIDEO)
    anim_layer_draft_set_number (layer, ANIM_REFERENCE_PARAM_SCALE, 100 * scale);
}

static gboolean
check_suits (const AnimKind *kind, AnimLink *link, GError **error)
{
  if (kind == &anim_kind_sound ? link->facts.has_sound : link->facts.type != ANIM_MEDIA_SOUND)
    return TRUE;
  anim_fail (error, ANIM_ERROR_REFUSED,
             kind == &anim_kind_sound ? _ ("It has no sound") : _ ("It has sound, but no picture"));
  anim_error_name_file (error, anim_linked_file_get_path (link->file));
  return FALSE;
}

AnimDoc *
anim_doc_add_strip (AnimDoc *doc, const AnimKind *kind, AnimPlace place, AnimContent *link, int frame,
                    AnimId *out_layer, GError **error)
{
  const AnimMediaFacts *facts = &((AnimLink *) link)->facts;
  const char *path = anim_linked_file_get_path (((AnimLink *) link)->file);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autofree char *stem =
      facts->type == ANIM_MEDIA_SEQUENCE ? anim_sequence_dup_name (path) : anim_path_dup_display_stem (path);
  g_autofree char *name = anim_doc_dup_unused_name (doc, stem, FALSE);
  g_autoptr (AnimLayerDraft) layer = anim_layer_draft_new (kind, anim_doc_draft_new_id (draft), name);
  double seconds = facts->seconds;

  if (!check_suits (kind, (AnimLink *) link, error))
    return NULL;
  if (facts->type == ANIM_MEDIA_STILL)
    {
      seconds =
          anim_time_to_seconds (anim_doc_time_of (doc, MAX (anim_doc_get_last_frame (doc) + 1 - frame, 1)));
      anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_HOLD);
    }
  layer->link = anim_content_ref (link);
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_START, frame);
  anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_OUT, seconds);
  if (kind == &anim_kind_reference)
    fit_to_canvas (layer, doc, facts);
  if (!anim_doc_draft_insert_layer (draft, layer, place, error))
    return NULL;
  *out_layer = layer->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

AnimLayer *
anim_doc_get_strip_layer (AnimDoc *doc, AnimId id, GError **error)
{
  AnimLayer *layer = anim_doc_get_unlocked_layer (doc, id, error);

  if (!layer || layer->kind->is_strip)
    return layer;
  anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is not a reference, a sound or a clip"), layer->name);
  return NULL;
}

/* Within limits, or else not at all: it never moves the other way to meet them. */
static double
limit (double by, double lowest, double highest)
{
  return CLAMP (by, fmin (lowest, 0), fmax (highest, 0));
}

/* A drag by whole frames stops at a whole frame, so that the pictures stay on the frames where they were. */
static double
limit_frames (double by, double lowest, double highest)
{
  const double slack = 1e-6;

  return by == round (by) ? limit (by, ceil (lowest - slack), floor (highest + slack))
                          : limit (by, lowest, highest);
}

static void
drag_strip (AnimLayerDraft *layer, AnimRate rate, AnimStripDrag drag, double by)
{
  double seconds = anim_strip_get_source_seconds (layer);
  AnimStrip strip = anim_layer_get_strip (layer, rate);
  gboolean is_still = isinf (seconds);
  double step = strip.speed * rate.den / rate.num; /* of the source, in one frame */
  double start = layer->params[ANIM_STRIP_PARAM_START].value.v[0];
  double length = (strip.out - strip.in) / step;
  double *head = strip.reverse ? &strip.out : &strip.in;
  double *tail = strip.reverse ? &strip.in : &strip.out;
  double before = (strip.reverse ? seconds - strip.out : strip.in) / step;
  double beyond = (strip.reverse ? strip.in : seconds - strip.out) / step;

  if (is_still)
    before = beyond = ANIM_MAX_FRAME;
  step = strip.reverse ? -step : step;
  switch (drag)
    {
    case ANIM_STRIP_MOVE:
      start += limit_frames (by, 1 - length - start, ANIM_MAX_FRAME - start);
      break;
    case ANIM_STRIP_TRIM_START:
      by = limit_frames (by, -before, length - 1);
      start += by;
      *head += by * step;
      break;
    case ANIM_STRIP_TRIM_END: /* which lands on a frame, though the media may end between two */
      *tail += limit (by == round (by) ? ceil (length - 1e-6) - length + by : by, 1 - length, beyond) * step;
      break;
    case ANIM_STRIP_SLIP:
      by = limit_frames (by, -beyond, before);
      *head -= by * step;
      *tail -= by * step;
      break;
    case ANIM_STRIP_STRETCH:
      anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_SPEED,
                                   100 * strip.speed * length / fmax (ceil (length - 1e-6) + by, 1));
      break;
    }
  anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_START, start);
  anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_IN, is_still ? 0 : strip.in);
  anim_layer_draft_set_number (layer, ANIM_STRIP_PARAM_OUT, is_still ? strip.out - strip.in : strip.out);
}

/* Its fades and moves, and its masks' keys, belong to what it plays, and so go where it goes. */
static AnimSelection *
select_own_keys (AnimDoc *doc, AnimLayer *layer, int *out_earliest)
{
  g_autoptr (GArray) tracks = anim_layer_list_tracks (doc, layer);
  AnimSelection *keys = anim_selection_new ();

  *out_earliest = G_MAXINT;
  for (guint i = 0; i < tracks->len; i++)
    {
      anim_selection_add_frames (keys, g_array_index (tracks, AnimTrack, i), 0, ANIM_FOR_EVER);
      *out_earliest = MIN (*out_earliest, anim_track_get_frame (g_array_index (tracks, AnimTrack, i), 0));
    }
  anim_selection_settle (keys);
  return keys;
}

static gboolean
has_same_timing (AnimLayer *a, AnimLayer *b)
{
  for (int param = ANIM_STRIP_PARAM_START; param <= ANIM_STRIP_PARAM_SPEED; param++)
    if (fabs (a->params[param].value.v[0] - b->params[param].value.v[0]) > 1e-9)
      return FALSE;
  return TRUE;
}

AnimDoc *
anim_doc_drag_strip (AnimDoc *doc, AnimId layer, AnimStripDrag drag, double by_frames, GError **error)
{
  AnimLayer *old = anim_doc_get_strip_layer (doc, layer, error);

  if (!old)
    return NULL;
  if (by_frames == 0 || !isfinite (by_frames))
    return anim_doc_ref (doc);

  g_autoptr (AnimLayerDraft) changed = anim_layer_draft_new_from (old);
  int earliest_key = 0;
  g_autoptr (AnimSelection) keys = select_own_keys (doc, old, &earliest_key);

  drag_strip (changed, doc->rate, drag, drag == ANIM_STRIP_MOVE ? fmax (by_frames, -earliest_key) : by_frames);
  if (has_same_timing (changed, old))
    {
      anim_fail (error, ANIM_ERROR_REFUSED,
                 drag == ANIM_STRIP_SLIP ? _ ("“%s” has no more to show that way: trim its bar first")
                                         : _ ("The bar of “%s” can go no further"),
                 old->name);
      return NULL;
    }

  int moved = anim_nearest (changed->params[ANIM_STRIP_PARAM_START].value.v[0]
                            - old->params[ANIM_STRIP_PARAM_START].value.v[0]);
  g_autoptr (AnimDoc) dragged = anim_doc_with_layer (doc, anim_layer_draft_freeze (g_steal_pointer (&changed)));

  if (drag != ANIM_STRIP_MOVE || moved == 0 || keys->keys->len == 0)
    return g_steal_pointer (&dragged);
  return anim_doc_drag_keys (dragged, keys, moved, ANIM_DRAG_MOVE, error);
}

AnimDoc *
anim_doc_cut_strip (AnimDoc *doc, AnimCursor at, AnimId *out_later, GError **error)
{
  AnimLayer *whole = anim_doc_get_strip_layer (doc, at.layer, error);

  if (!whole)
    return NULL;

  AnimStrip strip = anim_layer_get_strip (whole, doc->rate);
  double along = anim_time_to_seconds (anim_doc_time_of (doc, at.frame)) - strip.start;
  double joint = strip.reverse ? strip.out - along * strip.speed : strip.in + along * strip.speed;
  int start = 0;
  int end = 0;

  anim_strip_get_frames (&strip, doc->rate, &start, &end);
  if (at.frame <= start || at.frame >= end)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("Go to a frame inside the bar of “%s” to cut it"), whole->name);
      return NULL;
    }

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autoptr (AnimLayerDraft) later = anim_doc_draft_copy_layer (draft, whole);
  g_autofree char *name = anim_doc_dup_unused_name (doc, whole->name, FALSE);
  AnimLayerDraft *earlier = anim_layer_draft_new_from (whole);

  anim_layer_draft_set_number (earlier, strip.reverse ? ANIM_STRIP_PARAM_IN : ANIM_STRIP_PARAM_OUT, joint);
  anim_layer_draft_set_number (earlier, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_NOTHING);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (earlier));
  anim_layer_draft_set_name (later, name);
  anim_layer_draft_set_number (later, ANIM_STRIP_PARAM_START, at.frame);
  anim_layer_draft_set_number (later, strip.reverse ? ANIM_STRIP_PARAM_OUT : ANIM_STRIP_PARAM_IN, joint);
  if (!anim_doc_draft_insert_layer (draft, later, anim_doc_place_above (doc, at.layer), error))
    return NULL;
  *out_later = later->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

/* Pictures that have no rate of their own take the new one, so that they are still at their usual speed. */
void
anim_reference_draft_keep_frames (AnimLayerDraft *layer, AnimRate from, AnimRate to)
{
  AnimLink *link = anim_layer_get_link (layer);
  AnimMediaFacts facts = link->facts;
  double stretch = (double) from.num * to.den / ((double) from.den * to.num);

  if (facts.type == ANIM_MEDIA_VIDEO
      || (facts.type == ANIM_MEDIA_SEQUENCE && !anim_rate_equal (facts.rate, from))
      || facts.seconds * stretch > ANIM_MAX_MEDIA_SECONDS)
    {
      anim_layer_draft_map_param (layer, ANIM_STRIP_PARAM_SPEED, (AnimValue){ { 1 / stretch } },
                                  (AnimValue){ 0 });
      return;
    }

  g_autoptr (AnimContent) old = layer->link;

  facts.rate = to;
  facts.seconds *= stretch;
  layer->link = anim_link_new (anim_linked_file_get_path (link->file), link->elsewhere, &facts);
  for (int param = ANIM_STRIP_PARAM_IN; param <= ANIM_STRIP_PARAM_OUT; param++)
    anim_layer_draft_map_param (layer, param, (AnimValue){ { stretch } }, (AnimValue){ 0 });
}

gboolean
anim_doc_draft_relink_strip (AnimDocDraft *draft, AnimId layer, AnimContent *link, GError **error)
{
  AnimLayer *old = anim_doc_get_layer (draft, layer);
  const AnimMediaFacts *before = &anim_layer_get_link (old)->facts;
  const AnimMediaFacts *after = &((AnimLink *) link)->facts;
  AnimStrip strip = anim_layer_get_strip (old, draft->rate);
  double out = old->params[ANIM_STRIP_PARAM_OUT].value.v[0];
  gboolean is_same_file = anim_layer_get_link (old)->file == ((AnimLink *) link)->file;

  if (!check_suits (old->kind, (AnimLink *) link, error))
    return FALSE;

  AnimLayerDraft *changed = anim_layer_draft_new_from (old);

  anim_content_unref (changed->link);
  changed->link = anim_content_ref (link);
  /* A file that is still being written is short for a while, and must not cost its bar a trim. */
  if (after->type != ANIM_MEDIA_STILL && !is_same_file && strip.in >= after->seconds)
    anim_layer_draft_set_number (changed, ANIM_STRIP_PARAM_IN, 0);
  if (after->type != ANIM_MEDIA_STILL
      && (fabs (out - before->seconds) < 1e-6
          || (!is_same_file && out >= fmin (before->seconds, after->seconds))))
    anim_layer_draft_set_number (changed, ANIM_STRIP_PARAM_OUT, after->seconds);
  if (old->kind == &anim_kind_reference)
    anim_layer_draft_map_param (changed, ANIM_REFERENCE_PARAM_SCALE,
                                (AnimValue){ { fmin ((double) before->width / after->width,
                                                     (double) before->height / after->height) } },
                                (AnimValue){ 0 });
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (changed));
  return TRUE;
}

/* Those that start from `from` up to end go on from no earlier than least. */
static void
move_strips (AnimDocDraft *draft, int from, int end, int least, int by_frames)
{
  g_autoptr (AnimLayer) root = anim_layer_ref (draft->root);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *old = layers->pdata[i];
      double start = old->kind->is_strip ? old->params[ANIM_STRIP_PARAM_START].value.v[0] : -INFINITY;

      if (start < from || start >= end)
        continue;

      AnimLayerDraft *moved = anim_layer_draft_new_from (old);

      anim_layer_draft_set_number (moved, ANIM_STRIP_PARAM_START, fmax (start, least) + by_frames);
      anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (moved));
    }
}

void
anim_doc_draft_shift_strips (AnimDocDraft *draft, int frame, int by_frames)
{
  move_strips (draft, MIN (frame, frame + by_frames), G_MAXINT, frame, by_frames);
}

void
anim_doc_draft_move_strips (AnimDocDraft *draft, int start, int end, int by_frames)
{
  move_strips (draft, start, end, start, by_frames);
}

AnimLayer *
anim_doc_find_strip_across (AnimDoc *doc, int frame)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      gboolean moves = layer->kind->is_strip
                       && !(layer->link && anim_layer_get_link (layer)->facts.type == ANIM_MEDIA_STILL);
      AnimStrip strip = moves ? anim_layer_get_strip (layer, doc->rate) : (AnimStrip){ 0 };
      int start = 0;
      int end = 0;

      anim_strip_get_frames (&strip, doc->rate, &start, &end);
      if (moves && start < frame && frame < end)
        return layer;
    }
  return NULL;
}

#include "doc/library.h"

#include "base/text.h"

static void
library_clear (gpointer data)
{
  AnimLibrary *library = data;

  g_ptr_array_unref (library->clips);
  g_ptr_array_unref (library->waived);
  anim_clip_source_unref (library->source);
}

const AnimContentType anim_content_library = { "clips", library_clear };

AnimLibraryDraft *
anim_library_draft_new (AnimClipSource *source)
{
  AnimLibraryDraft *library = g_atomic_rc_box_new (AnimLibraryDraft);

  *library = (AnimLibraryDraft){ { &anim_content_library },
                                 anim_clip_source_ref (source),
                                 g_ptr_array_new_with_free_func ((GDestroyNotify) anim_doc_unref),
                                 g_ptr_array_new_with_free_func (g_free) };
  for (int i = 0; i < (int) source->clips->len; i++)
    g_ptr_array_add (library->clips, (gpointer) anim_doc_ref (anim_clip_source_get_info (source, i)->doc));
  return library;
}

static void
copy_waivers (AnimLibraryDraft *library, AnimLibrary *base)
{
  for (guint i = 0; i < base->waived->len; i++)
    g_ptr_array_add (library->waived, g_strdup (base->waived->pdata[i]));
}

AnimLibraryDraft *
anim_library_draft_new_from (AnimLibrary *base)
{
  AnimLibraryDraft *library = anim_library_draft_new (base->source);

  for (int i = 0; i < anim_library_count_clips (base); i++)
    anim_library_draft_take_clip (library, i, anim_doc_ref (anim_library_get_clip (base, i)));
  copy_waivers (library, base);
  return library;
}

void
anim_library_draft_take_clip (AnimLibraryDraft *library, int index, AnimDoc *clip)
{
  anim_doc_unref (library->clips->pdata[index]);
  library->clips->pdata[index] = (gpointer) clip;
}

void
anim_library_draft_waive (AnimLibraryDraft *library, const char *rule, gboolean waived)
{
  guint index = 0;

  if (g_ptr_array_find_with_equal_func (library->waived, rule, g_str_equal, &index))
    g_ptr_array_remove_index (library->waived, index);
  if (waived)
    g_ptr_array_add (library->waived, g_strdup (rule));
}

gboolean
anim_library_waives (AnimLibrary *library, const char *rule)
{
  return g_ptr_array_find_with_equal_func (library->waived, rule, g_str_equal, NULL);
}

static AnimDoc *
carry_clip (AnimDoc *original, AnimDoc *edited, AnimDoc *onto)
{
  AnimDocDraft *clip = anim_doc_draft_new_from (onto);

  clip->start = edited->start;
  clip->end = edited->end;
  g_array_unref (clip->markers);
  clip->markers = g_array_ref (edited->markers);
  for (int i = 0; i < anim_layer_count_children (edited->root); i++)
    {
      AnimLayer *now = anim_layer_get_child (edited->root, i);
      AnimLayer *before = anim_layer_get_child (original->root, i);
      AnimLayer *old = anim_doc_get_layer (onto, now->id);
      AnimLayerDraft *layer = old && now != before ? anim_layer_draft_new_from (old) : NULL;

      for (int p = ANIM_N_COMMON_PARAMS; layer && p < anim_kind_count_params (now->kind); p++)
        {
          int own = anim_kind_find_param (layer->kind, anim_kind_get_param (now->kind, p)->name);
          AnimCurve *curve = now->params[p].curve;

          if (own >= 0 && curve != before->params[p].curve)
            anim_layer_draft_take_curve (layer, own, curve ? anim_curve_ref (curve) : NULL);
        }
      if (layer)
        anim_doc_draft_take_layer (clip, anim_layer_draft_freeze (layer));
    }
  return anim_doc_draft_freeze (clip);
}

AnimLibraryDraft *
anim_library_draft_carry_over (AnimLibrary *base, AnimClipSource *source)
{
  AnimLibraryDraft *library = anim_library_draft_new (source);

  copy_waivers (library, base);
  for (int i = 0; i < MIN (anim_library_count_clips (base), anim_library_count_clips (library)); i++)
    if (anim_library_clip_is_edited (base, i))
      anim_library_draft_take_clip (library, i,
                                    carry_clip (anim_library_get_info (base, i)->doc,
                                                anim_library_get_clip (base, i),
                                                anim_library_get_clip (library, i)));
  return library;
}

int
anim_library_find_clip (AnimLibrary *library, const char *name)
{
  for (int i = 0; i < anim_library_count_clips (library); i++)
    if (anim_names_match (anim_library_get_info (library, i)->name, name))
      return i;
  return -1;
}

double
anim_library_get_lap (AnimLibrary *library, int index)
{
  AnimDoc *clip = anim_library_get_clip (library, index);
  double frames = anim_time_to_frames (anim_clip_get_length (clip), clip->rate)
                  + anim_library_get_info (library, index)->plays_last_frame;

  if (fabs (frames - round (frames)) < ANIM_CLIP_SLACK) /* or a loop would drift off the frames */
    frames = round (frames);
  return fmax (frames, 1) * clip->rate.den / clip->rate.num;
}

static gboolean
markers_equal (GArray *now, GArray *before)
{
  gboolean same = now->len == before->len;

  for (guint i = 0; same && now != before && i < now->len; i++)
    same =
        anim_time_compare (g_array_index (now, AnimMarker, i).time, g_array_index (before, AnimMarker, i).time)
            == 0
        && g_str_equal (g_array_index (now, AnimMarker, i).name, g_array_index (before, AnimMarker, i).name);
  return same;
}

gboolean
anim_clips_equal (AnimDoc *now, AnimDoc *before)
{
  gboolean same = anim_time_compare (now->start, before->start) == 0
                  && anim_time_compare (now->end, before->end) == 0
                  && markers_equal (now->markers, before->markers);

  for (int i = 0; same && now != before && i < anim_layer_count_children (now->root); i++)
    {
      AnimLayer *layer = anim_layer_get_child (now->root, i);

      for (int p = ANIM_N_COMMON_PARAMS; same && p < anim_kind_count_params (layer->kind); p++)
        same =
            anim_curve_equal (layer->params[p].curve, anim_layer_get_child (before->root, i)->params[p].curve);
    }
  return same;
}

gboolean
anim_library_events_are_edited (AnimLibrary *library, int index)
{
  return !markers_equal (anim_library_get_clip (library, index)->markers,
                         anim_library_get_info (library, index)->doc->markers);
}

gboolean
anim_library_clip_is_edited (AnimLibrary *library, int index)
{
  return !anim_clips_equal (anim_library_get_clip (library, index),
                            anim_library_get_info (library, index)->doc);
}

/* One track, written in its own layout. */
#include "io/stf/stf-private.h"

#include <glib/gi18n-lib.h>

#define LAST_FRAMED_FILLERS 18 /* the last release whose fillers had their frames */

/* A subtrack as it is to be. */
typedef struct
{
  const StfSubtrack *old; /* NULL in a new track */
  gboolean is_edited;
  GArray *keys;     /* StfKey */
  AnimCurve *curve; /* may be NULL */
  GPtrArray *cells; /* the JSON that it has at each frame, or NULL */
} Part;

typedef struct
{
  StfWriter *self;
  StfLayout layout;
  GArray *parts;  /* Part */
  GArray *frames; /* StfKey: one for each time at which some part has a key */
} Plan;

static void
part_clear (gpointer data)
{
  Part *part = data;

  g_array_unref (part->keys);
  g_clear_pointer (&part->curve, anim_curve_unref);
  g_ptr_array_unref (part->cells);
}

static void
plan_clear (Plan *plan)
{
  g_array_unref (plan->parts);
  g_array_unref (plan->frames);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Plan, plan_clear)

static Part *
part_at (const Plan *plan, guint index)
{
  return &g_array_index (plan->parts, Part, index);
}

static Part
make_part (StfWriter *self, const StfSubtrack *old, const AnimClipChange *change, StfLayout layout)
{
  Part part = { old, change != NULL, .cells = g_ptr_array_new_with_free_func (g_free) };

  if (change && change->now)
    {
      g_autofree char *what =
          anim_clip_dup_channel_name (self->writer->library, self->index, change->node, change->channel);
      StfSamples samples = old ? stf_subtrack_get_samples (self->file, self->clip, old) : (StfSamples){ 0 };

      part.curve = stf_curve_fit (self->writer, change->now, self->doc, layout, what);
      part.keys = stf_keys_from_curve (part.curve, old, samples, layout, self->clip->rate);
    }
  else if (!change && old && old->curve)
    {
      part.curve = anim_curve_ref (old->curve);
      part.keys = g_array_ref (old->keys);
    }
  else
    part.keys = g_array_new (FALSE, FALSE, sizeof (StfKey));
  return part;
}

/* inout_next goes on through keys as time does. */
static const StfKey *
find_at (GArray *keys, guint *inout_next, AnimTime time)
{
  for (; keys && *inout_next < keys->len; ++*inout_next)
    {
      const StfKey *key = &g_array_index (keys, StfKey, *inout_next);

      if (anim_time_compare (key->time, time) >= 0)
        return anim_time_compare (key->time, time) == 0 ? key : NULL;
    }
  return NULL;
}

static char *
dup_cell (const Plan *plan, const StfKey *key)
{
  const StfFile *file = plan->self->file;

  if (key->literal)
    return anim_literal_dup_source (file->tree, key->literal);

  GString *text = g_string_new (NULL);

  stf_append_key (text, key, plan->layout,
                  file->early_release >= 0 && file->early_release <= LAST_FRAMED_FILLERS);
  return g_string_free (text, FALSE);
}

/* A part whose keys are all generated gets no fillers, since they would be taken for keys. */
static void
fill_cells (const Plan *plan, Part *part)
{
  gboolean takes_fillers =
      plan->layout != STF_LAYOUT_ROWS && part->curve && !g_array_index (part->keys, StfKey, 0).is_generated;
  guint next_key = 0;
  guint next_filler = 0;

  for (guint i = 0; i < plan->frames->len; i++)
    {
      const StfKey *at = &g_array_index (plan->frames, StfKey, i);
      const StfKey *key = find_at (part->keys, &next_key, at->time);
      StfKey filler = { at->time, at->frame, .is_generated = TRUE };

      if (!key && !part->is_edited && part->old)
        key = find_at (part->old->fillers, &next_filler, at->time);
      if (!key && takes_fillers)
        {
          filler.value = anim_curve_evaluate (part->curve, at->time).v[0];
          key = &filler;
        }
      g_ptr_array_add (part->cells, key ? dup_cell (plan, key) : NULL);
    }
}

static void
plan_init (Plan *plan, StfWriter *self, const StfTrack *track, gboolean is_new,
           const AnimClipChange *const *changes)
{
  *plan = (Plan){ self, track->layout, g_array_new (FALSE, FALSE, sizeof (Part)),
                  g_array_new (FALSE, FALSE, sizeof (StfKey)) };
  g_array_set_clear_func (plan->parts, part_clear);
  for (guint c = 0; c < track->subtracks->len; c++)
    {
      Part part = make_part (self, is_new ? NULL : &g_array_index (track->subtracks, StfSubtrack, c),
                             changes[c], track->layout);

      g_array_append_val (plan->parts, part);
      g_array_append_vals (plan->frames, part.keys->data, part.keys->len);
    }
  stf_keys_settle (plan->frames);
  for (guint c = 0; c < plan->parts->len; c++)
    fill_cells (plan, part_at (plan, c));
}

/* Laid out as the list like is, which may be NULL. An item that is NULL is null, or with skips is left out. */
static char *
dup_list (const Plan *plan, GPtrArray *items, const AnimLiteral *like, gboolean skips)
{
  const AnimLiteral *first = anim_literal_is (like, ANIM_LITERAL_LIST) ? anim_literal_at (like, 0) : NULL;
  g_autofree char *lead = first ? anim_patch_dup_lead (plan->self->patch, first) : g_strdup ("");
  GString *text = g_string_new ("[");

  for (guint i = 0; i < items->len; i++)
    if (items->pdata[i] || !skips)
      g_string_append_printf (text, "%s%s%s",
                              text->len == 1 ? ""
                              : *lead        ? ","
                                             : ", ",
                              lead, items->pdata[i] ? (char *) items->pdata[i] : "null");
  if (first && *lead)
    {
      const char *source = g_bytes_get_data (plan->self->file->tree->bytes, NULL);
      gsize end = like->end - 1;

      while (source[end - 1] == ' ' || source[end - 1] == '\t')
        end--;
      g_string_append_len (g_string_append_c (text, '\n'), source + end, (gssize) (like->end - 1 - end));
    }
  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

static char *
dup_number (double number)
{
  GString *text = g_string_new (NULL);

  stf_append_number (text, number);
  return g_string_free (text, FALSE);
}

/* The timepoints, or the rows. */
static GPtrArray *
list_frames (const Plan *plan)
{
  GPtrArray *items = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < plan->frames->len; i++)
    {
      g_autofree char *frame = dup_number (g_array_index (plan->frames, StfKey, i).frame);
      g_autoptr (GPtrArray) cells = g_ptr_array_new ();

      for (guint c = 0; plan->layout == STF_LAYOUT_ROWS && c < plan->parts->len; c++)
        g_ptr_array_add (cells, part_at (plan, c)->cells->pdata[i]);

      g_autofree char *values = dup_list (plan, cells, NULL, FALSE);

      g_ptr_array_add (items, plan->layout == STF_LAYOUT_ROWS
                                  ? g_strdup_printf ("{\"frame\": %s, \"values\": %s}", frame, values)
                                  : g_steal_pointer (&frame));
    }
  return items;
}

static gboolean
is_as_written (const Plan *plan, const char *item, const AnimLiteral *old)
{
  g_autofree char *source = anim_literal_dup_source (plan->self->file->tree, old);

  return g_str_equal (item ? item : "null", source)
         || (item && old->type == ANIM_LITERAL_NUMBER && g_ascii_strtod (item, NULL) == old->number);
}

static void
set_list (const Plan *plan, const AnimLiteral *table, const char *name, GPtrArray *items, gboolean skips)
{
  const AnimLiteral *old = anim_literal_get (table, name);
  gboolean same = old && old->type == ANIM_LITERAL_LIST && old->count == items->len;

  for (guint i = 0; same && i < items->len; i++)
    same = is_as_written (plan, items->pdata[i], &old->items[i]);

  g_autofree char *text = same ? NULL : dup_list (plan, items, old, skips);

  if (text)
    anim_patch_set_member (plan->self->patch, table, name, text);
}

/* The mode of all the track's keys, or STF_UNNAMED if they are mixed. */
static StfMode
find_common_mode (const Plan *plan, gboolean *out_has_unnamed)
{
  guint modes = 0;

  for (guint c = 0; c < plan->parts->len; c++)
    for (guint i = 0; i < part_at (plan, c)->keys->len; i++)
      modes |= 1U << g_array_index (part_at (plan, c)->keys, StfKey, i).mode;
  *out_has_unnamed = modes >> STF_UNNAMED != 0;
  return modes != 0 && (modes & (modes - 1)) == 0 ? (StfMode) g_bit_nth_lsf (modes, -1) : STF_UNNAMED;
}

static char *
dup_mode (StfMode mode)
{
  return g_strdup_printf ("\"%s\"", mode == STF_UNNAMED ? "mixed" : stf_mode_names[mode]);
}

static char *
dup_subtrack (const Plan *plan, const Part *part, gboolean bakes)
{
  if (!part->curve)
    return g_strdup ("null");

  g_autofree char *keys = dup_list (plan, part->cells, NULL, plan->layout == STF_LAYOUT_FRAMED);
  g_autofree char *baked = bakes ? stf_writer_bake (plan->self, NULL, part->curve, FALSE) : NULL;

  return g_strdup_printf ("{\"keyframes\": %s%s%s}", keys, baked ? ", \"baked\": " : "", baked ? baked : "");
}

static void
patch_subtrack (const Plan *plan, const Part *part, gboolean gains_samples)
{
  StfWriter *self = plan->self;
  const AnimLiteral *table = part->old->literal;
  const AnimLiteral *baked = anim_literal_get (table, "baked");
  gboolean is_stale =
      part->old->buffer >= 0 ? part->is_edited || stf_writer_has_new_range (self) : gains_samples;
  g_autofree char *reference =
      is_stale ? stf_writer_bake (self, part->old, part->curve, !part->is_edited) : NULL;

  if (reference)
    anim_patch_set_member (self->patch, table, "baked", reference);
  else if (baked && part->old->buffer < 0 && (part->is_edited || stf_writer_has_new_range (self)))
    {
      anim_patch_remove (self->patch, table, baked);
      anim_clip_writer_note (
          self->writer,
          _ ("Edited tracks of “%s” no longer refer to baked samples, since those are not in the file"),
          self->clip->name);
    }
}

/* Gives whether the track comes to be one that the exporter bakes. A key without a mode may depend on the
 * track's, so that stays then. */
static gboolean
patch_mode (const Plan *plan, const StfTrack *track)
{
  const AnimLiteral *old = anim_literal_get (track->literal, "interpolation");
  gboolean has_unnamed = FALSE;
  StfMode mode = find_common_mode (plan, &has_unnamed);
  g_autofree char *text = dup_mode (mode);

  if (!old || has_unnamed || mode == stf_mode_parse (old))
    return FALSE;
  anim_patch_replace (plan->self->patch, old, text);
  return mode >= STF_BEZIER && stf_mode_parse (old) < STF_BEZIER;
}

static void
patch_subtracks (const Plan *plan, const StfTrack *track)
{
  const AnimLiteral *list = anim_literal_get (track->literal, "subtracks");
  gboolean gains_samples = patch_mode (plan, track);
  gboolean has_samples = gains_samples;

  for (guint c = 0; c < plan->parts->len; c++)
    has_samples |= part_at (plan, c)->old->buffer >= 0;
  for (guint c = 0; c < plan->parts->len; c++)
    {
      const Part *part = part_at (plan, c);

      if (part->curve && part->old->literal)
        {
          set_list (plan, part->old->literal, "keyframes", part->cells, plan->layout == STF_LAYOUT_FRAMED);
          patch_subtrack (plan, part, gains_samples);
          continue;
        }

      g_autofree char *text = dup_subtrack (plan, part, has_samples);

      if (c >= list->count)
        anim_patch_append (plan->self->patch, list, text);
      else if (part->is_edited)
        anim_patch_replace (plan->self->patch, &list->items[c], text);
    }
}

void
stf_write_track (StfWriter *self, const StfTrack *track, const AnimClipChange *const *changes)
{
  g_auto (Plan) plan;
  gboolean is_edited = FALSE;

  plan_init (&plan, self, track, FALSE, changes);
  for (guint c = 0; c < plan.parts->len; c++)
    is_edited |= changes[c] != NULL;
  for (guint c = 0; !is_edited && c < plan.parts->len; c++)
    if (part_at (&plan, c)->curve)
      patch_subtrack (&plan, part_at (&plan, c), FALSE);
  if (!is_edited)
    return;

  /* An empty track stays if it keeps another from being played. */
  if (plan.frames->len == 0 && !track->has_rival)
    {
      anim_patch_remove (self->patch, track->list, track->literal);
      return;
    }

  g_autoptr (GPtrArray) frames = list_frames (&plan);

  if (plan.layout != STF_LAYOUT_FRAMED)
    set_list (&plan, track->literal, plan.layout == STF_LAYOUT_ROWS ? "keyframes" : "timepoints", frames,
              FALSE);
  if (plan.layout != STF_LAYOUT_ROWS)
    patch_subtracks (&plan, track);
}

char *
stf_dup_new_track (StfWriter *self, const StfTrack *like, const AnimClipChange *const *changes)
{
  g_auto (Plan) plan;

  plan_init (&plan, self, like, TRUE, changes);

  gboolean has_unnamed = FALSE;
  StfMode mode = find_common_mode (&plan, &has_unnamed);
  g_autofree char *word = dup_mode (mode);
  g_autofree char *target =
      anim_literal_dup_source (self->file->tree, anim_literal_get (like->literal, "target"));
  g_autoptr (GPtrArray) frames = list_frames (&plan);
  g_autofree char *times = dup_list (&plan, frames, NULL, FALSE);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  if (plan.layout == STF_LAYOUT_ROWS)
    return g_strdup_printf ("{\"target\": %s, \"keyframes\": %s}", target, times);
  for (guint c = 0; c < plan.parts->len; c++)
    g_ptr_array_add (parts, dup_subtrack (&plan, part_at (&plan, c), mode >= STF_BEZIER));

  g_autofree char *subtracks = dup_list (&plan, parts, NULL, FALSE);

  if (plan.layout == STF_LAYOUT_FRAMED)
    return g_strdup_printf ("{\"target\": %s, \"subtracks\": %s}", target, subtracks);
  return g_strdup_printf ("{\"target\": %s, \"subtracks\": %s, \"timepoints\": %s, \"interpolation\": %s}",
                          target, subtracks, times, word);
}

/* From tracks to nodes and channels. A clip says nothing of its targets but their names, so their looks, and
 * their places where no track gives one, are made up. */
#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

#define BOXES_ACROSS 6 /* the space that a clip's positions take */
#define ROW 22         /* pixels from one widget to the next */
#define ROWS 8
#define TOP 52 /* of the first, which leaves room for a banner */

typedef struct
{
  PsxTarget target;
  int last_clip, n_clips; /* that have it */
  int n_switched;         /* clips that say whether it shows */
  gboolean starts_late, is_placed;
} Usage;

typedef struct
{
  PsxFile *file;
  AnimRig *rig;
  GHashTable *nodes;      /* AnimNode, by target */
  GArray *usages;         /* Usage, by node */
  double low[3], high[3]; /* of the positions in the clip that is being added */
  double extent;          /* the least of any clip that has one */
  const PsxKey *anchor;   /* the first place of an object, or NULL */
} Builder;

static Usage *
usage_of (const Builder *builder, int node)
{
  return &g_array_index (builder->usages, Usage, node);
}

static void
set_rest (AnimNode *node, int slot, double x, double y, double z)
{
  memcpy (anim_node_get_rest (node, slot), (double[]){ x, y, z }, 3 * sizeof (double));
}

/* A rank above 0 is for a track that another of its type overrides, which therefore poses nothing. */
static int
provide_channel (Builder *builder, AnimNode *node, const PsxTrack *model, int rank, GError **error)
{
  const PsxType *type = psx_type_get (model->type);
  g_autofree char *property = g_strdup_printf ("%s %d", type->property, rank + 1);
  g_autofree char *title = g_strdup_printf (_ ("%s (overridden)"), _ (type->title));
  AnimChannel channel = { rank > 0 ? property : type->property,
                          -1,
                          type->width,
                          rank > 0 ? ANIM_SLOT_NONE : type->slot,
                          rank > 0 ? title : type->title,
                          .is_switch = psx_type_is_switch (type) };
  int index = anim_rig_provide_channel (builder->rig, node, channel, error);
  GArray *blanks = builder->file->blanks->pdata[node->index];

  if (index == (int) blanks->len)
    g_array_append_vals (blanks,
                         &(PsxTrack){ model->type, model->object, model->canvas, model->element,
                                      model->light_field, .node = node->index, .channel = index },
                         1);
  return index;
}

/* So that they can be keyed. Only some elements are bars, so progress is not among them. */
static void
offer_channels (Builder *builder, AnimNode *node, const PsxTrack *first, PsxTarget target)
{
  PsxTrack model = { .object = target == PSX_ON_OBJECT || target == PSX_ON_LIGHT ? first->object : "",
                     .canvas = target == PSX_ON_CANVAS || target == PSX_ON_ELEMENT ? first->canvas : "",
                     .element = target == PSX_ON_ELEMENT ? first->element : "",
                     .light_field = first->light_field };

  for (model.type = 0; model.type < PSX_N_TYPES; model.type++)
    if (psx_type_get (model.type)->target == target && model.type != PSX_ELEMENT_PROGRESS)
      provide_channel (builder, node, &model, 0, NULL);
}

/* Unity's Z points away, and it turns about Z first, then X, then Y. */
static void
dress (AnimNode *node, PsxTarget target)
{
  static const AnimNodeFigure figures[] = { ANIM_FIGURE_JOINT,  ANIM_FIGURE_BOX,   ANIM_FIGURE_WIDGET,
                                            ANIM_FIGURE_WIDGET, ANIM_FIGURE_METER, ANIM_FIGURE_METER,
                                            ANIM_FIGURE_LIGHT,  ANIM_FIGURE_NONE };

  node->figure = figures[target];
  node->axes = (AnimAxes){ { 1, 1, -1 }, { -ANIM_DEGREE, -ANIM_DEGREE, ANIM_DEGREE }, { 1, 0, 2 } };
  if (target == PSX_ON_CAMERA)
    {
      node->lens = ANIM_LENS_DISTANCE;
      *anim_node_get_rest (node, ANIM_SLOT_LENS) = 120;
    }
  if (node->figure == ANIM_FIGURE_METER)
    {
      node->size = target == PSX_ON_LARGE_MOTOR ? 255 : 1;
      *anim_node_get_rest (node, ANIM_SLOT_LEVEL) = 0;
    }
  if (target == PSX_ON_ELEMENT)
    {
      node->size = 100;
      node->full_colour = 255;
      set_rest (node, ANIM_SLOT_COLOUR, 255, 255, 255);
    }
}

/* Not translated, since scripts and saved documents know nodes by these. */
static char *
dup_node_name (const PsxTrack *track)
{
  static const char *const unnamed[] = { "Camera",      "Object",      "Canvas", "Element",
                                         "Small motor", "Large motor", "Light" };
  g_autofree char *name = psx_track_dup_target (track);

  if (!psx_type_is_known (track->type))
    return g_strdup_printf ("%s%s(type %d)", name, *name ? " " : "", track->type);
  return g_strdup (*name ? name : unnamed[psx_type_get (track->type)->target]);
}

static AnimNode *
provide_node (Builder *builder, const PsxTrack *track, GError **error)
{
  PsxTarget target = psx_type_get (track->type)->target;
  g_autofree char *own = psx_track_dup_target (track);
  g_autofree char *key = g_strdup_printf ("%d %d %s", target, target == PSX_ON_UNKNOWN ? track->type : 0, own);
  AnimNode *node = g_hash_table_lookup (builder->nodes, key);
  AnimNode *parent = NULL;

  if (node)
    return node;
  if (target == PSX_ON_ELEMENT
      && !(parent = provide_node (builder, &(PsxTrack){ PSX_CANVAS_VISIBLE, "", track->canvas, "" }, error)))
    return NULL;

  g_autofree char *name = dup_node_name (track);

  if (!(node = anim_rig_add_node (builder->rig, name, 0, error)))
    return NULL;
  if (parent)
    {
      node->parent = parent->index;
      parent->figure = ANIM_FIGURE_NONE;
    }
  g_hash_table_insert (builder->nodes, g_steal_pointer (&key), node);
  g_array_append_vals (builder->usages, &(Usage){ target, -1 }, 1);
  g_ptr_array_add (builder->file->blanks, g_array_new (FALSE, FALSE, sizeof (PsxTrack)));
  dress (node, target);
  offer_channels (builder, node, track, target);
  return node;
}

/* For a track that has keys and is not overridden. */
static void
note_usage (Builder *builder, const PsxTrack *track)
{
  const PsxType *type = psx_type_get (track->type);
  Usage *usage = usage_of (builder, track->node);

  if (type->slot == ANIM_SLOT_VISIBLE)
    {
      usage->n_switched++;
      usage->starts_late |= g_array_index (track->keys, PsxKey, 0).frame > 0;
    }
  if (track->type == PSX_ELEMENT_PROGRESS)
    *anim_node_get_rest (anim_rig_get_node (builder->rig, track->node), ANIM_SLOT_LEVEL) = 0;
  if (type->slot != ANIM_SLOT_TRANSLATION)
    return;
  usage->is_placed = TRUE;
  if (track->type == PSX_OBJECT_POSITION && !builder->anchor)
    builder->anchor = &g_array_index (track->keys, PsxKey, 0);
  for (guint i = 0; type->is_length && i < track->keys->len; i++)
    for (int c = 0; c < 3; c++)
      {
        builder->low[c] = fmin (builder->low[c], g_array_index (track->keys, PsxKey, i).value[c]);
        builder->high[c] = fmax (builder->high[c], g_array_index (track->keys, PsxKey, i).value[c]);
      }
}

/* Of tracks with one type and target, the last that has keys wins. */
static gboolean
choose_channels (Builder *builder, PsxClip *clip, GError **error)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);

  for (guint step = 2 * clip->tracks->len; step-- > 0;)
    {
      PsxTrack *track = &g_array_index (clip->tracks, PsxTrack, step % clip->tracks->len);
      gpointer key = GINT_TO_POINTER (track->node * (PSX_N_TYPES + 1) + CLAMP (track->type, 0, PSX_N_TYPES));
      int rank = GPOINTER_TO_INT (g_hash_table_lookup (ranks, key));

      if ((track->keys->len > 0) != (step >= clip->tracks->len))
        continue;
      g_hash_table_insert (ranks, key, GINT_TO_POINTER (rank + 1));
      track->channel =
          provide_channel (builder, anim_rig_get_node (builder->rig, track->node), track, rank, error);
      if (track->channel < 0)
        return FALSE;
      if (rank == 0 && track->keys->len > 0)
        note_usage (builder, track);
    }
  return TRUE;
}

/* A canvas is in each clip that has one of its elements. */
static gboolean
enlist_node (Builder *builder, AnimClipReader *reader, AnimClipDraft *draft, int clip, int node, GError **error)
{
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (; node >= 0 && usage_of (builder, node)->last_clip != clip;
       node = anim_rig_get_node (builder->rig, node)->parent)
    {
      usage_of (builder, node)->last_clip = clip;
      usage_of (builder, node)->n_clips++;
      if (!anim_clip_reader_add_curve (reader, draft, node, 0, none, 0, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_tracks (Builder *builder, AnimClipReader *reader, AnimClipDraft *draft, int index, GError **error)
{
  PsxClip *clip = builder->file->clips->pdata[index];

  for (guint i = 0; i < clip->tracks->len; i++)
    {
      PsxTrack *track = &g_array_index (clip->tracks, PsxTrack, i);
      const AnimNode *node = provide_node (builder, track, error);

      if (!node)
        return FALSE;
      track->node = node->index;
    }
  if (!choose_channels (builder, clip, error))
    return FALSE;
  for (guint i = 0; i < clip->tracks->len; i++)
    {
      const PsxTrack *track = &g_array_index (clip->tracks, PsxTrack, i);

      if (!anim_clip_reader_check_keys (reader, track->keys->len, error))
        return FALSE;

      g_autoptr (GArray) keys = psx_track_list_curve_keys (track);

      if (!enlist_node (builder, reader, draft, index, track->node, error)
          || !anim_clip_reader_add_curve (reader, draft, track->node, track->channel, keys,
                                          (int) track->keys->len, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_clip (Builder *builder, AnimClipReader *reader, int index, GError **error)
{
  PsxClip *clip = builder->file->clips->pdata[index];
  const char *name = *clip->name ? clip->name : clip->is_cutscene ? "cutscene" : "animation";
  AnimClipDraft *draft = anim_clip_reader_add_clip (reader, name, PSX_RATE, error);

  if (!draft)
    return FALSE;
  psx_clip_sort (clip);
  draft->last = anim_time_from_frame (MAX (clip->duration, 0), PSX_RATE);
  draft->info.range_rule = ANIM_RANGE_END;
  draft->info.plays_last_frame = TRUE;
  if (builder->file->counts[0] > 0 && builder->file->counts[1] > 0)
    draft->info.group = clip->is_cutscene ? N_ ("Cutscenes") : N_ ("Animations");
  for (guint i = 0; i < clip->events->len; i++)
    {
      const PsxEvent *event = &g_array_index (clip->events, PsxEvent, i);
      g_autofree char *text = psx_event_dup_text (event);

      if (!anim_clip_reader_add_event (reader, draft, anim_time_from_frame (event->frame, PSX_RATE), text,
                                       error))
        return FALSE;
    }
  return add_tracks (builder, reader, draft, index, error);
}

static void
measure_clip (Builder *builder)
{
  double extent = 0;

  for (int c = 0; c < 3; c++)
    {
      extent = fmax (extent, builder->high[c] - builder->low[c]);
      builder->low[c] = INFINITY;
      builder->high[c] = -INFINITY;
    }
  if (extent > 0)
    builder->extent = fmin (builder->extent, extent);
}

/* What has no position track: boxes stand in a row beside the first that has one, and widgets go down the
 * screen. */
static void
lay_out (Builder *builder)
{
  double size = isfinite (builder->extent) ? builder->extent / BOXES_ACROSS : 1;
  const double *start = builder->anchor ? builder->anchor->value : (const double[]){ 0, 0, 0 };
  int n_boxes = builder->anchor != NULL;
  int n_widgets = 0;

  builder->rig->has_stand_ins = TRUE;
  for (int i = 0; i < (int) builder->rig->nodes->len; i++)
    {
      AnimNode *node = anim_rig_get_node (builder->rig, i);
      const Usage *usage = usage_of (builder, i);

      if (usage->starts_late && usage->n_switched == usage->n_clips)
        *anim_node_get_rest (node, ANIM_SLOT_VISIBLE) = 0;
      if (node->figure == ANIM_FIGURE_BOX)
        node->size = size;
      if (usage->is_placed)
        continue;
      if (usage->target == PSX_ON_CAMERA)
        set_rest (node, ANIM_SLOT_TRANSLATION, start[0], start[1], start[2] - BOXES_ACROSS * size);
      else if (node->figure == ANIM_FIGURE_BOX || node->figure == ANIM_FIGURE_LIGHT)
        set_rest (node, ANIM_SLOT_TRANSLATION, start[0] - 2 * size * n_boxes++, start[1], start[2]);
      else if (node->figure == ANIM_FIGURE_WIDGET)
        {
          int column = n_widgets / ROWS % 3;

          set_rest (node, ANIM_SLOT_TRANSLATION, 8 + 104 * column, TOP + ROW * (n_widgets++ % ROWS), 0);
        }
    }
}

gboolean
psx_file_build (AnimClipReader *reader, PsxFile *file, GError **error)
{
  g_autoptr (GHashTable) nodes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) usages = g_array_new (FALSE, FALSE, sizeof (Usage));
  Builder builder = { file,
                      reader->source->rig,
                      nodes,
                      usages,
                      { INFINITY, INFINITY, INFINITY },
                      { -INFINITY, -INFINITY, -INFINITY },
                      INFINITY };

  for (int i = 0; i < (int) file->clips->len; i++)
    {
      if (!add_clip (&builder, reader, i, error))
        return FALSE;
      measure_clip (&builder);
    }
  lay_out (&builder);
  return TRUE;
}

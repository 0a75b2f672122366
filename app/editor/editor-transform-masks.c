/* Commands on transform masks, and baking masks. Points are on the mask's own plane. */
#include "base/error.h"
#include "deform/liquify.h"
#include "deform/reshape.h"
#include "doc/edit-params.h"
#include "doc/edit-transforms.h"
#include "editor/editor-private.h"
#include "ops/bake-masks.h"

#include <glib/gi18n.h>

static gboolean
may_key (PbEditor *self)
{
  return pb_editor_get_auto_key (self) != ANIM_AUTO_KEY_OFF;
}

/* Afterwards the mask as a whole is what a key is for. */
static void
commit (PbEditor *self, AnimDoc *edited, GError **error, const char *title)
{
  self->current_param = ANIM_PARAM_OFFSET;
  if (edited)
    pb_editor_commit (self, edited, error, pb_editor_edit (self, title));
  else
    pb_editor_refuse (self, *error, self->current_param);
}

/* Consumes doc. */
static AnimDoc *
with_property (PbEditor *self, AnimDoc *doc, GVariant *name_and_values, GError **error)
{
  g_autoptr (AnimDoc) before = doc;
  AnimLayer *mask = pb_editor_get_layer (self);
  const char *name = NULL;
  AnimValue value = pb_value_from_parameter (name_and_values, &name);
  AnimCell at = { mask->id, anim_kind_find_param (mask->kind, name), self->cursor.frame };

  if (at.param >= ANIM_N_COMMON_PARAMS)
    return anim_doc_set_param (before, at, value, may_key (self), error);
  anim_fail (error, ANIM_ERROR_USAGE, _ ("This mask has no property “%s”"), name);
  return NULL;
}

static void
pose_mask (PbEditor *self, int amount, GVariant *properties)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = anim_doc_get_transform_mask (doc, self->cursor.layer, &error) ? anim_doc_ref (doc) : NULL;

  for (gsize i = 0; edited && i < g_variant_n_children (properties); i++)
    {
      g_autoptr (GVariant) property = g_variant_get_child_value (properties, i);

      edited = with_property (self, edited, property, &error);
    }
  commit (self, edited, &error, _ ("Transform the Mask"));
}

typedef struct
{
  AnimDeformation *shape;
  AnimDeformOptions options;
  int spacing;
  GVariant *parameter;
} Reshaping;

static AnimDeformation *
shift_points (const Reshaping *job, gboolean rests, GError **error)
{
  g_autoptr (GVariant) list = g_variant_get_child_value (job->parameter, 0);
  gsize count = 0;
  const int *indices = g_variant_get_fixed_array (list, &count, sizeof (int));

  return count == 0 ? anim_deformation_ref (job->shape)
                    : anim_deformation_move_points (job->shape, indices, (int) count,
                                                    pb_point_from_parameter (job->parameter, 1), rests, error);
}

static AnimDeformation *
move_points (const Reshaping *job, GError **error)
{
  return shift_points (job, FALSE, error);
}

static AnimDeformation *
place_points (const Reshaping *job, GError **error)
{
  return shift_points (job, TRUE, error);
}

static AnimDeformation *
add_point (const Reshaping *job, GError **error)
{
  return anim_deformation_add_point (job->shape, job->options, pb_point_from_parameter (job->parameter, 0),
                                     error);
}

static AnimDeformation *
remove_point (const Reshaping *job, GError **error)
{
  return anim_deformation_remove_point (job->shape, g_variant_get_int32 (job->parameter), error);
}

static AnimDeformation *
remove_points (const Reshaping *job, GError **error)
{
  gsize count = 0;
  const int *indices = g_variant_get_fixed_array (job->parameter, &count, sizeof (int));

  return anim_deformation_remove_points (job->shape, indices, (int) count, error);
}

static AnimDeformation *
divide (const Reshaping *job, GError **error)
{
  int across = 0;
  int down = 0;

  g_variant_get (job->parameter, "(ii)", &across, &down);
  return anim_deformation_divide (job->shape, job->options, across, down, error);
}

static AnimDeformation *
liquify (const Reshaping *job, GError **error)
{
  g_autoptr (GVariant) name = NULL;
  g_autoptr (GVariant) list = NULL;
  AnimLiquifyBrush brush = { .spacing = job->spacing };

  g_variant_get (job->parameter, "(@sdd@a(dd))", &name, &brush.size, &brush.strength, &list);

  g_autoptr (GArray) path = pb_points_from_parameter (list);
  int mode = pb_find_name (anim_liquify_mode_names, name, error);

  if (mode >= 0 && job->shape->type != ANIM_DEFORM_LIQUIFY)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("Choose a liquify mask first"));
  if (*error)
    return NULL;
  brush.mode = (AnimLiquifyMode) mode;
  brush.strength = fmin (fmax (brush.strength / 100, 0), 1);
  return anim_liquify_stroke (job->shape, &brush, (const AnimPoint *) path->data, (int) path->len, error);
}

enum
{
  MOVE,
  PLACE,
  ADD,
  REMOVE,
  REMOVE_SEVERAL,
  DIVIDE,
  LIQUIFY
};

static const struct
{
  const char *title;
  AnimDeformation *(*func) (const Reshaping *job, GError **error);
} reshapings[] = {
  [MOVE] = { N_ ("Move Points"), move_points },
  [PLACE] = { N_ ("Place Points"), place_points },
  [ADD] = { N_ ("Add Point"), add_point },
  [REMOVE] = { N_ ("Remove Point"), remove_point },
  [DIVIDE] = { N_ ("Divide the Mask"), divide },
  [LIQUIFY] = { N_ ("Liquify"), liquify },
  [REMOVE_SEVERAL] = { N_ ("Remove Points"), remove_points },
};

static void
reshape (PbEditor *self, int how, GVariant *parameter)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (doc, self->cursor, &error);
  g_autoptr (AnimDeformation) changed = NULL;
  AnimDoc *edited = NULL;

  if (shape)
    changed = reshapings[how].func (
        &(Reshaping){ shape,
                      anim_deform_mask_get_options (pb_editor_get_layer (self),
                                                    anim_doc_time_of (doc, self->cursor.frame)),
                      anim_deform_choose_spacing (doc->width, doc->height), parameter },
        &error);
  if (changed)
    edited = changed->key == shape->key
                 ? anim_doc_ref (doc)
                 : anim_doc_set_mask_shape (doc, self->cursor, changed, may_key (self), &error);
  commit (self, edited, &error, _ (reshapings[how].title));
}

static void
key_mask (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GError) error = NULL;

  commit (self, anim_doc_key_mask (pb_editor_get_doc (self), self->cursor, &error), &error, _ ("Add Key"));
}

gboolean
pb_editor_key_transform_mask (PbEditor *self, int param)
{
  AnimLayer *mask = pb_editor_get_layer (self);

  if (!anim_layer_is_transform (mask)
      || (param != ANIM_DRAWINGS && param < anim_kind_count_params (mask->kind)
          && anim_kind_uses_param (mask->kind, param)))
    return FALSE;
  key_mask (self, 0, NULL);
  return TRUE;
}

static void
reset_mask (PbEditor *self, int amount, GVariant *unused)
{
  g_autoptr (GError) error = NULL;

  commit (self, anim_doc_reset_mask (pb_editor_get_doc (self), self->cursor, may_key (self), &error), &error,
          _ ("Reset the Mask"));
}

/* Those given, or else those that are marked out or lie between the selected keys, or else the cursor's. */
static AnimFrameRange
choose_frames (PbEditor *self, GVariant *first_and_last)
{
  AnimFrameRange range = { self->cursor.frame, self->cursor.frame };
  g_autoptr (AnimSelection) marked = anim_selection_with_range (self->selection, pb_editor_get_doc (self));

  if (first_and_last)
    g_variant_get (first_and_last, "(ii)", &range.first, &range.last);
  else if (self->selection->tracks->len > 0 || self->selection->keys->len > 1)
    range = (AnimFrameRange){ marked->start, marked->end - 1 };
  return range;
}

static void
bake (PbEditor *self, int whole_range, GVariant *first_and_last)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimFrameRange range = whole_range
                             ? (AnimFrameRange){ anim_doc_get_first_frame (doc), anim_doc_get_last_frame (doc) }
                             : choose_frames (self, first_and_last);

  pb_editor_start_work (self, _ ("Bake Masks"), PB_WORK_SHOT, anim_work_bake_masks,
                        g_memdup2 (&range, sizeof range), g_free);
}

static void
unbake (PbEditor *self, int amount, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);
  AnimEdit edit = pb_editor_edit (self, _ ("Unbake Masks"));
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = anim_doc_unbake_masks (doc, self->cursor.layer, choose_frames (self, NULL), &error);

  if (edited && !anim_doc_get_layer (edited, self->cursor.layer))
    edit.after.layer = anim_doc_get_parent (doc, self->cursor.layer)->id;
  pb_editor_commit (self, edited, &error, edit);
}

const PbEditorAction pb_transform_mask_actions[] = {
  { "pose-mask", "a(sad)", pose_mask },
  { "move-mask-points", "(aidd)", reshape, MOVE },
  { "place-mask-points", "(aidd)", reshape, PLACE },
  { "add-mask-point", "(dd)", reshape, ADD },
  { "remove-mask-point", "i", reshape, REMOVE },
  { "remove-mask-points", "ai", reshape, REMOVE_SEVERAL },
  { "divide-mask", "(ii)", reshape, DIVIDE },
  { "liquify", "(sdda(dd))", reshape, LIQUIFY },
  { "key-mask", NULL, key_mask },
  { "reset-mask", NULL, reset_mask },
  { "bake-masks", NULL, bake, FALSE },
  { "bake-masks-between", "(ii)", bake, FALSE },
  { "bake-masks-in-range", NULL, bake, TRUE },
  { "unbake-masks", NULL, unbake },
  { NULL },
};

/* Commands on the fill, stroke and lettering of the chosen shapes, which new shapes then get too. */
#include "base/identity.h"
#include "doc/shape-geometry.h"
#include "editor/shapes-private.h"
#include "editor/tools.h"

#include <glib/gi18n.h>

static const char *const dash_names[] = { "solid", "dashed", "dotted", NULL };

AnimLayerDraft *
pb_editor_get_pattern (PbEditor *self)
{
  if (self->shapes.pattern)
    return self->shapes.pattern;

  AnimLayerDraft *pattern = anim_shape_draft_new (&anim_kind_text, ANIM_NO_ID, NULL);

  anim_layer_draft_set_value (pattern, ANIM_SHAPE_FILL, (AnimValue){ { 0.2, 0.6, 1, 1 } });
  anim_layer_draft_set_value (pattern, ANIM_SHAPE_STROKE, (AnimValue){ { 0, 0, 0, 1 } });
  anim_layer_draft_set_number (pattern, ANIM_SHAPE_STROKE_TYPE, ANIM_PAINT_COLOUR);
  anim_layer_draft_set_number (pattern, ANIM_SHAPE_STROKE_WIDTH, 4);
  anim_layer_draft_set_number (pattern, ANIM_SHAPE_CAPS, CAIRO_LINE_CAP_ROUND);
  anim_layer_draft_set_number (pattern, ANIM_SHAPE_SIZE, 72);
  anim_shape_draft_edit_figure (pattern)->lettering.font = g_strdup ("Sans");
  return self->shapes.pattern = pattern;
}

void
pb_editor_offer_fill (PbEditor *self)
{
  g_autoptr (GVariant) chosen = g_settings_get_user_value (self->settings, "colour");
  g_autofree char *tool = g_settings_get_string (self->settings, "tool");

  if (chosen && !g_str_equal (tool, "vector"))
    self->shapes.offered = pb_settings_get_colour (self->settings, "colour");
}

const AnimColour *
pb_editor_get_offered_fill (PbEditor *self)
{
  return self->shapes.offered.a > 0 ? &self->shapes.offered : NULL;
}

void
pb_editor_take_offered_fill (PbEditor *self)
{
  if (pb_editor_get_offered_fill (self))
    anim_layer_draft_set_value (pb_editor_get_pattern (self), ANIM_SHAPE_FILL,
                                anim_value_from_colour (self->shapes.offered));
  self->shapes.offered.a = 0;
}

/* kind is NULL for any but a group. */
static AnimLayer *
find_inside (AnimLayer *shape, const AnimKind *kind)
{
  AnimLayer *found = (kind ? shape->kind == kind : !anim_shape_is_group (shape)) ? shape : NULL;

  for (int i = 0; !found && i < anim_layer_count_children (shape); i++)
    found = find_inside (anim_layer_get_child (shape, i), kind);
  return found;
}

static AnimLayer *
find_style (PbEditor *self, const AnimKind *kind)
{
  g_autoptr (GPtrArray) shapes = pb_editor_list_shapes (self);
  AnimLayer *found = NULL;

  for (guint i = 0; !found && i < shapes->len; i++)
    found = find_inside (shapes->pdata[i], kind);
  return found ? found : pb_editor_get_pattern (self);
}

AnimLayer *
pb_editor_get_style (PbEditor *self)
{
  return find_style (self, NULL);
}

AnimLayer *
pb_editor_get_text_style (PbEditor *self)
{
  return find_style (self, &anim_kind_text);
}

/* FALSE if it is refused. */
static gboolean
change_chosen (PbEditor *self, const AnimParamSpec *spec, AnimValue value, guint64 gesture)
{
  g_autofree char *title = g_strdup_printf (_ ("Change “%s”"), _ (spec->title));
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, title);

  edit.step.gesture = gesture;
  return pb_editor_commit_shapes (self, &edit,
                                  anim_shape_edit_set_param (&edit.shapes, spec->name, value, &edit.error));
}

gboolean
pb_editor_set_shape_param (PbEditor *self, AnimCell at, AnimValue value, guint64 gesture)
{
  AnimLayer *shape =
      anim_shapes_find (anim_doc_get_shapes_at (pb_editor_get_doc (self), self->cursor), at.layer);
  const AnimParamSpec *spec = shape ? anim_kind_get_param (shape->kind, at.param) : NULL;

  if (spec && spec->flags & ANIM_PARAM_KEYABLE)
    self->current_param = at.param;
  if (spec)
    change_chosen (self, spec, value, gesture);
  return spec != NULL;
}

static gboolean
style (PbEditor *self, int param, AnimValue value, guint64 gesture)
{
  AnimLayerDraft *pattern = pb_editor_get_pattern (self);
  gboolean done = pb_editor_get_style (self) == pattern
                  || change_chosen (self, anim_kind_get_param (pattern->kind, param), value, gesture);

  if (done)
    anim_layer_draft_set_value (pattern, param, value);
  if (done && param == ANIM_SHAPE_FILL)
    self->shapes.offered.a = 0;
  pb_editor_emit (self, PB_CHANGE_VIEW);
  return done;
}

void
pb_editor_style_shapes (PbEditor *self, const char *name, AnimValue value, guint64 gesture)
{
  pb_editor_settle (self);
  style (self, anim_kind_find_param (&anim_kind_text, name), value, gesture);
}

static void
set_choice (PbEditor *self, int param, GVariant *name)
{
  int index = pb_editor_find_name (self, anim_kind_get_param (&anim_kind_path, param)->choice_names, name);

  if (index >= 0)
    style (self, param, (AnimValue){ { index } }, 0);
}

static GVariant *
get_choice (PbEditor *self, int param)
{
  return g_variant_new_string (anim_kind_get_param (&anim_kind_path, param)
                                   ->choice_names[anim_layer_get_setting (pb_editor_get_style (self), param)]);
}

static GVariant *
get_fill (PbEditor *self)
{
  return get_choice (self, ANIM_SHAPE_FILL_TYPE);
}

static GVariant *
get_stroke (PbEditor *self)
{
  return get_choice (self, ANIM_SHAPE_STROKE_TYPE);
}

static GVariant *
get_caps (PbEditor *self)
{
  return get_choice (self, ANIM_SHAPE_CAPS);
}

static GVariant *
get_joins (PbEditor *self)
{
  return get_choice (self, ANIM_SHAPE_JOINS);
}

static double
get_number (PbEditor *self, int param)
{
  return anim_shape_get_number (pb_editor_get_style (self), param,
                                anim_doc_time_of (pb_editor_get_doc (self), self->cursor.frame));
}

/* In proportion to the stroke's width. A dot is a dash of no length with round caps. */
static void
set_dashes (PbEditor *self, int amount, GVariant *name)
{
  static const double lengths[][2] = { { 0, 0 }, { 3, 2.5 }, { 0, 2 } };
  int index = pb_editor_find_name (self, dash_names, name);
  double width = get_number (self, ANIM_SHAPE_STROKE_WIDTH);
  guint64 gesture = anim_serial_next ();

  if (index >= 0 && style (self, ANIM_SHAPE_DASH, (AnimValue){ { lengths[index][0] * width } }, gesture)
      && style (self, ANIM_SHAPE_GAP, (AnimValue){ { lengths[index][1] * width } }, gesture) && index == 2)
    style (self, ANIM_SHAPE_CAPS, (AnimValue){ { CAIRO_LINE_CAP_ROUND } }, gesture);
}

static GVariant *
get_dashes (PbEditor *self)
{
  return g_variant_new_string (dash_names[get_number (self, ANIM_SHAPE_GAP) <= 0   ? 0
                                          : get_number (self, ANIM_SHAPE_DASH) > 0 ? 1
                                                                                   : 2]);
}

enum
{
  TEXT,
  FONT,
  ALIGN
};

static void
set_lettering (PbEditor *self, int which, GVariant *value)
{
  g_auto (PbShapeEdit) edit = pb_editor_begin_shapes (self, _ ("Edit the Text"));
  AnimLayer *shown = pb_editor_get_text_style (self);
  char *given = (char *) g_variant_get_string (value, NULL);
  int align = which == ALIGN ? pb_editor_find_name (self, anim_align_names, value)
                             : (int) anim_shape_get_figure (shown)->lettering.align;
  AnimLettering lettering = { which == TEXT ? given : NULL, which == FONT ? given : NULL, align };

  if (align < 0)
    return;
  if (which == TEXT || shown != pb_editor_get_pattern (self))
    pb_editor_commit_shapes (self, &edit,
                             anim_shape_edit_set_lettering (&edit.shapes, &lettering, &edit.error));
  if (which == TEXT)
    return;

  AnimLettering *usual = &anim_shape_draft_edit_figure (pb_editor_get_pattern (self))->lettering;

  usual->align = align;
  if (which == FONT)
    {
      g_free (usual->font);
      usual->font = g_strdup (given);
    }
  pb_editor_emit (self, PB_CHANGE_VIEW);
}

static GVariant *
get_align (PbEditor *self)
{
  return g_variant_new_string (
      anim_align_names[anim_shape_get_figure (pb_editor_get_text_style (self))->lettering.align]);
}

const PbEditorAction pb_shape_style_actions[] = {
  { "shape-fill", "s", set_choice, ANIM_SHAPE_FILL_TYPE, .get_state = get_fill },
  { "shape-stroke", "s", set_choice, ANIM_SHAPE_STROKE_TYPE, .get_state = get_stroke },
  { "shape-caps", "s", set_choice, ANIM_SHAPE_CAPS, .get_state = get_caps },
  { "shape-joins", "s", set_choice, ANIM_SHAPE_JOINS, .get_state = get_joins },
  { "shape-dashes", "s", set_dashes, .get_state = get_dashes },
  { "set-text", "s", set_lettering, TEXT },
  { "set-text-font", "s", set_lettering, FONT },
  { "text-align", "s", set_lettering, ALIGN, .get_state = get_align },
  { NULL },
};

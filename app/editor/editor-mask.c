/* Commands that change which pixels are selected. */
#include "base/error.h"
#include "editor/editor-private.h"
#include "ops/draw.h"

#include <glib/gi18n.h>

static void
outline_free (gpointer outline)
{
  g_array_unref (((AnimOutline *) outline)->points);
  g_free (outline);
}

/* Consumes points. */
static void
select_outline (PbEditor *self, GArray *points, int mode)
{
  AnimOutline outline = { points, g_settings_get_boolean (self->options, "smooth-edges"), mode };

  pb_editor_start_work (self, _ ("Select"), PB_WORK_SELECTS, anim_work_select_outline,
                        g_memdup2 (&outline, sizeof outline), outline_free);
}

static void
select_shape (PbEditor *self, int amount, GVariant *mode_kind_corners)
{
  int mode = pb_editor_read_name (self, anim_mask_mode_names, mode_kind_corners, 0);
  int kind = mode < 0 ? -1 : pb_editor_read_name (self, anim_shape_names, mode_kind_corners, 1);

  if (kind >= 0)
    select_outline (self,
                    anim_shape_outline_new (kind, pb_point_from_parameter (mode_kind_corners, 2),
                                            pb_point_from_parameter (mode_kind_corners, 4)),
                    mode);
}

static void
select_lasso (PbEditor *self, int amount, GVariant *mode_points)
{
  g_autoptr (GVariant) points = g_variant_get_child_value (mode_points, 1);
  int mode = pb_editor_read_name (self, anim_mask_mode_names, mode_points, 0);

  if (mode >= 0)
    select_outline (self, pb_points_from_parameter (points), mode);
}

static void
select_all (PbEditor *self, int amount, GVariant *unused)
{
  AnimDoc *doc = pb_editor_get_doc (self);

  select_outline (self,
                  anim_shape_outline_new (ANIM_SHAPE_RECTANGLE, (AnimPoint){ 0, 0 },
                                          (AnimPoint){ doc->width, doc->height }),
                  ANIM_MASK_REPLACE);
}

static void
select_none (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_commit (self, anim_doc_with_selected (pb_editor_get_doc (self), NULL), NULL,
                    pb_editor_pixel_edit (self, _ ("Deselect")));
}

typedef enum
{
  INVERT,
  GROW,
  SHRINK,
  FEATHER
} Change;

typedef struct
{
  Change change;
  int pixels;
} Reshaping;

static AnimDoc *
reshape (AnimWork *work, gconstpointer data, GError **error)
{
  const Reshaping *how = data;
  AnimMask *old = work->doc->selected;
  g_autoptr (AnimMask) selected = NULL;

  if (old && !anim_check_area (anim_rect_grow (old->bounds, how->pixels), error))
    return NULL;
  if (how->change == INVERT)
    selected = anim_mask_invert (old);
  else if (how->change == FEATHER)
    selected = anim_mask_feather (old, how->pixels, (AnimRect){ 0, 0, work->doc->width, work->doc->height });
  else
    selected = anim_mask_grow (old, how->change == GROW ? how->pixels : -how->pixels);
  if (!selected)
    work->notice = g_strdup (_ ("No pixels are left selected"));
  return anim_doc_with_selected (work->doc, selected);
}

static void
change_selection (PbEditor *self, int change, GVariant *pixels)
{
  static const char *const titles[] = { N_ ("Invert the Selection"), N_ ("Grow the Selection"),
                                        N_ ("Shrink the Selection"), N_ ("Feather the Selection") };
  Reshaping how = { change, pixels ? g_variant_get_int32 (pixels) : 0 };

  if (!pb_editor_get_doc (self)->selected)
    pb_editor_notify (self, "%s", _ ("No pixels are selected"));
  else if (how.pixels < 0 || how.pixels > ANIM_MAX_MASK_CHANGE)
    pb_editor_notify (self, _ ("A selection can change by up to %d pixels at a time"), ANIM_MAX_MASK_CHANGE);
  else
    pb_editor_start_work (self, _ (titles[change]), PB_WORK_SELECTS, reshape, g_memdup2 (&how, sizeof how),
                          g_free);
}

const PbEditorAction pb_mask_actions[] = {
  { "select-shape", "(ssdddd)", select_shape },
  { "select-lasso", "(sa(dd))", select_lasso },
  { "select-all-pixels", NULL, select_all },
  { "select-no-pixels", NULL, select_none },
  { "invert-selection", NULL, change_selection, INVERT },
  { "grow-selection", "i", change_selection, GROW },
  { "shrink-selection", "i", change_selection, SHRINK },
  { "feather-selection", "i", change_selection, FEATHER },
  { NULL },
};

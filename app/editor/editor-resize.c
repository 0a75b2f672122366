/* Commands that change the size of the shot. */
#include "editor/editor-private.h"
#include "ops/shot-size.h"

#include <glib/gi18n.h>

static void
set_canvas_size (PbEditor *self, int amount, GVariant *width_height_anchor)
{
  g_autoptr (GVariant) name = NULL;
  g_autoptr (GError) error = NULL;
  int width = 0;
  int height = 0;

  g_variant_get (width_height_anchor, "(ii@s)", &width, &height, &name);

  int anchor = pb_find_name (anim_anchor_names, name, &error);
  AnimDoc *edited =
      anchor < 0 ? NULL : anim_doc_resize_canvas (pb_editor_get_doc (self), width, height, anchor, &error);

  pb_editor_commit (self, edited, &error, pb_editor_edit (self, _ ("Canvas Size")));
}

static void
crop (PbEditor *self, int amount, GVariant *rectangle)
{
  g_autoptr (GError) error = NULL;
  AnimRect area;

  g_variant_get (rectangle, "(iiii)", &area.x, &area.y, &area.width, &area.height);
  pb_editor_commit (self, anim_doc_reframe (pb_editor_get_doc (self), area, &error), &error,
                    pb_editor_edit (self, _ ("Crop")));
}

static void
crop_to_selection (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_start_work (self, _ ("Crop"), PB_WORK_SHOT, anim_work_crop_to_selection, NULL, NULL);
}

static void
scale_shot (PbEditor *self, int amount, GVariant *width_height_resampling)
{
  g_autoptr (GVariant) name = NULL;
  g_autoptr (GError) error = NULL;
  AnimShotScale scale;

  g_variant_get (width_height_resampling, "(ii@s)", &scale.width, &scale.height, &name);

  int resample = pb_find_name (anim_resample_names, name, &error);

  if (resample < 0)
    {
      pb_editor_refuse (self, error, ANIM_DRAWINGS);
      return;
    }
  scale.resample = resample;
  pb_editor_start_work (self, _ ("Scale Shot"), PB_WORK_SHOT, anim_work_scale_shot,
                        g_memdup2 (&scale, sizeof scale), g_free);
}

const PbEditorAction pb_resize_actions[] = {
  { "set-canvas-size", "(iis)", set_canvas_size },
  { "crop", "(iiii)", crop },
  { "crop-to-selection", NULL, crop_to_selection },
  { "scale-shot", "(iis)", scale_shot },
  { NULL },
};

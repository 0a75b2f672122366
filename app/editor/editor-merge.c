/* Commands that make one layer of several. */
#include "editor/editor-private.h"
#include "ops/convert.h"
#include "ops/merge.h"

#include <glib/gi18n.h>

static void
merge_down (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_start_work (self, _ ("Merge Down"), PB_WORK_SHOT, anim_work_merge_down, NULL, NULL);
}

static void
flatten_layer (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_start_work (self, _ ("Flatten Layer"), PB_WORK_SHOT, anim_work_flatten_layer, NULL, NULL);
}

static void
flatten_shot (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_start_work (self, _ ("Flatten Shot"), PB_WORK_SHOT, anim_work_flatten_shot, NULL, NULL);
}

static void
convert_to_paint (PbEditor *self, int amount, GVariant *unused)
{
  pb_editor_start_work (self, _ ("Convert to Paint"), PB_WORK_SHOT, anim_work_convert_to_paint, NULL, NULL);
}

const PbEditorAction pb_merge_actions[] = {
  { "convert-to-paint", NULL, convert_to_paint },
  { "merge-down", NULL, merge_down },
  { "flatten-layer", NULL, flatten_layer },
  { "flatten-shot", NULL, flatten_shot },
  { NULL },
};

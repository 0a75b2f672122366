/* Commands that filter drawings. */
#include "editor/editor-private.h"
#include "ops/filter-drawings.h"

#include <glib/gi18n.h>

static void
start (PbEditor *self, const AnimFilterSetting *setting)
{
  pb_editor_start_work (self, _ (setting->filter->title), PB_WORK_PIXELS, anim_work_filter,
                        g_memdup2 (setting, sizeof *setting), g_free);
}

static void
filter (PbEditor *self, int amount, GVariant *name_values)
{
  g_autoptr (GError) error = NULL;
  AnimFilterSetting setting;

  if (!anim_filter_setting_parse (name_values, &setting, &error))
    {
      pb_editor_refuse (self, error, ANIM_DRAWINGS);
      return;
    }
  if (!self->preview.running)
    self->last_filter = setting;
  start (self, &setting);
}

/* A drag applies whichever preview is showing when it ends. Applying this one only shows it again, so a click
 * elsewhere cannot commit a filter that is being tried out. */
static void
preview_filter (PbEditor *self, int amount, GVariant *name_values)
{
  if (self->preview.running)
    filter (self, amount, name_values);
  else
    pb_editor_preview (self, "preview-filter", name_values);
}

static void
repeat_filter (PbEditor *self, int amount, GVariant *unused)
{
  if (self->last_filter.filter)
    start (self, &self->last_filter);
  else
    pb_editor_notify (self, "%s", _ ("No filter has been used yet"));
}

const PbEditorAction pb_filter_actions[] = {
  { "filter", "(sa{sv})", filter },
  { "preview-filter", "(sa{sv})", preview_filter },
  { "repeat-filter", NULL, repeat_filter },
  { NULL },
};

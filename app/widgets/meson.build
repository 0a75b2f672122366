app_sources += files(
  'clicks.c',
  'commands.c',
  'file-chooser.c',
  'focus.c',
  'jobs.c',
  'menus.c',
  'number-field.c',
  'painter.c',
  'toast.c',
  'workarounds.c',
)

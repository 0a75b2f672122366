app_sources += files(
  'closing.c',
  'easing-pad.c',
  'export-dialog.c',
  'export-form.c',
  'export-layers.c',
  'export-path.c',
  'filter-panel.c',
  'prompts.c',
  'shot-dialogs.c',
  'size-dialogs.c',
)

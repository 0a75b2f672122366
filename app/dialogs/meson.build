app_sources += files(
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

app_sources += files(
  'easing-pad.c',
  'export-dialog.c',
  'filter-panel.c',
  'prompts.c',
  'shot-dialogs.c',
  'size-dialogs.c',
)

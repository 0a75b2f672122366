app_sources += files(
  'closing.c',
  'easing-pad.c',
  'export-dialog.c',
  'export-form.c',
  'export-layers.c',
  'export-path.c',
  'filter-panel.c',
  'new-shot-dialog.c',
  'prompts.c',
  'shot-dialogs.c',
  'shot-form.c',
  'size-dialogs.c',
)

app_sources += files(
  'easing-pad.c',
  'export-dialog.c',
  'prompts.c',
  'shot-dialogs.c',
)

app_sources += files(
  'memory-page.c',
  'preferences.c',
  'pressure-editor.c',
  'test-pad.c',
)

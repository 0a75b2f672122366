app_sources += files(
  'key-catcher.c',
  'memory-page.c',
  'onion-page.c',
  'pen-page.c',
  'preferences.c',
  'pressure-editor.c',
  'shortcuts-page.c',
  'test-pad.c',
)

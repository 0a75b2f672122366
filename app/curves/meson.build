app_sources += files(
  'curves-draw.c',
  'curves-input.c',
  'curves.c',
  'key-panel.c',
)

app_sources += files(
  'colour-docker.c',
  'colour-model.c',
  'colour-slider.c',
  'colour-wheel.c',
  'palette-import.c',
  'palette-page.c',
  'recent-colours.c',
  'swatches.c',
)

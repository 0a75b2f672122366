app_sources += files(
  'colour-docker.c',
  'colour-model.c',
  'colour-slider.c',
  'colour-wheel.c',
  'palette-page.c',
  'swatches.c',
)

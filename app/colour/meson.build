app_sources += files(
  'colour-docker.c',
  'colour-picker.c',
)

app_sources += files(
  'brush-options.c',
)

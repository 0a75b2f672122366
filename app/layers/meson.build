app_sources += files(
  'layer-row.c',
  'layers-docker.c',
  'properties-docker.c',
  'source-chooser.c',
)

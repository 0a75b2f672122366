app_sources += files(
  'layer-row.c',
  'layers-docker.c',
  'properties-docker.c',
  'property-rows.c',
  'source-chooser.c',
)

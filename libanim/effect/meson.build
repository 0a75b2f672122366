libanim_sources += files(
  'projection.c',
)

libanim_sources += files(
  'arc-length.c',
  'lettering.c',
  'path-data.c',
  'spline.c',
)

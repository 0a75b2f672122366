libanim_sources += files(
  'lettering.c',
  'path-data.c',
  'spline.c',
)

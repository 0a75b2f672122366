libanim_sources += files(
  'curve.c',
  'easing.c',
  'keys.c',
  'reshape.c',
  'simplify.c',
  'spline.c',
  'way.c',
)

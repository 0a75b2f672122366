libanim_sources += files(
  'curve.c',
  'easing.c',
  'fit.c',
  'keys.c',
  'natural-cubic.c',
  'reshape.c',
  'sampled.c',
  'simplify.c',
  'way.c',
)

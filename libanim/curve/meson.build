libanim_sources += files(
  'curve.c',
  'easing.c',
  'keys.c',
  'reshape.c',
  'simplify.c',
  'way.c',
)

libanim_sources += files(
  'coverage.c',
  'distance.c',
  'fill.c',
  'ink.c',
  'mask-edit.c',
  'pen-path.c',
  'recolour.c',
  'regions.c',
  'stroke.c',
)

libanim_sources += files(
  'coverage.c',
  'ink.c',
  'pen-path.c',
  'stroke.c',
)

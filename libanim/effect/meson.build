libanim_sources += files(
  'filter.c',
  'filtering.c',
  'filters.c',
  'lattice.c',
  'projection.c',
  'tones.c',
  'triangle.c',
)

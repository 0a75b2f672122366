libanim_sources += files(
  'filter-run.c',
  'filter.c',
  'filtering.c',
  'filters.c',
  'lattice.c',
  'projection.c',
  'tones.c',
  'triangle.c',
)

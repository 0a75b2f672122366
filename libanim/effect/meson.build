libanim_sources += files(
  'filter.c',
  'filtering.c',
  'filters.c',
  'lattice.c',
  'projection.c',
  'triangle.c',
)

libanim_sources += files(
  'filter.c',
  'filtering.c',
  'filters.c',
  'projection.c',
)

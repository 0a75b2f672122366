libanim_sources += files(
  'work.c',
)

libanim_sources += files(
  'atomic-file.c',
  'cpu.c',
  'error.c',
  'identity.c',
  'matrix.c',
  'parallel.c',
  'path.c',
  'progress.c',
  'text.c',
  'time.c',
)

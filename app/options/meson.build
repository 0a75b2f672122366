app_sources += files(
  'camera-options.c',
  'mask-options.c',
  'rig-options.c',
  'tool-options.c',
  'transform-options.c',
  'vector-options.c',
)

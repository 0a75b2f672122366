app_sources += files(
  'camera-options.c',
  'layer-pages.c',
  'line-options.c',
  'mask-options.c',
  'page.c',
  'rig-options.c',
  'tool-options.c',
  'tool-pages.c',
  'transform-options.c',
  'vector-options.c',
)

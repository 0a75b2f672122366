libanim_sources += files(
  'blend.c',
  'colour.c',
  'kernels.c',
  'mask.c',
  'profile.c',
  'resize.c',
  'surface-edit.c',
  'surface-tools.c',
  'surface.c',
  'tile-codec.c',
  'tile-map.c',
  'tile.c',
)

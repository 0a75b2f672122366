libanim_sources += files(
  'cutout.c',
  'draw.c',
  'fill.c',
  'transfer.c',
  'transform.c',
  'work.c',
)

libanim_sources += files(
  'bake.c',
  'cut-edges.c',
  'cutout.c',
  'draw.c',
  'fill.c',
  'filter-drawings.c',
  'grouping.c',
  'merge.c',
  'shot-size.c',
  'transfer.c',
  'transform.c',
  'work.c',
)

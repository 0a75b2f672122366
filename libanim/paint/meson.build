libanim_sources += files(
  'brush-json.c',
  'brush.c',
  'dab-budget.c',
  'distance.c',
  'fill.c',
  'ink.c',
  'line.c',
  'marks.c',
  'mask-edit.c',
  'myb-engine.c',
  'myb-setup.c',
  'myb.c',
  'pen-path.c',
  'pixel-brush.c',
  'preset-file.c',
  'preset-folders.c',
  'preset.c',
  'pressure.c',
  'recolour.c',
  'regions.c',
  'spray.c',
  'stroke.c',
  'swatch.c',
)

# Where MyPaint's brushes are, if they are in none of the XDG data folders.
mypaint_brushes = dependency('mypaint-brushes-2.0', required: false)
libanim_sources += configure_file(
  output: 'mypaint-folder.h',
  configuration: {
    'ANIM_MYPAINT_FOLDER': '"@0@"'.format(mypaint_brushes.found() ? mypaint_brushes.get_variable('brushesdir') : ''),
  },
)

brush_support = declare_dependency(
  sources: files('brushes.c'),
  compile_args: '-DTEST_STROKES="@0@"'.format(meson.project_source_root() / 'tests/data/strokes'),
)

test_programs += {
  'paint/test-fill': [],
  'paint/test-masks': [],
  'paint/test-brushes': [brush_support],
  'paint/test-line': [brush_support],
  'paint/test-presets': [brush_support],
  'paint/test-replay': [brush_support],
  'paint/test-stroke': [brush_support],
}

test_programs += {
  'io/test-clip-poses': [declare_dependency(compile_args: '-DCLIPS="@0@"'.format(meson.project_source_root() / 'tests/data/clips'))],
  'io/test-exchange': [],
  'io/test-fmtion-samples': [],
  'io/test-fmtion-write': [],
  'io/test-kra-write': [],
  'io/test-lip-sync': [],
  'io/test-lzf': [],
  'io/test-native': [],
  'io/test-palette': [],
  'io/test-patch': [],
  'io/test-weapon': [
    declare_dependency(compile_args: '-DTEST_DATA="@0@"'.format(meson.project_source_root() / 'tests/data')),
  ],
}

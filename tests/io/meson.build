test_programs += {
  'io/test-clip-poses': [declare_dependency(compile_args: '-DCLIPS="@0@"'.format(meson.project_source_root() / 'tests/data/clips'))],
  'io/test-exchange': [],
  'io/test-fmtion-samples': [],
  'io/test-fmtion-write': [],
  'io/test-journal': [],
  'io/test-kra-write': [],
  'io/test-lip-sync': [],
  'io/test-lzf': [],
  'io/test-native': [],
  'io/test-palette': [],
  'io/test-patch': [],
  'io/test-salvage': [],
  'io/test-save-faults': [
    declare_dependency(link_args: '-Wl,--wrap=write,--wrap=pwrite64,--wrap=fsync,--wrap=fdatasync,--wrap=rename,--wrap=link,--wrap=linkat,--wrap=open64,--wrap=close'),
  ],
  'io/test-weapon': [
    declare_dependency(compile_args: '-DTEST_DATA="@0@"'.format(meson.project_source_root() / 'tests/data')),
  ],
}

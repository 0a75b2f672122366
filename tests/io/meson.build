test_programs += {
  'io/test-lzf': [dependency('liblzf')],
  'io/test-native': [],
  'io/test-palette': [],
}

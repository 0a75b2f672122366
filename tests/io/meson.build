test_programs += {
  'io/test-lzf': [],
  'io/test-native': [],
  'io/test-palette': [],
}

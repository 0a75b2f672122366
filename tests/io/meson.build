test_programs += {
  'io/test-exchange': [],
  'io/test-kra-write': [],
  'io/test-lzf': [],
  'io/test-native': [],
  'io/test-palette': [],
}

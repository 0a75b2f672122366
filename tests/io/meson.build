test_programs += {
  'io/test-clip-poses': [],
  'io/test-exchange': [],
  'io/test-kra-write': [],
  'io/test-lip-sync': [],
  'io/test-lzf': [],
  'io/test-native': [],
  'io/test-palette': [],
}

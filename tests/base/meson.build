test_programs += {
  'base/test-atomic-file': [],
  'base/test-parallel': [],
  'base/test-time': [],
}

test_programs += {
  'ops/test-pixels': [],
}

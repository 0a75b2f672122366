test_programs += {
  'ops/test-pixels': [],
  'ops/test-filters': [],
  'ops/test-merge': [],
  'ops/test-shot-size': [],
}

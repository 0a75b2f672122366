test_programs += {
  'curve/test-curve': [],
}

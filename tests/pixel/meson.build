test_programs += {
  'pixel/test-kernels': [],
  'pixel/test-tiles': [],
}

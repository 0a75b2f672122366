test_programs += {
  'pixel/test-kernels': [],
  'pixel/test-parcels': [],
  'pixel/test-tiles': [],
}

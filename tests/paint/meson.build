test_programs += {
  'paint/test-stroke': [],
}

test_programs += {
  'paint/test-stroke': [],
  'paint/test-fill': [],
  'paint/test-masks': [],
}

test_programs += {
  'ops/test-pixels': [],
  'ops/test-convert': [],
  'ops/test-filters': [dependency('lcms2')],
  'ops/test-links': [],
  'ops/test-merge': [],
  'ops/test-shot-size': [],
  'ops/test-through-masks': [],
  'ops/test-transform-masks': [],
  'ops/test-work': [],
}

test_programs += {
  'doc/test-clipping': [dependency('lcms2')],
  'doc/test-curve-edits': [],
  'doc/test-cycles': [],
  'doc/test-keys': [],
  'doc/test-layers': [],
  'doc/test-random-edits': [],
  'doc/test-ranges': [],
  'doc/test-rigs': [],
  'doc/test-scenes': [],
  'doc/test-shapes': [],
  'doc/test-shot': [],
  'doc/test-split': [],
}

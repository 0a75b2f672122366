test_programs += {
  'media/test-png': [dependency('libpng')],
  'media/test-sound': [],
}

test_programs += {
  'media/test-png': [dependency('libpng')],
}

test_programs += {
  'media/test-png': [dependency('libpng')],
  'media/test-sound': [],
  'media/test-video-pixels': [],
}

test_programs += {
  'render/test-cache': [],
  'render/test-camera': [],
  'render/test-compositor': [],
  'render/test-file-layers': [],
  'render/test-kinds': [],
  'render/test-onion-skins': [],
  'render/test-resampling': [],
  'render/test-sound-mix': [],
  'render/test-sound-tape': [],
  'render/test-turned-view': [],
  'render/test-viewport': [],
}

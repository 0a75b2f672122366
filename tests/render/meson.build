test_programs += {
  'render/test-cache': [],
  'render/test-compositor': [],
  'render/test-kinds': [],
  'render/test-onion-skins': [],
  'render/test-turned-view': [],
  'render/test-viewport': [],
}

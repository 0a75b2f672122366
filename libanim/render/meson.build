libanim_sources += files(
  'compositor.c',
  'drawing-thumbnail.c',
  'flatten.c',
  'frame-cache.c',
  'onion-skins.c',
  'plan.c',
  'raster.c',
  'stack.c',
  'step.c',
  'view-turned.c',
  'view.c',
  'viewport.c',
)

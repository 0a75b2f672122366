app_sources += files(
  'canvas-banner.c',
  'canvas-input.c',
  'canvas-move.c',
  'canvas-paint.c',
  'canvas-skins.c',
  'canvas-tools.c',
  'canvas.c',
  'renderer.c',
)

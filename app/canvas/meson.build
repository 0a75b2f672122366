app_sources += files(
  'canvas-banner.c',
  'canvas-input.c',
  'canvas-move.c',
  'canvas-paint.c',
  'canvas-paths.c',
  'canvas-skins.c',
  'canvas-tools.c',
  'canvas-transform.c',
  'canvas.c',
  'outline.c',
  'renderer.c',
)

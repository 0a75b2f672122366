app_sources += files(
  'brush-cell.c',
  'brush-choice.c',
  'brush-chooser.c',
  'brush-options.c',
  'brush-outline.c',
  'pen-reader.c',
)
